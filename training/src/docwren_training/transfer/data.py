"""Two languages' short functions, from training/transfer/examples.ts, and what is computed from them only once."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from torch import Tensor

from ..pinnet.backbone import Backbone
from ..pinnet.config import Config
from ..pinnet.errors import TrainingError
from ..pinnet.examples import Example, read_examples, run_script
from ..pinnet.files import replacing
from ..pinnet.frozen import StateCache
from ..pinnet.state import Provenance, State
from ..pinnet.trainer import Trainer

# The most that a short function's own part of the prompt takes.
SHORT_TOKENS = 80
MOST_ROWS = 2000


def write_json(file: Path, value: object) -> None:
    with replacing(file) as output:
        output.write(json.dumps(value).encode())


class Store:
    """Keeps its files in `folder`."""

    def __init__(self, folder: Path, config: Config, languages: Sequence[str], corpus: Path | None) -> None:
        self.folder, self.config = folder, config
        file = folder / "examples.json"
        if not file.exists():
            options = ["--out", str(folder.resolve()), "--model", config.model, "--languages", *languages]
            run_script("transfer-examples", [*options, "--tokens", str(SHORT_TOKENS), "--rows", str(MOST_ROWS)], corpus)
        made = json.loads(file.read_text(encoding="utf-8"))
        self.prompt_version: int = made["promptVersion"]
        self.shippable: bool = made["shippable"]
        self.stops: list[int] = made["stops"]
        self.backbone = Backbone.fastest(Path(made["backbone"]), config)
        self.cache = StateCache(self.backbone, folder / f"{config.model}-{config.layers}")

    def examples(self, language: str, split: str, count: int) -> list[Example]:
        examples = read_examples(self.folder / f"{language}-{split}.jsonl")
        if len(examples) < count:
            raise TrainingError(
                f"The corpus has {len(examples)} short {language} functions in its {split} split, not {count}. "
                "Check the language's name, or ask for fewer, in a new --run."
            )
        return examples[:count]

    def trained(self, weights: dict[str, Tensor], examples: Sequence[Example], seed: int) -> State:
        """After one pass."""
        config = replace(self.config, seed=seed, examples=len(examples))
        state = State(Provenance(asdict(config), self.prompt_version, self.shippable), weights)
        trainer = Trainer(config, self.backbone, state, self.cache.read)
        while state.provenance.position < len(examples):
            trainer.step(examples)
        return state
