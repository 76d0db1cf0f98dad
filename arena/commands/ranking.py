"""Ordering the survivors."""
