"""Writes a run's weights as an adapter file, which model-runner/adapters reads."""

import argparse
import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from ..layout import lora_layout
from ..models import Source
from .config import RUNS_FOLDER, Config
from .errors import TrainingError, reported
from .files import replacing
from .state import Provenance, State, load_checkpoint

FORMAT = "docwren-adapter"
VERSION = "1"


def digest_of(tensors: dict[str, Tensor]) -> str:
    return hashlib.sha256(b"".join(tensors[name].numpy().tobytes() for name in sorted(tensors))).hexdigest()


def base_of(source: Source) -> str:
    return f"{source.repo}@{source.revision}"


def write_weights(
    file: Path, weights: dict[str, Tensor], source: Source, prompt_version: int, training: object
) -> None:
    tensors = {name: weight.detach().to("cpu", torch.float16) for name, weight in weights.items()}
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise TrainingError("Some weights do not fit in 16 bits, so the run has diverged. Train at lower rates.")
    metadata = {
        "format": FORMAT,
        "version": VERSION,
        "base": base_of(source),
        "prompt": str(prompt_version),
        "sha256": digest_of(tensors),
        "training": json.dumps(training),
    }
    with replacing(file) as output:
        output.write(save(tensors, metadata))


def write_adapter(state: State, file: Path) -> None:
    past = state.provenance
    config = Config(**past.config)
    # The runner takes a rank of 0 for each layer that was left as it is.
    untuned = {name: torch.zeros(dims) for name, dims in lora_layout(config.graph_shape, 0).items()}
    write_weights(file, untuned | state.weights, config.source, past.prompt_version, asdict(past))


def read_adapter(file: Path, config: Config) -> State:
    try:
        with safe_open(file, "pt") as opened:
            metadata = opened.metadata() or {}
            tensors = opened.get_tensors()
    except SafetensorError as error:
        raise TrainingError(f"{file} is not a whole safetensors file. Export it again.") from error
    if (metadata.get("format"), metadata.get("version")) != (FORMAT, VERSION):
        raise TrainingError(f"{file} is not an adapter of version {VERSION}. Name one that export-adapter wrote.")
    if metadata["sha256"] != digest_of(tensors):
        raise TrainingError(f"{file} is damaged. Export it again.")
    if metadata["base"] != base_of(config.source):
        raise TrainingError(f"{file} was trained on {metadata['base']}. Use that model's config.")
    past = Provenance(**json.loads(metadata["training"]))
    if past.config.keys() != asdict(config).keys():
        raise TrainingError(f"{file} is from another version of docwren. Train a new one.")
    return State(past, {name: tensor.float() for name, tensor in tensors.items() if tensor.numel()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="a run's folder, or its name in training/runs")
    parser.add_argument("file", type=Path, help="the .safetensors file to write")
    args = parser.parse_args()
    with reported():
        state = load_checkpoint(RUNS_FOLDER / args.run)
        if state is None:
            raise TrainingError(f"{RUNS_FOLDER / args.run} holds no checkpoint. Train first.")
        write_adapter(state, args.file)
        print(f"{args.file}: {args.file.stat().st_size / 1e6:.1f} MB, after {state.provenance.position} examples.")
        if not state.provenance.shippable:
            print("Its corpus holds sources whose terms do not allow shipping it.")
