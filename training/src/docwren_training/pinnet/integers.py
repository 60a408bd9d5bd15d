"""The runner's `rotated` kernel (see ../kernels.py) in PyTorch, for the layers that need no gradient."""

import torch
from torch import Tensor

from ..kernels import ROTATION_SIZE, hadamard

ROTATION = torch.from_numpy(hadamard()).float()
LARGEST = 127


def has_integer_products(device: torch.device) -> bool:
    """Without VNNI they are slow, and may saturate."""
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_vnni"))


def quantize(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Rotates each row, and returns it as bytes, with the size of their step."""
    rotated = (rows.view(-1, ROTATION_SIZE) @ ROTATION.to(rows.dtype)).view(rows.shape).float()
    steps = torch.maximum(rotated.amax(-1, keepdim=True), -rotated.amin(-1, keepdim=True)).clamp_(min=1e-12) / LARGEST
    return rotated.div_(steps).round_().to(torch.int8), steps


class IntegerMatrix:
    def __init__(self, weight: Tensor) -> None:
        self.values, self.steps = (part.T.contiguous() for part in quantize(weight.float()))

    def multiply(self, x: Tensor) -> Tensor:
        values, steps = quantize(x)
        return torch._int_mm(values, self.values).float().mul_(self.steps).mul_(steps)  # pyright: ignore[reportPrivateImportUsage]
