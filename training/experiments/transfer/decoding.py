"""Greedy summaries of a fixed set of prompts, under any weights."""

from collections.abc import Sequence
from itertools import accumulate

import torch

from docwren_training.pinnet.backbone import Backbone
from docwren_training.pinnet.examples import Example
from docwren_training.pinnet.modules import Weights
from docwren_training.pinnet.rows import read_prefix, read_tokens, shared_tokens, tuned_prefix

MAX_TOKENS = 32
BATCH = 100


class Prompts:
    """The frozen layers read them once."""

    @torch.no_grad()
    def __init__(self, backbone: Backbone, examples: Sequence[Example], stops: Sequence[int]) -> None:
        self.backbone, self.stops = backbone, torch.tensor(stops, device=backbone.device)
        shared, self.prefix = read_prefix(backbone, shared_tokens(examples))
        self.batches = []
        ordered = sorted(examples, key=lambda example: example.prompt)
        for batch in (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)):
            tokens = [example.tokens[len(self.prefix) : example.prompt] for example in batch]
            lower = shared.followed_by(len(batch))
            self.batches.append((batch, lower, read_tokens(lower, tokens)))

    @torch.no_grad()
    def summarise(self, w: Weights) -> dict[str, list[int]]:
        """Each example's tokens, by its id, up to the first that stops it."""
        shared = tuned_prefix(self.backbone, w, self.prefix)
        written: dict[str, list[int]] = {}
        for batch, lower, states in self.batches:
            written |= {example.id: [] for example in batch}
            going = [written[example.id] for example in batch]
            lengths = [example.prompt - len(self.prefix) for example in batch]
            upper = shared.followed_by(len(batch))
            last = upper.read(states, lengths, [end - 1 for end in accumulate(lengths)])
            for _ in range(MAX_TOKENS):
                tokens = self.backbone.logits(last).argmax(-1)
                kept = torch.isin(tokens, self.stops, invert=True).nonzero()[:, 0]
                if len(kept) == 0:
                    break
                going, lower, upper = [going[row] for row in kept.tolist()], lower.only(kept), upper.only(kept)
                for summary, token in zip(going, tokens[kept].tolist(), strict=True):
                    summary.append(token)
                last = upper.read(read_tokens(lower, [summary[-1:] for summary in going]), [1] * len(going))
        return written
