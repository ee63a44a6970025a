#!/usr/bin/env python3
"""Runs one of the commands in the cts package: run.py PACKAGE.MODULE [ARGUMENT...]"""

import gc
import importlib
import os
import shutil
import sys


def switch_to_newer_python() -> None:
    """Enterprise distributions keep an old python3 and install newer ones beside it."""
    for minor in range(20, 8, -1):
        python = shutil.which("python3.{}".format(minor))
        if python:
            os.execv(python, [python] + sys.argv)
    print("hip-atomics-cts needs Python 3.9 or later", file=sys.stderr)
    sys.exit(2)


def main() -> int:
    if sys.hexversion < 0x03090000:
        switch_to_newer_python()
    from cts.console import run_main

    # Cases hold no cycles, and looking through them all again and again takes a third of the time.
    gc.set_threshold(1_000_000)
    module = importlib.import_module("cts." + sys.argv[1])
    command = sys.argv[1].rpartition(".")[2].replace("_", "-")
    return run_main(command, module.main, sys.argv[2:])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Exception:  # Python would exit with 1, which says that the gate is red
        sys.excepthook(*sys.exc_info())
        sys.exit(2)
