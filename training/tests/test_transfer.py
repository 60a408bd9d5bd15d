"""The cached states and head transfer, on a small random backbone. test_chain.py holds training against the runner."""

import json
import random
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import pytest
import torch
from decoding import MAX_TOKENS, Prompts
from experiment import Experiment, Plan, keep_plan
from torch import Tensor

from docwren_training.layout import SUBJECT, lora_layout, part_sizes, tuned_layers
from docwren_training.models import MODELS, DecoderShape
from docwren_training.pinnet import config, frozen
from docwren_training.pinnet.adapter import read_adapter, write_adapter
from docwren_training.pinnet.backbone import PARTS, Backbone
from docwren_training.pinnet.config import WRITERS, read_config
from docwren_training.pinnet.errors import TrainingError
from docwren_training.pinnet.examples import Example, packs_within
from docwren_training.pinnet.frozen import StateCache
from docwren_training.pinnet.heads import FROZEN_HEADS, HEAD_SCALES
from docwren_training.pinnet.integers import IntegerMatrix, has_integer_products, quantize
from docwren_training.pinnet.model import initial_weights, predict, summed_losses
from docwren_training.pinnet.modules import Weights
from docwren_training.pinnet.state import Provenance, State
from docwren_training.pinnet.trainer import Trainer
from docwren_training.transfer.classifier import fit, macro_f1
from docwren_training.transfer.data import Store
from docwren_training.transfer.method import as_many_at_random, scales_of, transferable, transplant
from docwren_training.transfer.scores import Scores, rank_agreement
from docwren_training.transfer.source import LANGUAGES, make_source
from docwren_training.transfer.start import TRANSFERS, source_file, starting_weights

SHAPE = DecoderShape(layers=3, heads=4, kv_heads=2, inner=256, vocabulary=64, positions=128, tuned_layers=2)
CONFIG = replace(read_config("transfer"), model="toy", layers=2, rank=2, batch=2)
LAYOUT = lora_layout(SHAPE, CONFIG.rank)
HEADS = torch.tensor([[True, False, False, False], [False, True, True, True]])
SCALES = torch.tensor([[1, 1, 1, 1], [1, 0.5, 1, 1.5]])
STOP = 0


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """As the runner would prepare it. Its graph takes LoRA in one more layer than is tuned."""
    torch.manual_seed(0)
    stored: list[tuple[str, list[str], list[Tensor]]] = [
        ("stored", ["embed_tokens"], [(torch.randn(SHAPE.vocabulary, SHAPE.width) / 8).bfloat16()]),
        ("float32", ["norm"], [torch.randn(SHAPE.width)]),
    ]
    for layer in range(SHAPE.layers):
        for at in ("input", "post_attention"):
            stored.append(("float32", [f"layers.{layer}.{at}_layernorm"], [torch.randn(SHAPE.width)]))
        for part, (inputs, outputs) in part_sizes(SHAPE).items():
            values, steps = quantize(torch.randn(outputs, inputs) / 8)
            stored.append(("rotated", [f"layers.{layer}.{module}_proj" for module in PARTS[part]], [values.T, steps]))
    folder, listed = tmp_path_factory.mktemp("toy"), []
    with (folder / "weights.bin").open("wb") as file:
        for encoding, names, parts in stored:
            offsets = []
            for tensor in parts:
                offsets.append(file.tell())
                file.write(tensor.flatten().view(torch.uint8).numpy().tobytes())
            listed.append({"encoding": encoding, "sources": [f"model.{n}.weight" for n in names], "offsets": offsets})
    (folder / "toy-rotated.json").write_text(json.dumps({"weights": listed}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(WRITERS, "toy", (MODELS[0].source, replace(SHAPE, tuned_layers=3)))
        patch.setattr(config, "MANIFESTS_FOLDER", folder)
        yield folder


@pytest.fixture(scope="module")
def backbone(folder: Path) -> Backbone:
    return Backbone(folder, CONFIG, torch.device("cpu"), torch.float32)


def examples_of(words: range, count: int) -> list[Example]:
    draw = random.Random(count)

    def example(id: int) -> Example:
        prompt = [1, 2, 3, *draw.choices(words, k=draw.randint(20, 26))]
        tokens = [*prompt, *draw.choices(words, k=draw.randint(1, 4)), STOP]
        scored = list(range(len(prompt), len(tokens)))
        return Example(f"{words}{id}", tokens, len(prompt), scored, [SUBJECT] * (len(prompt) - 4), [])

    return [example(id) for id in range(count)]


def source_weights() -> dict[str, Tensor]:
    generator = torch.Generator().manual_seed(7)
    return {name: (torch.randn(dims, generator=generator) / 8).half().float() for name, dims in LAYOUT.items()}


def transplanted() -> dict[str, Tensor]:
    return transplant(SHAPE, source_weights(), initial_weights(LAYOUT, 1), HEADS, SCALES)


def changes(w: Weights) -> Tensor:
    """What LoRA adds to the backbone's weights: [layer, head, its query, key or value, input, output]."""
    added = torch.stack([w[f"lora.{n}.qkv.down"] @ w[f"lora.{n}.qkv.up"] for n in tuned_layers(SHAPE)]).detach().cpu()
    columns = torch.tensor([[0, 4, 6], [1, 4, 6], [2, 5, 7], [3, 5, 7]])
    return added.unflatten(-1, (-1, SHAPE.head_size)).transpose(1, 2)[:, columns]


def test_frozen_heads_do_not_move_and_the_others_do(backbone: Backbone, tmp_path: Path) -> None:
    start = transplanted()
    torch.testing.assert_close(changes(start)[HEADS], changes(source_weights())[HEADS])
    assert not changes(start)[~HEADS][:, 0].any()

    # Twice, the second time from the adapter's file and with a new history, as a repository's tuning goes on.
    weights, examples = start, examples_of(range(4, 64), 6)
    for _ in range(2):
        before = {name: weight.clone() for name, weight in weights.items()}
        trainer = Trainer(CONFIG, backbone, State(Provenance(asdict(CONFIG), 1, True), weights))
        for _ in range(3):
            trainer.step(examples)
        write_adapter(trainer.state, tmp_path / "adapter")
        weights = read_adapter(tmp_path / "adapter", CONFIG).weights

        has_moved = (changes(weights) != changes(before)).flatten(-2).any(-1)
        assert has_moved[..., 0].tolist() == (~HEADS).tolist()
        # Keys and values are free only where neither head that reads them is frozen.
        assert has_moved[..., 1].tolist() == has_moved[..., 2].tolist() == [[False, False, True, True], [False] * 4]
        assert {name for name in weights if weights[name].equal(before[name])} == {HEAD_SCALES, FROZEN_HEADS}


def test_heads_below_their_module_and_most_others_are_chosen_and_the_least_sure_weigh_most() -> None:
    scores = Scores(torch.tensor([0.9, 0.6]), torch.tensor([[0.5, 0.9, 0.8, 1], [0.6, 0.7, 0.8, 0.9]]))
    heads = transferable(scores)
    assert heads.tolist() == [[True, False, True, False], [False] * 4]
    expected = torch.tensor([[1.149, 1, 0.851, 1], [1, 1, 1, 1]])
    torch.testing.assert_close(scales_of(scores, heads), expected, atol=1e-3, rtol=0)
    assert transferable(scores._replace(modules=torch.ones(2)))[1].tolist() == [True, True, False, False]
    assert rank_agreement(scores, scores._replace(heads=scores.heads**3)) == pytest.approx(1)
    assert rank_agreement(scores, scores._replace(heads=-scores.heads)) == pytest.approx(-1)
    draws = [as_many_at_random(heads, seed) for seed in range(4)]
    assert {int(draw.sum()) for draw in draws} == {2}
    assert len({str(draw) for draw in draws}) > 1


def test_the_classifier_tells_languages_apart_only_when_they_differ() -> None:
    labels = torch.arange(200) % 2
    noise = torch.randn(2, 200, 16, 8, generator=torch.Generator().manual_seed(0))

    def f1(outputs: Tensor) -> float:
        return macro_f1(fit(outputs[0], labels, 0)(outputs[1]).argmax(-1), labels)

    assert f1(noise + labels[:, None, None] * 0.5) > 0.9
    assert f1(noise) < 0.6
    assert macro_f1(torch.tensor([0, 0, 0, 1]), torch.tensor([0, 0, 1, 1])) == pytest.approx((4 / 5 + 2 / 3) / 2)


def test_cached_states_give_the_whole_model_s_loss_and_gradients(backbone: Backbone, tmp_path: Path) -> None:
    examples, w = examples_of(range(4, 64), 5), transplanted() | source_weights()
    trained = [w[name].requires_grad_() for name in LAYOUT]
    cached, whole = (
        torch.cat([part.flatten() for part in (loss, *torch.autograd.grad(loss, trained))])
        for states in (StateCache(backbone, tmp_path).read(examples), None)
        for loss in [summed_losses(backbone, w, examples, states)[0]]
    )
    # The cache rounds to bfloat16.
    assert (cached - whole).norm() < 0.05 * whole.norm()


def test_states_are_computed_once_and_again_only_if_damaged(
    backbone: Backbone, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    examples, computed, compute = examples_of(range(4, 64), 40), [], frozen.read_frozen
    monkeypatch.setattr(frozen, "read_frozen", lambda b, pack: computed.extend(pack) or compute(b, pack))
    assert next(StateCache(backbone, tmp_path).filling(examples)) == len(computed) == 16
    [first] = tmp_path.iterdir()
    resumed = StateCache(backbone, tmp_path)
    assert (resumed.held(examples), list(resumed.filling(examples))) == (16, [16, 32, 40])
    before = resumed.read(examples).own
    assert len(computed) == 40
    first.write_bytes(first.read_bytes()[:1000])
    torch.testing.assert_close(StateCache(backbone, tmp_path).read(examples[:16]).own, before[:16])
    assert len(computed) == 56


def test_the_prefix_is_read_again_under_the_new_weights_every_few_steps(backbone: Backbone) -> None:
    examples = examples_of(range(4, 64), 6)
    trainer = Trainer(replace(CONFIG, prefix_steps=2), backbone, State(Provenance({}, 1, True), source_weights()))
    is_current = []
    for batch in (examples[:2], examples[2:4], examples[4:]):
        exact = summed_losses(backbone, trainer.state.weights, batch)[0].item() / sum(len(e.scored) for e in batch)
        is_current.append(trainer.step(examples)["decoder"] == pytest.approx(exact, rel=1e-5))
    assert is_current == [True, False, True]


def test_a_matrix_gives_the_same_in_each_of_its_forms() -> None:
    weight, x = torch.randn(2, 64, 128, generator=torch.Generator().manual_seed(0))
    values, steps = quantize(weight)
    matrix, exact = IntegerMatrix(values.T.contiguous(), steps[:, 0]), x @ weight.T
    in_integers = has_integer_products(x.device)
    for product in (x @ matrix.widened().T, matrix.multiply(x, False), matrix.multiply(x, in_integers)):
        assert (product - exact).norm() < 0.02 * exact.norm()


def test_packing_changes_no_logits_and_keeps_unlike_prompts_apart(backbone: Backbone) -> None:
    *usual, last = examples_of(range(4, 64), 6)
    other = replace(last, tokens=[1, 9, *last.tokens[2:]], segments=last.segments[1:])
    w, examples = transplanted() | source_weights(), [*usual, other]
    alone = torch.cat([predict(backbone, w, [example]).logits for example in examples])
    torch.testing.assert_close(predict(backbone, w, examples).logits, alone, atol=1e-3, rtol=1e-3)
    packs = list(packs_within(examples, 62))
    assert [len(pack) for pack in packs] == [2, 2, 1, 1]
    assert packs[-1] == [other]


def test_a_batch_is_decoded_as_the_whole_model_decodes_each_row(backbone: Backbone) -> None:
    examples, w, stops = examples_of(range(4, 64), 6), transplanted(), range(6)
    summaries = Prompts(backbone, examples, stops).summarise(w)
    assert len({len(summary) for summary in summaries.values()}) > 2
    for example in examples:
        summary = summaries[example.id]
        tokens = example.tokens[: example.prompt] + summary
        written = replace(example, tokens=tokens, scored=list(range(example.prompt, len(tokens) + 1)))
        *chosen, last = predict(backbone, w, [written]).logits.argmax(-1).tolist()
        assert chosen == summary
        assert last in stops or len(summary) == MAX_TOKENS


@pytest.fixture
def store(folder: Path, tmp_path: Path) -> Store:
    data = tmp_path / "data"
    data.mkdir()
    made = {"promptVersion": 1, "shippable": True, "backbone": str(folder), "stops": list(range(0, 64, 2))}
    (data / "examples.json").write_text(json.dumps(made))
    for language, words in zip(LANGUAGES, (range(4, 40), range(30, 64)), strict=True):
        for split, count in (("train", 6), ("validation", 7), ("test", 8), ("masked", 30)):
            lines = [json.dumps(asdict(example)) for example in examples_of(words, count)]
            (data / f"{language}-{split}.jsonl").write_text("\n".join(lines))
    return Store(data, CONFIG, LANGUAGES, None)


def test_the_source_gives_each_start_and_the_experiment_goes_on_where_it_stopped(store: Store, tmp_path: Path) -> None:
    source, plan = tmp_path / "source", Plan(pairs=4, validation_rows=6, test_rows=2)
    write_adapter(make_source(store, tmp_path, pairs=4, functions=30), source)
    chosen = torch.tensor(json.loads((tmp_path / "heads.json").read_text())["chosen"])
    heads, whole, none = (changes(starting_weights(CONFIG, transfer, source, 1)) for transfer in TRANSFERS)
    torch.testing.assert_close(heads[chosen], whole[chosen])
    assert heads[:, :, 0].flatten(2).any(-1).tolist() == chosen.tolist()
    assert chosen.any()
    assert whole.flatten(2).any(-1).all()
    assert not none.any()

    def results() -> dict[str, str]:
        Experiment(plan, store, tmp_path, source).run(seeds=1)
        return {file.stem: file.read_text() for file in (tmp_path / "results").iterdir()}

    first = results()
    assert len({sum(json.loads(result)["losses"]) for result in first.values()}) == 6
    for file in tmp_path.glob("*/heads-*"):
        file.unlink()
    assert results() == first

    keep_plan(tmp_path, plan, CONFIG)
    with pytest.raises(TrainingError, match="another pairs"):
        keep_plan(tmp_path, replace(plan, pairs=5), CONFIG)
    with pytest.raises(TrainingError, match="8 short solidity functions in its test split, not 9"):
        Experiment(replace(plan, test_rows=9), store, tmp_path, source).prompts.summarise({})


def test_the_shipped_source_fits_the_default_writer_and_the_prompt() -> None:
    tuning = read_config("tune")
    past = read_adapter(source_file(tuning), tuning).provenance
    prompt = (config.TRAINING_FOLDER.parent / "src/review/write/prompt.ts").read_text(encoding="utf-8")
    assert f"PROMPT_VERSION = {past.prompt_version};" in prompt, "run train-source again"
    assert past.shippable
    start = starting_weights(tuning, "whole", source_file(tuning), 1)
    assert {name: tuple(weight.shape) for name, weight in start.items()} == lora_layout(tuning.shape, tuning.rank)
