"""Trains the writer. Run again, it goes on from its last checkpoint."""

import argparse
import json
import math
import time
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

from .adapter import read_adapter
from .backbone import Backbone
from .config import RUNS_FOLDER, Config, read_config
from .errors import reported
from .examples import Data, prepare_data
from .model import initial_weights, layout_of
from .state import Provenance, State, check_data, check_settings, load_checkpoint, save_checkpoint
from .trainer import Figures, Trainer

LOG_FILE = "log.jsonl"
LOG_STEPS = 10


def starting_state(past: State | None, config: Config, data: Data) -> State:
    if past is None:
        weights = initial_weights(layout_of(config.shape, config.rank, config.discriminator), config.seed)
        return State(Provenance(asdict(config), data.prompt_version, data.shippable), weights)
    seen = past.provenance
    check_data(seen, data)
    if seen.position > 0 and data.train[seen.position - 1].id != seen.last_example:
        print("The corpus has changed since the run began, so some examples may be seen twice and others never.")
    seen.config = asdict(config)
    seen.shippable &= data.shippable
    return past


def train(trainer: Trainer, data: Data, folder: Path, deadline: float) -> None:
    config, state = trainer.config, trainer.state

    def log(kind: str, figures: Figures) -> None:
        position = state.provenance.position
        shown = ", ".join(f"{name.replace('_', ' ')} {value:.4g}" for name, value in figures.items())
        print(f"{position}/{len(data.train)} {kind}: {shown}", flush=True)
        with (folder / LOG_FILE).open("a", encoding="utf-8") as file:
            print(json.dumps({"version": 1, "kind": kind, "position": position, **figures}), file=file)

    if state.steps == 0:
        log("validation", trainer.validate(data.validation))
    recent: list[Figures] = []
    saved_at = time.monotonic()
    is_over = state.provenance.position == len(data.train)
    while not is_over:
        started = time.monotonic()
        recent.append(trainer.step(data.train) | {"seconds": time.monotonic() - started})
        is_over = state.provenance.position == len(data.train) or time.monotonic() >= deadline
        if is_over or time.monotonic() - saved_at >= config.checkpoint_seconds:
            save_checkpoint(state, folder)
            saved_at = time.monotonic()
        if is_over or state.steps % LOG_STEPS == 0:
            means = {name: fmean(figures[name] for figures in recent) for name in recent[0]}
            seconds, tokens = means.pop("seconds"), means.pop("tokens")
            steps_left = (len(data.train) - state.provenance.position) / config.batch
            log("training", means | {"tokens_a_second": tokens / seconds, "minutes_left": steps_left * seconds / 60})
            recent.clear()
        if is_over or state.steps % config.validate_steps == 0:
            log("validation", trainer.validate(data.validation))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", help="the name of a file in training/configs, as 360m")
    parser.add_argument("--minutes", type=float, default=math.inf, help="save and stop after this long")
    parser.add_argument("--run", type=Path, help="its folder, or its name in training/runs; by default the config's")
    parser.add_argument("--from", dest="adapter", type=Path, help="with no checkpoint, go on from this adapter")
    parser.add_argument("--corpus", type=Path, help="the folder that `npm run corpus` wrote, if not its default")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="override a setting")
    args = parser.parse_args()
    deadline = time.monotonic() + args.minutes * 60
    with reported():
        config = read_config(args.config, args.set)
        folder = RUNS_FOLDER / (args.run or args.config)
        past = load_checkpoint(folder) or (read_adapter(args.adapter, config) if args.adapter else None)
        if past:
            check_settings(past.provenance, config)
        data = prepare_data(config, args.corpus)
        state = starting_state(past, config, data)
        folder.mkdir(parents=True, exist_ok=True)
        backbone = Backbone.fastest(data.backbone, config)
        print(
            f"Training on {backbone.device} in {backbone.dtype}, from example {state.provenance.position}.", flush=True
        )
        train(Trainer(config, backbone, state), data, folder, deadline)
        is_finished = state.provenance.position == len(data.train)
        print(f"The run in {folder} is {'finished' if is_finished else 'out of time: the same command goes on'}.")
