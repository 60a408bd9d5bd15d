"""The trained weights' names and sizes, which the graphs, the training and the adapter file share.

Every matrix is [inputs, outputs], as the graphs multiply by it.
"""

from .models import DecoderShape, EncoderShape

Layout = dict[str, tuple[int, ...]]

PIN_WIDTH = 128
PIN_HEADS = 4
PIN_EPSILON = 1e-5
# The backbone's residual stream is large in its top layers, and a gate has few steps in which to grow.
GATE_SCALE = 8.0
DISCRIMINATOR_LAYERS = 2
QUERIES = 4
# A token's segment is its reference's rank, from 0, or this for the symbol itself.
REFERENCES = SUBJECT = 3
BLEU_CLASSES = 6
TOWER_LAYERS = 3
TOWERS = ("code", "summary")


def tuned_layers(shape: DecoderShape) -> range:
    return range(shape.layers - shape.tuned_layers, shape.layers)


def pinned_layers(shape: DecoderShape) -> range:
    return tuned_layers(shape)[1::2]


def part_sizes(shape: DecoderShape) -> dict[str, tuple[int, int]]:
    """The inputs and outputs of a layer's four products."""
    return {
        "qkv": (shape.width, shape.width + 2 * shape.kv_heads * shape.head_size),
        "out": (shape.width, shape.width),
        "gate_up": (shape.width, 2 * shape.inner),
        "down": (shape.inner, shape.width),
    }


def lora_layout(shape: DecoderShape, rank: int) -> Layout:
    layout: Layout = {}
    for layer in tuned_layers(shape):
        for part, (inputs, outputs) in part_sizes(shape).items():
            layout |= {f"lora.{layer}.{part}.down": (inputs, rank), f"lora.{layer}.{part}.up": (rank, outputs)}
    return layout


def _attention(name: str) -> Layout:
    return {f"{name}.{part}": (PIN_WIDTH, PIN_WIDTH) for part in ("query", "key", "value", "out")}


def discriminator_layout(shape: DecoderShape) -> Layout:
    """What is used once a prompt: the discriminator, and PinAttention's keys and values."""
    layout: Layout = {
        "read": (shape.width, PIN_WIDTH),
        "segments": (REFERENCES + 1, PIN_WIDTH),
        "queries": (1, QUERIES, PIN_WIDTH),
        "ranks": (REFERENCES, 1, PIN_WIDTH),
    }
    for layer in range(DISCRIMINATOR_LAYERS):
        layout |= _attention(f"{layer}.self") | _attention(f"{layer}.cross")
        layout |= {f"{layer}.widen": (PIN_WIDTH, 2 * PIN_WIDTH), f"{layer}.narrow": (2 * PIN_WIDTH, PIN_WIDTH)}
    layout |= {"classes": (PIN_WIDTH, BLEU_CLASSES), "prior": (BLEU_CLASSES,)}
    layout |= {"keys": (shape.width, PIN_WIDTH), "values": (shape.width, PIN_WIDTH), **_attention("condition")}
    return {f"discriminator.{name}": dims for name, dims in layout.items()}


def pin_layout(shape: DecoderShape) -> Layout:
    """What is used for every token written."""
    block: Layout = {
        "read": (shape.width, PIN_WIDTH),
        **_attention("condition"),
        "query": (PIN_WIDTH, PIN_WIDTH),
        "out": (PIN_WIDTH, shape.width),
        "gate": (shape.width,),
    }
    return {f"pin.{layer}.{name}": dims for layer in pinned_layers(shape) for name, dims in block.items()}


def tower_parts(shape: EncoderShape) -> dict[str, tuple[int, int]]:
    """The inputs and outputs of each of a tower's low-rank pairs, `<part>.down` and `<part>.up`."""
    width, inner = shape.width, shape.inner
    sizes = {"qkv": (width, 3 * width), "out": (width, width), "widen": (width, inner), "narrow": (inner, width)}
    layers = range(shape.layers - TOWER_LAYERS, shape.layers)
    loras = {f"{layer}.{part}": size for layer in layers for part, size in sizes.items()}
    return loras | {"pool": (width, width), "head": (width, width)}


def stored_name(shape: EncoderShape, tower: str, part: str) -> str:
    """The towers share their last layer."""
    return f"{'shared' if part.startswith(f'{shape.layers - 1}.') else tower}.{part}"
