"""The work on memory_model/ that needs herdtools7. An installed tree does not have this."""
