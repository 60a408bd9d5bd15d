"""Compares four starts for tuning on Solidity, from what `train-source` wrote. Run again, it goes on."""

import argparse
import json
import random
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from functools import cached_property, partial
from pathlib import Path

import torch
from decoding import Prompts
from torch import Tensor
from torch.nn import functional

from docwren_training.pinnet.adapter import read_adapter, write_adapter
from docwren_training.pinnet.config import RUNS_FOLDER, Config, read_config
from docwren_training.pinnet.errors import TrainingError, reported
from docwren_training.pinnet.examples import packs_within
from docwren_training.pinnet.model import predict
from docwren_training.pinnet.modules import Weights
from docwren_training.transfer.data import Store, write_json
from docwren_training.transfer.method import as_many_at_random, scales_of, transferable, transplant
from docwren_training.transfer.scores import Scores
from docwren_training.transfer.source import LANGUAGES, TARGET
from docwren_training.transfer.start import fresh_weights, source_file, starting_weights

ARMS = ("none", "heads", "random", "whole")


@dataclass(frozen=True)
class Plan:
    pairs: int = 500
    validation_rows: int = 100
    test_rows: int = 100


class Experiment:
    def __init__(self, plan: Plan, store: Store, folder: Path, source: Path) -> None:
        self.plan, self.store, self.folder, self.source = plan, store, folder, source
        self.config, self.backbone = store.config, store.backbone

    def run(self, seeds: int) -> None:
        """A seed's runs come together, so that an experiment cut short is still a fair one."""
        self.measure("untuned", 0, 0, dict)
        self.measure("source", 0, 0, partial(self.start, "whole", 0))
        for seed in range(1, seeds + 1):
            for arm in ARMS:
                self.measure(arm, self.plan.pairs, seed, partial(self.tuned, arm, seed))

    def measure(self, arm: str, pairs: int, seed: int, weights: Callable[[], Weights]) -> None:
        file = self.folder / "results" / f"{arm}-{pairs}-{seed}.json"
        if file.exists():
            return
        started = time.process_time()
        w = {name: weight.to(self.backbone.device) for name, weight in weights().items()}
        result = {"version": 2, "arm": arm, "pairs": pairs, "seed": seed, "losses": self.losses(w)}
        write_json(file, result | {"summaries": self.prompts.summarise(w)})
        print(f"{file.stem} took {time.process_time() - started:.0f} s", flush=True)

    @torch.no_grad()
    def losses(self, w: Weights) -> list[float]:
        """Each validation row's, for each of its tokens."""
        losses: list[float] = []
        for pack in packs_within(self.store.examples(TARGET, "validation", self.plan.validation_rows), 2048):
            logits = predict(self.backbone, w, pack, self.store.cache.read(pack)).logits
            for example, own in zip(pack, logits.split([len(example.scored) for example in pack]), strict=True):
                truth = torch.tensor([example.tokens[position] for position in example.scored], device=own.device)
                losses.append(functional.cross_entropy(own, truth).item())
        return losses

    def tuned(self, arm: str, seed: int) -> Weights:
        """As its adapter file holds them."""
        file, count = self.folder / "adapters" / f"{arm}-{seed}.safetensors", self.plan.pairs
        if not file.exists():
            examples = random.Random(seed).sample(self.store.examples(TARGET, "train", count), count)
            write_adapter(self.store.trained(self.start(arm, seed), examples, seed), file)
        return read_adapter(file, self.config).weights

    def start(self, arm: str, seed: int) -> dict[str, Tensor]:
        if arm != "random":
            return starting_weights(self.config, arm, self.source, seed)
        saved = json.loads((self.folder / "heads.json").read_text(encoding="utf-8"))
        scores = Scores(torch.tensor(saved["modules"]), torch.tensor(saved["heads"]))
        heads, fresh = as_many_at_random(transferable(scores), seed), fresh_weights(self.config, seed)
        return transplant(self.config.shape, self.start("whole", seed), fresh, heads, scales_of(scores, heads))

    @cached_property
    def prompts(self) -> Prompts:
        return Prompts(self.backbone, self.store.examples(TARGET, "test", self.plan.test_rows), self.store.stops)


def keep_plan(folder: Path, plan: Plan, config: Config) -> None:
    """Results of different plans must not mix."""
    file, now = folder / "plan.json", {"version": 2, **asdict(plan), "config": asdict(config)}
    if not file.exists():
        write_json(file, now)
    past = json.loads(file.read_text(encoding="utf-8"))
    if changed := [key for key in now if past.get(key) != now[key]]:
        raise TrainingError(
            f"{folder} began with another {' and '.join(changed)}. Set that again, or name a new --run."
        )


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    for field in fields(Plan):
        parser.add_argument(f"--{field.name.replace('_', '-')}", type=positive, default=field.default, help=" ")
    parser.add_argument("--seeds", type=positive, default=1, help="of each run's first weights and order")
    parser.add_argument("--run", type=Path, default="transfer", help="the one that `train-source` was given")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="over configs/transfer.toml")
    args = parser.parse_args()
    plan = Plan(**{field.name: getattr(args, field.name) for field in fields(Plan)})
    with reported():
        config, folder = read_config("transfer", args.set), RUNS_FOLDER / args.run
        if not (folder / "heads.json").exists():
            raise TrainingError(f"{folder} holds no heads.json. Run train-source first.")
        keep_plan(folder, plan, config)
        Experiment(plan, Store(folder / "data", config, LANGUAGES, None), folder, source_file(config)).run(args.seeds)


if __name__ == "__main__":
    main()
