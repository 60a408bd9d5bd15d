"""Trains PinNet's writer: a frozen backbone, LoRA, the discriminator and PinAttention."""

import os

# Read as PyTorch loads. By default an idle thread spins for long, which starves the working one on a busy machine.
os.environ.setdefault("GOMP_SPINCOUNT", "3000")
