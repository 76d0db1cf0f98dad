import pytest
from scipy.stats import binomtest

from arena.campaigns.sources import read_list
from arena.errors import Refusal
from arena.evaluation.cases import Case, case_from, sample
from arena.evaluation.report import conclusion, verdict
from arena.evaluation.results import Answer, Method, Result, Verdict
from arena.evaluation.scores import scores
from arena.evaluation.statistics import mcnemar, wilson


def case(header, cells):
    [entry] = read_list("cases.csv", f"text,{header}\nIce melts at 0 °C.,{cells}\n".encode())
    return case_from(entry)


@pytest.mark.parametrize(
    ("header", "cells", "flawed"),
    [
        ("Flawed", "TRUE", True),
        ("flawed", "0", False),
        ("sound", "no", True),
        ("label", " Sound", False),
        ("label,sound", "flawed,false", True),
        ("label,flawed", "batch 7,yes", True),
    ],
)
def test_natural_labels(header, cells, flawed):
    assert case(header, cells).flawed is flawed


@pytest.mark.parametrize(
    ("header", "cells", "message"),
    [("label", "1", "`label` is “1”"), ("flawed", "", "no label"), ("flawed,sound", "yes,yes", "contradict")],
)
def test_a_label_is_never_guessed(header, cells, message):
    with pytest.raises(Refusal, match=f"Row 2: .*{message}"):
        case(header, cells)


def test_a_sample_is_balanced_while_both_kinds_last_and_follows_its_seed():
    cases = [Case(str(n), "text", n < 10) for n in range(100)]
    assert [sum(c.flawed for c in sample(cases, limit, 0)) for limit in (8, 30, None)] == [4, 10, 10]
    assert len(sample(cases, 30, 0)) == 30 and len(sample(cases, 500, 0)) == 100
    assert sample(cases, 8, 0) == sample(cases, 8, 0) != sample(cases, 8, 1)


@pytest.mark.parametrize(("hits", "total"), [(0, 5), (5, 5), (3, 6), (58, 72), (1400, 3000)])
def test_the_statistics_agree_with_scipy(hits, total):
    reference = binomtest(hits, total)
    assert wilson(hits, total) == pytest.approx(tuple(reference.proportion_ci(method="wilson")), abs=1e-6)
    assert mcnemar(hits, total - hits) == pytest.approx(reference.pvalue)


@pytest.mark.parametrize(
    ("flawed", "differing", "said"),
    [(True, 7, "is better than"), (False, 7, "is worse than"), (True, 6, "is within the noise")],
)
def test_the_conclusion_allows_for_three_comparisons(flawed, differing, said):
    answers = dict.fromkeys(Method, Answer(Verdict.PASSED)) | {Method.ARENA: Answer(Verdict.FLAGGED)}
    results = [Result(Case("", "", flawed), answers)] * differing
    assert said in conclusion(list(scores(results).values()))


@pytest.mark.parametrize(
    ("flawed", "differing", "said"), [(True, 7, "helped"), (False, 7, "did not pay"), (True, 6, "no gain")]
)
def test_the_verdict_is_in_plain_words(flawed, differing, said):
    answers = dict.fromkeys(Method, Answer(Verdict.PASSED)) | {Method.ARENA: Answer(Verdict.FLAGGED)}
    assert said in verdict(list(scores([Result(Case("", "", flawed), answers)] * differing).values()))
