"""Rewrites prose without changing what it says."""
