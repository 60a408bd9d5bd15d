"""PyTorch with transformers, answering the calls of ../engine.ts. Usage: pytorch.py FOLDER THREADS DEVICE."""

import json
import os
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from transformers import LlamaForCausalLM

BATCH = 8

folder, threads, device = sys.argv[1:]
torch.set_num_threads(int(threads))
torch.set_grad_enabled(False)
has_bfloat16 = device == "cuda" or "bf16" in Path("/proc/cpuinfo").read_text()
model: Any = LlamaForCausalLM.from_pretrained(folder, dtype=torch.bfloat16 if has_bfloat16 else torch.float32)
model.to(device)


def now() -> tuple[float, float]:
    return time.perf_counter(), time.process_time()


def since(start: tuple[float, float]) -> dict[str, float]:
    return {clock: end - begin for clock, begin, end in zip(("wall", "processor"), start, now(), strict=True)}


def generate(prompts: list[list[int]]) -> Iterator[list[int]]:
    """Each row's next token, for ever. Prompts are padded on the left."""
    width = max(map(len, prompts))
    tokens = torch.tensor([[0] * (width - len(prompt)) + prompt for prompt in prompts], device=device)
    mask = torch.tensor([[0] * (width - len(prompt)) + [1] * len(prompt) for prompt in prompts], device=device)
    cache = None
    while True:
        positions = (mask.cumsum(1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
        output = model(tokens, attention_mask=mask, position_ids=positions, cache=cache, logits_to_keep=1)
        tokens, cache = output.logits.argmax(-1), output.cache
        mask = torch.cat([mask, torch.ones_like(tokens)], 1)
        yield tokens[:, 0].tolist()


def describe(_: dict[str, Any]) -> str:
    return f"PyTorch {torch.__version__} on {device}, {model.dtype}, {torch.backends.cpu.get_cpu_capability()}"


def write(call: dict[str, Any]) -> dict[str, object]:
    """Prompts of like length share a batch."""
    jobs = call["jobs"]
    order = sorted(range(len(jobs)), key=lambda at: len(jobs[at]["prompt"]))
    written: list[list[int]] = [[] for _ in jobs]
    start = now()
    for first in range(0, len(order), BATCH):
        batch = order[first : first + BATCH]
        steps = list(islice(generate([jobs[at]["prompt"] for at in batch]), max(jobs[at]["length"] for at in batch)))
        for row, at in enumerate(batch):
            written[at] = [tokens[row] for tokens in steps[: jobs[at]["length"]]]
    return {"time": since(start), "written": written}


def phases(call: dict[str, Any]) -> dict[str, object]:
    steps, start = generate(call["prompts"]), now()
    next(steps)
    read, start = since(start), now()
    list(islice(steps, call["steps"]))
    return {"read": read, "steps": since(start)}


for line in sys.stdin:
    call = json.loads(line)
    result = {"describe": describe, "write": write, "phases": phases}[call["method"]](call)
    print(json.dumps({"pid": os.getpid(), "result": result}), flush=True)
