"""Builds Word documents, and checks an edited one without the help of the code that edited it."""

import io
import json
import re
import shutil
import subprocess
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from xml.sax.saxutils import escape

from lxml import etree

from humanizer.documents.edits import edits_between
from humanizer.documents.model import ISLAND, Block, Edit
from humanizer.documents.word import read_word
from humanizer.surgical.history import applied

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
_NAMESPACES = (
    f'xmlns:w="{W}" xmlns:r="{_OFFICE}/relationships" xmlns:m="{_OFFICE}/math" xmlns:a="{_DRAWING}/main" '
    f'xmlns:wp="{_DRAWING}/wordprocessingDrawing" xmlns:pic="{_DRAWING}/picture" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)
_PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d4944415478da636460f85f0f0002870180eb47ba920000000049454e44ae426082"
)
BY_ANN = 'w:author="Ann" w:date="2024-01-01T00:00:00Z"'
ITALIC, BOLD = "<w:i/>", "<w:b/>"
SUB, SUPER = '<w:vertAlign w:val="subscript"/>', '<w:vertAlign w:val="superscript"/>'
MATH = "<m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath>"
IMAGE = (
    '<w:r><w:drawing><wp:inline><wp:extent cx="150000" cy="150000"/><wp:docPr id="1" name="Dot"/><a:graphic>'
    f'<a:graphicData uri="{_DRAWING}/picture"><pic:pic><pic:nvPicPr><pic:cNvPr id="1" name="Dot"/>'
    '<pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="image"/></pic:blipFill><pic:spPr/></pic:pic>'
    "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
)


def run(text: str, look: str = "") -> str:
    properties = f"<w:rPr>{look}</w:rPr>" if look else ""
    return f'<w:r>{properties}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*parts: str, style: str = "", settings: str = "") -> str:
    """A part that is no XML becomes a plain run."""
    settings = (f'<w:pStyle w:val="{style}"/>' if style else "") + settings
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(p if p[0] == '<' else run(p) for p in parts)}</w:p>"


def field_mark(kind: str) -> str:
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(code: str) -> str:
    instruction = f'<w:r><w:instrText xml:space="preserve"> {escape(code)} </w:instrText></w:r>'
    return field_mark("begin") + instruction + field_mark("separate")


def field(code: str, result: str) -> str:
    return field_start(code) + run(result) + field_mark("end")


def link(text: str) -> str:
    return f'<w:hyperlink r:id="link">{run(text)}</w:hyperlink>'


def note_reference(number: int, kind: str = "footnote") -> str:
    return f'<w:r><w:rPr>{SUPER}</w:rPr><w:{kind}Reference w:id="{number}"/></w:r>'


def bookmark(number: int, inside: str) -> str:
    start = f'<w:bookmarkStart w:id="{number}" w:name="mark{number}"/>'
    return f'{start}{inside}<w:bookmarkEnd w:id="{number}"/>'


def commented(inside: str) -> str:
    end = '<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r>'
    return f'<w:commentRangeStart w:id="0"/>{inside}{end}'


def change(kind: str, number: int, text: str) -> str:
    """Someone else's."""
    inside = re.sub(r"w:t\b", "w:delText", run(text)) if kind == "del" else run(text)
    return f'<w:{kind} w:id="{number}" {BY_ANN}>{inside}</w:{kind}>'


def control(inside: str, settings: str = "") -> str:
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{inside}</w:sdtContent></w:sdt>"


def table(*cells: str) -> str:
    grid = '<w:gridCol w:w="4000"/>' * len(cells)
    row = "".join(f"<w:tc>{cell}</w:tc>" for cell in cells)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid><w:tr>{row}</w:tr></w:tbl>"


def _style(style_id: str, name: str, base: str = "Normal", inside: str = "", kind: str = "paragraph") -> str:
    based = f'<w:basedOn w:val="{base}"/>' if base else ""
    return (
        f'<w:style w:type="{kind}" w:styleId="{style_id}"><w:name w:val="{name}"/>{based}{inside}</w:style>'
    )


_STYLES = [
    '<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="24"/></w:rPr></w:rPrDefault></w:docDefaults>',
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>',
    _style("Heading1", "heading 1", inside=f"<w:rPr>{BOLD}</w:rPr>"),
    _style("berschrift2", "heading 2"),
    _style("Mine", "Mein Abschnitt", "berschrift2"),
    _style("Titel", "Title"),
    _style("Zitat", "Quote"),
    _style("Verzeichnis1", "toc 1"),
    _style("Literatur", "Bibliography"),
    _style("SourceCode", "Source Code"),
    _style("Beschriftung", "caption"),
    _style("Circle", "Circle", "Circle"),
    _style("Emphasis", "Emphasis", "", f"<w:rPr>{ITALIC}</w:rPr>", "character"),
]


def _part(root: str, inside: str) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?><w:{root} {_NAMESPACES}>{inside}</w:{root}>'


def _notes(kind: str, texts: Sequence[str]) -> str:
    mark = f"<w:r><w:rPr>{SUPER}</w:rPr><w:{kind}Ref/></w:r>"
    rule = f'<w:{kind} w:type="separator" w:id="0"><w:p><w:r><w:separator/></w:r></w:p></w:{kind}>'
    notes = (f'<w:{kind} w:id="{n}">{paragraph(mark, " " + t)}</w:{kind}>' for n, t in enumerate(texts, 1))
    return _part(f"{kind}s", rule + "".join(notes))


def _relationships(*targets: tuple[str, str, str]) -> str:
    listed = "".join(
        f'<Relationship Id="{key}" Type="{_OFFICE}/relationships/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if kind == "hyperlink" else "/>")
        for key, kind, target in targets
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{listed}</Relationships>'


def docx(*body: str, footnotes: Sequence[str] = (), endnotes: Sequence[str] = ()) -> bytes:
    parts = {
        "styles": _part("styles", "".join(_STYLES)),
        "footnotes": _notes("footnote", footnotes),
        "endnotes": _notes("endnote", endnotes),
        "comments": _part("comments", f'<w:comment w:id="0" {BY_ANN}>{paragraph("Is it?")}</w:comment>'),
    }
    word = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = [
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
        '<Default Extension="png" ContentType="image/png"/>',
        f'<Override PartName="/word/document.xml" ContentType="{word}.document.main+xml"/>',
        *(f'<Override PartName="/word/{part}.xml" ContentType="{word}.{part}+xml"/>' for part in parts),
    ]
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">{"".join(types)}</Types>',
        "_rels/.rels": _relationships(("main", "officeDocument", "word/document.xml")),
        "word/document.xml": _part("document", f"<w:body>{''.join(body)}<w:sectPr/></w:body>"),
        "word/_rels/document.xml.rels": _relationships(
            *((part, part, f"{part}.xml") for part in parts),
            ("link", "hyperlink", "https://example.org/"),
            ("image", "image", "media/dot.png"),
        ),
        **{f"word/{part}.xml": xml for part, xml in parts.items()},
    }
    return zipped({path: xml.encode() for path, xml in files.items()} | {"word/media/dot.png": _PNG})


def long_docx(paragraphs: list[str]) -> bytes:
    """With a heading before every ten paragraphs."""
    body = []
    for index, text in enumerate(paragraphs):
        if index % 10 == 0:
            body.append(paragraph(f"Section {index // 10 + 1}", style="Heading1"))
        body.append(paragraph(run(text)))
    return docx(*body)


def paper() -> bytes:
    """Has one of everything that an edit could break."""
    reformatted = f'{BOLD}<w:rPrChange w:id="7" {BY_ANN}><w:rPr/></w:rPrChange>'
    return docx(
        paragraph("Growth in the cold", style="Titel"),
        paragraph("Introduction", style="Heading1"),
        paragraph(
            *("It is known that ", run("E. coli", ITALIC), " grows in H", run("2", SUB), "O at low heat "),
            field('ADDIN ZOTERO_ITEM CSL_CITATION {"citationID":"a"}', "(Smith, 2013)"),
            *(", as the ", link("archive"), " shows.", note_reference(1), " We assume that ", MATH),
            *(" holds in the lab.", note_reference(1, "endnote")),
        ),
        paragraph(
            *("The cul", '<w:proofErr w:type="spellStart"/>', run("tures", '<w:lang w:val="en-GB"/>')),
            *(" were ", commented(run("very carefully")), " kept ", change("del", 2, "warm ")),
            *(change("ins", 3, "cold "), "in the ", bookmark(1, run("dark room")), " for a "),
            *(run("whole", reformatted), " week, and ", change("moveFrom", 4, "then "), "counted "),
            *(change("moveTo", 5, "then"), " by the two of us."),
        ),
        paragraph(
            "<w:r><w:t>One run holds a tab</w:t><w:tab/><w:t>and a break</w:t><w:br/><w:t>too,</w:t></w:r>",
            *(" with the image ", IMAGE, " and ", run("secret ", "<w:vanish/>"), "a source "),
            *(control(run("[4]"), '<w:tag w:val="MENDELEY_CITATION_v3"/>'), " at the end."),
        ),
        paragraph("Results", style="berschrift2"),
        table(paragraph("The first cell is here."), paragraph(run("The other cell is red.", _RED))),
        paragraph(
            bookmark(6, run("Table ") + f'<w:fldSimple w:instr="SEQ Table">{run("1")}</w:fldSimple>'),
            ". The counts of the colonies.",
            style="Beschriftung",
        ),
        paragraph("References", style="Heading1"),
        paragraph("Smith, J. (2013). The cold and the cell."),
        footnotes=["The archive is open to all."],
        endnotes=["The lab is in the basement."],
    )


_RED = '<w:color w:val="C00000"/>'


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist() if not path.endswith("/")}


def rewritten(text: str) -> str:
    """Changes any paragraph: adds at both ends, replaces every third word and drops every seventh."""
    numbers = iter(range(1, len(text) + 1))

    def changed(word: re.Match[str]) -> str:
        number = next(numbers)
        return "" if number % 7 == 0 else f"{word[1].upper()}{word[2]}" if number % 3 == 0 else word[0]

    return "So " + re.sub(r"([^\W\d]+)( ?)", changed, text).strip() + " <R&D>"


def every_block_edited(blocks: Sequence[Block]) -> dict[int, list[Edit]]:
    return {index: edits_between(block.text, rewritten(block.text)) for index, block in enumerate(blocks)}


def faults_in(data: bytes) -> list[str]:
    """Edits every block, and checks the XML and pandoc's reading of it. Empty if all is sound.

    Pandoc has no say on a file whose original it cannot read, such as one in the strict dialect.
    """
    if not shutil.which("pandoc"):
        return ["pandoc is missing: apt install pandoc"]
    document = read_word(data)
    edits = every_block_edited(document.blocks)
    tracked, clean = document.write(edits), document.write(edits, edits)
    faults = faults_of(data, edits)
    if (original := pandoc(data, "reject")) is not None:
        if _letters(pandoc(tracked, "reject")) != _letters(original):
            faults.append("pandoc: rejecting the changes does not give the original")
        accepted = pandoc(tracked, "accept") or ""
        if _letters(accepted) != _letters(pandoc(clean, "accept")):
            faults.append("pandoc: accepting the changes does not give the clean result")
        if Counter(_OBJECTS.findall(accepted)) != Counter(_OBJECTS.findall(pandoc(data, "accept") or "")):
            faults.append("pandoc: the counts of notes, equations, links, images or tables changed")
    return faults


_OBJECTS = re.compile(r'"t":"(Note|Math|Link|Image|Table|Cite|Header)"')
_FORMATS = {"Emph", "Strong", "Underline", "Strikeout", "Superscript", "Subscript", "SmallCaps"}


def pandoc(data: bytes, changes: str) -> str | None:
    command = ["pandoc", "--from=docx", "--to=json", f"--track-changes={changes}"]
    done = subprocess.run(command, input=data, capture_output=True, timeout=300, check=False)
    return None if done.returncode else done.stdout.decode()


def _letters(tree: str | None) -> list[tuple]:
    """Pandoc's tree with formats on each letter, since how it nests them depends on where runs end."""

    def walk(node, formats: frozenset[str]) -> Iterator[tuple]:
        if isinstance(node, list):
            for inner in node:
                yield from walk(inner, formats)
        elif not isinstance(node, dict) or "t" not in node:
            yield ("value", node)
        elif node["t"] == "Str":
            yield from ((letter, formats) for letter in node["c"])
        elif node["t"] in _FORMATS:
            yield from walk(node["c"], formats | {node["t"]})
        else:
            yield ("start", node["t"])
            yield from walk(node.get("c", []), formats)
            yield ("end", node["t"])

    return list(walk(json.loads(tree)["blocks"], frozenset())) if tree else []


def faults_of(data: bytes, edits: Mapping[int, list[Edit]]) -> list[str]:
    """What is wrong with the XML that these edits give."""
    document = read_word(data)
    results = (data, document.write(edits), document.write(edits, edits))
    before, tracked, clean = map(unzipped, results)
    if not list(before) == list(tracked) == list(clean):
        return ["the list of parts changed"]
    faults = []
    changed = [path for path in before if not before[path] == tracked[path] == clean[path]]
    taken = {n for xml in before.values() for n in re.findall(rb'w:id="(\d+)"', xml)}
    ids: list[bytes] = []
    for path in changed:
        original, marked, plain = (etree.fromstring(files[path]) for files in (before, tracked, clean))
        earlier = {_attribute(mark, "id") for mark in _by_arena(original)}
        ours = {mark for mark in _by_arena(marked) if _attribute(mark, "id") not in earlier}
        ids += [_attribute(mark, "id").encode() for mark in ours]
        checks = {
            "rejecting does not give the original": list(_flat(marked, ours, "ins")) == list(_flat(original)),
            "accepting does not give the clean result": list(_flat(marked, ours, "del"))
            == list(_flat(plain)),
            "something other than text came or went": _skeleton(plain) == _skeleton(original),
            "a change lies in a field, link or other change": _all_in_the_open(marked, ours),
            "a change has no date": all(_attribute(mark, "date") for mark in ours),
        }
        faults += [f"{path}: {fault}" for fault, holds in checks.items() if not holds]
    if len(set(ids) - taken) != len(ids):
        faults.append("the ids of changes are not unique")
    wanted = [
        _reading(applied(block.text, edits.get(index, [])), block)
        for index, block in enumerate(document.blocks)
    ]
    if [_reading(block.text, block) for block in read_word(results[2]).blocks] != wanted:
        faults.append("the clean result does not read as the edits say")
    return faults


def _reading(text: str, block: Block) -> str:
    readings = iter(block.islands)
    return re.sub(ISLAND, lambda _: next(readings).reading, text).strip()


def _local(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: etree._Element, local: str) -> str:
    return element.get(f"{{{etree.QName(element).namespace}}}{local}", "")


def _by_arena(root: etree._Element) -> list[etree._Element]:
    return [mark for mark in root.iter("{*}ins", "{*}del") if _attribute(mark, "author") == "Arena"]


def _flat(element, ours=frozenset(), dropped="", look=()) -> Iterator[tuple]:
    """Every character and element with its formatting, whichever way the runs are split."""
    tag = _local(element)
    if element in ours:
        for inner in () if tag == dropped else element:
            if [_local(part) for part in inner if _local(part) != "rPr"] != [_HOLDERS[tag]]:
                yield ("malformed change",)
            yield from _flat(inner)
    elif tag == "r":
        look = tuple(each for part in element if _local(part) == "rPr" for each in _flat(part))
        for part in element:
            yield from () if _local(part) == "rPr" else _flat(part, look=look)
    elif tag in ("t", "delText"):
        yield from (("text", character, look) for character in element.text or "")
    else:
        yield ("start", element.tag, tuple(element.items()), (element.text or "").strip(), look)
        for inner in element:
            yield from _flat(inner, ours, dropped)
        yield ("end", element.tag)


_HOLDERS = {"ins": "t", "del": "delText"}


def _skeleton(root: etree._Element) -> list[tuple]:
    """Notes, fields, equations, links, images, bookmarks, comments and changes, in their order."""
    reformatted = sum(1 for _ in root.iter("{*}rPrChange"))
    return [("reformatted", reformatted), *(each for each in _flat(root) if each[0] != "text")]


def _all_in_the_open(root: etree._Element, ours: set[etree._Element]) -> bool:
    depth = 0
    for element in root.iter("{*}fldChar", "{*}ins", "{*}del"):
        depth += {"begin": 1, "end": -1}.get(_attribute(element, "fldCharType"), 0)
        if element in ours and (depth > 0 or _local(element.getparent()) != "p"):
            return False
    return True
