"""PyTorch with transformers, answering the calls of ../engine.ts. Usage: pytorch.py FOLDER THREADS DEVICE."""

import copy
import json
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from safetensors import safe_open
from transformers import AutoModelForCausalLM, Cache

BATCH = 6
# Attention within a step grows with its square.
STEP_TOKENS = 256


def load(folder: Path, dtype: torch.dtype) -> torch.nn.Module:
    """transformers finds shards only through an index, which docwren has no need to download."""
    shards = {name: shard.name for shard in folder.glob("*.safetensors") for name in safe_open(shard, "pt").keys()}  # noqa: SIM118
    with TemporaryDirectory() as indexed:
        for file in folder.iterdir():
            Path(indexed, file.name).symlink_to(file.resolve())
        index = Path(indexed, "model.safetensors.index.json")
        if not index.exists():
            index.write_text(json.dumps({"metadata": {}, "weight_map": shards}))
        return AutoModelForCausalLM.from_pretrained(indexed, dtype=dtype)


folder, threads, device = sys.argv[1:]
torch.set_num_threads(int(threads))
torch.set_grad_enabled(False)
has_bfloat16 = device == "cuda" or "bf16" in Path("/proc/cpuinfo").read_text()
model: Any = load(Path(folder), torch.bfloat16 if has_bfloat16 else torch.float32)
model.to(device)


@dataclass
class Row:
    """One function. `tokens` is its sequence, and `columns` says where the cache holds those that have been read."""

    turns: Iterator[dict[str, Any]]
    tokens: list[int]
    columns: list[int]
    left: int = 0
    written: list[list[int]] = field(default_factory=list)

    def is_open(self) -> bool:
        """Begins the next turn if this one has ended, and keeps what the two share."""
        if self.left == 0 and (turn := next(self.turns, None)):
            pairs = list(zip(self.tokens, turn["prompt"][:-1], strict=False))
            kept = next((at for at, (old, new) in enumerate(pairs) if old != new), len(pairs))
            self.tokens, self.columns, self.left = turn["prompt"], self.columns[:kept], turn["length"]
            self.written.append([])
        return self.left > 0


def step(rows: list[Row], cache: Cache) -> None:
    """All rows' new tokens lie end to end in one sequence, under a mask, so that nothing is padded."""
    past = cache.get_seq_length()
    tokens: list[int] = []
    visible: list[list[int]] = []
    ends: list[tuple[Row, int]] = []
    for row in rows:
        for token in row.tokens[len(row.columns) :][: STEP_TOKENS - len(tokens)]:
            row.columns = [*row.columns, past + len(tokens)]
            tokens.append(token)
            visible.append(row.columns)
        if len(row.columns) == len(row.tokens):
            ends.append((row, len(tokens) - 1))
    mask = torch.zeros(1, 1, len(tokens), past + len(tokens), dtype=torch.bool)
    for at, columns in enumerate(visible):
        mask[0, 0, at, columns] = True
    logits = model(
        torch.tensor([tokens], device=device),
        attention_mask=mask.to(device),
        position_ids=torch.tensor([[len(columns) - 1 for columns in visible]], device=device),
        cache=cache,
        use_cache=True,
        logits_to_keep=torch.tensor([at for _, at in ends], dtype=torch.long, device=device),
    ).logits
    for (row, _), token in zip(ends, logits[0].argmax(-1).tolist(), strict=True):
        row.written[-1].append(token)
        row.tokens, row.left = [*row.tokens, token], row.left - 1


def describe(_: dict[str, Any]) -> str:
    return f"PyTorch {torch.__version__} on {device}, {model.dtype}, {torch.backends.cpu.get_cpu_capability()}"


def write(work: dict[str, Any]) -> dict[str, object]:
    shared = work["shared"]
    common = model(torch.tensor([shared], device=device), use_cache=True, logits_to_keep=1).cache
    rows = [Row(iter(turns), shared, list(range(len(shared)))) for turns in work["jobs"]]
    wall, processor = time.perf_counter(), time.process_time()
    for first in range(0, len(rows), BATCH):
        cache = copy.deepcopy(common)
        while batch := [row for row in rows[first : first + BATCH] if row.is_open()]:
            step(batch, cache)
    elapsed = {"wall": time.perf_counter() - wall, "processor": time.process_time() - processor}
    return {"time": elapsed, "written": [row.written for row in rows]}


for line in sys.stdin:
    call = json.loads(line)
    result = {"describe": describe, "write": write}[call["method"]](call)
    print(json.dumps({"pid": os.getpid(), "result": result}), flush=True)
