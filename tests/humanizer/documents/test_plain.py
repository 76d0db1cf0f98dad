import codecs

import pytest

from humanizer.documents.model import ISLAND, Edit, Role
from humanizer.documents.text import read_latex, read_markdown, read_plain
from humanizer.options import BadInput
from tests.support.markup import Read, changed, faults_in, replaced

NOTES = """Field notes

We sampled the café's wells in the spring, and most of
  them were dry by the end of the season.

- The first well is the deepest of them.
2. The second one is a spring.
"""
EVERY_READER = pytest.mark.parametrize("read", [read_plain, read_markdown, read_latex])


def test_paragraphs_and_list_items_are_blocks() -> None:
    assert [(block.role, block.text) for block in read_plain(NOTES.encode()).blocks] == [
        (
            Role.BODY,
            "We sampled the café's wells in the spring, and most of them were dry by the end of the season.",
        ),
        (Role.LIST, "The first well is the deepest of them."),
        (Role.LIST, "The second one is a spring."),
    ]


def test_every_block_can_be_rewritten() -> None:
    assert faults_in("notes.txt", NOTES.encode()) == []


@EVERY_READER
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (codecs.BOM_UTF32_BE, "utf-32-be"),
        (b"", "cp1252"),
    ],
)
def test_encoding_and_line_ends_stay(read: Read, end: str, mark: bytes, encoding: str) -> None:
    def saved(text: str) -> bytes:
        return mark + text.replace("\n", end).encode(encoding)

    assert read(saved(NOTES)).write({}) == saved(NOTES)
    result = changed(read, saved(NOTES), lambda text: text.replace("dry", "séché"))
    assert result == saved(NOTES.replace("dry", "séché"))


@EVERY_READER
def test_mixed_line_ends_and_bytes_of_no_encoding_stay(read: Read) -> None:
    data = b"One line of \x81 text that\r\nruns on and\nthen on and\rends here.\r\n\nThe next one is dry.\r"
    assert changed(read, data, lambda text: text.replace("then", "so").replace("dry", "wet")) == (
        data.replace(b"then", b"so").replace(b"dry", b"wet")
    )


@EVERY_READER
def test_a_line_break_inside_an_edit_moves_to_the_new_words(read: Read) -> None:
    text = "It was one two\n  three four in all.\n"
    assert replaced(read, text, "one two three four", "five six seven eight") == (
        "It was five six\n  seven eight in all.\n"
    )


@EVERY_READER
def test_deleting_a_whole_line_does_not_split_the_paragraph(read: Read) -> None:
    assert replaced(read, "It was\nvery\ngood indeed.\n", "very", "") == "It was\ngood indeed.\n"


def test_new_words_do_not_start_a_list() -> None:
    assert replaced(read_plain, "It rose by\nten in all.\n", "ten", "- 10") == "It rose by - 10 in all.\n"


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        (read_plain, "<U+03B1> >="),
        (read_markdown, "&#945; &#8805;"),
        (read_latex, r"\ensuremath{\alpha} \ensuremath{\geq}"),
    ],
)
def test_a_character_that_the_encoding_lacks_stays_in_sight(read: Read, expected: str) -> None:
    result = changed(read, "The café is dry.".encode("cp1252"), lambda text: text.replace("dry", "α ≥"))
    assert result.decode("cp1252") == f"The café is {expected}."


@EVERY_READER
def test_control_codes_and_island_marks_in_the_file_are_islands(read: Read) -> None:
    document = read(f"A picture {ISLAND} was \x1b here once.".encode())
    assert document.blocks[0].text.count(ISLAND) == len(document.blocks[0].islands) == 2
    with pytest.raises(ValueError, match="island"):
        document.write({0: [Edit(0, 12, "")]})


@EVERY_READER
@pytest.mark.parametrize(
    ("data", "cause"), [(b"%PDF-1.7", "It is a PDF: save"), (b"\1\2\3abc", "It is not plain text")]
)
def test_other_files_are_refused(read: Read, data: bytes, cause: str) -> None:
    with pytest.raises(BadInput, match=cause):
        read(data)


@EVERY_READER
@pytest.mark.parametrize("data", [b"", b"\n \n", codecs.BOM_UTF8])
def test_an_empty_file_has_no_blocks(read: Read, data: bytes) -> None:
    assert (list(read(data).blocks), read(data).write({})) == ([], data)
