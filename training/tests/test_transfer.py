"""Head transfer, on a small backbone of random weights. test_chain.py checks the runner against such an adapter."""

import gzip
import json
import random
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import pytest
import torch
from decoding import MAX_TOKENS, Prompts
from experiment import Experiment, Plan, keep_plan
from safetensors.torch import save_file
from torch import Tensor

from docwren_training.layout import SUBJECT, lora_layout, tuned_layers
from docwren_training.models import MODELS, DecoderShape
from docwren_training.pinnet.adapter import read_adapter, write_adapter
from docwren_training.pinnet.backbone import Backbone
from docwren_training.pinnet.config import WRITERS, read_config
from docwren_training.pinnet.errors import TrainingError
from docwren_training.pinnet.examples import Example
from docwren_training.pinnet.heads import FROZEN_HEADS, HEAD_SCALES
from docwren_training.pinnet.model import initial_weights, predict, summed_losses
from docwren_training.pinnet.modules import Weights
from docwren_training.pinnet.state import Provenance, State
from docwren_training.pinnet.trainer import Trainer, packs_within
from docwren_training.transfer import adapt
from docwren_training.transfer.classifier import fit, macro_f1
from docwren_training.transfer.data import Store
from docwren_training.transfer.method import as_many_at_random, scales_of, transferable, transplant
from docwren_training.transfer.pairs import Pairs
from docwren_training.transfer.scores import Scores

SHAPE = DecoderShape(layers=3, heads=4, kv_heads=2, inner=256, vocabulary=64, positions=128, tuned_layers=2)
CONFIG = replace(read_config("transfer"), model="toy", rank=2, batch=2)
LAYOUT = lora_layout(SHAPE, CONFIG.rank)
HEADS = torch.tensor([[True, False, False, False], [False, True, True, True]])
SCALES = torch.tensor([[1, 1, 1, 1], [1, 0.5, 1, 1.5]])
STOP = 0


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    width, shared, inner = SHAPE.width, SHAPE.kv_heads * SHAPE.head_size, SHAPE.inner
    layer = {f"self_attn.{part}_proj": (width if part in "qo" else shared, width) for part in "qkvo"}
    layer |= {"mlp.gate_proj": (inner, width), "mlp.up_proj": (inner, width), "mlp.down_proj": (width, inner)}
    layer |= {"input_layernorm": (width,), "post_attention_layernorm": (width,)}
    layout = {f"layers.{n}.{name}": dims for n in range(SHAPE.layers) for name, dims in layer.items()}
    layout |= {"embed_tokens": (SHAPE.vocabulary, width), "norm": (width,)}
    torch.manual_seed(0)
    weights = {f"model.{n}.weight": torch.randn(dims) / (8 if len(dims) == 2 else 1) for n, dims in layout.items()}
    folder = tmp_path_factory.mktemp("toy")
    save_file(weights, folder / "model.safetensors")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(WRITERS, "toy", (MODELS[0].source, SHAPE))
        yield folder


@pytest.fixture(scope="module")
def backbone(folder: Path) -> Backbone:
    return Backbone(folder, SHAPE, torch.device("cpu"), torch.float32)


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


def transplanted(keep_rest: bool = False) -> dict[str, Tensor]:
    return transplant(SHAPE, source_weights(), initial_weights(LAYOUT, 1), HEADS, SCALES, keep_rest)


def changes(w: Weights) -> Tensor:
    """What LoRA adds to the backbone's weights: [layer, head, its query, key or value, input, output]."""
    added = torch.stack([w[f"lora.{n}.qkv.down"] @ w[f"lora.{n}.qkv.up"] for n in tuned_layers(SHAPE)]).detach().cpu()
    columns = torch.tensor([[0, 4, 6], [1, 4, 6], [2, 5, 7], [3, 5, 7]])
    return added.unflatten(-1, (-1, SHAPE.head_size)).transpose(1, 2)[:, columns]


@pytest.mark.parametrize("keep_rest", [False, True])
def test_frozen_heads_do_not_move_and_the_others_do(backbone: Backbone, tmp_path: Path, keep_rest: bool) -> None:
    start = transplanted(keep_rest)
    torch.testing.assert_close(changes(start)[HEADS], changes(source_weights())[HEADS])
    free_queries = changes(source_weights())[~HEADS][:, 0]
    torch.testing.assert_close(changes(start)[~HEADS][:, 0], free_queries * keep_rest)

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


def test_heads_below_their_module_are_chosen_and_the_least_sure_weigh_most() -> None:
    scores = Scores(torch.tensor([0.9, 0.6]), torch.tensor([[0.5, 0.9, 0.8, 1], [0.6, 0.7, 0.8, 0.9]]))
    heads = transferable(scores)
    assert heads.tolist() == [[True, False, True, False], [False] * 4]
    expected = torch.tensor([[1.149, 1, 0.851, 1], [1, 1, 1, 1]])
    torch.testing.assert_close(scales_of(scores, heads), expected, atol=1e-3, rtol=0)
    draws = [as_many_at_random(heads, seed) for seed in range(4)]
    assert {int(draw.sum()) for draw in draws} == {2}
    assert len({str(draw) for draw in draws}) > 1


def test_the_classifier_tells_languages_apart_only_when_they_differ() -> None:
    labels = torch.arange(200) % 2
    noise = torch.randn(2, 200, 16, 8, generator=torch.Generator().manual_seed(0))

    def f1(outputs: Tensor) -> float:
        return macro_f1(fit(outputs[0], labels)(outputs[1]).argmax(-1), labels)

    assert f1(noise + labels[:, None, None] * 0.5) > 0.9
    assert f1(noise) < 0.6
    assert macro_f1(torch.tensor([0, 0, 0, 1]), torch.tensor([0, 0, 1, 1])) == pytest.approx((4 / 5 + 2 / 3) / 2)


def test_shared_states_give_the_whole_model_s_loss_and_gradients(backbone: Backbone) -> None:
    examples, w = examples_of(range(4, 64), 5), transplanted(keep_rest=True)
    trained = [w[name].requires_grad_() for name in LAYOUT]
    losses = Pairs.read(backbone, examples).summed_loss(backbone, w, examples), summed_losses(backbone, w, examples)[0]
    shared, whole = ([loss, *torch.autograd.grad(loss, trained)] for loss in losses)
    torch.testing.assert_close(shared, whole, atol=1e-2, rtol=1e-3)


def test_packing_changes_no_logits_and_keeps_unlike_prompts_apart(backbone: Backbone) -> None:
    *usual, last = examples_of(range(4, 64), 6)
    other = replace(last, tokens=[1, 9, *last.tokens[2:]], segments=last.segments[1:])
    w, examples = transplanted(keep_rest=True), [*usual, other]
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
def data(folder: Path, tmp_path: Path) -> Path:
    data = tmp_path / "data"
    data.mkdir()
    made = {"promptVersion": 1, "shippable": True, "backbone": str(folder), "stops": list(range(0, 64, 2))}
    (data / "examples.json").write_text(json.dumps(made))
    for language, words in (("ruby", range(4, 40)), ("go", range(30, 64))):
        for count, split in enumerate(("train", "validation", "test"), 6):
            lines = [json.dumps(asdict(example)) for example in examples_of(words, count)]
            (data / f"{language}-{split}.jsonl").write_text("\n".join(lines))
    return data


@pytest.mark.usefixtures("data")
def test_the_experiment_runs_between_any_languages_and_goes_on_where_it_stopped(tmp_path: Path) -> None:
    plan = Plan("ruby", "go", source_pairs=4, pairs=4, few_pairs=2, validation_rows=6, test_rows=2)

    def results() -> dict[str, str]:
        Experiment(plan, CONFIG, tmp_path, None).run(seeds=1)
        return {file.stem: file.read_text() for file in (tmp_path / "results").iterdir()}

    first = results()
    assert len({json.loads(result)["loss"] for result in first.values()}) == 9
    for file in tmp_path.glob("*/f1-4-1.*"):
        file.unlink()
    assert results() == first

    keep_plan(tmp_path, plan, CONFIG)
    with pytest.raises(TrainingError, match="another pairs"):
        keep_plan(tmp_path, replace(plan, pairs=5), CONFIG)
    with pytest.raises(TrainingError, match="8 short go functions in its test split, not 9"):
        Experiment(replace(plan, test_rows=9), CONFIG, tmp_path, None).prompts.summarise({})


def test_a_general_adapter_keeps_all_that_it_learned_as_heads_are_frozen(
    data: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(adapt, "EXAMPLES", 6)
    general, languages = source_weights() | {"discriminator.prior": torch.ones(6)}, ["ruby", "go"]
    weights = adapt.with_frozen_heads(general, CONFIG, Store(data, CONFIG, languages, 64, 6, None), languages)
    assert weights.keys() - general.keys() == {HEAD_SCALES, FROZEN_HEADS}
    assert weights[FROZEN_HEADS].any()
    assert weights["discriminator.prior"].equal(general["discriminator.prior"])
    torch.testing.assert_close(changes(weights), changes(general))


def test_a_corpus_is_narrowed_to_one_language_with_the_rows_already_seen_last(tmp_path: Path) -> None:
    rows = [
        {"id": id, "language": language, "quality": 0.5} for id, language in zip("abc", ("go", "c", "go"), strict=True)
    ]
    for split in ("train", "validation"):
        (tmp_path / f"{split}.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    (tmp_path / "corpus.json").write_text("{}")
    adapt.narrow_corpus(tmp_path, tmp_path / "go", "go", {"a"})
    with gzip.open(tmp_path / "go" / "train.jsonl.gz") as lines:
        assert {row["id"]: row["quality"] for row in map(json.loads, lines)} == {"a": -1, "c": 0.5}
    with pytest.raises(TrainingError, match="has no og in its train split"):
        adapt.narrow_corpus(tmp_path, tmp_path / "og", "og", set())
