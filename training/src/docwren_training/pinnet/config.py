"""A run's settings: a file in training/configs, which explains them, with any overrides."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from ..models import MODELS, DecoderShape, Source
from .errors import TrainingError

TRAINING_FOLDER = Path(__file__).resolve().parents[3]
CONFIGS_FOLDER = TRAINING_FOLDER / "configs"
RUNS_FOLDER = TRAINING_FOLDER / "runs"
MANIFESTS_FOLDER = TRAINING_FOLDER.parent / "model-runner" / "graphs"
WRITERS = {m.id: (m.source, m.shape) for m in MODELS if isinstance(m.shape, DecoderShape)}
MAY_BE_ZERO = {"seed", "data_seed", "discriminator_weight", "warmup_steps", "prefix_steps"}


@dataclass(frozen=True)
class Config:
    model: str
    seed: int
    data_seed: int
    examples: int
    validation_examples: int
    references: bool
    discriminator: bool
    discriminator_weight: float
    layers: int
    rank: int
    batch: int
    pack: int
    prefix_steps: int
    rate: float
    opening_rate: float
    warmup_steps: int
    decay_share: float
    validate_steps: int
    checkpoint_seconds: float

    @property
    def source(self) -> Source:
        return WRITERS[self.model][0]

    @property
    def manifest(self) -> Path:
        return MANIFESTS_FOLDER / f"{self.model}-rotated.json"

    @property
    def graph_shape(self) -> DecoderShape:
        """With all the layers to which the runner can add LoRA."""
        return WRITERS[self.model][1]

    @property
    def shape(self) -> DecoderShape:
        return replace(self.graph_shape, tuned_layers=self.layers)


def read_config(name: str, overrides: Sequence[str] = ()) -> Config:
    try:
        settings = _read_file(name) | tomllib.loads("\n".join(overrides))
    except tomllib.TOMLDecodeError as error:
        raise TrainingError(f"The settings are not TOML: {error}. Write one as rank=8 or model='\"135m\"'.") from error
    types = {field.name: field.type for field in fields(Config)}
    if odd := sorted(settings.keys() ^ types.keys()):
        raise TrainingError(f"Unknown or missing settings: {', '.join(odd)}. configs/360m.toml lists them all.")
    for key, value in settings.items():
        if type(value) is not types[key] and (type(value), types[key]) != (int, float):
            raise TrainingError(f"The setting {key} is {value!r}. Give it the type that it has in configs/360m.toml.")
        if type(value) in (int, float) and not (value > 0 or (value == 0 and key in MAY_BE_ZERO)):
            raise TrainingError(f"The setting {key} is {value}. Make it positive.")
    if settings["model"] not in WRITERS:
        raise TrainingError(f"There is no model {settings['model']}. Use {' or '.join(WRITERS)}.")
    config = Config(**settings)
    most = config.graph_shape.tuned_layers
    if config.layers > most or (config.discriminator and config.layers < most):
        raise TrainingError(f"The setting layers is {config.layers}. Make it {most}, or fewer with no discriminator.")
    return config


def _read_file(name: str) -> dict[str, Any]:
    file = CONFIGS_FOLDER / f"{name}.toml"
    if not file.is_file():
        known = ", ".join(sorted(path.stem for path in CONFIGS_FOLDER.glob("*.toml")))
        raise TrainingError(f"There is no config {name}. Use one of: {known}.")
    settings = tomllib.loads(file.read_text(encoding="utf-8"))
    return (_read_file(settings.pop("extends")) if "extends" in settings else {}) | settings
