"""The runner's `rotated` kernel (see ../kernels.py) in PyTorch."""

from typing import NamedTuple

import torch
from torch import Tensor

from ..kernels import ROTATION_SIZE, hadamard

ROTATION = torch.from_numpy(hadamard()).float()
LARGEST = 127


def has_integer_products(device: torch.device) -> bool:
    """Without VNNI they are slow, and may saturate."""
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_vnni"))


def rotate(rows: Tensor) -> Tensor:
    """It is its own inverse."""
    return (rows.reshape(-1, ROTATION_SIZE) @ ROTATION.to(rows)).view(rows.shape)


def quantize(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Rotates each row, and returns it as bytes, with the size of their step."""
    rotated = rotate(rows).float()
    steps = torch.maximum(rotated.amax(-1, keepdim=True), -rotated.amin(-1, keepdim=True)).clamp_(min=1e-12) / LARGEST
    return rotated.div_(steps).round_().to(torch.int8), steps


class IntegerMatrix(NamedTuple):
    values: Tensor
    """[input, output]"""
    steps: Tensor
    """[output]"""

    def multiply(self, x: Tensor, in_integers: bool) -> Tensor:
        if not in_integers:
            # Widened for this product alone, since the 3B's would take 10 GB in float32.
            return (rotate(x) @ self.values.to(x.dtype)) * self.steps
        values, steps = quantize(x)
        return torch._int_mm(values, self.values).float().mul_(self.steps).mul_(steps)  # pyright: ignore[reportPrivateImportUsage]

    def widened(self) -> Tensor:
        """[output, input], as it was published but for the rounding."""
        return rotate(self.values.T.contiguous() * self.steps[:, None])
