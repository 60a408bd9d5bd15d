"""How `docwren train` spends its time. test/tuning runs it whole."""

from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import cast

import pytest

from docwren_training import tune
from docwren_training.pinnet.config import read_config
from docwren_training.pinnet.examples import Example
from docwren_training.pinnet.state import Provenance, State
from docwren_training.pinnet.trainer import Trainer

CONFIG = read_config("tune")


@pytest.mark.parametrize(("seconds", "seen"), [(21, 80), (1000, 102), (-5, 8)])
def test_the_plan_fits_the_time(seconds: float, seen: int, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    clock, plans = [0.0], []
    state = State(Provenance({}, 1, False), {})

    def step(examples: Sequence[Example]) -> None:
        clock[0] += 2
        plans.append(len(examples))
        state.provenance.position = min(len(examples), state.provenance.position + CONFIG.batch)

    monkeypatch.setattr(tune, "time", SimpleNamespace(time=lambda: clock[0], monotonic=lambda: clock[0]))
    trainer = cast(Trainer, SimpleNamespace(config=CONFIG, state=state, step=step))
    tune.tune(trainer, [Example("id", [1, 2], 1, [1], [], [])] * 102, tmp_path, seconds)
    assert state.provenance.position == seen
    # The rates fall towards the end of the plan, so it must be where the run ends.
    assert set(plans[1:]) <= {seen}
