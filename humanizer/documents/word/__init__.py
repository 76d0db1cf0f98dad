"""Word documents: reads their prose, and writes edits into their XML runs as tracked changes."""

from humanizer.documents.word.document import read_word

__all__ = ["read_word"]
