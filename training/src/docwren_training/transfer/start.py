"""The weights from which a tuning starts."""

from pathlib import Path

from torch import Tensor

from ..layout import lora_layout, tuned_layers
from ..pinnet.adapter import read_adapter
from ..pinnet.config import TRAINING_FOLDER, Config
from ..pinnet.heads import FROZEN_HEADS, HEAD_SCALES, is_trained
from ..pinnet.model import initial_weights
from .method import transplant

# What is taken from the source: its chosen heads, which stay frozen; all of it; or nothing.
TRANSFERS = ("heads", "whole", "none")


def source_file(config: Config) -> Path:
    """What `train-source` wrote. Not every backbone has one."""
    return TRAINING_FOLDER / "trained" / f"{config.model}-python.safetensors"


def fresh_weights(config: Config, seed: int) -> dict[str, Tensor]:
    return initial_weights(lora_layout(config.shape, config.rank), seed)


def starting_weights(config: Config, transfer: str, file: Path, seed: int) -> dict[str, Tensor]:
    if transfer == "none":
        return fresh_weights(config, seed)
    source = read_adapter(file, config).weights
    if transfer == "whole":
        return {name: weight for name, weight in source.items() if is_trained(name)}
    heads, scales = (source[name][tuned_layers(config.shape).start :] for name in (FROZEN_HEADS, HEAD_SCALES))
    return transplant(config.shape, source, fresh_weights(config, seed), heads > 0, scales)
