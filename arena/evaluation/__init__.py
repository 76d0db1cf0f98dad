"""Measures the arena against cheaper ways to find flaws, on labelled hypotheses."""
