"""What the generated programs do to a GPU that is not simulated. hipsim stands in for one.

$TREE is a build, and $ARCHITECTURE one of its targets. $CTS_COMPILER can name another clang, and
$PROGRAMS is a filter for the tests in which to look for faults.
"""

import json
import os
import re
import shlex
import subprocess
import tomllib
from pathlib import Path

import pytest

from cts.tools import SOURCE_DIR

TREE = Path(os.environ["TREE"])
ARCHITECTURE = os.environ["ARCHITECTURE"]
FAULTS = {"crash", "hang", "hip-error"}
CONTEXTS = "Unit_Generated_Positive_Contexts"
DANGEROUS = {path.stem for path in (SOURCE_DIR / "known_bugs").glob("*.hip")
             if "\n// danger:" in path.read_text()}


@pytest.fixture(scope="module")
def disguise(tmp_path_factory):
    library = tmp_path_factory.mktemp("disguise") / "as_hardware.so"
    subprocess.run(["c++", "-shared", "-fPIC", Path(__file__).with_name("as_hardware.cpp"), "-o",
                    library, "-ldl"], check=True)
    return library


def run_tests(folder, *arguments, disguise=None):
    """The cases, the kernels that were launched if it passes for hardware, and the toolchain."""
    folder.mkdir(parents=True)
    launched = folder / "launched"
    launched.touch()
    variables = {"LD_PRELOAD": str(disguise), "LAUNCHED": str(launched)} if disguise else {}
    subprocess.run([TREE / "share/hip-atomics-cts/scripts/run-tests", "--tree", TREE,
                    "--results-dir", folder, *arguments], stdout=subprocess.DEVNULL,
                   env={**os.environ, "CTS_ARCH": ARCHITECTURE, "CTS_SIM_MEMORY": "sequential",
                        **variables})
    results = json.loads((folder / "results.json").read_text())
    assert {device["simulated"] for device in results["devices"]} == {not disguise}
    return results["cases"], launched.read_text().split(), results["toolchain"]


def test_each_bug_that_can_fault_is_marked_and_has_its_programs():
    issues = tomllib.loads((SOURCE_DIR / "known-issues.toml").read_text())["issue"]
    assert {issue["bug"] for issue in issues if FAULTS & set(issue["kinds"])} <= DANGEROUS
    hazards = (SOURCE_DIR / "src/topics/programs/generator/hazards.cpp").read_text()
    assert set(re.findall(r'\{"([a-z0-9-]+)", \w+\}', hazards)) == DANGEROUS


def test_no_program_with_a_wild_pointer_is_launched(tmp_path, disguise):
    """hipsim stops at a wild pointer, so one that was launched would leave a fault or an error."""
    programs = os.environ.get("PROGRAMS", "[generated]")
    simulated, *_ = run_tests(tmp_path / "simulated", programs)
    real, launched, _ = run_tests(tmp_path / "real", programs, disguise=disguise)
    wild = {(case["test"], case["case"]) for case in simulated
            if case.get("bug") in DANGEROUS or case.get("kind") in FAULTS}
    spared = {(case["test"], case["case"]): case["message"] for case in real
              if case.get("reason") == "could-harm-gpu"}
    print(f"of {len(real)} programs, {len(wild)} go wild and {len(spared)} are kept off hardware")
    assert "could-harm-gpu" not in {case.get("reason") for case in simulated}
    assert wild <= spared.keys() and 0 < len(spared) < len(real) / 3
    assert all(any(bug in message for bug in DANGEROUS) for message in spared.values())
    assert not [case for case in real if case.get("bug") in DANGEROUS
                or case.get("kind") in FAULTS or case["verdict"] == "error"]
    # Most kinds have a control too. Only the search for a failure's cause launches anything more.
    ran = [case for case in real
           if case["verdict"] != "skip" and case.get("kind") != "compiler-crash"]
    more = len(launched) - sum(1 + ("lanes" in case["parameters"]) for case in ran)
    print(f"{more} further launches")
    assert len(ran) > len(real) / 3
    assert more == 0 or (more > 0 and any(case["verdict"] != "pass" for case in ran))


@pytest.mark.parametrize("wants_reproducer", [False, True])
def test_a_program_that_faults_is_launched_again_only_for_a_reproducer(tmp_path, disguise,
                                                                       wants_reproducer):
    """The compiler spoils the fourth program of a batch, until that has been launched."""
    *_, toolchain = run_tests(tmp_path / "any", "Unit_atomicAdd_Positive_Tickets")
    compiler = tmp_path / "clang++"
    real = shlex.quote(toolchain["compiler_path"])
    compiler.write_text(f"""#!/bin/sh
case " $* " in *" hip "*" - "*) ;; *) exec {real} "$@";; esac
grep -q p3_kernel "$LAUNCHED" && exec {real} "$@"
sed '/ p3_kernel(/s/$/ __builtin_trap();/' | {real} "$@"
""")
    compiler.chmod(0o755)
    options = ["--reproducer", tmp_path / "reproducers"] * wants_reproducer
    cases, launched, _ = run_tests(tmp_path / "run", "--level", "quick", "--compiler", compiler,
                                   *options, CONTEXTS, disguise=disguise)
    [fault] = [case for case in cases if case["verdict"] in ("fail", "error")]
    assert fault["kind"] == "crash" and len(cases) == 24
    ran = sum(case["verdict"] != "skip" and case.get("kind") != "compiler-crash" for case in cases)
    assert (len(launched) > ran) == wants_reproducer
    assert ("--reproducer" in fault["message"]) != wants_reproducer
