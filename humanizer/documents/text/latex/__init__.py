"""LaTeX, as one file or as a project."""

from humanizer.documents.text.latex.files import read_latex, read_project

__all__ = ["read_latex", "read_project"]
