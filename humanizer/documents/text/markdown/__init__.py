"""Markdown: CommonMark, with the extensions that papers use."""

from humanizer.documents.text.markdown.blocks import read_markdown

__all__ = ["read_markdown"]
