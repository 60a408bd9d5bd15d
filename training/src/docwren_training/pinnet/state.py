"""How far a run has come, and the checkpoint that holds it."""

import pickle
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .config import Config
from .errors import TrainingError
from .examples import Data
from .files import replacing

CHECKPOINT_FILE = "checkpoint.pt"
CHECKPOINT_VERSION = 3
# A run may go on under other values of these, and of no others.
ADJUSTABLE = {"examples", "validation_examples", "pack", "validate_steps", "checkpoint_seconds"}


@dataclass
class Provenance:
    """What the weights were trained on. An adapter carries it too."""

    config: dict[str, Any]
    prompt_version: int
    shippable: bool
    position: int = 0
    """How many examples have been seen."""
    last_example: str | None = None


@dataclass
class State:
    provenance: Provenance
    weights: dict[str, Tensor]
    optimizer: dict[str, Any] | None = None
    steps: int = 0
    """Since the optimiser began, which it does again when a run goes on from an adapter."""


def save_checkpoint(state: State, folder: Path) -> None:
    with replacing(folder / CHECKPOINT_FILE) as file:
        torch.save({**vars(state), "provenance": asdict(state.provenance), "version": CHECKPOINT_VERSION}, file)


def load_checkpoint(folder: Path) -> State | None:
    file = folder / CHECKPOINT_FILE
    if not file.exists():
        return None
    remedy = "Delete it, and start afresh or go on from an adapter with --from."
    try:
        saved = torch.load(file, map_location="cpu")
    except (RuntimeError, OSError, EOFError, pickle.UnpicklingError) as error:
        raise TrainingError(f"{file} is damaged. {remedy}") from error
    if saved.pop("version", None) != CHECKPOINT_VERSION:
        raise TrainingError(f"{file} is from another version of docwren. {remedy}")
    return State(**{**saved, "provenance": Provenance(**saved["provenance"])})


def check_settings(past: Provenance, config: Config) -> None:
    now = asdict(config)
    if changed := [
        f"{key} = {past.config.get(key)}" for key in now.keys() - ADJUSTABLE if past.config.get(key) != now[key]
    ]:
        raise TrainingError(f"The run began with {', '.join(sorted(changed))}. Set that again, or name a new --run.")


def check_data(past: Provenance, data: Data) -> None:
    if past.prompt_version != data.prompt_version:
        raise TrainingError(f"The run began with version {past.prompt_version} of the prompt. Start a new --run.")
    if past.position > len(data.train):
        raise TrainingError(f"The run has seen {past.position} examples, of {len(data.train)}. Raise `examples`.")
