"""The hooks that make a ctest run one run of the suite."""
