"""The editor that needs no model: rules make the edits that are safe by grammar and point out the rest."""

from humanizer.surgical.editor import revise
from humanizer.surgical.results import Edit, Note, Revision

__all__ = ["Edit", "Note", "Revision", "revise"]
