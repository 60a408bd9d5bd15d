"""Tunes an adapter on one repository, for `docwren train`, whose run's folder is the working directory.

It reads examples.jsonl, goes on from the states and the checkpoint that it finds, prints its progress as JSON lines,
and writes adapter.safetensors.
"""

import argparse
import json
import math
import os
import random
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

from .pinnet.adapter import write_adapter
from .pinnet.backbone import Backbone
from .pinnet.config import read_config
from .pinnet.errors import TrainingError, reported
from .pinnet.examples import Example, read_examples
from .pinnet.frozen import StateCache
from .pinnet.state import Provenance, State, load_checkpoint, save_checkpoint
from .pinnet.trainer import Trainer
from .transfer.start import TRANSFERS, source_file, starting_weights

FOLDER = Path()
TIMED_STEPS = 12
PASSES = 2
# Reading an example through the frozen layers takes about as long as its passes through the tuned ones.
READING_SHARE = 0.5


def report(stage: str, done: int, total: int) -> None:
    print(json.dumps({"stage": stage, "done": done, "total": total}), flush=True)


def read_until(cache: StateCache, examples: Sequence[Example], deadline: float) -> None:
    for done in cache.filling(examples):
        report("reading", done, len(examples))
        if time.time() >= deadline:
            return


def passes_over(examples: Sequence[Example]) -> list[Example]:
    return [example for seed in range(PASSES) for example in random.Random(seed).sample(examples, len(examples))]


def tune(trainer: Trainer, examples: Sequence[Example], folder: Path, deadline: float) -> None:
    """Plans again before each step how many examples the time allows, so that the rates fall as it runs out."""
    config, past = trainer.config, trainer.state.provenance
    seconds: list[float] = []
    saved_at = -math.inf
    while True:
        steps_left = (deadline - time.time()) / fmean(seconds[-TIMED_STEPS:]) if seconds else len(examples)
        planned = min(len(examples), past.position + config.batch * max(0, int(steps_left)))
        report("training", past.position, planned)
        if planned <= past.position:
            return
        started = time.monotonic()
        trainer.step(examples[:planned])
        seconds.append(time.monotonic() - started)
        if started - saved_at >= config.checkpoint_seconds:
            save_checkpoint(trainer.state, folder)
            saved_at = started


def end_with_parent() -> None:
    """The input closes however the parent ends, `kill -9` included."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(1)


def run(args: argparse.Namespace) -> None:
    config = read_config("tune", [f"model = {json.dumps(args.model)}"])
    backbone, examples = Backbone.fastest(args.backbone, config), read_examples(FOLDER / "examples.jsonl")
    cache = StateCache(backbone, FOLDER)
    try:
        state = load_checkpoint(FOLDER)
    except TrainingError:
        state = None
    # Once training has begun, more examples would change the order that the checkpoint counts in.
    if state is None or cache.held(examples) == 0:
        read_until(cache, examples, time.time() + READING_SHARE * (args.deadline - time.time()))
        weights = starting_weights(config, args.transfer, source_file(config), config.seed)
        state = State(Provenance(asdict(config), args.prompt, shippable=False), weights)
    read = examples[: cache.held(examples)]
    report("reading", len(read), len(read))
    tune(Trainer(config, backbone, state, cache.read), passes_over(read), FOLDER, args.deadline)
    write_adapter(state, FOLDER / "adapter.safetensors")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--backbone", type=Path, required=True, help="the folder in which the runner prepared it")
    parser.add_argument("--prompt", type=int, required=True, help="the version of the examples' prompt")
    parser.add_argument("--transfer", choices=TRANSFERS, required=True, help="what to take from the Python adapter")
    parser.add_argument("--deadline", type=float, required=True, help="when to stop, in seconds since 1970")
    args = parser.parse_args()
    threading.Thread(target=end_with_parent, daemon=True).start()
    with reported():
        try:
            run(args)
        except RuntimeError as error:
            # PyTorch's archive writer hides a full disk behind an error of its own.
            raise (error.__context__ if isinstance(error.__context__, OSError) else error) from None


if __name__ == "__main__":
    main()
