"""Scores the suite against the faults that hipsim can be given."""
