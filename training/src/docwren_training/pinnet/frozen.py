"""Examples' states as they leave the frozen layers. Those do most of the work, and give the same under any adapter."""

import hashlib
import pickle
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from .backbone import Backbone
from .examples import Example, packs_within
from .files import replacing
from .rows import read_prefix, read_tokens, shared_tokens

# How many examples are saved together, and how many of their tokens are read at once.
FILE_EXAMPLES = 16
PACK = 1024


class Frozen(NamedTuple):
    prefix: Tensor
    """Of the tokens that all the examples start with."""
    own: Sequence[Tensor]
    """Of each one's other tokens."""


Reader = Callable[[Sequence[Example]], Frozen]


@torch.no_grad()
def read_frozen(backbone: Backbone, examples: Sequence[Example]) -> Frozen:
    lower, prefix = read_prefix(backbone, shared_tokens(examples))
    own = [example.tokens[len(prefix) :] for example in examples]
    return Frozen(prefix, read_tokens(lower.followed_by(len(examples)), own).split([len(some) for some in own]))


def key_of(example: Example) -> str:
    return hashlib.sha256(repr(example.tokens).encode()).hexdigest()[:24]


class StateCache:
    """Computes each example's states once, and keeps them in `folder`, which serves one backbone and depth."""

    def __init__(self, backbone: Backbone, folder: Path) -> None:
        self.backbone, self.folder = backbone, folder
        self._states: dict[str, Tensor] = {}
        for file in folder.glob("states-*.pt"):
            try:
                self._states |= torch.load(file, mmap=True)
            except (RuntimeError, OSError, EOFError, pickle.UnpicklingError):
                file.unlink()

    def filling(self, examples: Sequence[Example]) -> Iterator[int]:
        """Reads those that it lacks, in order. After each file, it yields how many of the first it now holds."""
        for start in range(0, len(examples), FILE_EXAMPLES):
            some = examples[start : start + FILE_EXAMPLES]
            self._add([example for example in some if key_of(example) not in self._states])
            yield start + len(some)

    def held(self, examples: Sequence[Example]) -> int:
        """How many of the first it holds."""
        return next((at for at, example in enumerate(examples) if key_of(example) not in self._states), len(examples))

    def read(self, examples: Sequence[Example]) -> Frozen:
        """Of examples that have one opening."""
        for _ in self.filling(examples):
            pass
        own = [self._states[key_of(example)].to(self.backbone.device, torch.float32) for example in examples]
        return Frozen(read_prefix(self.backbone, examples[0].opening)[1], own)

    def _add(self, examples: Sequence[Example]) -> None:
        if not examples:
            return
        states: dict[str, Tensor] = {}
        for pack in packs_within(examples, PACK):
            for example, own in zip(pack, read_frozen(self.backbone, pack).own, strict=True):
                states[key_of(example)] = own.to("cpu", torch.bfloat16)
        file = self.folder / f"states-{key_of(examples[0])}.pt"
        with replacing(file) as output:
            torch.save(states, output)
        # Mapped, so that the disk holds them and the memory need not.
        self._states |= torch.load(file, mmap=True)
