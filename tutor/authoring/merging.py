"""Carry a draft's changes over to a version that was published from outside the editor."""

from collections.abc import Mapping
from typing import Any, TypeVar

from tutor.script.model import Course, Credit, Settings, Topic

ValueT = TypeVar("ValueT")

_JUDGING = ("matcher", "strictness", "threshold")


def merged(base: Course, draft: Course, published: Course) -> Course:
    """Apply both sides' changes to `base`.

    Where both changed the same thing the draft wins, since the published text stays in the history.
    """
    scripts = (base, draft, published)
    about = _merge(*(script.model_dump(exclude={"topics", "glossary", "settings"}) for script in scripts))
    questions = _merge(*({each.id: each for each in script.questions} for script in scripts))
    titles = _merge(*({each.id: each.title for each in script.topics} for script in scripts))
    places = _merge(*(topic_ids(script) for script in scripts))
    anywhere = topic_ids(published) | topic_ids(draft)
    old_titles = {each.id: each.title for each in published.topics + draft.topics}
    by_topic: dict[str, list[Any]] = {topic_id: [] for topic_id in titles}
    for question in questions.values():
        by_topic.setdefault(places.get(question.id, anywhere[question.id]), []).append(question)
    return Course(
        **about,
        settings=_merged_settings(*(script.settings for script in scripts)),
        glossary=_merge(*(script.glossary for script in scripts)),
        topics=tuple(
            Topic(id=key, title=titles.get(key, old_titles[key]), questions=tuple(held))
            for key, held in by_topic.items()
        ),
    )


def topic_ids(script: Course) -> dict[str, str]:
    """Map each question's id to the id of its topic."""
    return {question.id: topic.id for topic in script.topics for question in topic.questions}


def _merged_settings(*settings: Settings) -> Settings:
    """Merge the settings. Those for judging move as one, since a threshold suits only its own matcher."""

    def grouped(each: Settings) -> dict[str, tuple[Any, ...] | Credit | str]:
        judging = tuple(getattr(each, name) for name in _JUDGING)
        return {"judging": judging, "credit": each.credit, "tone": each.tone}

    values: dict[str, Any] = _merge(*map(grouped, settings))
    return Settings(**dict(zip(_JUDGING, values.pop("judging"), strict=True)), **values)


def _merge(
    base: Mapping[str, ValueT], ours: Mapping[str, ValueT], theirs: Mapping[str, ValueT]
) -> dict[str, ValueT]:
    reordered = [key for key in ours if key in base] != [key for key in base if key in ours]
    result = {}
    for key in {**ours, **theirs} if reordered else {**theirs, **ours}:
        side = theirs if ours.get(key) == base.get(key) else ours
        if key in side:
            result[key] = side[key]
    return result
