"""The pretrained models: where each comes from, and its shape."""

from dataclasses import dataclass


@dataclass(frozen=True)
class HubFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Source:
    repo: str
    revision: str
    files: tuple[HubFile, ...]


@dataclass(frozen=True)
class DecoderShape:
    """A Llama decoder whose head is its embedding table."""

    layers: int
    heads: int
    kv_heads: int
    inner: int
    head_size: int = 64
    vocabulary: int = 49152
    rope_theta: float = 100_000
    epsilon: float = 1e-5
    positions: int = 2048
    """The longest example that training takes."""
    tuned_layers: int = 8
    unrotated_every: int = 0
    """Each layer whose number, from 1, is a multiple of this has no rotary embedding."""

    @property
    def width(self) -> int:
        return self.heads * self.head_size

    @property
    def middle_layer(self) -> int:
        """Where the states are read that tell a true sentence from a false one."""
        return round(0.6 * self.layers)

    def is_rotated(self, layer: int) -> bool:
        return not self.unrotated_every or (layer + 1) % self.unrotated_every != 0


@dataclass(frozen=True)
class EncoderShape:
    """A BERT encoder."""

    layers: int
    heads: int
    width: int
    inner: int
    vocabulary: int
    positions: int
    epsilon: float


@dataclass(frozen=True)
class Model:
    id: str
    source: Source
    shape: DecoderShape | EncoderShape
    chat: dict[str, tuple[str, str]] | None = None
    """A decoder's chat template: for each role, the text before and after a message."""
    memory_mb: int = 0
    """The least memory of a machine that can run it."""


CHAT_ML = {role: (f"<|im_start|>{role}\n", "<|im_end|>\n") for role in ("system", "user", "assistant")}

SMOLLM_TOKENIZER = (
    HubFile("tokenizer.json", 2104556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
    HubFile("tokenizer_config.json", 3764, "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"),
)

# The first writer is the default, and the second takes its place where it cannot run.
MODELS = (
    Model(
        "3b",
        Source(
            "HuggingFaceTB/SmolLM3-3B",
            "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
            (
                HubFile("config.json", 1915, "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1"),
                HubFile("tokenizer.json", 17208819, "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005"),
                HubFile(
                    "tokenizer_config.json", 50387, "59a64b39f05ee0acf7479bbccf99a44d9e481c1a4a494eb03838ae3c35eb29be"
                ),
                HubFile(
                    "model-00001-of-00002.safetensors",
                    4966315264,
                    "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
                ),
                HubFile(
                    "model-00002-of-00002.safetensors",
                    1183919744,
                    "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
                ),
            ),
        ),
        DecoderShape(
            layers=36,
            heads=16,
            kv_heads=4,
            inner=11008,
            head_size=128,
            vocabulary=128256,
            rope_theta=5_000_000,
            epsilon=1e-6,
            unrotated_every=4,
        ),
        # An empty thought has it answer at once.
        CHAT_ML | {"assistant": ("<|im_start|>assistant\n<think>\n\n</think>\n", "<|im_end|>\n")},
        memory_mb=6000,
    ),
    Model(
        "360m",
        Source(
            "HuggingFaceTB/SmolLM2-360M-Instruct",
            "a10cc1512eabd3dde888204e902eca88bddb4951",
            (
                HubFile("config.json", 846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"),
                *SMOLLM_TOKENIZER,
                HubFile(
                    "model.safetensors", 723674912, "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"
                ),
            ),
        ),
        DecoderShape(layers=32, heads=15, kv_heads=5, inner=2560),
        CHAT_ML,
        memory_mb=1500,
    ),
    Model(
        "135m",
        Source(
            "HuggingFaceTB/SmolLM2-135M-Instruct",
            "12fd25f77366fa6b3b4b768ec3050bf629380bac",
            (
                HubFile("config.json", 861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"),
                *SMOLLM_TOKENIZER,
                HubFile(
                    "model.safetensors", 269060552, "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"
                ),
            ),
        ),
        DecoderShape(layers=30, heads=9, kv_heads=3, inner=1536),
        CHAT_ML,
        memory_mb=1000,
    ),
    Model(
        "minilm",
        Source(
            "sentence-transformers/all-MiniLM-L6-v2",
            "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
            (
                HubFile("config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
                HubFile("tokenizer.json", 466247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
                HubFile(
                    "tokenizer_config.json", 350, "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b"
                ),
                HubFile(
                    "model.safetensors", 90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"
                ),
            ),
        ),
        EncoderShape(layers=6, heads=12, width=384, inner=1536, vocabulary=30522, positions=512, epsilon=1e-12),
    ),
)
