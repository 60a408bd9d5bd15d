"""Writes a graph and a manifest for each model and kernel. It needs no weights and no network."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from .decoder import DecoderBuilder
from .encoder import EncoderBuilder
from .graph import Graph
from .kernels import KERNELS, SHARED_WEIGHTS
from .models import MODELS, DecoderShape
from .pin_graphs import build_discriminator

MANIFEST_VERSION = 1
GRAPHS_FOLDER = Path(__file__).resolve().parents[3] / "model-runner" / "graphs"


def to_json(manifest: dict[str, object], graph: Graph) -> str:
    """One line a weight, so that a change to the manifest can be read in a diff."""
    fields = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in manifest.items()]
    weights = ",\n".join(json.dumps(asdict(weight)) for weight in graph.weights)
    return "{\n" + ",\n".join([*fields, f'"weights": [\n{weights}\n]']) + "\n}\n"


def export(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)

    def write(name: str, graph: Graph) -> None:
        (folder / f"{name}.onnx").write_bytes(graph.model(name).SerializeToString(deterministic=True))

    for model in MODELS:
        if isinstance(model.shape, DecoderShape):
            graph = Graph()
            build_discriminator(graph, model.shape)
            write(f"{model.id}-discriminator", graph)
        for kernel_name, kernel in KERNELS.items():
            graph = Graph()
            if isinstance(model.shape, DecoderShape):
                shape = DecoderBuilder(graph, kernel, model.shape).build()
            else:
                shape = EncoderBuilder(graph, kernel, model.shape).build()
            name = f"{model.id}-{kernel_name}"
            manifest: dict[str, object] = {
                "version": MANIFEST_VERSION,
                "source": asdict(model.source),
                "shape": shape,
                "weightsSize": graph.weights_size,
            }
            write(name, graph)
            if kernel_name not in SHARED_WEIGHTS:
                (folder / f"{name}.json").write_bytes(to_json(manifest, graph).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=GRAPHS_FOLDER)
    export(parser.parse_args().folder)
