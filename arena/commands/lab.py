"""Measurements from the lab."""
