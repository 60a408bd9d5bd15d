"""Token ids, from the product's own prompt and chat template. src/tuning/example.ts describes the fields."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .config import TRAINING_FOLDER, Config
from .errors import TrainingError

FORMAT_VERSION = 3


@dataclass(frozen=True)
class Example:
    id: str
    tokens: list[int]
    prompt: int
    scored: list[int]
    segments: list[int]
    classes: list[int]

    @property
    def start(self) -> int:
        """Of the symbol, and so of `segments`."""
        return self.prompt - 1 - len(self.segments)

    @property
    def opening(self) -> tuple[int, ...]:
        """The prompt's rules and built-in examples."""
        return tuple(self.tokens[: self.start])

    @property
    def own_length(self) -> int:
        return len(self.tokens) - self.start


def packs_within(examples: Sequence[Example], tokens: int) -> Iterator[Sequence[Example]]:
    """A pack reads its opening once, so it has only one. It is padded to its longest, so like lengths go together."""
    longest_first = sorted(examples, key=lambda example: -example.own_length)
    for opening in sorted({example.opening for example in examples}):
        pack: list[Example] = []
        for example in longest_first:
            if example.opening != opening:
                continue
            if pack and sum(other.own_length for other in pack) + example.own_length > tokens:
                yield pack
                pack = []
            pack.append(example)
        yield pack


@dataclass(frozen=True)
class Data:
    train: list[Example]
    validation: list[Example]
    prompt_version: int
    shippable: bool
    backbone: Path


def run_script(name: str, options: list[str], corpus: Path | None) -> bytes:
    """Returns what one of the package's npm scripts prints."""
    command = ["npm", "run", "--silent", name, "--", *options, *(["--corpus", str(corpus.resolve())] if corpus else [])]
    result = subprocess.run(command, cwd=TRAINING_FOLDER.parent, stdout=subprocess.PIPE, check=False)
    if result.returncode != 0:
        raise TrainingError("The examples could not be made. Mend what is said above, and run the same command again.")
    return result.stdout


def prepare_data(config: Config, corpus: Path | None) -> Data:
    """Makes whatever examples are not yet in the cache, and downloads the backbone if need be."""
    options = ["--model", config.model, "--seed", str(config.data_seed)]
    options += ["--train", str(config.examples), "--validation", str(config.validation_examples)]
    options += [] if config.references else ["--no-references"]
    made = json.loads(run_script("examples", options, corpus))
    if made["version"] != FORMAT_VERSION:
        raise TrainingError(f"The examples are in format {made['version']}. Use one version of docwren for both.")
    train, validation = (read_examples(Path(made[split])) for split in ("train", "validation"))
    return Data(train, validation, made["promptVersion"], made["shippable"], Path(made["backbone"]))


def read_examples(file: Path) -> list[Example]:
    with file.open(encoding="utf-8") as lines:
        return [Example(**json.loads(line)) for line in lines]
