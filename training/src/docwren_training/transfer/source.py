"""Trains the Python adapter from which Solidity's tuning starts, and chooses its heads. Run again, it goes on."""

import argparse
import random
from itertools import combinations
from pathlib import Path

from ..layout import tuned_layers
from ..pinnet.adapter import read_adapter, write_adapter
from ..pinnet.config import RUNS_FOLDER, read_config
from ..pinnet.errors import TrainingError, reported
from ..pinnet.state import State
from .data import Store, write_json
from .method import head_tables, scales_of, transferable
from .scores import head_outputs, mean_of, rank_agreement, score_heads
from .start import fresh_weights, source_file

SOURCE, TARGET = LANGUAGES = ("python", "solidity")
SEEDS = (1, 2, 3, 4)


def make_source(store: Store, folder: Path, pairs: int, functions: int) -> State:
    """Leaves the heads' scores in `folder`, as heads.json."""
    config, file = store.config, folder / f"{SOURCE}-{pairs}.safetensors"
    if not file.exists():
        examples = random.Random(0).sample(store.examples(SOURCE, "train", pairs), pairs)
        write_adapter(store.trained(fresh_weights(config, 0), examples, 0), file)
    state = read_adapter(file, config)
    w = {name: weight.to(store.backbone.device) for name, weight in state.weights.items()}

    outputs = [head_outputs(store.cache, w, store.examples(language, "masked", functions)) for language in LANGUAGES]
    runs = [score_heads(store.backbone, w, outputs, seed) for seed in SEEDS]
    scores = mean_of(runs)
    heads = transferable(scores)
    agreements = [round(rank_agreement(*pair), 2) for pair in combinations(runs, 2)]
    print(f"{heads.sum()} of {heads.numel()} heads are chosen. Between seeds, their ranks correlate by {agreements}.")
    tables = {name: table.tolist() for name, table in scores._asdict().items()} | {"chosen": heads.tolist()}
    layers = list(tuned_layers(config.shape))
    write_json(folder / "heads.json", {"version": 1, "layers": layers, **tables, "agreements": agreements})
    state.weights |= head_tables(config.shape, heads, scales_of(scores, heads))
    return state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--pairs", type=int, default=256, help="of Python, to train on")
    parser.add_argument("--functions", type=int, default=300, help="of each language, to score the heads on")
    parser.add_argument("--run", type=Path, default="transfer", help="its folder, or its name in training/runs")
    parser.add_argument("--corpus", type=Path, help="the folder that `npm run corpus` wrote, if not its default")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="over configs/transfer.toml")
    args = parser.parse_args()
    with reported():
        config, folder = read_config("transfer", args.set), RUNS_FOLDER / args.run
        store = Store(folder / "data", config, LANGUAGES, args.corpus)
        if not store.shippable:
            raise TrainingError("The corpus holds sources whose terms forbid shipping. Build it without --restricted.")
        write_adapter(make_source(store, folder, args.pairs, args.functions), source_file(config))
        print(f"Wrote {source_file(config)}.")


if __name__ == "__main__":
    main()
