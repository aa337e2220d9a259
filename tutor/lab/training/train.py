"""Train the judge from its data, and write the two files that the product ships."""

from pathlib import Path
from tempfile import TemporaryDirectory

from safetensors.numpy import save

from tutor.files.output import write_whole
from tutor.lab.training.calibrating import calibrate, check_development, judged_pairs
from tutor.lab.training.real_answers import real_turns
from tutor.lab.training.recipe import ROUNDS, packs_for
from tutor.lab.training.trainer import Trainer
from tutor.lab.training.turns import read_turns
from tutor.matchers.marks import fingerprint
from tutor.matchers.semantic import models
from tutor.matchers.semantic.checkpoint import Checkpoint
from tutor.matchers.semantic.comparisons import Comparer
from tutor.matchers.semantic.embedder import shared_embedder
from tutor.matchers.semantic.judge import Judge
from tutor.matchers.semantic.manifest import ADAPTER_FILE, CALIBRATION_FILE, MANIFEST
from tutor.matchers.semantic.tokens import Tokeniser
from tutor.progress import Progress


def train(data: Path, ratings: Path, out: Path, checkpoint_file: Path, seed: int, progress: Progress) -> None:
    """Train and calibrate, going on from the checkpoint file if there is one. The test split is not used."""
    real = real_turns(ratings, "training")
    development = read_turns(data / "development") + real_turns(ratings, "development")
    check_development(development)
    folder = models.obtain(MANIFEST.base)
    rounds = [packs_for(index, data, real, Tokeniser(folder), seed) for index in range(len(ROUNDS))]
    for written_to in (out, checkpoint_file.parent):
        written_to.mkdir(parents=True, exist_ok=True)
    trainer = Trainer(Checkpoint(folder), checkpoint_file, seed)
    for each, packs in zip(ROUNDS, rounds, strict=True):
        trainer.train_round(packs, each.rates, progress)
    adapter = save(trainer.adapter())

    # The adapter in `out` is replaced only together with its calibration.
    with TemporaryDirectory() as scratch:
        (trained := Path(scratch, ADAPTER_FILE.name)).write_bytes(adapter)
        pairs = judged_pairs(Comparer(Judge(trained), shared_embedder()), development, progress)
    written = [turn for each in ROUNDS for turn in read_turns(data / each.folder)]
    seen = {fingerprint(turn.question.text) for turn in (*written, *real, *development)}
    calibration = calibrate(pairs, seen).model_dump_json() + "\n"
    write_whole({out / ADAPTER_FILE.name: adapter, out / CALIBRATION_FILE.name: calibration.encode()})
