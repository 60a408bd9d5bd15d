"""Trains the retriever's towers, in minutes, and writes them as a file that the runner's encoder reads."""

import argparse
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import torch

from ..models import MODELS, EncoderShape
from ..pinnet.adapter import write_weights
from ..pinnet.backbone import fastest_dtype
from ..pinnet.errors import TrainingError, reported
from ..pinnet.examples import run_script
from ..pinnet.model import initial_weights
from .model import Towers, layout_of, losses

SOURCE, SHAPE = next((model.source, model.shape) for model in MODELS if isinstance(model.shape, EncoderShape))
LOG_STEPS = 50


@dataclass(frozen=True)
class Triple:
    """training/retriever/triples.ts describes the fields."""

    repo: str
    code: list[int]
    summary: list[int]
    similar: list[int]


def batches_of(triples: list[Triple], size: int, seed: int) -> list[list[Triple]]:
    """Recall searches within a project, so a batch holds one project's, and of like length to save padding."""
    ordered = sorted(triples, key=lambda triple: (triple.repo, len(triple.code)))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.Random(seed).shuffle(batches)
    return [batch for batch in batches if len(batch) > 1]


def train(towers: Towers, batches: list[list[Triple]], rate: float, hierarchy: float) -> Iterator[float]:
    """Yields each step's loss. The rate falls evenly to zero."""
    optimizer = torch.optim.AdamW(list(towers.weights.values()), rate, weight_decay=0)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
    has_bfloat16 = fastest_dtype(towers.device) == torch.bfloat16
    for batch in batches:
        with torch.autocast(towers.device.type, torch.bfloat16, has_bfloat16):
            code = towers.encode("code", [triple.code for triple in batch])
            summaries = towers.encode("summary", [t.summary for t in batch] + [t.similar for t in batch])
        contrastive, hierarchical = losses(code, *summaries.chunk(2))
        loss = contrastive + hierarchy * hierarchical
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        yield loss.item()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("file", type=Path, help="the .safetensors file to write")
    parser.add_argument("--corpus", type=Path, help="the folder that `npm run corpus` wrote, if not its default")
    parser.add_argument("--examples", type=int, default=10000, help="each is seen once")
    parser.add_argument("--seed", type=int, default=1, help="of the weights and the order")
    parser.add_argument("--rank", type=int, default=16, help="of the towers' LoRA")
    parser.add_argument("--batch", type=int, default=16, help="examples a step")
    parser.add_argument("--rate", type=float, default=5e-4, help="AdamW's")
    parser.add_argument("--hierarchy", type=float, default=1, help="the weight of the hierarchical loss")
    args = parser.parse_args()
    with reported():
        if min(args.examples, args.batch) < 2 or min(args.rank, args.rate) <= 0:
            raise TrainingError("Give 2 or more for --examples and --batch, and more than 0 for --rank and --rate.")
        options = ["--count", str(args.examples), "--seed", str(args.seed)]
        made = json.loads(run_script("retriever-examples", options, args.corpus))
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        initial = initial_weights(layout_of(SHAPE, args.rank), args.seed)
        weights = {name: weight.to(device).requires_grad_() for name, weight in initial.items()}
        towers = Towers(Path(made["backbone"]), SHAPE, weights, device)
        batches = batches_of([Triple(**triple) for triple in made["triples"]], args.batch, args.seed)
        history: list[float] = []
        for step, loss in enumerate(train(towers, batches, args.rate, args.hierarchy), 1):
            history.append(loss)
            if step % LOG_STEPS == 0 or step == len(batches):
                print(f"{step}/{len(batches)}: loss {fmean(history[-LOG_STEPS:]):.4f}", flush=True)
        config = {name: value for name, value in vars(args).items() if name not in ("file", "corpus")}
        write_weights(
            args.file, weights, SOURCE, made["inputVersion"], {"config": config, "shippable": made["shippable"]}
        )
