"""The frozen backbone's weights and products. rows.py runs its layers."""

from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from ..layout import part_sizes, tuned_layers
from .config import Config
from .heads import HEAD_SCALES
from .integers import IntegerMatrix, has_integer_products
from .modules import Weights
from .prepared import Prepared

PARTS = {
    "qkv": ["self_attn.q", "self_attn.k", "self_attn.v"],
    "out": ["self_attn.o"],
    "gate_up": ["mlp.gate", "mlp.up"],
    "down": ["mlp.down"],
}


def fastest_dtype(device: torch.device) -> torch.dtype:
    """Emulated bfloat16 is slower than float32."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))
    return torch.bfloat16 if is_native else torch.float32


class Backbone:
    """Products are in `dtype`, or with `integers` in 8 bits below the tuned layers. The residual is in float32."""

    @classmethod
    def fastest(cls, folder: Path, config: Config) -> "Backbone":
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        return cls(folder, config, device, fastest_dtype(device), has_integer_products(device))

    def __init__(
        self, folder: Path, config: Config, device: torch.device, dtype: torch.dtype, integers: bool = False
    ) -> None:
        """`folder` is where the runner prepared it."""
        shape, prepared = config.shape, Prepared(folder, config.manifest)
        self.shape, self.device, self.dtype, self.integers = shape, device, dtype, integers

        def matrix(layer: int, part: str) -> Tensor | IntegerMatrix:
            names = [f"layers.{layer}.{module}_proj" for module in PARTS[part]]
            stored = IntegerMatrix(*(half.to(device) for half in prepared.matrix(names, *part_sizes(shape)[part])))
            return stored.widened().to(dtype) if layer in tuned_layers(shape) else stored

        self.embeddings = prepared.table("embed_tokens", shape.vocabulary, shape.width).to(device, dtype)
        self.matrices = {(layer, part): matrix(layer, part) for layer in range(shape.layers) for part in PARTS}
        norms = [f"layers.{n}.{at}_layernorm" for n in range(shape.layers) for at in ("input", "post_attention")]
        self.gains = {name: prepared.gains(name, shape.width).to(device) for name in [*norms, "norm"]}
        frequencies = shape.rope_theta ** (-torch.arange(0, shape.head_size, 2) / shape.head_size)
        angles = (torch.arange(shape.positions)[:, None, None] * frequencies).to(device)
        self.cos = torch.cat([angles.cos(), angles.cos()], -1)
        self.sin = torch.cat([-angles.sin(), angles.sin()], -1)

    def embed(self, tokens: Tensor) -> Tensor:
        return self.embeddings[tokens].float()

    def attention_input(self, residual: Tensor, layer: int) -> Tensor:
        return self._norm(residual, f"layers.{layer}.input_layernorm")

    def project_heads(self, mixed: Tensor, layer: int, w: Weights) -> Tensor:
        if HEAD_SCALES in w and layer in tuned_layers(self.shape):
            mixed = mixed * w[HEAD_SCALES][layer].repeat_interleave(self.shape.head_size)
        return self.linear(mixed, layer, "out", w)

    def feed_forward(self, residual: Tensor, layer: int, w: Weights) -> Tensor:
        x = self._norm(residual, f"layers.{layer}.post_attention_layernorm")
        gate, up = self.linear(x, layer, "gate_up", w).chunk(2, -1)
        return self.linear(functional.silu(gate) * up, layer, "down", w)

    def logits(self, residual: Tensor) -> Tensor:
        return functional.linear(self._norm(residual, "norm").to(self.dtype), self.embeddings).float()

    def linear(self, x: Tensor, layer: int, part: str, w: Weights) -> Tensor:
        matrix = self.matrices[layer, part]
        x = x.to(self.dtype)
        if isinstance(matrix, IntegerMatrix):
            return matrix.multiply(x, self.integers)
        y = functional.linear(x, matrix)
        name = f"lora.{layer}.{part}"
        if f"{name}.up" not in w:
            return y
        return torch.addmm(y, x @ w[f"{name}.down"].to(self.dtype), w[f"{name}.up"].to(self.dtype))

    def _norm(self, x: Tensor, name: str) -> Tensor:
        return functional.rms_norm(x, [self.shape.width], self.gains[name], self.shape.epsilon)
