"""Turns a part back into bytes, a paragraph at a time: split runs take ten times the memory as elements."""

from uuid import uuid4

from lxml import etree

from humanizer.documents.word.markup import Element


class Output:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._token = uuid4().hex
        self._insides: list[bytes] = []

    def finish(self, paragraph: Element) -> None:
        """Keeps its contents as bytes and frees them. Paragraphs must come in the order of the part."""
        xml = etree.tostring(paragraph, encoding="UTF-8", xml_declaration=False, with_tail=False)
        # Its own tags stay in the tree, since on its own it would declare every namespace again.
        self._insides.append(xml.partition(b">")[2].rpartition(b"</")[0])
        del paragraph[:]
        paragraph.text = self._token

    def xml(self) -> bytes:
        rest = etree.tostring(
            self._root.getroottree(), xml_declaration=True, encoding="UTF-8", standalone=True
        )
        pairs = zip(rest.split(self._token.encode()), [*self._insides, b""], strict=True)
        return b"".join(stretch for pair in pairs for stretch in pair)
