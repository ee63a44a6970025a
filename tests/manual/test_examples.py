"""Runs the tutorial's commands on the build TREE, and checks the output that the manual shows.

The manual's output is that of Debian 12's ROCm. WHOLE_RUN is the results of level standard there.
"""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

from cts.tools import SCRIPTS_DIR, SOURCE_DIR

TREE = Path(os.environ["TREE"])
END_OF_COMMAND = "--- the command has ended ---"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (SOURCE_DIR / page).read_text(), re.M | re.S)


def commands(page):
    """Each command with the output that the page shows for it."""
    return re.findall(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")),
                      re.M)


def shows(output, excerpt):
    """`...` stands for any lines if it is a line, and otherwise for any part of its line."""
    return re.fullmatch("".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in excerpt.splitlines()), output)


def checkout_in(folder):
    """Its scripts are the real ones, told to use TREE as it is and to leave its results alone."""
    definitions = json.loads((TREE / "conform-settings.json").read_text())["settings"][3]
    results = ["--results-dir", "build/results"]
    (folder / "scripts").mkdir()
    for name, more in {
            "conform": ["--device", "sim", "--build-dir", TREE, *results, "--", *definitions[2:]],
            "run-tests": ["--tree", TREE, *results], "report": []}.items():
        script = folder / "scripts" / name
        script.write_text(f'#!/bin/sh\nexec {shlex.quote(str(SCRIPTS_DIR / name))} "$@" '
                          f"{shlex.join(map(str, more))}\n")
        script.chmod(0o755)


def test_the_tutorials_commands_print_what_it_shows(tmp_path):
    checkout_in(tmp_path)
    [entry] = blocks("docs/tutorial.md", "toml")
    (tmp_path / "site.toml").write_text(entry)
    steps = commands("docs/tutorial.md")
    assert len(steps) >= 10
    session = subprocess.run(
        ["bash", "-c", "".join(f"{command}echo '{END_OF_COMMAND}'\n" for command, _ in steps)],
        cwd=tmp_path, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        text=True, timeout=900)
    outputs = session.stdout.replace(f"{TREE}/bin", "/build/bin").split(END_OF_COMMAND + "\n")
    for (command, excerpt), output in zip(steps, outputs[:-1], strict=True):
        assert shows(output, excerpt), f"$ {command}{output}"


def test_the_readme_shows_the_end_of_a_whole_run():
    """The counts may differ, since a known race does not show in every run."""
    [(_, excerpt)] = commands("README.md")
    summary = (Path(os.environ["WHOLE_RUN"]) / "summary.txt").read_text()
    assert shows(*(re.sub(r" *\d[\d,]*", "N", text) for text in (summary, excerpt))), summary


def test_the_example_of_pinned_memory_passes_and_can_fail():
    def exit_code(*fault):
        return subprocess.run([TREE / "bin/hipsim", *fault, "--", TREE / "bin/hip-atomics-cts",
                               "Example_Pinned_Counter"]).returncode
    assert (exit_code(), exit_code("--fault", "lost-update")) == (0, 1)
