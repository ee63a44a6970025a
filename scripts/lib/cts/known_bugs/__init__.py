"""scripts/known-bugs, which asks the witnesses about a toolchain."""
