import os
from importlib.util import find_spec

import numpy as np
import pytest
from safetensors.numpy import load_file

if not (find_spec("torch") or os.environ.get("CI")):
    pytest.skip("PyTorch is not installed", allow_module_level=True)

import torch

from tutor.errors import TutorError
from tutor.lab.training import train, trainer
from tutor.lab.training.network import Network
from tutor.lab.training.packs import packs_of
from tutor.lab.training.turns import read_turns
from tutor.matchers.semantic import models
from tutor.matchers.semantic.checkpoint import Checkpoint
from tutor.matchers.semantic.judge import shared_judge
from tutor.matchers.semantic.manifest import ADAPTER_FILE, MANIFEST
from tutor.progress import no_progress

TURNS = """Q: Why does dough rise?
1: Yeast eats sugar.
2: Gluten traps the gas.
+0 the yeast feeds on sugars
0- the gas all escapes
T: What holds the bubbles?
0+ gluten
"""
RATES = 0.01, 0.01


@pytest.fixture(scope="module")
def base():
    return Checkpoint(models.obtain(MANIFEST.base))


@pytest.fixture
def packs(tmp_path):
    (tmp_path / "turns.txt").write_text(TURNS)
    return list(packs_of(read_turns(tmp_path), shared_judge().tokeniser))


def test_a_pack_in_training_gives_nearly_the_logits_that_each_pair_gives_alone_in_judging(base, packs):
    network, pack = Network(base), packs[0]
    network.adapter = {name: torch.tensor(each).float() for name, each in load_file(ADAPTER_FILE).items()}
    judged = [
        shared_judge().infer(pack.context, turn, pair.wordings)[0].logits
        for turn, pairs in pack.turns
        for pair in pairs
    ]
    assert np.array(judged) == pytest.approx(network.logits(pack).numpy(), abs=0.3)


def test_interrupted_training_goes_on_to_the_same_adapter(base, packs, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "PACKS_IN_A_STEP", 1)
    monkeypatch.setattr(trainer, "STEPS_BETWEEN_CHECKPOINTS", 1)

    def trained(file, progress=no_progress, packs=packs):
        learner = trainer.Trainer(base, tmp_path / file, seed=0)
        learner.train_round(packs, RATES, progress)
        return learner.adapter()

    def interrupt(stage, share):
        if share:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        trained("twice.pt", interrupt)
    shares = []
    whole, resumed = trained("once.pt"), trained("twice.pt", lambda stage, share: shares.append(share))
    assert shares == [0.5]
    assert whole["5.mix.up"].any()
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    with pytest.raises(TutorError, match="other data"):
        trained("once.pt", packs=packs[:1])


@pytest.mark.parametrize(
    ("written", "different", "words"), [(TURNS, 21, "22 different rated answers"), ("", 22, "labelled turns")]
)
def test_data_that_cannot_be_calibrated_on_is_refused_before_any_training(
    tmp_path, monkeypatch, written, different, words
):
    for folder in ("development", "ratings/zoo"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "development/turns.txt").write_text(written)
    questions = [f"{at},What does animal {at} eat?,It eats grass." for at in range(10)]
    answers = [f"{at},{count % different} plants,{count % 5}" for at in range(10) for count in range(30)]
    (tmp_path / "ratings/zoo/questions.csv").write_text(
        "\n".join(["question_id,question,reference", *questions])
    )
    (tmp_path / "ratings/zoo/answers.csv").write_text("\n".join(["question_id,answer,rater_1", *answers]))
    monkeypatch.delattr(train, "Trainer")
    with pytest.raises(TutorError, match=words):
        train.train(tmp_path, tmp_path / "ratings", tmp_path / "out", tmp_path / "kept.pt", 0, no_progress)
