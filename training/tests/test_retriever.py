"""A tiny run of the retriever's chain: triples, training, export, and the runner's encoder."""

import json
import subprocess
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from test_chain import COMMANDS, write_corpus
from test_parity import HOME, ROOT, TESTS

from docwren_training.pinnet.model import initial_weights
from docwren_training.retriever.model import Towers, layout_of, losses
from docwren_training.retriever.train import SHAPE


@torch.no_grad()
def test_the_runner_embeds_as_the_trained_towers_do(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("DOCWREN_HOME", str(HOME))
    write_corpus(tmp_path)
    file = tmp_path / "towers.safetensors"
    options = ["--corpus", tmp_path, "--examples=18", "--batch=3", "--rank=4", "--rate=1e-2"]
    subprocess.run([COMMANDS / "train-retriever", file, *options], check=True)
    texts = ["count book key store", "Tell how often a seed is held, and where."]
    command = ["node", "--import", "tsx", TESTS / "probe-towers.ts", HOME, file, *texts]
    probed = json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)

    weights = {name: weight.float() for name, weight in load_file(file).items()}
    assert all(weight.any() for weight in weights.values())
    trained, untuned = (
        Towers(Path(probed["backbone"]), SHAPE, some, torch.device("cpu"))
        for some in (weights, initial_weights(layout_of(SHAPE, 4), 1))
    )
    for tower, other in (("code", "summary"), ("summary", "code")):
        ours = torch.tensor(probed[tower])
        assert (ours * trained.encode(tower, probed["tokens"])).sum(-1).min() > 0.998
        assert (ours * trained.encode(other, probed["tokens"])).sum(-1).max() < 0.98
        assert (ours * untuned.encode(tower, probed["tokens"])).sum(-1).max() < 0.98


def test_the_losses_agree_with_values_worked_by_hand() -> None:
    code = torch.eye(2)
    # Cosines with the first code, and with the second.
    summaries = torch.tensor([[0.9, 0.1], [0.6, 0.8]])
    similar = torch.tensor([[0.85, 0.0], [0.0, 0.2]])
    contrastive, hierarchical = losses(code, summaries, similar)
    assert contrastive.item() == pytest.approx((0.1 + 0) / 2)
    assert hierarchical.item() == pytest.approx((0.15 + 0) / 2 + (0 + 0.1) / 2)
