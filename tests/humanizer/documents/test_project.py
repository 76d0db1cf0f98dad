from pathlib import Path

import pytest

from humanizer.documents.archives import packed, unpacked
from humanizer.documents.model import Document, Edit
from humanizer.documents.text import read_project
from humanizer.options import BadInput
from tests.support.markup import compiled, faults_in, needs_pandoc, needs_pdflatex


def main(body: str) -> str:
    return f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def zipped(files: dict[str, str]) -> bytes:
    return packed({name: text.encode() for name, text in files.items()})


def texts(document: Document) -> list[str]:
    return [block.text for block in document.blocks]


PROJECT = {
    "__MACOSX/paper/._main.tex": "\0\5\26\7",
    "paper/main.tex": main(
        "\\section{Start}\nThe first.\n\\input{parts/a}\nThe fourth.\n\\include{b}"
    ).replace("\\begin", "\\input{macros}\n\\begin"),
    "paper/macros.tex": "\\newtheorem{finding}{Finding}",
    "paper/b.tex": "\\begin{finding}The fifth.\\end{finding}\r\n",
    "paper/parts/a.tex": "The second.\n\\section{Middle}\\label{middle}\n\\input parts/c.tex\n",
    "paper/parts/c.tex": "The third.",
    "paper/unused.tex": "The unused.",
    "paper/figure.png": "\0\1\2",
}


def test_files_are_read_in_order_with_the_section_carried_across() -> None:
    document = read_project(zipped(PROJECT))
    assert texts(document) == [f"The {n}." for n in ("first", "second", "third", "fourth", "fifth")]
    assert [block.section for block in document.blocks] == [("Start",)] * 2 + [("Middle",)] * 3
    assert not document.notes


def test_only_the_edited_file_changes() -> None:
    result = read_project(zipped(PROJECT)).write({2: [Edit(4, 9, "5%")]})
    assert list(unpacked(result).items()) == list(
        unpacked(zipped(PROJECT | {"paper/parts/c.tex": r"The 5\%."})).items()
    )


@needs_pandoc
@needs_pdflatex
def test_a_rewritten_project_compiles() -> None:
    assert compiled("paper.zip", zipped(PROJECT))
    assert faults_in("paper.zip", zipped(PROJECT)) == []


def test_subfiles_and_imports_resolve_from_their_own_folder() -> None:
    files = {
        "thesis.tex": main("\\subfile{one/one}\\import{two/}{two}"),
        "one/one.tex": main("The first.").replace("{article}", "[../thesis]{subfiles}"),
        "two/two.tex": "\\input{inner}\\subimport{deep/}{last}",
        "two/inner.tex": "The second.",
        "two/deep/last.tex": "The third.",
    }
    document = read_project(zipped(files))
    assert (texts(document), document.notes) == (["The first.", "The second.", "The third."], [])


def test_each_file_is_read_once() -> None:
    files = {"main.tex": main("\\input{a}\\input{./a.tex}"), "a.tex": "The loop.\\input{a}\\input{main}"}
    assert texts(read_project(zipped(files))) == ["The loop."]


def test_nothing_outside_the_project_is_read(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "outside.tex").write_text("The outside.")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    document = read_project(zipped({"main.tex": main(f"\\input{{../outside}}\\input{{{tmp_path}/outside}}")}))
    assert not document.blocks
    assert [note.endswith("which is not in the project.") for note in document.notes] == [True, True]


def test_a_broken_part_is_left_alone_and_named() -> None:
    document = read_project(zipped({"main.tex": main("The good.\\input{a}"), "a.tex": "The bad.\n\n{"}))
    assert texts(document) == ["The good."]
    assert document.notes[0].startswith("a.tex was not edited. It is not valid LaTeX")


def test_other_whole_documents_are_named() -> None:
    document = read_project(zipped({"letter.tex": main("The long letter."), "main.tex": main("The paper.")}))
    assert texts(document) == ["The paper."]
    assert document.notes == ["main.tex was taken as the main file. Not edited: letter.tex."]


def test_a_zip_with_no_main_file_is_refused() -> None:
    with pytest.raises(BadInput, match="Zip the whole LaTeX project"):
        read_project(zipped({"part.tex": "% \\begin{document}\nThe part."}))
