"""Holds what the product computes, in Node, against transformers in float32."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import torch
from reference import Reference, Tuning
from transformers import AutoModel, AutoTokenizer

from docwren_training.export import GRAPHS_FOLDER

TESTS = Path(__file__).parent
ROOT = TESTS.parents[1]
# The folder that test/support/models.ts uses on Linux, so that both suites share one download.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
HOME = os.environ.get("DOCWREN_TEST_HOME") or CACHE / "docwren-test"

LORA_RANK = 4
MIN_TOP_1 = 0.92
MAX_KL = 0.015
MIN_COSINE = 0.998

Report = Callable[[str], None]


def skip_where_products_saturate(kernel: str) -> None:
    if kernel != "rotated" or sys.platform != "linux":
        return
    if not re.search(r"\b(avx512_vnni|avx_vnni|asimddp)\b", Path("/proc/cpuinfo").read_text()):
        pytest.skip("the runner does not use this kernel on this processor")


def probe(model: str, kernel: str, folder: Path, tuning: Tuning) -> dict[str, Any]:
    """An empty `kernel` leaves the choice to the runner."""
    skip_where_products_saturate(kernel)
    shutil.copy(TESTS / "samples.json", folder)
    (folder / "tuning.json").write_text(json.dumps({name: list(tensor.shape) for name, tensor in tuning.items()}))
    for name, tensor in tuning.items():
        tensor.numpy().tofile(folder / name)
    command = ["node", "--import", "tsx", TESTS / "probe.ts", HOME, folder, model]
    env = {**os.environ, "DOCWREN_KERNEL": kernel, "ORT_DISABLE_TELEMETRY": "1"}
    subprocess.run(command, cwd=ROOT, env=env, check=True)
    return json.loads((folder / "result.json").read_text())


def read_rows(path: Path, width: int) -> torch.Tensor:
    return torch.from_numpy(np.fromfile(path, np.float32)).reshape(-1, width)


def shape_of(model: str) -> dict[str, Any]:
    return json.loads((GRAPHS_FOLDER / f"{model}-rotated.json").read_text())["shape"]


def random_tuning(shape: dict[str, Any]) -> Tuning:
    torch.manual_seed(0)
    tuning = {"head_scales": 0.75 + 0.5 * torch.rand(shape["layers"], shape["heads"])}
    for lora in shape["loras"]:
        tuning[f"{lora['name']}.down"] = torch.randn(lora["inputs"], LORA_RANK) / lora["inputs"] ** 0.5
        tuning[f"{lora['name']}.up"] = torch.randn(LORA_RANK, lora["outputs"]) * 0.35
    return tuning


def compare(ours: torch.Tensor, reference: torch.Tensor) -> tuple[float, torch.Tensor]:
    """Returns the share of positions with the same best token, and each position's KL divergence."""
    top_1 = (ours.argmax(-1) == reference.argmax(-1)).float().mean().item()
    # In float32, rounding in these sums would be larger than all that the float32 kernel differs by.
    pairs = ((a.double().log_softmax(-1), b.double().log_softmax(-1)) for a, b in zip(ours, reference, strict=True))
    return top_1, torch.stack([(theirs.exp() * (theirs - own)).sum() for own, theirs in pairs])


@cache
def reference_logits(name: str, probed: str) -> dict[str, torch.Tensor]:
    """By the name of the probe's file. Every kernel is given the same tokens, so this runs once."""
    result, shape = json.loads(probed), shape_of(name)
    dialogues = result["inputs"]
    tokenizer = AutoTokenizer.from_pretrained(result["source"])
    for dialogue in dialogues:
        tokens = dialogue["prompt"] + dialogue["reply"]
        assert tokenizer.decode(tokens) == dialogue["text"]
        # Passages are encoded apart on purpose, and so may split a token.
        if not dialogue["hasPassages"]:
            assert tokenizer(dialogue["text"], add_special_tokens=False).input_ids == tokens

    model = Reference(result["source"])
    untuned = model.logits(dialogues)
    model.tune(shape, random_tuning(shape))
    tuned = model.logits(dialogues[:1])
    assert compare(untuned[: len(tuned)], tuned)[1].mean() > 5 * MAX_KL, "the tuning is too weak to show a fault"
    return {"logits": untuned, "tuned-logits": tuned}


def check_writer(name: str, kernel: str, folder: Path, report: Report) -> None:
    shape = shape_of(name)
    references = reference_logits(name, json.dumps(probe(name, kernel, folder, random_tuning(shape))))
    results = {file: compare(read_rows(folder / file, shape["vocabulary"]), r) for file, r in references.items()}
    for file, (top_1, kl) in results.items():
        report(f"{name} {kernel} {file}: top-1 {top_1:.1%}, KL {kl.mean():.2g} (worst {kl.max():.2g} of {len(kl)})")
    for top_1, kl in results.values():
        assert top_1 >= MIN_TOP_1
        assert kl.mean() <= MAX_KL
        # Few positions are read one at a time, and the mean would hide a fault in those.
        assert kl.max() <= (1e-4 if kernel == "float32" else 20 * MAX_KL)


def test_the_writer_gives_the_reference_logits(
    kernel: str, tmp_path: Path, report: Report, pytestconfig: pytest.Config
) -> None:
    check_writer(str(pytestconfig.getoption("model")), kernel, tmp_path, report)


@torch.no_grad()
def test_the_encoder_gives_the_reference_vectors(kernel: str, tmp_path: Path, report: Report) -> None:
    result = probe("minilm", kernel, tmp_path, {})
    tokenizer = AutoTokenizer.from_pretrained(result["source"])
    model = AutoModel.from_pretrained(result["source"])
    means = [model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0) for text in result["inputs"]]
    reference = torch.nn.functional.normalize(torch.stack(means), dim=-1)

    ours = read_rows(tmp_path / "vectors", reference.shape[1])
    lowest = (ours * reference).sum(-1).min()
    report(f"minilm {kernel}: lowest cosine {lowest:.4f} of {len(ours)} texts")
    assert torch.allclose(ours.norm(dim=-1), torch.ones(len(ours)))
    assert lowest >= MIN_COSINE
