"""Picks the paragraphs that are prose, and gives each its role and section."""

from collections.abc import Iterator

from humanizer.documents.model import Block, Role
from humanizer.documents.word.looks import is_monospace
from humanizer.documents.word.markup import Element, child, name, qualified
from humanizer.documents.word.outline import TYPED, Outline, is_typed_heading
from humanizer.documents.word.pieces import pieces_of
from humanizer.documents.word.prose import Prose
from humanizer.documents.word.readings import NOTE_REFERENCES, Readings, note_of
from humanizer.documents.word.stories import Paragraph, Story
from humanizer.documents.word.styles import Styles, Use
from humanizer.options import BadInput

_LEFT_OUT = {
    "txbxContent": "Text boxes were left as they are.",
    "ins": "Text that is already a tracked insertion was left as it is. Accept it in Word to have it edited.",
    "altChunk": "Text embedded from another file was left as it is. Save the document in Word to merge it.",
}
_OPEN_FIELD = "A field never ends, so the text after its start was left as it is."


class Reader:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._readings = Readings()
        self._note_sections: dict[tuple[str, str], tuple[str, ...]] = {}
        self.left_out: list[str] = []

    def main_text(self, root: Element) -> Iterator[tuple[Element, Block]]:
        if name(root) != "document" or child(root, "body") is None:
            raise BadInput("It is no Word document, though it is packed like one. Save it as .docx.")
        for tag, note in _LEFT_OUT.items():
            if next(root.iter(qualified(root, tag)), None) is not None:
                self.left_out.append(note)
        references = [qualified(root, tag) for tag in NOTE_REFERENCES]
        story, outline = Story(root), Outline()
        for paragraph in story:
            prose = self._prose(paragraph)
            use, level = self._styles.purpose(paragraph.element)
            is_plain = use is Use.PROSE and not paragraph.in_table and not paragraph.is_closed
            if use is Use.HEADING:
                outline.enter(level, prose.reading)
            elif is_plain and is_typed_heading(prose):
                outline.enter(TYPED, prose.reading)
            elif self._is_editable(paragraph, prose, use):
                role = _role(paragraph, use)
                # Manuscripts put their figures after the references, often with no heading between.
                if role is Role.CAPTION or not outline.in_references:
                    yield paragraph.element, Block(prose.text, prose.islands, role, outline.section)
            for reference in paragraph.element.iter(*references):
                self._note_sections.setdefault(note_of(reference), outline.section)
        if story.open_fields:
            self.left_out.append(_OPEN_FIELD)

    def notes(self, root: Element) -> Iterator[tuple[Element, Block]]:
        """Those that the main text refers to, each in the section that does."""
        for note in root:
            if name(note) and (section := self._note_sections.get(note_of(note))) is not None:
                for paragraph in Story(note):
                    prose = self._prose(paragraph)
                    if self._is_editable(paragraph, prose, self._styles.purpose(paragraph.element).use):
                        yield paragraph.element, Block(prose.text, prose.islands, Role.NOTE, section)

    def _prose(self, paragraph: Paragraph) -> Prose:
        return Prose(pieces_of(paragraph.element, self._styles, self._readings))

    def _is_editable(self, paragraph: Paragraph, prose: Prose, use: Use) -> bool:
        if paragraph.is_closed or use in (Use.HEADING, Use.OTHER):
            return False
        is_code = is_monospace(prose.look) and not is_monospace(self._styles.look())
        return not is_code and any(map(str.isalpha, prose.text))


def _role(paragraph: Paragraph, use: Use) -> Role:
    if use is Use.CAPTION:
        return Role.CAPTION
    if paragraph.in_table:
        return Role.TABLE
    return Role.LIST if use is Use.LIST else Role.BODY
