"""Dates as catalogues spell them."""
