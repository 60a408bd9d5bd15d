"""The towers and their losses. ../encoder.py is the same model in ONNX."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ..layout import TOWERS, Layout, stored_name, tower_parts
from ..models import EncoderShape

CONTRAST_MARGIN = 0.4
STEP_MARGIN = 0.2
HEAD_WIDTH = 128


def layout_of(shape: EncoderShape, rank: int) -> Layout:
    layout: Layout = {}
    for tower in TOWERS:
        for part, (inputs, outputs) in tower_parts(shape).items():
            name, width = stored_name(shape, tower, part), HEAD_WIDTH if part == "head" else rank
            layout |= {f"{name}.down": (inputs, width), f"{name}.up": (width, outputs)}
    return layout


class Towers:
    def __init__(self, folder: Path, shape: EncoderShape, weights: Mapping[str, Tensor], device: torch.device) -> None:
        self.frozen = load_file(folder / "model.safetensors", device=str(device))
        self.shape, self.weights, self.device = shape, weights, device

    def encode(self, tower: str, texts: Sequence[Sequence[int]]) -> Tensor:
        """Unit vectors, one a text."""
        tokens = pad_sequence([torch.tensor(text) for text in texts], batch_first=True, padding_value=-1).to(
            self.device
        )
        padding = torch.where(tokens < 0, -torch.inf, 0.0)[:, None]
        table = {
            part: self.frozen[f"embeddings.{part}_embeddings.weight"] for part in ("word", "position", "token_type")
        }
        x = self._norm(
            table["word"][tokens] + table["position"][: tokens.shape[1]] + table["token_type"][0], "embeddings"
        )
        for layer in range(self.shape.layers):
            x = self._layer(x, padding, tower, layer)
        down, up = self._pair(tower, "pool")
        scores = x[:, :1] @ down @ up @ x.mT * self.shape.width**-0.5 + padding
        pooled = (scores.softmax(-1) @ x)[:, 0].float()
        down, up = self._pair(tower, "head")
        return functional.normalize(pooled + functional.gelu(pooled @ down) @ up, dim=-1)

    def _layer(self, x: Tensor, padding: Tensor, tower: str, layer: int) -> Tensor:
        prefix = f"encoder.layer.{layer}"

        def linear(x: Tensor, part: str, *modules: str) -> Tensor:
            frozen = ((self.frozen[f"{prefix}.{m}.weight"], self.frozen[f"{prefix}.{m}.bias"]) for m in modules)
            y = torch.cat([functional.linear(x, weight, bias) for weight, bias in frozen], -1)
            if f"{layer}.{part}" not in tower_parts(self.shape):
                return y
            down, up = self._pair(tower, f"{layer}.{part}")
            return y + x @ down @ up

        packed = linear(x, "qkv", *(f"attention.self.{part}" for part in ("query", "key", "value")))
        queries, keys, values = packed.unflatten(-1, (3, self.shape.heads, -1)).permute(2, 0, 3, 1, 4)
        scores = queries @ keys.mT * queries.shape[-1] ** -0.5 + padding[:, None]
        attended = (scores.softmax(-1) @ values).transpose(1, 2).flatten(2)
        x = self._norm(x + linear(attended, "out", "attention.output.dense"), f"{prefix}.attention.output")
        inner = functional.gelu(linear(x, "widen", "intermediate.dense"))
        return self._norm(x + linear(inner, "narrow", "output.dense"), f"{prefix}.output")

    def _pair(self, tower: str, part: str) -> tuple[Tensor, Tensor]:
        name = stored_name(self.shape, tower, part)
        return self.weights[f"{name}.down"], self.weights[f"{name}.up"]

    def _norm(self, x: Tensor, module: str) -> Tensor:
        weight, bias = (self.frozen[f"{module}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, [self.shape.width], weight, bias, self.shape.epsilon)


def losses(code: Tensor, summaries: Tensor, similar: Tensor) -> tuple[Tensor, Tensor]:
    """The contrastive and the hierarchical loss. Each other summary of the batch serves as a random one."""
    scores = code @ summaries.T
    true, near = scores.diagonal()[:, None], (code * similar).sum(-1, keepdim=True)
    random = scores[~torch.eye(len(code), dtype=torch.bool, device=code.device)].view(len(code), -1)
    contrastive = (CONTRAST_MARGIN - true + random).relu().mean()
    return contrastive, (STEP_MARGIN - true + near).relu().mean() + (STEP_MARGIN - near + random).relu().mean()
