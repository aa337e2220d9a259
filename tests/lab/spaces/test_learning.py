import json
from dataclasses import astuple
from math import log10
from statistics import NormalDist

import numpy as np
import pytest
from click.testing import CliRunner

from tutor.cli import main
from tutor.errors import TutorError
from tutor.lab.spaces import learning_grid
from tutor.lab.spaces.learning_grid import GridCell, grid_cells, learning_trials
from tutor.lab.spaces.learning_model import PAPER_MODEL, LearningModel, fit_learning_model, learning_rate
from tutor.lab.spaces.word_tests import SynonymItem
from tutor.lsa.build import build_space
from tutor.lsa.space import SpaceSettings
from tutor.lsa.store import save_space

ITEMS = [SynonymItem(f"stem{n}", f"same{n}", tuple(f"other{n + step}" for step in (1, 2, 3))) for n in (0, 4)]
DESIGN = {"totals": (130, 240), "contexts": (2, 8)}


@pytest.fixture(scope="module")
def space():
    """Eight topics. A stem and its synonym share a topic and never a document."""
    random = np.random.default_rng(0)
    documents = []
    for topic in range(8):
        for rare in [f"stem{topic}"] * 6 + [f"same{topic}", f"other{topic}"] * 4 + [""] * 16:
            topical = [f"t{topic}w{word}" for word in random.integers(12, size=8)]
            documents.append(" ".join([rare, *topical, f"common{random.integers(9)}"]))
    return build_space(documents, SpaceSettings(dims=8))


def test_the_nonsense_word_takes_the_stems_place_in_nested_samples(space, monkeypatch):
    built, build = [], learning_grid.space_from_counts
    monkeypatch.setattr(
        learning_grid, "space_from_counts", lambda *given: built.append(build(*given)) or built[-1]
    )
    trials = learning_trials(space, ITEMS[:1], **DESIGN)
    assert [astuple(trial)[:3] for trial in trials] == [(130, 2, 2), (240, 2, 2), (130, 8, 6), (240, 8, 6)]
    assert all(trial.credit == 1 for trial in trials)
    assert set(built[0].passages) == set(built[2].passages) < set(built[1].passages)
    for each, trial in zip(built, trials, strict=True):
        holding = dict(zip(each.terms, np.diff(each.matrix.indptr), strict=True))
        assert len(each.passages) == trial.total
        assert (holding["0nonsense0x0"], holding.get("stem0", 0)) == (trial.achieved, 6 - trial.achieved)
        assert holding["same0"] == holding["other1"] == 4


def test_the_same_seed_gives_the_same_trials(space):
    first, again, other = (learning_trials(space, ITEMS, **DESIGN, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert [(cell.items, round(cell.achieved)) for cell in grid_cells(first)] == [(2, 2), (2, 6)] * 2


@pytest.mark.parametrize(
    ("design", "message"),
    [
        ({"totals": (130, 999)}, "240 documents"),
        ({"totals": (20, 240)}, "No item"),
        ({"contexts": (4,)}, "two"),
    ],
)
def test_a_design_that_cannot_run_says_why(space, design, message):
    with pytest.raises(TutorError, match=message):
        learning_trials(space, ITEMS, **{**DESIGN, **design})


@pytest.mark.parametrize("model", [PAPER_MODEL, LearningModel(-0.5, 1e-7, 4)])
def test_the_fit_recovers_a_known_model(model):
    grid = [(total, size) for total in (2500, 10_000, 30_000) for size in (2, 7.5, 20)]
    cells = [GridCell(total, 32, size, 9, 1, float(model.z(total, size)), 0) for total, size in grid]
    assert astuple(fit_learning_model(cells)) == pytest.approx((model.a, model.b, model.c, 1), rel=1e-3)


def test_the_model_gives_the_papers_own_example():
    assert PAPER_MODEL.p_correct(2_000_000, 1) == pytest.approx(0.56, abs=0.005)


def test_the_rate_adds_the_gain_of_each_word():
    def p(total, contexts):
        return NormalDist().cdf(0.128 * log10(0.076 * total) * log10(31.91 * contexts) - 0.846)

    shares = [0.001] * 900 + [0.1] * 20
    direct = sum(s * (p(25_001, s * 25_000 + 1) - p(25_000, s * 25_000)) for s in shares)
    indirect = sum((1 - s) * (p(25_001, s * 25_000) - p(25_000, s * 25_000)) for s in shares)
    rate = learning_rate(PAPER_MODEL, np.array(shares))
    assert astuple(rate) == pytest.approx((direct, indirect, 50 * (direct + indirect)))


def test_the_command_saves_its_plot_tables_and_record(space, tmp_path):
    rows = [",".join([item.stem, item.answer, *item.distractors, item.answer]) for item in ITEMS]
    (tmp_path / "items.csv").write_text("\n".join(["stem,choice_1,choice_2,choice_3,choice_4,answer", *rows]))
    save_space(space, tmp_path / "space")
    paths = [str(tmp_path / "space"), str(tmp_path / "items.csv"), f"--out={tmp_path / 'out'}"]
    result = CliRunner().invoke(main, ["space", "learning", *paths, "--totals=130,240", "--contexts=2,8"])
    assert result.stdout.count("Words a day") == 2
    assert json.loads((tmp_path / "out/learning.json").read_text())["space"]["id"] == space.id
    assert len((tmp_path / "out/learning-trials.csv").read_text().splitlines()) == 1 + 2 * 4
    assert (tmp_path / "out/learning.png").read_bytes().startswith(b"\x89PNG")
