import pytest

from humanizer.documents.word import read_word
from humanizer.options import BadInput
from tests.support import word


def with_main(xml):
    return word.zipped(word.unzipped(word.docx()) | {"word/document.xml": xml})


def main(body):
    return f'<w:document xmlns:w="{word.W}"><w:body>{body}</w:body></w:document>'


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: word.paper()[:900], "damaged"),
        (lambda: word.zipped({"notes.txt": b"Hello"}), "no main text"),
        (lambda: with_main(b""), "XML cannot be read"),
        (lambda: with_main(main("<w:p>").encode()), "XML cannot be read"),
        (lambda: with_main(b"<workbook/>"), "no Word document"),
        (lambda: with_main(main("<w:sdt>" * 5000 + "</w:sdt>" * 5000).encode()), "nested too deeply"),
        (lambda: with_main(main("<w:p/>" * 2_000_001).encode()), "too much markup"),
        (lambda: with_main(main("<w:p/>" * 100_001).encode()), "100,001 paragraphs"),
        (lambda: word.long_docx(["word " * 200_001] * 4), "characters and the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(make, cause):
    with pytest.raises(BadInput, match=cause):
        read_word(make())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_entities_are_refused(tmp_path, encoding):
    (own := tmp_path / "own.txt").write_text("Private words.")
    doctype = f'<!DOCTYPE d [<!ENTITY own SYSTEM "{own.as_uri()}">]>'
    xml = doctype + main("<w:p><w:r><w:t>&own;</w:t></w:r></w:p>")
    with pytest.raises(BadInput, match="DTD"):
        read_word(with_main(xml.encode(encoding)))


def test_nesting_just_under_the_limit_is_read():
    deep = "<w:smartTag>" * 240 + word.run("deep") + "</w:smartTag>" * 240
    [block] = read_word(word.docx(word.paragraph("It is ", deep))).blocks
    assert block.islands[0].reading == "deep"
