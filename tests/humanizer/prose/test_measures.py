import pytest
from hypothesis import given
from hypothesis import strategies as st

from humanizer.prose.diff import word_diff, words_changed
from humanizer.prose.readability import reading_grade, syllables

texts = st.lists(st.sampled_from(["a", "bc", " ", "\n", ".", "2.5", "é"])).map("".join)


@given(texts, texts)
def test_a_diff_spells_both_texts(old, new):
    pieces = word_diff(old, new)
    assert "".join(piece.text for piece in pieces if piece.kind != "added") == old
    assert "".join(piece.text for piece in pieces if piece.kind != "removed") == new


def test_changed_words_are_counted():
    assert words_changed("He go to the school.", "He goes to school") == 2


@pytest.mark.parametrize(
    ("word", "count"),
    [("the", 1), ("table", 2), ("jumped", 1), ("tested", 2), ("makes", 1), ("media", 3), ("nation", 2)],
)
def test_syllables(word, count):
    assert syllables(word) == count


def test_the_grade_follows_flesch_and_kincaid():
    assert reading_grade("Careful testing often prevents damage.") == round(
        0.39 * 5 + 11.8 * 11 / 5 - 15.59, 1
    )
    assert reading_grade("$x$") is None
