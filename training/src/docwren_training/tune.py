"""Tunes an adapter on one repository, for `docwren train`, whose run's folder is the working directory.

It reads examples.jsonl, goes on from checkpoint.pt, prints its progress as JSON lines, and writes adapter.safetensors.
"""

import argparse
import json
import math
import os
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

from .pinnet.adapter import write_adapter
from .pinnet.backbone import Backbone
from .pinnet.config import Config, read_config
from .pinnet.errors import TrainingError, reported
from .pinnet.examples import Example, read_examples
from .pinnet.model import initial_weights, layout_of
from .pinnet.state import Provenance, State, load_checkpoint, save_checkpoint
from .pinnet.trainer import Trainer

FOLDER = Path()
TIMED_STEPS = 12


def starting_state(config: Config, prompt_version: int) -> State:
    """LoRA alone: one repository is too little to train PinAttention from nothing."""
    weights = initial_weights(layout_of(config.shape, config.rank, discriminator=False), config.seed)
    return State(Provenance(asdict(config), prompt_version, shippable=False), weights)


def tune(trainer: Trainer, examples: Sequence[Example], folder: Path, deadline: float) -> None:
    """Plans again before each step how many examples the time allows, so that the rates fall as it runs out."""
    config, past = trainer.config, trainer.state.provenance
    seconds: list[float] = []
    saved_at = -math.inf
    while True:
        steps_left = (deadline - time.time()) / fmean(seconds[-TIMED_STEPS:]) if seconds else len(examples)
        planned = min(len(examples), past.position + config.batch * max(0, int(steps_left)))
        print(json.dumps({"done": past.position, "total": planned}), flush=True)
        if planned == past.position:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--backbone", type=Path, required=True, help="the folder of its published files")
    parser.add_argument("--prompt", type=int, required=True, help="the version of the examples' prompt")
    parser.add_argument("--deadline", type=float, required=True, help="when to stop, in seconds since 1970")
    args = parser.parse_args()
    threading.Thread(target=end_with_parent, daemon=True).start()
    with reported():
        config = read_config("tune", [f"model = {json.dumps(args.model)}"])
        try:
            state = load_checkpoint(FOLDER)
        except TrainingError:
            state = None
        state = state or starting_state(config, args.prompt)
        trainer = Trainer(config, Backbone.fastest(args.backbone, config.shape), state)
        try:
            tune(trainer, read_examples(FOLDER / "examples.jsonl"), FOLDER, args.deadline)
        except RuntimeError as error:
            # PyTorch's archive writer hides a full disk behind an error of its own.
            raise (error.__context__ if isinstance(error.__context__, OSError) else error) from None
        write_adapter(state, FOLDER / "adapter.safetensors")


if __name__ == "__main__":
    main()
