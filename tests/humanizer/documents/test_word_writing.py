import random
import re
import shutil
import subprocess

import pytest

from humanizer.documents.model import ISLAND, Edit
from humanizer.documents.word import read_word, writer
from humanizer.documents.word.runs import run_like
from tests.support import word
from tests.support.word import ITALIC, docx, paragraph, run

needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc: apt install pandoc")
needs_writer = pytest.mark.skipif(
    not shutil.which("soffice"), reason="needs LibreOffice: apt install libreoffice-writer"
)


def sketch(data):
    """The main text, with [-deleted-], {+inserted+}, *italic* and |bookmarked| words."""
    xml = word.unzipped(data)["word/document.xml"].decode()
    xml = re.sub(r"<w:i/></w:rPr><w:\w+[^>]*>([^<]*)", r"*\1*", xml)
    signs = {"w:del ": "[-", "/w:del>": "-]", "w:ins ": "{+", "/w:ins>": "+}", "w:bookmark": "|"}
    return re.sub("<[^>]*>", lambda tag: next((signs[s] for s in signs if s in tag[0]), ""), xml).strip()


def edited(*parts, edits):
    return sketch(read_word(docx(paragraph(*parts))).write({0: [Edit(*edit) for edit in edits]}))


def test_a_word_in_several_runs_is_one_change():
    assert edited("We uti", "li", "ze it.", edits=[(3, 10, "use")]) == "We [-utilize-]{+use+} it."


def test_new_text_looks_like_the_prose_and_not_like_its_neighbour():
    parts = (run("Mus ", ITALIC), "grows very well.")
    assert edited(*parts, edits=[(0, 0, "So "), (1, 7, " does")]) == (
        "{+So +}*Mus*[-* *grows-]{+ does+} very well."
    )
    assert edited(run("It leans.", ITALIC), edits=[(3, 8, "tilts")]) == "*It *[-*leans*-]{+*tilts*+}*.*"


def test_a_bookmark_keeps_a_replacement_and_takes_no_addition():
    parts = (word.bookmark(1, run("Old")), " room")
    assert edited(*parts, edits=[(0, 3, "New")]) == "|[-Old-]{+New+}| room"
    assert edited(*parts, edits=[(0, 0, "An "), (3, 3, " dark")]) == "{+An +}|Old|{+ dark+} room"


def test_a_deletion_goes_round_bookmarks_and_the_deletions_of_others():
    parts = ("One ", word.bookmark(1, run("two ")), word.change("del", 2, "gone "), "three four")
    assert edited(*parts, edits=[(0, 14, "")]) == "[-One -]|[-two -]|[-gone -][-three -]four"


def test_untracked_blocks_get_clean_text():
    document = read_word(docx(paragraph("One. "), paragraph("Two.")))
    edits = {0: [Edit(0, 3, "First")], 1: [Edit(0, 3, "Second")]}
    assert sketch(document.write(edits, {0})) == "First. [-Two-]{+Second+}."


def test_writing_leaves_the_document_and_other_parts_as_they_were():
    data = word.paper()
    document = read_word(data)
    first = document.write({0: [Edit(0, 2, "This")]})
    document.write(word.every_block_edited(document.blocks))
    assert document.write({0: [Edit(0, 2, "This")]}) == first
    assert document.write({}) == document.write({0: [], 1: [Edit(0, 3, "The")]}) == data
    before, after = word.unzipped(data), word.unzipped(first)
    assert [path for path in before if before[path] != after[path]] == ["word/document.xml"]


@pytest.mark.parametrize("edits", [[Edit(3, 5, "x")], [Edit(2, 3, "x"), Edit(0, 1, "y")], [Edit(5, 99, "")]])
def test_an_edit_that_breaks_the_contract_is_refused(edits):
    with pytest.raises(ValueError, match="The edit at"):
        read_word(docx(paragraph("See ", word.MATH, " here."))).write({0: edits})


def test_a_document_with_our_changes_can_be_edited_again():
    document = read_word(word.paper())
    again = document.write(word.every_block_edited(document.blocks))
    assert word.faults_of(again, {0: [Edit(0, 0, "And ")]}) == []


def random_edits(text, chance):
    edits, at = [], 0
    while (start := at + chance.choice([0, 0, 1, 3, 8, 20])) <= len(text):
        at = start + len(text[start : start + chance.choice([0, 0, 1, 4, 15])].partition(ISLAND)[0])
        edits.append(Edit(start, at, chance.choice(["", "x", " new ", "a < b & c", "é😀 "])))
    return [*edits, Edit(len(text), len(text), " and enough words to stay prose.")]


@pytest.mark.parametrize("seed", range(30))
def test_random_edits_break_nothing(seed):
    data, chance = word.paper(), random.Random(seed)
    edits = {index: random_edits(block.text, chance) for index, block in enumerate(read_word(data).blocks)}
    assert word.faults_of(data, edits) == []


@needs_pandoc
def test_pandoc_agrees():
    assert word.pandoc(word.paper(), "accept")
    assert word.faults_in(word.paper()) == []


@needs_pandoc
def test_the_checks_notice_a_writer_that_loses_text(monkeypatch):
    monkeypatch.setattr(writer, "run_like", lambda model, text, *tag: run_like(model, text.strip(), *tag))
    faults = word.faults_in(word.paper())
    assert "word/document.xml: rejecting does not give the original" in faults
    assert "pandoc: rejecting the changes does not give the original" in faults


@needs_writer
def test_libreoffice_sees_the_changes_and_all_the_rest(tmp_path):
    document = read_word(word.paper())
    (tmp_path / "before.docx").write_bytes(word.paper())
    (tmp_path / "after.docx").write_bytes(document.write(word.every_block_edited(document.blocks)))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", "before.docx", "after.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    before, after = ((tmp_path / f"{name}.fodt").read_text("utf-8") for name in ("before", "after"))
    assert after.count("<dc:creator>Arena<") > 2 * len(document.blocks)
    for kept in ("<text:note ", "<text:a ", "<math ", "<draw:image", "<office:annotation ", "ZOTERO_ITEM"):
        assert after.count(kept) == before.count(kept) > 0, kept


def test_a_long_document_has_a_heading_every_ten_paragraphs():
    blocks = read_word(word.long_docx([f"Paragraph {number}." for number in range(25)])).blocks
    assert [block.section for block in blocks[::10]] == [("Section 1",), ("Section 2",), ("Section 3",)]
