"""The project's checks of itself. An installed tree does not have this."""
