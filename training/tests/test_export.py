from pathlib import Path

from docwren_training.export import GRAPHS_FOLDER, export


def test_the_committed_graphs_are_what_the_exporter_makes(tmp_path: Path) -> None:
    export(tmp_path)
    made = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    committed = {path.name: path.read_bytes() for path in GRAPHS_FOLDER.glob("[!.]*")}
    stale = [name for name in sorted(made.keys() | committed.keys()) if made.get(name) != committed.get(name)]
    assert stale == [], "run `uv run export-graphs`"
