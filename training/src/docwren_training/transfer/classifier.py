"""Tells two languages apart from a run of attention outputs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 16
KERNEL = 3
POOL = 4
EPOCHS = 4
BATCH = 20
RATE = 5e-3


class LanguageClassifier(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.convolution = nn.Conv1d(inputs, WIDTH, KERNEL, padding="same")
        self.lstm = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.languages = nn.Linear(WIDTH, 2)

    def forward(self, outputs: Tensor) -> Tensor:
        """From [example, token, width] to the languages' logits."""
        # The heads' outputs differ a hundredfold in size, and one rate must suit them all, at any width.
        normed = functional.rms_norm(outputs, outputs.shape[-1:]) * outputs.shape[-1] ** -0.5
        pooled = functional.avg_pool1d(self.convolution(normed.mT).relu(), POOL)
        return self.languages(self.lstm(pooled.mT)[0][:, -1])


def macro_f1(guesses: Tensor, labels: Tensor) -> float:
    def f1(language: int) -> Tensor:
        guessed, true = guesses == language, labels == language
        return 2 * (guessed & true).sum() / (guessed.sum() + true.sum())

    return (f1(0) + f1(1)).item() / 2


def fit(outputs: Tensor, labels: Tensor, seed: int) -> LanguageClassifier:
    """Those of one seed start alike and take the same batches, so only what they read sets them apart."""
    with torch.random.fork_rng(), torch.enable_grad():
        torch.manual_seed(seed)
        classifier = LanguageClassifier(outputs.shape[-1]).to(outputs.device)
        optimizer = torch.optim.Adam(classifier.parameters(), RATE)
        for batch in torch.cat([torch.randperm(len(labels)) for _ in range(EPOCHS)]).split(BATCH):
            functional.cross_entropy(classifier(outputs[batch]), labels[batch]).backward()
            optimizer.step()
            optimizer.zero_grad()
    return classifier
