"""Tunes a general adapter on one language, with references as the product gives them. Run again, it goes on."""

import argparse
import gzip
import json
import math
import shutil
from dataclasses import asdict
from pathlib import Path

from torch import Tensor

from ..layout import lora_layout
from ..pinnet.adapter import read_adapter
from ..pinnet.backbone import Backbone
from ..pinnet.config import RUNS_FOLDER, Config, read_config
from ..pinnet.errors import TrainingError, reported
from ..pinnet.examples import prepare_data
from ..pinnet.model import initial_weights
from ..pinnet.modules import Weights
from ..pinnet.state import Provenance, State, check_settings, load_checkpoint
from ..pinnet.train import starting_state, train
from ..pinnet.trainer import Trainer
from .data import SHORT_TOKENS, Store
from .method import scales_of, transferable, transplant
from .scores import EXAMPLES, score_heads


def narrow_corpus(corpus: Path, folder: Path, language: str, seen: set[str]) -> None:
    """Copies one language's rows. Those already seen can be recalled, but come last in the order of training."""
    folder.mkdir(parents=True, exist_ok=True)
    for split in ("train", "validation"):
        with gzip.open(corpus / f"{split}.jsonl.gz") as lines:
            rows = [row for row in map(json.loads, lines) if row["language"] == language]
        if not rows:
            raise TrainingError(f"The corpus has no {language} in its {split} split. Check the language's name.")
        text = "\n".join(json.dumps(row | {"quality": -1} if row["id"] in seen else row) for row in rows)
        (folder / f"{split}.jsonl.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    shutil.copy(corpus / "corpus.json", folder)


def with_frozen_heads(w: Weights, config: Config, store: Store, languages: list[str]) -> dict[str, Tensor]:
    w = {name: weight.to(store.backbone.device) for name, weight in w.items()}
    splits = ([store.pairs(language, split, EXAMPLES) for language in languages] for split in ("train", "validation"))
    scores = score_heads(store.backbone, w, *splits)
    heads = transferable(scores)
    print(f"{heads.sum()} of {heads.numel()} heads are frozen.", flush=True)
    fresh = initial_weights(lora_layout(config.shape, config.rank), config.seed)
    return transplant(config.shape, w, fresh, heads, scales_of(scores, heads), keep_rest=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", help="the name of a file in training/configs, as 360m-transfer")
    parser.add_argument("adapter", type=Path, help="the general adapter")
    parser.add_argument("corpus", type=Path, help="the folder that `npm run corpus` wrote, and that it learned from")
    parser.add_argument("--target", default="solidity", help="the language to learn")
    parser.add_argument("--source", help="freeze the heads that cannot tell this language from the target")
    parser.add_argument("--run", type=Path, help="its folder, or its name in training/runs; by default the target's")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="override a setting")
    args = parser.parse_args()
    with reported():
        config = read_config(args.config, args.set)
        folder = RUNS_FOLDER / (args.run or args.target)
        state = load_checkpoint(folder)
        if state is None:
            general = read_adapter(args.adapter, config)
            past, weights = general.provenance, general.weights
            seen = prepare_data(Config(**past.config), args.corpus).train[: past.position]
            narrow_corpus(args.corpus, folder / "corpus", args.target, {example.id for example in seen})
            if args.source:
                languages = [args.source, args.target]
                store = Store(folder / "data", config, languages, SHORT_TOKENS, EXAMPLES, args.corpus)
                weights = with_frozen_heads(weights, config, store, languages)
            state = State(Provenance(asdict(config), past.prompt_version, past.shippable), weights)
        check_settings(state.provenance, config)
        data = prepare_data(config, folder / "corpus")
        backbone = Backbone.fastest(data.backbone, config.shape)
        train(Trainer(config, backbone, starting_state(state, config, data)), data, folder, math.inf)
        print(f"The run in {folder} is finished.")


if __name__ == "__main__":
    main()
