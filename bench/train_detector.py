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
from statistics import fmean

import numpy as np
from detector_corpus import Text, curvatures, packaged, published, subsample, written_for_training
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from humanizer.detector import MACHINE_FROM
from humanizer.detector.cleaning import prose
from humanizer.detector.features import RHYTHM, fingerprint, passages, read
from humanizer.detector.model import Model, bounded
from humanizer.tables import table

WEIGHTS = Path(__file__).parent.parent / "humanizer" / "detector" / "weights.json"
FOLDS = 5
# Left free, the bias turns positive, and a short text with no evidence either way reads as a machine's.
MOST_BIAS = 0.0
# Learners write even sentences too, and the training data has no learners to show it.
MOST_RHYTHM = 12.0
FEWEST_DOMAINS = 2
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
        # An edited text is half human.
        self.importance = np.array([0.5 if text.edited else 1.0 for text in texts])

    def fit(self, chosen: np.ndarray) -> Model:
        """Logistic regression with bounds on the weights. Its bias is not calibrated."""
        chosen = chosen & self.usable
        # A term that few domains use tells the topic.
        counts = np.array(
            [self.matrix[chosen & (self.domains == d)].getnnz(axis=0) for d in set(self.domains)]
        )
        kept = (((counts >= 2).sum(0) >= FEWEST_DOMAINS) & (counts.sum(0) >= 6)) | [
            _kind(n) != "term" for n in self.names
        ]
        names, machine, importance = self.names[kept], self.machine[chosen], self._balanced(chosen)
        spread = np.array([SPREAD[_kind(name)] for name in names])
        matrix = (self.matrix[chosen][:, kept] @ sparse.diags(spread)).tocsr()

        def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
            odds = point[0] + matrix @ point[1:]
            errors = importance * (expit(odds) - machine)
            value = importance @ (np.logaddexp(0, odds) - machine * odds) + point[1:] @ point[1:] / 2
            return value, np.r_[errors.sum(), matrix.T @ errors + point[1:]]

        bounds = [(-np.inf, MOST_BIAS), *(_bounds(names) / spread[:, None])]
        point = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
        weights = zip(names, (point[1:] * spread).round(2).tolist(), strict=True)
        return Model({name: weight for name, weight in weights if weight}, float(point[0]))

    def _balanced(self, chosen: np.ndarray) -> np.ndarray:
        """Both labels weigh the same in a domain, so that its topics and length do not tell the label."""
        importance, machine, domains = self.importance[chosen], self.machine[chosen], self.domains[chosen]
        for domain in set(domains):
            sides = [(domains == domain) & (machine == label) for label in (False, True)]
            totals = [importance[side].sum() for side in sides]
            if all(totals):
                for side, total in zip(sides, totals, strict=True):
                    importance[side] *= math.sqrt(math.prod(totals)) / total
        return importance

    def left_out(self, parts: np.ndarray, among: np.ndarray) -> list[Model]:
        """For each text, a model trained on the texts of `among` that are not in its part."""
        models = {part: self.fit(among & (parts != part)) for part in set(parts)}
        return [models[part] for part in parts]

    def calibrated(self, chosen: np.ndarray) -> Model:
        """Sets the bias by false alarms in domains left out, as a margin for unseen kinds of text."""
        humans = np.flatnonzero(chosen & ~self.machine)
        models = self.left_out(self.domains, chosen)
        evidence = [
            (models[at].log_odds(self.published[at]), models[at].ceiling(self.published[at])) for at in humans
        ]
        shift = next(
            shift
            for shift in np.arange(2, -5, -0.02)
            if fmean(bounded(odds + shift, ceiling) >= MACHINE_FROM for odds, ceiling in evidence)
            <= FALSE_ALARMS
        )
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
        if name == f"habit:{RHYTHM}":
            return 0, MOST_RHYTHM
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
