"""scripts/audit, which looks for lost synchronization in sources and binaries."""
