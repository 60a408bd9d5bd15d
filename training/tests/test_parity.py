"""Holds what the product computes, in Node, against transformers in float32."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer, LlamaForCausalLM

from docwren_training.export import GRAPHS_FOLDER
from docwren_training.kernels import SHARED_WEIGHTS

TESTS = Path(__file__).parent
ROOT = TESTS.parents[1]
# The folder that test/support/models.ts uses on Linux, so that both suites share one download.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
HOME = os.environ.get("DOCWREN_TEST_HOME") or CACHE / "docwren-test"

LORA_RANK = 4
LORA_MODULES = {
    "qkv": ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
    "out": ["self_attn.o_proj"],
    "gate_up": ["mlp.gate_proj", "mlp.up_proj"],
    "down": ["mlp.down_proj"],
}
MIN_TOP_1 = 0.92
MAX_KL = 0.015
MIN_COSINE = 0.998

Tuning = dict[str, torch.Tensor]
Report = Callable[[str], None]


@pytest.fixture
def report(capsys: pytest.CaptureFixture[str]) -> Report:
    def show(line: str) -> None:
        with capsys.disabled():
            print(f"\n{line}", end=" ")

    return show


def skip_where_products_saturate(kernel: str) -> None:
    if kernel != "rotated" or sys.platform != "linux":
        return
    if not re.search(r"\b(avx512_vnni|avx_vnni|asimddp)\b", Path("/proc/cpuinfo").read_text()):
        pytest.skip("the runner does not use this kernel on this processor")


def probe(model: str, kernel: str, folder: Path, tuning: Tuning) -> dict[str, Any]:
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


def random_tuning(shape: dict[str, Any]) -> Tuning:
    torch.manual_seed(0)
    tuning = {"head_scales": 0.75 + 0.5 * torch.rand(shape["layers"], shape["heads"])}
    for lora in shape["loras"]:
        tuning[f"{lora['name']}.down"] = torch.randn(lora["inputs"], LORA_RANK) / lora["inputs"] ** 0.5
        tuning[f"{lora['name']}.up"] = torch.randn(LORA_RANK, lora["outputs"]) * 0.35
    return tuning


def merge_tuning(model: LlamaForCausalLM, shape: dict[str, Any], tuning: Tuning) -> None:
    for lora in shape["loras"]:
        _, layer, part = lora["name"].split(".")
        weights = [model.get_parameter(f"model.layers.{layer}.{module}.weight") for module in LORA_MODULES[part]]
        delta = (tuning[f"{lora['name']}.down"] @ tuning[f"{lora['name']}.up"]).T
        for weight, rows in zip(weights, delta.split([len(weight) for weight in weights]), strict=True):
            weight += rows
    for layer, scales in enumerate(tuning["head_scales"]):
        weight = model.get_parameter(f"model.layers.{layer}.self_attn.o_proj.weight")
        weight *= scales.repeat_interleave(shape["headSize"])


def logits_of(model: LlamaForCausalLM, sequences: list[list[int]]) -> torch.Tensor:
    return torch.cat([model(torch.tensor([tokens])).logits[0] for tokens in sequences])


def compare(ours: torch.Tensor, reference: torch.Tensor) -> tuple[float, torch.Tensor]:
    """Returns the share of positions with the same best token, and each position's KL divergence."""
    top_1 = (ours.argmax(-1) == reference.argmax(-1)).float().mean().item()
    return top_1, (reference.softmax(-1) * (reference.log_softmax(-1) - ours.log_softmax(-1))).sum(-1)


@torch.no_grad()
def test_the_writer_gives_the_reference_logits(
    kernel: str, tmp_path: Path, report: Report, pytestconfig: pytest.Config
) -> None:
    name = str(pytestconfig.getoption("model"))
    shape = json.loads((GRAPHS_FOLDER / f"{name}-{SHARED_WEIGHTS.get(kernel, kernel)}.json").read_text())["shape"]
    tuning = random_tuning(shape)
    result = probe(name, kernel, tmp_path, tuning)
    sequences = result["inputs"]
    model = LlamaForCausalLM.from_pretrained(result["source"], dtype=torch.float32)

    tokenizer = AutoTokenizer.from_pretrained(result["source"])
    for tokens in sequences:
        assert tokenizer(tokenizer.decode(tokens)).input_ids == tokens

    untuned = logits_of(model, sequences)
    merge_tuning(model, shape, tuning)
    tuned = logits_of(model, sequences[:1])
    assert compare(untuned[: len(tuned)], tuned)[1].mean() > 5 * MAX_KL, "the tuning is too weak to show a fault"

    for file, reference in (("logits", untuned), ("tuned-logits", tuned)):
        top_1, kl = compare(read_rows(tmp_path / file, shape["vocabulary"]), reference)
        report(f"{name} {kernel} {file}: top-1 {top_1:.1%}, KL {kl.mean():.4f} (worst {kl.max():.3f} of {len(kl)})")
        assert top_1 >= MIN_TOP_1
        assert kl.mean() <= MAX_KL
        # Few positions are read through the cache, and the mean would hide a fault in those.
        assert kl.max() <= (1e-3 if kernel == "float32" else 20 * MAX_KL)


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
