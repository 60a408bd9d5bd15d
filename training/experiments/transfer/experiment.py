"""Trains a source model, scores its heads, and compares five ways of passing it on. Run again, it goes on."""

import argparse
import json
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property, partial
from pathlib import Path

import torch
from decoding import Prompts
from torch import Tensor

from docwren_training.layout import lora_layout, tuned_layers
from docwren_training.pinnet.adapter import read_adapter, write_adapter
from docwren_training.pinnet.config import RUNS_FOLDER, Config, read_config
from docwren_training.pinnet.errors import TrainingError, reported
from docwren_training.pinnet.examples import Example
from docwren_training.pinnet.model import initial_weights
from docwren_training.pinnet.modules import Weights
from docwren_training.pinnet.state import Provenance, State
from docwren_training.transfer.data import SHORT_TOKENS, Store, write_json
from docwren_training.transfer.method import as_many_at_random, scales_of, transferable, transplant
from docwren_training.transfer.pairs import Pairs, PairTrainer, packs_of
from docwren_training.transfer.scores import EXAMPLES, Scores, score_heads

ARMS = ("none", "everything", "random", "f1", "f1-unweighted")
ARMS_WITH_FEW = ("none", "f1")


@dataclass(frozen=True)
class Plan:
    source: str = "python"
    target: str = "solidity"
    source_pairs: int = 2000
    pairs: int = 1000
    few_pairs: int = 100
    validation_rows: int = 100
    test_rows: int = 170
    tokens: int = SHORT_TOKENS


class Experiment:
    def __init__(self, plan: Plan, config: Config, folder: Path, corpus: Path | None) -> None:
        self.plan, self.config, self.folder = plan, config, folder
        rows = max(plan.source_pairs, plan.pairs, plan.validation_rows, plan.test_rows)
        self.store = Store(folder / "data", config, [plan.source, plan.target], plan.tokens, rows, corpus)
        self.backbone = self.store.backbone

    def run(self, seeds: int) -> None:
        """A seed's runs come together, so that an experiment cut short is still a fair one."""
        plan = self.plan
        self.measure("untuned", 0, 0, dict)
        self.measure("source", 0, 0, lambda: self.source)
        for seed in range(1, seeds + 1):
            for count, arms in ((plan.pairs, ARMS), (plan.few_pairs, ARMS_WITH_FEW)):
                for arm in arms:
                    self.measure(arm, count, seed, partial(self.tuned, arm, count, seed))

    def measure(self, arm: str, pairs: int, seed: int, weights: Callable[[], Weights]) -> None:
        file = self.folder / "results" / f"{arm}-{pairs}-{seed}.json"
        if file.exists():
            return
        started = time.process_time()
        w, held_out = weights(), self.validation
        with torch.no_grad():
            loss = sum(held_out.summed_loss(self.backbone, w, pack).item() for pack in packs_of(held_out.examples))
        loss /= sum(len(example.scored) for example in held_out.examples)
        result = {"version": 1, "arm": arm, "pairs": pairs, "seed": seed, "loss": loss}
        write_json(file, result | {"summaries": self.prompts.summarise(w)})
        print(f"{file.stem}: validation loss {loss:.4f}, in {time.process_time() - started:.0f} s", flush=True)

    def tuned(self, arm: str, count: int, seed: int) -> Weights:
        examples = random.Random(seed).sample(self.training.examples, len(self.training.examples))[:count]
        return self.train(f"{arm}-{count}-{seed}", self.start(arm, seed), self.training, examples, seed)

    def start(self, arm: str, seed: int) -> dict[str, Tensor]:
        fresh = initial_weights(lora_layout(self.config.shape, self.config.rank), seed)
        if arm == "none":
            return fresh
        if arm == "everything":
            return {name: weight.clone() for name, weight in self.source.items()}
        heads = transferable(self.scores)
        if arm == "random":
            heads = as_many_at_random(heads, seed)
        scales = torch.ones(heads.shape) if arm == "f1-unweighted" else scales_of(self.scores, heads)
        return transplant(self.config.shape, self.source, fresh, heads, scales)

    def train(
        self, name: str, weights: dict[str, Tensor], pairs: Pairs, examples: Sequence[Example], seed: int
    ) -> Weights:
        """Makes one pass, and returns the weights as their adapter file holds them."""
        file = self.folder / "adapters" / f"{name}.safetensors"
        if not file.exists():
            config = replace(self.config, seed=seed, examples=len(examples))
            state = State(Provenance(asdict(config), self.store.prompt_version, self.store.shippable), weights)
            trainer = PairTrainer(config, self.backbone, state, pairs)
            while state.provenance.position < len(examples):
                trainer.step(examples)
            write_adapter(state, file)
        return {name: w.to(self.backbone.device) for name, w in read_adapter(file, self.config).weights.items()}

    @cached_property
    def source(self) -> Weights:
        pairs = self.store.pairs(self.plan.source, "train", self.plan.source_pairs)
        examples = random.Random(0).sample(pairs.examples, len(pairs.examples))
        return self.train("source", self.start("none", 0), pairs, examples, 0)

    @cached_property
    def scores(self) -> Scores:
        plan, file = self.plan, self.folder / "heads.json"
        if not file.exists():
            fitting = [self.store.pairs(plan.source, "train", plan.source_pairs), self.training]
            held_out = [self.store.pairs(plan.source, "validation", min(EXAMPLES, plan.validation_rows))]
            scores = score_heads(self.backbone, self.source, fitting, [*held_out, self.validation])
            tables = {name: table.tolist() for name, table in scores._asdict().items()}
            write_json(file, {"version": 1, "layers": list(tuned_layers(self.config.shape)), **tables})
        saved = json.loads(file.read_text(encoding="utf-8"))
        return Scores(torch.tensor(saved["modules"]), torch.tensor(saved["heads"]))

    @cached_property
    def training(self) -> Pairs:
        return self.store.pairs(self.plan.target, "train", self.plan.pairs)

    @cached_property
    def validation(self) -> Pairs:
        return self.store.pairs(self.plan.target, "validation", self.plan.validation_rows)

    @cached_property
    def prompts(self) -> Prompts:
        examples = self.store.examples(self.plan.target, "test", self.plan.test_rows)
        return Prompts(self.backbone, examples, self.store.stops)


def keep_plan(folder: Path, plan: Plan, config: Config) -> None:
    """Results of different plans must not mix."""
    file, now = folder / "plan.json", {"version": 1, **asdict(plan), "config": asdict(config)}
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
        kind = positive if field.type is int else str
        parser.add_argument(f"--{field.name.replace('_', '-')}", type=kind, default=field.default, help=" ")
    parser.add_argument("--seeds", type=positive, default=3, help="of each run's first weights and order")
    parser.add_argument("--run", type=Path, default="transfer", help="its folder, or its name in training/runs")
    parser.add_argument("--corpus", type=Path, help="the folder that `npm run corpus` wrote, if not its default")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="over configs/transfer.toml")
    args = parser.parse_args()
    plan = Plan(**{field.name: getattr(args, field.name) for field in fields(Plan)})
    if plan.source == plan.target or plan.few_pairs > plan.pairs:
        parser.error("name two different languages, and no more --few-pairs than --pairs")
    with reported():
        config, folder = read_config("transfer", args.set), RUNS_FOLDER / args.run
        keep_plan(folder, plan, config)
        Experiment(plan, config, folder, args.corpus).run(args.seeds)


if __name__ == "__main__":
    main()
