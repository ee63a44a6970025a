"""Configures and builds the suite. An installed tree does not have this."""
