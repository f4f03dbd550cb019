"""Vectors and years in, scores out. Knows nothing of files or images."""
