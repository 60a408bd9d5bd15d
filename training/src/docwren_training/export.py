"""Writes a graph and a manifest for each model and kernel. It needs no weights and no network."""

import argparse
import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from .decoder import DecoderBuilder
from .encoder import EncoderBuilder
from .graph import Graph
from .kernels import KERNELS, SHARED_WEIGHTS
from .models import MODELS, DecoderShape, Source
from .pin_graphs import build_discriminator

MANIFEST_VERSION = 1
GRAPHS_FOLDER = Path(__file__).resolve().parents[3] / "model-runner" / "graphs"
# Users have prepared these layouts under other names, and may no longer have the downloads.
RELEASED_FINGERPRINTS = {
    "2d5f6e7c77c2": "249cf23c8a54",
    "be4a6de22663": "e05da9aa1b92",
    "ef7561211787": "9752b1694c3c",
    "38c3abb340a5": "5f9fefbd8345",
    "ce181bf25daf": "47d7d2d94e14",
    "5951ad769790": "0991ef42bea2",
}


def fingerprint(source: Source, graph: Graph) -> str:
    """Differs for any change to the weights' source or layout. The graph may change under it."""
    layout = [MANIFEST_VERSION, asdict(source), graph.weights_size, [asdict(weight) for weight in graph.weights]]
    digest = hashlib.sha256(json.dumps(layout, separators=(",", ":")).encode()).hexdigest()[:12]
    return RELEASED_FINGERPRINTS.get(digest, digest)


def to_json(manifest: dict[str, object], graph: Graph) -> str:
    """One line a weight, so that a change to the manifest can be read in a diff."""
    fields = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in manifest.items()]
    weights = ",\n".join(json.dumps(asdict(weight)) for weight in graph.weights)
    return "{\n" + ",\n".join([*fields, f'"weights": [\n{weights}\n]']) + "\n}\n"


def export(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)

    def write(name: str, graph: Graph) -> None:
        (folder / f"{name}.onnx").write_bytes(graph.model(name).SerializeToString(deterministic=True))

    (folder / "backbones.json").write_bytes(f"{json.dumps([model.id for model in MODELS if model.chat])}\n".encode())
    for model in MODELS:
        if isinstance(model.shape, DecoderShape):
            graph = Graph()
            build_discriminator(graph, model.shape)
            write(f"{model.id}-discriminator", graph)
        for kernel_name, kernel in KERNELS.items():
            graph = Graph(suits_gpu=kernel_name == "blockwise")
            if isinstance(model.shape, DecoderShape):
                shape = DecoderBuilder(graph, kernel, model.shape).build()
            else:
                shape = EncoderBuilder(graph, kernel, model.shape).build()
            name = f"{model.id}-{kernel_name}"
            manifest: dict[str, object] = {
                "version": MANIFEST_VERSION,
                "folder": f"{name}-{fingerprint(model.source, graph)}",
                "source": asdict(model.source),
                "shape": shape,
                "weightsSize": graph.weights_size,
            }
            if model.chat:
                manifest |= {"chat": model.chat, "memoryMb": model.memory_mb}
            write(name, graph)
            if kernel_name not in SHARED_WEIGHTS:
                (folder / f"{name}.json").write_bytes(to_json(manifest, graph).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=GRAPHS_FOLDER)
    export(parser.parse_args().folder)
