"""Whole documents: reading their prose, editing it in chunks, and writing it back."""
