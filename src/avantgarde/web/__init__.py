"""Polite, guarded downloads."""
