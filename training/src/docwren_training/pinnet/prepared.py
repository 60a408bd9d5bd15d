"""The weights that the runner prepared, read in place. So training needs no download, and tunes the model that runs."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .integers import IntegerMatrix

WEIGHTS_FILE = "weights.bin"


class Prepared:
    def __init__(self, folder: Path, manifest: Path) -> None:
        self._bytes = torch.from_numpy(np.memmap(folder / WEIGHTS_FILE, np.uint8, "c"))
        listed = json.loads(manifest.read_text(encoding="utf-8"))["weights"]
        self._offsets = {(weight["encoding"], *weight["sources"]): weight["offsets"] for weight in listed}

    def matrix(self, names: Sequence[str], inputs: int, outputs: int) -> IntegerMatrix:
        values, steps = self._find("rotated", *names)
        return IntegerMatrix(self._view(values, torch.int8, inputs, outputs), self._view(steps, torch.float32, outputs))

    def gains(self, name: str, width: int) -> Tensor:
        return self._view(self._find("float32", name)[0], torch.float32, width)

    def table(self, name: str, rows: int, width: int) -> Tensor:
        return self._view(self._find("stored", name)[0], torch.bfloat16, rows, width)

    def _find(self, encoding: str, *names: str) -> list[int]:
        return self._offsets[encoding, *(f"model.{name}.weight" for name in names)]

    def _view(self, offset: int, dtype: torch.dtype, *dims: int) -> Tensor:
        return self._bytes[offset : offset + math.prod(dims) * dtype.itemsize].view(dtype).view(dims)
