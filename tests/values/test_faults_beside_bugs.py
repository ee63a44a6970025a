"""A case that a toolchain's bug explains must lose its explanation when a fault changes it too."""

import os
import shlex
import subprocess

import pytest

# Some faults keep a compare-exchange loop from ending.
HIPSIM = [*shlex.split(os.environ["HIPSIM"]), "--max-instructions", "2000000"]
FAULTS = [line.split()[0] for line in subprocess.run(
    [*HIPSIM, "--list-faults"], stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()]


def cases(*options):
    """Each case's explanation and hash. hipsim may stop at what a fault leads to."""
    output = subprocess.run([*HIPSIM, *options, "--", os.environ["CASES"], "Print the cases"],
                            capture_output=True, text=True).stdout
    rows = (line.split("\t") for line in output.splitlines() if line.startswith("case\t"))
    return {name: (explanation, digest) for _, name, explanation, digest in rows}


def test_no_fault_hides_behind_an_explanation():
    sound = cases()
    assert len(sound) > 50
    explained = {name: seen for name, seen in sound.items() if seen[0]}
    if not explained:
        pytest.skip("this toolchain gets a float's minimum and maximum right")
    changed = [(fault, name, explanation) for fault in FAULTS
               for name, (explanation, digest) in cases("--fault", fault).items()
               if name in explained and digest != explained[name][1]]
    print(f"{len(FAULTS)} faults changed {len(explained)} explained cases {len(changed)} times")
    assert changed
    assert [(fault, name) for fault, name, explanation in changed
            if explanation == explained[name][0]] == []
