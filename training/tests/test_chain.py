"""A tiny run of the whole chain: examples, training with a kill in the middle, export, and the runner."""

import gzip
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import product
from pathlib import Path

import pytest
import torch
from test_parity import HOME, MAX_KL, MIN_TOP_1, ROOT, TESTS, compare, read_rows

from docwren_training.layout import BLEU_CLASSES
from docwren_training.pinnet.adapter import read_adapter, write_adapter
from docwren_training.pinnet.backbone import Backbone
from docwren_training.pinnet.config import CONFIGS_FOLDER, read_config
from docwren_training.pinnet.errors import TrainingError
from docwren_training.pinnet.examples import Data, prepare_data
from docwren_training.pinnet.model import initial_weights, layout_of, predict
from docwren_training.pinnet.state import CHECKPOINT_FILE, State, check_data, check_settings, load_checkpoint
from docwren_training.pinnet.train import LOG_FILE, starting_state
from docwren_training.pinnet.trainer import Trainer
from docwren_training.transfer.method import head_tables

CONFIG = read_config("tiny")
COMMANDS = Path(sys.executable).parent
VERBS = {
    "add": "Put one more {} in the store.",
    "drop": "Forget a {} for good.",
    "count": "Tell how often a {} is held.",
}


@dataclass
class Run:
    folder: Path
    data: Data
    backbone: Backbone
    """In float32."""
    fastest: Backbone
    killed: State
    finished: State
    adapter: Path


def write_corpus(folder: Path) -> None:
    splits = {"train": ["book", "loan", "seat", "fare", "crate", "dock"], "validation": ["seed", "plot"]}
    for split, nouns in splits.items():
        rows = [
            {
                "id": f"{verb}-{noun}",
                "language": "python",
                "repo": f"{split}-{index // 2}",
                "path": None,
                "name": f"{verb}_{noun}",
                "kind": "function",
                "code": f"def {verb}_{noun}(key): store.{verb}(key)",
                "related": [],
                "register": "statement",
                "summary": summary.format(noun),
                "fields": [{"kind": "parameter", "name": "key", "type": None, "description": f"the {noun}'s key"}],
                "quality": 1,
            }
            for (index, noun), (verb, summary) in product(enumerate(nouns), VERBS.items())
        ]
        (folder / f"{split}.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    (folder / "corpus.json").write_text('{"version": 2, "shippable": true}')


def checkpoint_in(folder: Path) -> State:
    state = load_checkpoint(folder)
    assert state is not None
    return state


@pytest.fixture(scope="module")
def run(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Run]:
    folder = tmp_path_factory.mktemp("chain")
    write_corpus(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOCWREN_HOME", str(HOME))
        patch.delenv("DOCWREN_RUNNER_URL", raising=False)
        command = [COMMANDS / "train", "tiny", "--corpus", folder, "--run", folder]
        with subprocess.Popen(command) as process:
            while process.poll() is None and not (folder / CHECKPOINT_FILE).exists():
                time.sleep(0.01)
            process.kill()
        killed = checkpoint_in(folder)
        subprocess.run(command, check=True)
        adapter = folder / "tiny.safetensors"
        subprocess.run([COMMANDS / "export-adapter", folder, adapter], check=True)
        data = prepare_data(CONFIG, folder)
        backbone = Backbone(data.backbone, CONFIG, torch.device("cpu"), torch.float32)
        fastest = Backbone.fastest(data.backbone, CONFIG)
        yield Run(folder, data, backbone, fastest, killed, checkpoint_in(folder), adapter)


def test_a_killed_run_ends_where_an_unbroken_one_does(run: Run) -> None:
    assert 0 < run.killed.provenance.position < run.finished.provenance.position == CONFIG.examples
    trainer = Trainer(CONFIG, run.fastest, starting_state(None, CONFIG, run.data))
    while trainer.state.provenance.position < CONFIG.examples:
        trainer.step(run.data.train)
    torch.testing.assert_close(trainer.state.weights, run.finished.weights, check_device=False, atol=1e-4, rtol=0)


def test_every_weight_moves_and_the_loss_falls(run: Run) -> None:
    initial = starting_state(None, CONFIG, run.data).weights
    assert [name for name, weight in run.finished.weights.items() if weight.equal(initial[name])] == []
    lines = map(json.loads, (run.folder / LOG_FILE).read_text().splitlines())
    first, *_, last = (line["decoder"] for line in lines if line["kind"] == "validation")
    assert last < 0.8 * first


@torch.no_grad()
def test_the_runner_computes_what_was_trained(run: Run, capsys: pytest.CaptureFixture[str]) -> None:
    by_references = {len(example.classes): example for example in run.data.train}
    assert {0, 3} <= by_references.keys()
    examples = list(by_references.values())
    (run.folder / "examples.json").write_text(json.dumps([asdict(example) for example in examples]))
    # Six steps barely open the gates, and a fault in PinAttention would then hide in the error of 8 bits.
    weights = {name: weight * (5 if name.endswith(".gate") else 1) for name, weight in run.finished.weights.items()}
    heads = torch.arange(CONFIG.shape.tuned_layers * CONFIG.shape.heads).view(-1, CONFIG.shape.heads) % 2 == 0
    weights |= head_tables(CONFIG.shape, heads, torch.where(heads, 0.5, 1))
    opened = run.folder / "opened.safetensors"
    write_adapter(replace(run.finished, weights=weights), opened)
    command = ["node", "--import", "tsx", TESTS / "probe-adapter.ts", HOME, run.folder, opened]
    subprocess.run(command, cwd=ROOT, check=True)

    expected = predict(run.backbone, weights, examples)
    shut = {name: weight * (not name.endswith(".gate")) for name, weight in weights.items()}
    effect = compare(predict(run.backbone, shut, examples).logits, expected.logits)[1].mean()
    top_1, kl = compare(read_rows(run.folder / "logits", CONFIG.shape.vocabulary), expected.logits)
    gap = (read_rows(run.folder / "verdicts", BLEU_CLASSES) - expected.verdicts.softmax(-1)).abs().max()
    with capsys.disabled():
        print(
            f"\nadapter: top-1 {top_1:.1%}, KL {kl.mean():.4f} ({effect:.3f} with the gates shut), verdicts {gap:.4f}"
        )
    assert effect > 10 * MAX_KL, "the gates are too nearly shut to show a fault"
    assert top_1 >= MIN_TOP_1
    assert kl.mean() <= MAX_KL
    assert kl.max() <= 20 * MAX_KL
    assert gap <= 0.005


@torch.no_grad()
def test_training_in_few_bits_is_close_to_float32(run: Run) -> None:
    weights = {name: weight.to(run.fastest.device) for name, weight in run.finished.weights.items()}
    ours = predict(run.fastest, weights, run.data.validation).logits.cpu()
    assert compare(ours, predict(run.backbone, run.finished.weights, run.data.validation).logits)[1].mean() <= MAX_KL


@torch.no_grad()
def test_nothing_looks_ahead(run: Run) -> None:
    example = next(example for example in run.data.train if example.classes)
    other = replace(example, tokens=example.tokens[: example.prompt] + example.tokens[example.prompt :][::-1])
    logits, verdicts = predict(run.backbone, run.finished.weights, [example, other])
    ours, theirs = logits.chunk(2)
    torch.testing.assert_close(ours[0], theirs[0], atol=1e-3, rtol=0)
    torch.testing.assert_close(*verdicts.chunk(2))
    assert not torch.allclose(ours[1], theirs[1], atol=0.1)


@torch.no_grad()
def test_a_new_model_is_the_backbone(run: Run) -> None:
    examples = run.data.validation[:1]
    untuned = predict(run.backbone, {}, examples).logits
    for discriminator in (True, False):
        weights = initial_weights(layout_of(CONFIG.shape, CONFIG.rank, discriminator), CONFIG.seed)
        torch.testing.assert_close(predict(run.backbone, weights, examples).logits, untuned)


def test_a_run_goes_on_from_its_adapter_alone(run: Run) -> None:
    longer = replace(run.data, train=run.data.train + run.data.validation)
    state = starting_state(read_adapter(run.adapter, CONFIG), CONFIG, longer)
    torch.testing.assert_close(state.weights, run.finished.weights, atol=1e-4, rtol=1e-3)
    Trainer(CONFIG, run.backbone, state).step(longer.train)
    assert (state.provenance.position, state.provenance.last_example) == (len(longer.train), longer.train[-1].id)


def test_a_run_does_not_go_on_from_what_does_not_fit(run: Run, tmp_path: Path) -> None:
    with pytest.raises(TrainingError, match="began with rank = 4"):
        check_settings(run.finished.provenance, replace(CONFIG, rank=8, examples=99))
    with pytest.raises(TrainingError, match="of the prompt"):
        check_data(run.finished.provenance, replace(run.data, prompt_version=0))
    with pytest.raises(TrainingError, match="135M"):
        read_adapter(run.adapter, read_config("360m"))
    (tmp_path / "adapter").write_bytes(run.adapter.read_bytes()[:-2] + b"!!")
    with pytest.raises(TrainingError, match="damaged"):
        read_adapter(tmp_path / "adapter", CONFIG)
    (tmp_path / CHECKPOINT_FILE).write_bytes((run.folder / CHECKPOINT_FILE).read_bytes()[:100_000])
    with pytest.raises(TrainingError, match="damaged"):
        load_checkpoint(tmp_path)


@pytest.mark.parametrize(
    "override", ["ranks=8", "rank=0", "rank=1.5", "rank", "model='7b'", "references=1", "layers=9", "layers=4"]
)
def test_a_bad_setting_is_refused(override: str) -> None:
    with pytest.raises(TrainingError):
        read_config("tiny", [override])


@pytest.mark.parametrize("name", [file.stem for file in CONFIGS_FOLDER.glob("*.toml")])
def test_every_config_can_be_read(name: str) -> None:
    assert read_config(name).source.repo.startswith("HuggingFaceTB/SmolLM")
