"""Configures, builds and bundles the suite. An installed tree does not have this."""
