"""Train the adapter. The same seed and data give the same steps, however often training is interrupted."""

import hashlib
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor

from tutor.errors import TutorError
from tutor.lab.training.network import Network
from tutor.lab.training.outcomes import OUTCOMES, outcome_shares
from tutor.lab.training.packs import Pack
from tutor.matchers.semantic.checkpoint import Array, Checkpoint
from tutor.matchers.semantic.manifest import MANIFEST, SAID
from tutor.progress import Progress

PACKS_IN_A_STEP = 4
WARM_UP_STEPS = 30
STEPS_BETWEEN_CHECKPOINTS = 25
WEIGHT_OF_SOURCE = {"written": 1.0, "scientsbank": 1.5, "beetle": 1.5, "mohler": 2.5, "saf": 1.5}
GRADED_SOURCES = ("mohler", "saf")
"""These sets' graders are lenient, so each has a bias in training, which the judge does not keep."""
_USUAL_PAIRS_IN_A_STEP = 48


class Trainer:
    def __init__(self, base: Checkpoint, checkpoint_file: Path, seed: int) -> None:
        torch.manual_seed(seed)
        self._network, self._file = Network(base), checkpoint_file
        self._leniency = {
            name: torch.zeros(len(MANIFEST.labels), requires_grad=True) for name in GRADED_SOURCES
        }
        self._parameters = [*self._network.adapter.values(), *self._leniency.values()]
        groups = [{"params": list(each.values())} for each in (self._network.adapter, self._leniency)]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.0)
        self._steps_done: dict[str, int] = {}
        """This counts the steps done in each round that has begun, by the digest of its data."""
        self._rounds_seen = 0
        if checkpoint_file.exists():
            self._resume()

    def adapter(self) -> dict[str, Array]:
        return {
            name: each.detach().numpy().astype(np.float16) for name, each in self._network.adapter.items()
        }

    def train_round(self, packs: Sequence[Pack], rates: tuple[float, float], progress: Progress) -> None:
        digest = hashlib.sha256(repr((packs, rates)).encode()).hexdigest()
        if digest not in self._steps_done and len(self._steps_done) > self._rounds_seen:
            raise TutorError(
                f"{self._file} was trained on other data or another seed. Delete it to start again."
            )
        self._rounds_seen += 1
        steps = -(-len(packs) // PACKS_IN_A_STEP)
        # A pack on each core is faster than each product on all cores, and its sums keep their order.
        torch.set_num_threads(1)
        with threadpool_limits(1), ThreadPoolExecutor(os.cpu_count()) as pool:
            for step in range(self._steps_done.get(digest, 0), steps):
                progress(f"Training, round {self._rounds_seen}", step / steps)
                rate = np.interp(step, (0, steps), rates) * min((step + 1) / WARM_UP_STEPS, 1)
                batch = packs[step * PACKS_IN_A_STEP : (step + 1) * PACKS_IN_A_STEP]
                self._step(list(pool.map(self._gradients, sorted(batch, key=len, reverse=True))), float(rate))
                self._steps_done[digest] = step + 1
                if (step + 1) % STEPS_BETWEEN_CHECKPOINTS == 0 or step + 1 == steps:
                    self._save()

    def _gradients(self, pack: Pack) -> tuple[Tensor, ...]:
        pairs, losses = pack.pairs, []
        by_pair = self._network.logits(pack).split([len(pair.wordings) for pair in pairs])
        for pair, logits in zip(pairs, by_pair, strict=True):
            probabilities = (logits + self._leniency.get(pair.source, 0.0)).softmax(dim=1)
            # As in judging, the wording that the turn comes nearest to stands for the target.
            nearest = probabilities[probabilities[:, SAID].argmax()]
            log_loss = -(torch.from_numpy(OUTCOMES) @ nearest + 1e-9).log()
            losses.append(
                WEIGHT_OF_SOURCE[pair.source] * torch.from_numpy(outcome_shares(pair.label)) @ log_loss
            )
        loss = torch.stack(losses).sum() / _USUAL_PAIRS_IN_A_STEP
        return tuple(torch.autograd.grad(loss, self._parameters, materialize_grads=True))

    def _step(self, gradients: Sequence[Sequence[Tensor]], rate: float) -> None:
        for parameter, parts in zip(self._parameters, zip(*gradients, strict=True), strict=True):
            parameter.grad = sum(parts)
        torch.nn.utils.clip_grad_norm_(self._parameters, 1.0)
        # A bias has far to go, so it takes longer strides than the adapter.
        for group, stride in zip(self._optimiser.param_groups, (1, 20), strict=True):
            group["lr"] = rate * stride
        self._optimiser.step()

    def _save(self) -> None:
        state = [self._parameters, self._optimiser.state_dict(), self._steps_done]
        torch.save(state, unfinished := self._file.with_suffix(".part"))
        unfinished.replace(self._file)

    def _resume(self) -> None:
        parameters, optimiser, self._steps_done = torch.load(self._file)
        for mine, saved in zip(self._parameters, parameters, strict=True):
            mine.data.copy_(saved)
        self._optimiser.load_state_dict(optimiser)
