import pytest

from humanizer.prose.sentences import sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["See Fig. 2 and Eq. (3).", "Dr. J. Smith et al. (2020) agree, e.g. Lee."],
        ["It melts at 300 K.", "Then it boils."],
        ["It is in Appendix B.", "The rest follows."],
        ["It rose by 2.5%.[3]", "mRNA fell."],
        ["Is it $a. B$?", "“Yes.”", "12 more came."],
        ["A heading\n", "A line that\nwraps."],
        ["1. One step\n", "2. Another step"],
    ],
)
def test_sentences(expected):
    text = "".join(part if part.endswith("\n") else part + " " for part in expected).replace("g\n", "g\n\n")
    assert sentences(text) == [part.strip() for part in expected]


def test_no_text_has_no_sentences():
    assert sentences(" \n\n ") == []
