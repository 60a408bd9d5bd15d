"""The steps of a run."""

from collections.abc import Iterator, Sequence
from functools import partial

import torch

from .backbone import Backbone
from .config import Config
from .errors import TrainingError
from .examples import Example, packs_within
from .frozen import Reader, read_frozen
from .heads import frozen_parts, is_trained
from .model import opens_from_zero, summed_losses
from .rows import Rows, tuned_prefix
from .state import State

MAX_GRADIENT_NORM = 1.0

Figures = dict[str, float]


def rate_factor(config: Config, steps: int, share_done: float) -> float:
    """It holds until near the end, so that a run can be lengthened until then at no loss."""
    return min(1, (steps + 1) / (config.warmup_steps + 1), (1 - share_done) / config.decay_share)


def counts_of(examples: Sequence[Example]) -> list[int]:
    """Scored tokens, and references."""
    lengths = [(len(e.scored), len(e.classes)) for e in examples]
    return [max(1, sum(column)) for column in zip(*lengths, strict=True)]


class Trainer:
    """Keeps `state` up to date, so that it can be saved after any step. Its frozen heads, if any, do not move."""

    def __init__(self, config: Config, backbone: Backbone, state: State, read: Reader | None = None) -> None:
        """Without `read`, the frozen layers run at each step."""
        self.config, self.backbone, self.state = config, backbone, state
        self.read = read or partial(read_frozen, backbone)
        self.prefixes: dict[tuple[int, ...], Rows] = {}
        state.weights = {
            n: state.weights[n].detach().to(backbone.device).requires_grad_(is_trained(n))
            for n in sorted(state.weights)
        }
        self.frozen = frozen_parts(config.shape, state.weights)
        trained = {n: w for n, w in state.weights.items() if is_trained(n)}
        groups = [[w for n, w in trained.items() if opens_from_zero(n) == opens] for opens in (False, True)]
        self.optimizer = torch.optim.AdamW([{"params": group} for group in groups], betas=(0.9, 0.98), weight_decay=0)
        if state.optimizer:
            self.optimizer.load_state_dict(state.optimizer)

    def step(self, examples: Sequence[Example]) -> Figures:
        """Learns from the next batch of the run's examples."""
        config, state, past = self.config, self.state, self.state.provenance
        batch = examples[past.position : past.position + config.batch]
        sums = torch.zeros(2)
        for losses in self._losses(batch):
            (losses @ losses.new_tensor([1, config.discriminator_weight])).backward()
            sums += losses.detach().cpu()
        # With no weight decay, what never has a gradient never moves.
        for name, is_frozen in self.frozen.items():
            if (gradient := state.weights[name].grad) is not None:
                gradient.masked_fill_(is_frozen, 0)
        if not torch.nn.utils.clip_grad_norm_(state.weights.values(), MAX_GRADIENT_NORM).isfinite():
            raise TrainingError(f"The run diverged after {past.position} examples. Start a new one at lower rates.")
        factor = rate_factor(config, state.steps, past.position / len(examples))
        for group, rate in zip(self.optimizer.param_groups, (config.rate, config.opening_rate), strict=True):
            group["lr"] = rate * factor
        self.optimizer.step()
        self.optimizer.zero_grad()
        state.optimizer = self.optimizer.state_dict()
        state.steps += 1
        if config.prefix_steps and state.steps % config.prefix_steps == 0:
            self.prefixes.clear()
        past.position += len(batch)
        past.last_example = batch[-1].id
        return {"decoder": sums[0].item(), "discriminator": sums[1].item(), "tokens": sum(e.own_length for e in batch)}

    @torch.no_grad()
    def validate(self, examples: Sequence[Example]) -> Figures:
        """`guessing` is the discriminator's loss if it knew only how common each class is."""
        self.prefixes.clear()
        decoder, discriminator = torch.stack(list(self._losses(examples))).sum(0).tolist()
        classes = torch.tensor([value for example in examples for value in example.classes], dtype=torch.long)
        guessing = torch.special.entr(classes.bincount() / len(classes)).sum().item()
        return {"decoder": decoder, "discriminator": discriminator, "guessing": guessing}

    def _losses(self, examples: Sequence[Example]) -> Iterator[torch.Tensor]:
        """Each pack's share of the two mean losses."""
        counts = torch.tensor(counts_of(examples), device=self.backbone.device)
        for pack in packs_within(examples, self.config.pack):
            w, frozen, opening = self.state.weights, self.read(pack), pack[0].opening
            if self.config.prefix_steps and opening not in self.prefixes:
                with torch.no_grad():
                    self.prefixes[opening] = tuned_prefix(self.backbone, w, frozen.prefix)
            yield summed_losses(self.backbone, w, pack, frozen, self.prefixes.get(opening)) / counts
