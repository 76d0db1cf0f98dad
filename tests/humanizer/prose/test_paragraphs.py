import pytest

from humanizer.prose.paragraphs import paragraph_spans


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One here.\n\n  Two here.\n", ["One here.", "Two here."]),
        ("One here.\r\nTwo here.", ["One here.", "Two here."]),
        ("A line that\nwraps here.\nAnd goes on.", ["A line that\nwraps here.\nAnd goes on."]),
        ("Steps:\n- mix it well.\n2. Heat it.", ["Steps:", "mix it well.", "Heat it."]),
        ("# Title\nBody text.\n\n| a | b |\n\n```\nsome code\n\nmore.\n```", ["Body text."]),
        ("Dear Sam,\n\nIt works.\n\nBest wishes\nKim", ["It works."]),
        ("\\section{Intro}\n% a comment\nIt is $$a\n\nb$$ here.", ["It is $$a\n\nb$$ here."]),
        ("We found two things\na) it failed.\nb) it leaked.", ["it failed.", "it leaked."]),
        (
            "It did this:\n(a) it failed\n(b) it leaked.\nii. It fell.",
            ["It did this:", "it leaked.", "It fell."],
        ),
        ("Dear Sam,\nthanks for the note.\nIt works.\nBest,\nAnn", ["thanks for the note.", "It works."]),
        (
            "One ends here.\nThe second lists items such as\npumps and seals.\nThree is here.",
            ["One ends here.", "The second lists items such as\npumps and seals.", "Three is here."],
        ),
        ("We sampled the\nThames, as\nJ. Smith did.", ["We sampled the\nThames, as\nJ. Smith did."]),
        ("utilize the pump", ["utilize the pump"]),
        ("$$x^2$$", []),
    ],
)
def test_paragraphs(text, expected):
    assert [text[start:end] for start, end in paragraph_spans(text)] == expected
