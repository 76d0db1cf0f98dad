"""Trains the detector and writes its weights: python bench/train_detector.py DATA_FOLDER PACKAGES

PACKAGES holds more human text, and is made by:
    micromamba create -p PACKAGES -c conda-forge --no-deps r-topicmodels=0.2_17 nltk_data=2022.05.27
Joining the language model needs the `models` extra.
"""

import argparse
import json
import math
import zlib
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from detector_corpus import Text, curvatures, packaged, published, subsample, written_for_training
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from humanizer.detector import MACHINE_FROM
from humanizer.detector.cleaning import prose
from humanizer.detector.features import fingerprint, passages, read
from humanizer.detector.model import Model
from humanizer.tables import table

WEIGHTS = Path(__file__).parent.parent / "humanizer" / "detector" / "weights.json"
FOLDS = 5
# Standard deviations of the weights' prior, chosen by leaving out whole domains.
SPREAD = {"term": 1.7, "wording": 5.0, "habit": 3.5}
# The share of human texts, from a domain that training did not see, that may reach MACHINE_FROM.
FALSE_ALARMS = 0.025


class Trainer:
    def __init__(self, texts: list[Text]) -> None:
        self.texts = texts
        own = [read(prose(text.own)) for text in texts]
        self.own = [[reading] for reading in own]
        self.published = [
            [reading] if text.text == text.own else passages(prose(text.text))
            for text, reading in zip(texts, own, strict=True)
        ]
        vectorizer = DictVectorizer()
        matrix = vectorizer.fit_transform(reading.values() for reading in own)
        frequent = matrix.getnnz(axis=0) >= 2
        self.matrix, self.names = matrix[:, frequent], vectorizer.get_feature_names_out()[frequent]
        self.usable = np.array([reading.length >= 15 for reading in own])
        self.machine = np.array([not text.human for text in texts])
        self.domains = np.array([text.domain for text in texts])
        self.folds = np.array([zlib.crc32(text.group.encode()) % FOLDS for text in texts])
        # An edited text is half human. Ours are few, and the only machine text of their domains.
        self.importance = np.array(
            [0.5 if t.edited else 4.0 if t.generator == "ours" else 1.0 for t in texts]
        )

    def fit(self, chosen: np.ndarray) -> Model:
        """Logistic regression with bounds on the weights. Its bias is not calibrated."""
        chosen = chosen & self.usable
        # A term that only one domain uses tells the topic.
        counts = np.array(
            [self.matrix[chosen & (self.domains == d)].getnnz(axis=0) for d in set(self.domains)]
        )
        kept = (((counts >= 2).sum(0) >= 2) & (counts.sum(0) >= 6)) | [_kind(n) != "term" for n in self.names]
        names, machine, importance = self.names[kept], self.machine[chosen], self.importance[chosen]
        importance[machine] *= importance[~machine].sum() / importance[machine].sum()
        spread = np.array([SPREAD[_kind(name)] for name in names])
        matrix = (self.matrix[chosen][:, kept] @ sparse.diags(spread)).tocsr()

        def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
            odds = point[0] + matrix @ point[1:]
            errors = importance * (expit(odds) - machine)
            value = importance @ (np.logaddexp(0, odds) - machine * odds) + point[1:] @ point[1:] / 2
            return value, np.r_[errors.sum(), matrix.T @ errors + point[1:]]

        bounds = [(-np.inf, np.inf), *(_bounds(names) / spread[:, None])]
        point = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
        weights = zip(names, (point[1:] * spread).round(2).tolist(), strict=True)
        return Model({name: weight for name, weight in weights if weight}, float(point[0]))

    def left_out(self, parts: np.ndarray, among: np.ndarray) -> list[Model]:
        """For each text, a model trained on the texts of `among` that are not in its part."""
        models = {part: self.fit(among & (parts != part)) for part in set(parts)}
        return [models[part] for part in parts]

    def calibrated(self, chosen: np.ndarray) -> Model:
        """Sets the bias by the false alarms in domains left out, which is the margin for unseen kinds of text."""
        humans = np.flatnonzero(chosen & ~self.machine)
        models = self.left_out(self.domains, chosen)
        odds = [models[at].log_odds(self.published[at]) for at in humans]
        shift = math.log(MACHINE_FROM / (1 - MACHINE_FROM)) - np.quantile(odds, 1 - FALSE_ALARMS)
        model = self.fit(chosen)
        return replace(model, bias=round(model.bias + float(shift), 3))

    def sampled(self) -> tuple[np.ndarray, np.ndarray]:
        """The positions of the texts that the language model reads, and its statistic."""
        sample = subsample(self.texts)
        positions = {text: at for at, text in enumerate(self.texts)}
        return np.array([positions[text] for text in sample]), np.array(
            curvatures(text.own for text in sample)
        )

    def joining(self, models: list[Model], positions: np.ndarray, statistic: np.ndarray) -> dict[str, float]:
        """The statistic's weight beside out-of-fold log-odds. It lifts only one human text in five."""
        odds = [models[at].log_odds(self.own[at]) for at in positions]
        machine = self.machine[positions]
        of_odds, of_statistic = LogisticRegression().fit(np.c_[odds, statistic], machine).coef_[0]
        return {
            "curvature_weight": round(float(of_statistic / of_odds), 3),
            "curvature_center": round(float(np.quantile(statistic[~machine], 0.8)), 3),
        }


def _kind(name: str) -> str:
    kind = name.partition(":")[0]
    return kind if kind in SPREAD and kind != name else "term"


def _bounds(names: np.ndarray) -> np.ndarray:
    """Stock wording and habits never lower a score, and what learners are taught never raises one."""
    rules = table("detector")
    phrases = [phrase.split() for phrase in rules["neutral"]["taught"].split(",")]
    single = {words[0] for words in phrases if len(words) == 1}
    taught = {term for words in phrases for term in (*words, *map(" ".join, pairwise([".", *words, ","])))}

    def bound(name: str) -> tuple[float, float]:
        if _kind(name) != "term":
            return rules["habits"].get(name.removeprefix("habit:"), {}).get("least", 0), np.inf
        return -np.inf, 0 if name in taught or single.intersection(name.split()) else np.inf

    return np.array([bound(name) for name in names])


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("packages", type=Path)
    return parser


def main() -> None:
    given = arguments(__doc__).parse_args()
    trainer = Trainer(published(given.data) + packaged(given.packages) + written_for_training())
    everything = np.ones(len(trainer.texts), bool)
    joining = trainer.joining(trainer.left_out(trainer.folds, everything), *trainer.sampled())
    model = replace(trainer.calibrated(everything), fingerprint=fingerprint(), **joining)
    WEIGHTS.write_text(json.dumps(asdict(model), ensure_ascii=False, sort_keys=True) + "\n", encoding="utf-8")
    print(f"{len(model.weights)} weights from {len(trainer.texts)} texts, {WEIGHTS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
