"""Readers and writers for LaTeX, Markdown and plain text. Every byte outside an edit is kept."""

from humanizer.documents.text.latex import read_latex, read_project
from humanizer.documents.text.markdown import read_markdown
from humanizer.documents.text.plain import read_plain

__all__ = ["read_latex", "read_markdown", "read_plain", "read_project"]
