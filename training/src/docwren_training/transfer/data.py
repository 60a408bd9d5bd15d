"""Two languages' short functions, from training/transfer/examples.ts, and what is computed from them only once."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch

from ..pinnet.backbone import Backbone
from ..pinnet.config import Config
from ..pinnet.errors import TrainingError
from ..pinnet.examples import Example, read_examples, run_script
from ..pinnet.files import replacing
from .pairs import Pairs

# The most that a short function's own part of the prompt takes.
SHORT_TOKENS = 80


def write_json(file: Path, value: object) -> None:
    with replacing(file) as output:
        output.write(json.dumps(value).encode())


class Store:
    """Keeps its files in `folder`."""

    def __init__(
        self, folder: Path, config: Config, languages: Sequence[str], tokens: int, rows: int, corpus: Path | None
    ) -> None:
        self.folder = folder
        file = folder / "examples.json"
        if not file.exists():
            options = ["--out", str(folder.resolve()), "--model", config.model, "--languages", *languages]
            run_script("transfer-examples", [*options, "--tokens", str(tokens), "--rows", str(rows)], corpus)
        made = json.loads(file.read_text(encoding="utf-8"))
        self.prompt_version: int = made["promptVersion"]
        self.shippable: bool = made["shippable"]
        self.stops: list[int] = made["stops"]
        self.backbone = Backbone.fastest(Path(made["backbone"]), config.shape)

    def examples(self, language: str, split: str, count: int) -> list[Example]:
        examples = read_examples(self.folder / f"{language}-{split}.jsonl")
        if len(examples) < count:
            raise TrainingError(
                f"The corpus has {len(examples)} short {language} functions in its {split} split, not {count}. "
                "Check the language's name, ask for fewer, or raise --tokens, in a new --run."
            )
        return examples[:count]

    def pairs(self, language: str, split: str, count: int) -> Pairs:
        examples = self.examples(language, split, count)
        file = self.folder / f"{language}-{split}-{count}.pt"
        if not file.exists():
            pairs = Pairs.read(self.backbone, examples)
            with replacing(file) as output:
                torch.save((pairs.prefix, pairs.states), output)
        return Pairs(examples, *torch.load(file, map_location=self.backbone.device, mmap=True))
