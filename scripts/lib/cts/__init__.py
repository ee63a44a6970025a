"""What the scripts of hip-atomics-cts are made of."""
