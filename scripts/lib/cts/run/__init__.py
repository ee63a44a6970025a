"""Runs a built suite: chooses its tests, and starts its processes."""
