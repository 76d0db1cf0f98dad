"""The two networks behind the local meaning check. Call them through `humanizer.local.run`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from humanizer import local

BATCH = 8
# Some tokenizers state no limit. This is the usual one of the encoders that are trained for entailment.
MOST_TOKENS = 512


class Odds(NamedTuple):
    entailment: float
    contradiction: float


class Entailer:
    def __init__(self, name: str) -> None:
        self._tokenizer, self._model = local.load(name, "AutoModelForSequenceClassification")
        labels = {label.lower(): int(index) for index, label in self._model.config.id2label.items()}
        self._entails = [index for label, index in labels.items() if label.startswith("entail")]
        # A model with two labels has none for this, and then never reports a contradiction.
        self._contradicts = [index for label, index in labels.items() if label.startswith("contradict")]
        if not self._entails:
            raise local.LocalModelError(f"{name} is not an entailment model: it has no such label.")
        self.room: int = min(self._tokenizer.model_max_length, MOST_TOKENS) - 8
        """How many tokens a premise and a claim may have together."""

    def size(self, text: str) -> int:
        return len(self._tokenizer(text, add_special_tokens=False)["input_ids"])

    def odds(self, pairs: Sequence[tuple[str, str]]) -> list[Odds]:
        """For each premise and claim, which must fit in `room`."""
        import torch

        found: dict[int, Odds] = {}
        for batch in _batches([len(premise) + len(claim) for premise, claim in pairs]):
            premises, claims = [pairs[i][0] for i in batch], [pairs[i][1] for i in batch]
            tokens = self._tokenizer(premises, claims, padding=True, return_tensors="pt")
            with torch.inference_mode():
                rows = self._model(**tokens).logits.softmax(-1)
            for i, row in zip(batch, rows, strict=True):
                found[i] = Odds(float(row[self._entails].sum()), float(row[self._contradicts].sum()))
        return [found[i] for i in range(len(pairs))]


class Embedder:
    def __init__(self, name: str) -> None:
        self._tokenizer, self._model = local.load(name, "AutoModel")

    def similarities(self, these: Sequence[str], those: Sequence[str]) -> list[list[float]]:
        """Cosines of mean-pooled embeddings, with a row for each of `these`."""
        import torch

        texts = [*these, *those]
        limit = min(self._tokenizer.model_max_length, MOST_TOKENS)
        found: dict[int, torch.Tensor] = {}
        for batch in _batches([len(text) for text in texts]):
            tokens = self._tokenizer(
                [texts[i] for i in batch],
                padding=True,
                truncation=True,
                max_length=limit,
                return_tensors="pt",
            )
            with torch.inference_mode():
                states = self._model(**tokens).last_hidden_state
            sums = (states * tokens["attention_mask"].unsqueeze(-1)).sum(1)
            found.update(zip(batch, torch.nn.functional.normalize(sums), strict=True))
        vectors = torch.stack([found[i] for i in range(len(texts))])
        cosines: list[list[float]] = (vectors[: len(these)] @ vectors[len(these) :].T).tolist()
        return cosines


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indices in groups of like length, since padding costs as much as text."""
    batch: list[int] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) == BATCH or lengths[i] > 1.3 * lengths[batch[0]]):
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch
