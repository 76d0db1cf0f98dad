import pytest

from humanizer.documents.model import Role
from humanizer.documents.text import read_markdown
from tests.support.markup import faults_after_random_edits, faults_in, needs_pandoc, replaced, shown

PAPER = r"""---
title: The wells of the valley
---

# Wells *and* springs {#wells}

The flow is $q = k_1 h$ in _dry_ years [@darcy1856, p. 3], as
@smith2020 showed with `flow.py` and [a map](https://example.org/a_b "Map").[^depth]
It costs \$5 \* 2 &amp; more, see <https://example.org> or [the list][list].

```python
print("the code")
```

> The words of someone else.

## Method

1. Drill the **first
   well** and wait for
   the water.

   Then rest for a day.
   - Measure H~2~O at https://example.org/x_y, a lone * and\
     the depth.

$$
a = b
\text{for the flow}
$$

<table><tr><td>The raw cell</td></tr></table>

| Site | Finding |
|------|---------|
| North | It is dry \| cold |

Table: The sites of the survey.

::: note
The words in a div.
:::

\begin{figure}
The raw words

of a figure.
\end{figure}

------------- -----------
First row     of the table

Second row    of it
------------- -----------

# References

Darcy, H. (1856). The public fountains of Dijon.

[^depth]: The depth is a guess.

[list]: https://example.org/list
"""
WORDS = [
    *"*_`[]()<>#-+=!$&\\~^@{}|:.",
    "word",
    "so",
    "1.",
    "5%",
    "**",
    "&amp;",
    "<b>",
    "---",
    "```",
    "[^1]",
    "é",
]


def test_prose_is_found_and_the_rest_stays_out() -> None:
    document = read_markdown(PAPER.encode())
    assert shown(document) == [
        "The flow is <MATH:$q = k_1 h$> in <TERM:dry> years <CITE:[@darcy1856, p. 3]>, as <CITE:@smith2020>"
        ' showed with <CODE:`flow.py`> and <LINK:[a map](https://example.org/a_b "Map")>.<CITE:[^depth]>'
        " It costs $5 * 2 & more, see <LINK:<https://example.org>> or <LINK:[the list][list]>.",
        "Drill the <TERM:first well> and wait for the water.",
        "Then rest for a day.",
        "Measure H<TERM:2>O at <LINK:https://example.org/x_y>, a lone * and<CODE:\\>the depth.",
        "North",
        "It is dry | cold",
        "The sites of the survey.",
        "The words in a div.",
        "The depth is a guess.",
    ]
    roles = [Role.BODY, *[Role.LIST] * 3, *[Role.TABLE] * 2, Role.CAPTION, Role.BODY, Role.NOTE]
    assert [block.role for block in document.blocks] == roles
    assert document.blocks[1].section == ("Wells and springs", "Method")


@needs_pandoc
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_pandoc_finds_the_same_structure_after_a_rewrite(end: str) -> None:
    assert faults_in("paper.md", PAPER.replace("\n", end).encode()) == []


def test_random_edits_read_back() -> None:
    for seed in range(200):
        assert faults_after_random_edits(read_markdown, PAPER.encode(), WORDS, seed) == [], seed


@pytest.mark.parametrize(
    "new",
    ["5% (n = 3), p < 0.05 & more!", "snake_case, C# and 2 * 3", "$5 to $10 [sic] at ~4 m", "a-b: c > d"],
)
def test_ordinary_prose_gets_no_backslashes(new: str) -> None:
    assert replaced(read_markdown, "It was X here.", "X", new) == f"It was {new} here."


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("It was X here.", "X", "*a* `b` <i>", r"It was \*a\* \`b\` \<i> here."),
        ("X is it.", "X", "# 1", r"\# 1 is it."),
        ("- It was in\n  X and so on.", "X", "1999.", "- It was in\n  1999\\. and so on."),
        ("It is\nonly - or so.", "only ", "", "It is\n\\- or so."),
        ("It is so [a](b).", "so ", "so!", r"It is so\![a](b)."),
        ("It is *one and two * so.", " * ", "* ", r"It is *one and two\* so."),
        ("It is *one and two * so.", "two ", "two", r"It is \*one and two\* so."),
        ("It is _one_ now.", " now", "s", "It is _one_&#115;."),
        ("It is *a* and *b*.", " and ", "", "It is *a* *b*."),
        ("It is\nnow <div> here.", "now ", "", "It is <div> here."),
        ("It is X or `$x$`.", "X", "$3", r"It is \$3 or `$x$`."),
        ("| h |\n|---|\n| it is X |", "X", "a|b", "| h |\n|---|\n| it is a\\|b |"),
    ],
)
def test_new_text_stays_text(text: str, old: str, new: str, expected: str) -> None:
    assert replaced(read_markdown, text, old, new) == expected


@pytest.mark.parametrize(
    "front", ["+++\ntitle = 'A title'\n+++\n", "% A title\n% An author\n", "---\na: the b\n...\n"]
)
def test_other_front_matter_stays_out(front: str) -> None:
    assert shown(read_markdown(f"{front}\nThe text.".encode())) == ["The text."]


def test_display_math_with_a_blank_line_stays_out() -> None:
    assert shown(read_markdown(b"The text.\n\n$$\nflow = rate\n\n+ loss\n$$\n")) == ["The text."]


def test_a_paragraph_of_brackets_is_named_and_left_alone() -> None:
    document = read_markdown(b"The text.\n\n" + b"[so " * 1000)
    assert shown(document) == ["The text."]
    assert "line 3 was not edited" in document.notes[0]


@pytest.mark.parametrize("unit", ["[", "*a ", "> ", "- ", "$a ", "\\begin{a}", "`a``", "{", "<a ", "^["])
def test_endless_markup_is_read(unit: str) -> None:
    data = (unit * 2000 + " the end").encode()
    assert read_markdown(data).write({}) == data
