"""Reads records, judges them, and stores the results."""
