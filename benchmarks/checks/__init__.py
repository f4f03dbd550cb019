"""The parts of validation.py."""
