"""DeBERTa-v3 in PyTorch, frozen, with a low-rank adapter (Hu et al. 2021) on its later layers."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from tutor.lab.training.packs import Layout, Pack
from tutor.matchers.semantic.checkpoint import ADAPTED, Array, Checkpoint
from tutor.matchers.semantic.manifest import MANIFEST

ADAPTER_RANK = 16
_BASE = MANIFEST.base
_STARTS_AS = {
    "said": "entailment",
    "partial": "neutral",
    "contradicted": "contradiction",
    "unsaid": "neutral",
}


class _FrozenProduct(torch.autograd.Function):  # type: ignore[misc]
    """This multiplies through NumPy, whose BLAS is a quarter faster than PyTorch's on AMD processors."""

    @staticmethod
    def forward(context: Any, rows: Tensor, weight: Array) -> Tensor:
        context.weight = weight
        return torch.from_numpy(rows.detach().numpy() @ weight.T)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return torch.from_numpy(gradient.numpy() @ context.weight), None


class Network:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        self._layers = [checkpoint.layer(index) for index in range(_BASE.layers)]
        self._positions = [
            tuple(map(torch.from_numpy, checkpoint.position_projections(layer))) for layer in self._layers
        ]
        self._pooler = tuple(map(torch.from_numpy, checkpoint.affine("pooler.dense")))
        weight, bias = checkpoint.affine("classifier")
        rows = [_BASE.labels.index(_STARTS_AS[label]) for label in MANIFEST.labels]
        self.adapter = {"head.weight": torch.tensor(weight[rows]), "head.bias": torch.tensor(bias[rows])}
        """This is all that is trained. A product's weight gains `up @ down`."""
        for index in range(MANIFEST.separate_layers, _BASE.layers):
            for name in ADAPTED:
                outputs, inputs = self._layers[index][name][0].shape
                self.adapter[f"{index}.{name}.down"] = torch.randn(ADAPTER_RANK, inputs) * inputs**-0.5
                self.adapter[f"{index}.{name}.up"] = torch.zeros(outputs, ADAPTER_RANK)
        for tensor in self.adapter.values():
            tensor.requires_grad_()

    def logits(self, pack: Pack) -> Tensor:
        """Return a row for each wording of each pair, and a column for each label."""
        tokens, apart, rows, together, classified = pack.laid_out()
        states = torch.from_numpy(self._checkpoint.embedded(tokens))
        for index in range(MANIFEST.separate_layers):
            states = self._layer(index, states, apart)
        states = states[rows]
        for index in range(MANIFEST.separate_layers, _BASE.layers):
            states = self._layer(
                index, states, together, classified if index == _BASE.layers - 1 else slice(None)
            )
        pooled = functional.gelu(functional.linear(states, *self._pooler))
        return functional.linear(pooled, self.adapter["head.weight"], self.adapter["head.bias"])

    def _layer(self, index: int, states: Tensor, layout: Layout, kept: Array | slice = slice(None)) -> Tensor:
        projected = self._product(index, "attention", states)
        queries, keys, values = projected.view(len(states), 3, _BASE.heads, -1).permute(1, 2, 0, 3)
        queries, states = queries[:, kept], states[kept]
        visible, rows = layout.visible[kept], layout.position_rows[kept]
        first, last = rows[visible].min(), rows[visible].max()
        rows = torch.from_numpy(rows.clip(first, last) - first).expand(_BASE.heads, -1, -1)
        as_queries, as_keys = (each[:, :, first : last + 1] for each in self._positions[index])
        queries = queries * _BASE.attention_scale
        scores = torch.baddbmm(torch.where(torch.from_numpy(visible), 0.0, -torch.inf), queries, keys.mT)
        scores += (queries @ as_keys).gather(2, rows)
        scores += (as_queries.mT @ (keys * _BASE.attention_scale).mT).gather(1, rows)
        mixed = (scores.softmax(dim=2) @ values).transpose(0, 1).reshape(len(states), -1)
        states = self._norm(index, "mix_norm", states + self._product(index, "mix", mixed))
        inner = functional.gelu(self._product(index, "expand", states))
        return self._norm(index, "contract_norm", states + self._product(index, "contract", inner))

    def _product(self, index: int, name: str, rows: Tensor) -> Tensor:
        weight, bias = self._layers[index][name]
        product = _FrozenProduct.apply(rows, weight).add_(torch.from_numpy(bias))
        if index < MANIFEST.separate_layers:
            return product
        return product.addmm_(
            rows @ self.adapter[f"{index}.{name}.down"].T, self.adapter[f"{index}.{name}.up"].T
        )

    def _norm(self, index: int, name: str, rows: Tensor) -> Tensor:
        gain, bias = map(torch.from_numpy, self._layers[index][name])
        return functional.layer_norm(rows, (_BASE.width,), gain, bias, _BASE.epsilon)
