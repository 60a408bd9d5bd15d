"""A writer as transformers runs it, in float32."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.parametrize import register_parametrization
from transformers import AutoModelForCausalLM, DynamicCache

LORA_MODULES = {
    "qkv": ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
    "out": ["self_attn.o_proj"],
    "gate_up": ["mlp.gate_proj", "mlp.up_proj"],
    "down": ["mlp.down_proj"],
}

Tuning = dict[str, Tensor]


class Change(torch.nn.Module):
    def __init__(self, change: Callable[[Tensor], Tensor]) -> None:
        super().__init__()
        self.forward = change


class Reference:
    """Each weight stays in 16 bits, as published, and is widened as it is used: the 3B would otherwise take 12 GB."""

    def __init__(self, source: str) -> None:
        self.model = AutoModelForCausalLM.from_pretrained(source, dtype=torch.bfloat16)
        for name in [name for name, module in self.model.named_modules() if hasattr(module, "weight")]:
            self._change(name, Tensor.float)

    def tune(self, shape: dict[str, Any], tuning: Tuning) -> None:
        for lora in shape["loras"]:
            _, layer, part = lora["name"].split(".")
            names = [f"model.layers.{layer}.{module}" for module in LORA_MODULES[part]]
            ups = tuning[f"{lora['name']}.up"].split([self.model.get_submodule(n).out_features for n in names], 1)
            down = tuning[f"{lora['name']}.down"]
            for name, up in zip(names, ups, strict=True):
                self._change(name, lambda weight, up=up, down=down: weight.addmm(up.T, down.T))
        for layer, scales in enumerate(tuning["head_scales"].repeat_interleave(shape["headSize"], 1)):
            self._change(f"model.layers.{layer}.self_attn.o_proj", lambda weight, scales=scales: weight * scales)

    @torch.no_grad()
    def logits(self, dialogues: list[dict[str, Any]]) -> Tensor:
        """Before each token of each reply, and after its last."""
        cache, last, parts = DynamicCache(), [], []
        for dialogue in dialogues:
            tokens = dialogue["prompt"] + dialogue["reply"]
            pairs = zip(last, dialogue["prompt"][:-1], strict=False)
            shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            cache.crop(shared - len(last))
            kept = len(dialogue["reply"]) + 1
            parts.append(self.model(torch.tensor([tokens[shared:]]), cache=cache, logits_to_keep=kept).logits[0])
            last = tokens
        return torch.cat(parts)

    def _change(self, name: str, change: Callable[[Tensor], Tensor]) -> None:
        register_parametrization(self.model.get_submodule(name), "weight", Change(change), unsafe=True)
