from tutor.assessment.checkers import units
from tutor.classroom.warming import warm_up
from tutor.progress import no_progress


def test_the_units_are_loaded_before_any_answer_has_one(installation):
    units._registry.cache_clear()
    warm_up(installation, no_progress)
    assert units._registry.cache_info().currsize == 1
