import pytest

from humanizer.detector.features import read

EVEN = "Heavy rainfall delayed planting. Farmers waited several weeks. Harvests arrived rather late."


@pytest.mark.parametrize(
    ("mark", "text"),
    [
        ("uneven_sentences", "No. It rained for most of the week and nobody could plant a thing. Pity."),
        ("long_sentences", "It went " + "on and " * 20 + "on."),
        ("few_commas", "It went " + "on and " * 10 + "on."),
        ("repeated_words", "The city is big. The city is loud."),
        ("short_words", "It is a big old town."),
        ("colons", "It rained; we left."),
        ("numbers", "It took 12 days."),
        ("names", "We asked Maria."),
    ],
)
def test_each_mark_is_found_where_it_is_and_not_elsewhere(mark, text):
    assert read(text).marks[mark] > 0
    assert read(EVEN).marks[mark] == 0


def test_an_answer_may_repeat_its_question():
    assert read("Does aspirin prevent strokes? Aspirin can prevent strokes.").marks["repeated_words"] == 0
