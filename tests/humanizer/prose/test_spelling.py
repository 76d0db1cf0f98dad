import pytest

from humanizer.prose.spelling import keep_spelling, variety


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We analysed the colour.", "british"),
        ("We organized the colours.", "british"),
        ("We modeled the behavior.", "american"),
        ("The analyses of the World Health Organization use `color`.", None),
        ("The meter runs a program.", None),
    ],
)
def test_variety(text, expected):
    assert variety(text) == expected


@pytest.mark.parametrize(
    ("original", "rewrite", "kept"),
    [
        ("We analysed it.", "Color was analyzed at the center.", "Colour was analysed at the centre."),
        ("We analyzed it.", "An unfavourable programme.", "An unfavorable program."),
        ("We organize by colour.", "We summarize by color.", "We summarize by colour."),
        ("The colour.", "At Pearl Harbor, `color` is set.", "At Pearl Harbor, `color` is set."),
        ("A programme and its licence.", "Its program and license.", "Its programme and licence."),
        ("The meter is 3 metres off.", "The meter is 3 meters away.", "The meter is 3 metres away."),
        ("A gauge 3 metres off.", "A meter on a 3-meter pole.", "A meter on a 3-metre pole."),
        ("They may practise law.", "They can practice law.", "They can practise law."),
        ("They practise law.", "Theirs is the practice of law.", "Theirs is the practice of law."),
        ("We grant a licence.", "We license it.", "We license it."),
        ("The colour code.", "The color program.", "The colour program."),
        ("We saw it.", "We saw its colour.", "We saw its colour."),
    ],
)
def test_a_rewrite_is_spelled_like_its_original(original, rewrite, kept):
    assert keep_spelling(original, rewrite) == kept
