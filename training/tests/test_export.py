from pathlib import Path

import onnx

from docwren_training.export import GRAPHS_FOLDER, export


def test_the_committed_graphs_are_what_the_exporter_makes(tmp_path: Path) -> None:
    export(tmp_path)
    made = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    committed = {path.name: path.read_bytes() for path in GRAPHS_FOLDER.glob("[!.]*")}
    stale = [name for name in sorted(made.keys() | committed.keys()) if made.get(name) != committed.get(name)]
    assert stale == [], "run `uv run export-graphs`"


def test_the_graphs_for_a_gpu_use_no_extension_that_webgpu_lacks() -> None:
    nodes = [
        node
        for path in GRAPHS_FOLDER.glob("*-blockwise.onnx")
        for node in onnx.load(path, load_external_data=False).graph.node
    ]
    # Each was seen in the runtime's list of the nodes that it places on WebGPU.
    placed = {"BiasGelu", "MatMulNBits", "MultiHeadAttention", "QuickGelu", "RotaryEmbedding", "SkipLayerNormalization"}
    assert {node.op_type for node in nodes if node.domain} == placed
