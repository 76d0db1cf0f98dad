import pytest

from humanizer.documents.model import ISLAND, Role
from humanizer.documents.word import read_word
from humanizer.prose.spans import Kind
from tests.support import word
from tests.support.word import BOLD, ITALIC, SUB, SUPER, docx, paragraph, run

AROUND = ("We saw this ", " in the second sample.")


def texts(*body):
    return [block.text for block in read_word(docx(*body)).blocks]


def test_a_paper_has_roles_and_sections():
    top, inner = ("Introduction",), ("Introduction", "Results")
    assert [(block.role, block.section) for block in read_word(word.paper()).blocks] == [
        *[(Role.BODY, top)] * 3,
        *[(Role.TABLE, inner)] * 2,
        (Role.CAPTION, inner),
        *[(Role.NOTE, top)] * 2,
    ]


@pytest.mark.parametrize(
    ("xml", "kind", "reading"),
    [
        (word.field("ADDIN ZOTERO_ITEM CSL_CITATION {}", "(Li, 2020)"), Kind.CITE, "(Li, 2020)"),
        (
            word.field_start("ADDIN EN.CITE") + word.field("DATA", "[1]") + word.field_mark("end"),
            Kind.CITE,
            "[1]",
        ),
        (word.control(run("[2]"), '<w:tag w:val="MENDELEY_CITATION_v3"/>'), Kind.CITE, "[2]"),
        (word.control(run("a choice")), Kind.TERM, "a choice"),
        (f'<w:fldSimple w:instr="REF a">{run("Figure 1")}</w:fldSimple>', Kind.LINK, "Figure 1"),
        (word.note_reference(5), Kind.CITE, "[^1]"),
        (
            '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>*</w:t></w:r>',
            Kind.CITE,
            "[^1]*",
        ),
        (word.link("site"), Kind.LINK, "site"),
        (word.MATH, Kind.MATH, "$x=1$"),
        (word.IMAGE, Kind.CODE, "[image]"),
        ("<w:r><w:tab/></w:r>", Kind.CODE, " "),
        ('<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', Kind.TERM, "μ"),
        (run("secret", "<w:vanish/>"), Kind.CODE, "[hidden text]"),
        ("<w:novelty/>", Kind.CODE, "[object]"),
        (run(ISLAND), Kind.CODE, "[object]"),
        (run("\n"), Kind.CODE, " "),
        (run("colo") + word.change("ins", 1, "u") + run("r"), Kind.TERM, "colour"),
        (word.change("moveTo", 1, "moved"), Kind.TERM, "moved"),
        (run("E.", ITALIC) + run(" ") + run("coli", '<w:rStyle w:val="Emphasis"/>'), Kind.TERM, "E. coli"),
        (run("H") + run("2", SUB) + run("O"), Kind.TERM, "H2O"),
        (run("cm") + run("−1", SUPER), Kind.TERM, "cm−1"),
        (run("p", ITALIC) + run("-value"), Kind.TERM, "p-value"),
        ("<w:r><w:t>X</w:t><w:noBreakHyphen/><w:t>ray</w:t></w:r>", Kind.TERM, "X\u2011ray"),
        (run("   ", '<w:u w:val="single"/>'), Kind.TERM, "   "),
    ],
    ids=lambda value: value[-20:],
)
def test_islands(xml, kind, reading):
    [block] = read_word(docx(paragraph(AROUND[0], xml, AROUND[1]))).blocks
    assert block.text == ISLAND.join(AROUND)
    assert block.islands == ((kind, reading),)


@pytest.mark.parametrize(
    "xml",
    [
        run("one two", '<w:noProof/><w:lang w:val="de-DE"/><w:rFonts w:hint="eastAsia"/>'),
        run("one two", '<w:b w:val="0"/><w:color w:val="000000"/><w:sz w:val="24"/><w:szCs w:val="20"/>'),
        run("one") + run(" ", ITALIC) + run("two"),
        word.bookmark(1, run("one")) + word.commented(run(" two")),
        run("one ") + word.change("del", 1, "gone ") + word.change("moveFrom", 2, "away ") + run("two"),
        "<!-- remark --><w:r/><w:r><w:lastRenderedPageBreak/><w:t>one two</w:t></w:r>",
    ],
    ids=["proofing", "defaults", "space", "ranges", "deleted", "empty"],
)
def test_what_does_not_show_is_no_island(xml):
    assert texts(paragraph(AROUND[0], xml, AROUND[1])) == ["one two".join(AROUND)]


def test_the_commonest_formatting_is_the_prose():
    assert texts(paragraph(run(" Nearly all of it leans, ", ITALIC), "bar", run(" one. ", ITALIC))) == [
        f"Nearly all of it leans, {ISLAND} one."
    ]


def test_turning_off_what_a_table_may_turn_on_is_an_island():
    cell = paragraph("Mean mass in ", run("grams", '<w:b w:val="0"/>'))
    assert texts(word.table(cell)) == [f"Mean mass in {ISLAND}"]


@pytest.mark.parametrize(
    "xml",
    [
        *(
            paragraph("Some words.", style=style)
            for style in ("Titel", "Mine", "Zitat", "Verzeichnis1", "Literatur", "SourceCode", "Heading3")
        ),
        paragraph("Outlined", settings='<w:outlineLvl w:val="0"/>'),
        paragraph(run("A typed heading", BOLD)),
        paragraph(run("print(x)", '<w:rFonts w:ascii="Consolas"/>')),
        paragraph("12.5 ", word.MATH),
        paragraph(f"<w:r><w:pict><w:txbxContent>{paragraph('Boxed.')}</w:txbxContent></w:pict></w:r>"),
        paragraph(word.field_start("ADDIN ZOTERO_BIBL"), "First.")
        + paragraph("Second.")
        + paragraph("Third.", word.field_mark("end")),
        word.control(paragraph("A source."), "<w:bibliography/>"),
        paragraph("T", settings='<w:framePr w:dropCap="drop"/>') + paragraph("he start."),
    ],
    ids=lambda xml: xml[12:42],
)
def test_what_is_no_prose(xml):
    assert texts(paragraph("Before."), xml, paragraph("After.")) == ["Before.", "After."]


@pytest.mark.parametrize("heading", [paragraph("7. References", style="Heading1"), paragraph("Works Cited")])
def test_references_last_until_the_next_heading(heading):
    caption, appendix = paragraph("A map.", style="Beschriftung"), paragraph("Appendix", style="Heading1")
    assert texts(heading, paragraph("Li (2020)."), caption, appendix, paragraph("More.")) == [
        "A map.",
        "More.",
    ]


def test_lists_plain_controls_and_circular_styles_are_prose():
    item = paragraph("An item.", settings='<w:numPr><w:numId w:val="3"/></w:numPr>')
    blocks = read_word(
        docx(item, word.control(paragraph("Boxed.")), paragraph("Round.", style="Circle"))
    ).blocks
    assert [block.role for block in blocks] == [Role.LIST, Role.BODY, Role.BODY]


def test_what_was_left_out_is_said():
    document = read_word(docx(paragraph("Kept."), paragraph(word.field_start("TOC")), paragraph("Lost.")))
    assert len(document.blocks) == 1
    assert "field never ends" in document.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_strict_dialect_with_a_byte_order_mark_under_another_name(encoding):
    files = word.unzipped(docx(paragraph("Hello there.")))
    xml = files.pop("word/document.xml").decode().partition("?>")[2]
    strict = xml.replace(word.W, "http://purl.oclc.org/ooxml/wordprocessingml/main")
    files["text/Main part.xml"] = strict.encode(encoding)
    files["_rels/.rels"] = files["_rels/.rels"].replace(b"word/document.xml", b"/text/main%20part.xml")
    data = word.zipped(files)
    blocks = read_word(data).blocks
    assert [block.text for block in blocks] == ["Hello there."]
    assert word.faults_of(data, word.every_block_edited(blocks)) == []
