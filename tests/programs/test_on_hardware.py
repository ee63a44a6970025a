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
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cts.results.attempts import cases_of
from cts.results.records import read_records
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


def run_case(folder, case, disguise):
    launched = folder / "launched"
    folder.mkdir()
    launched.touch()
    subprocess.run(case["replay"], shell=True, stdout=subprocess.DEVNULL,
                   env={**os.environ, "LD_PRELOAD": str(disguise), "LAUNCHED": str(launched),
                        "CTS_RECORD_DIR": str(folder)})
    [again] = cases_of(read_records(folder), None)
    return again.get("reason"), again.get("message", ""), launched.read_text()


def test_each_bug_that_can_fault_is_marked_and_has_its_programs():
    issues = tomllib.loads((SOURCE_DIR / "known-issues.toml").read_text())["issue"]
    assert {issue["bug"] for issue in issues if FAULTS & set(issue["kinds"])} <= DANGEROUS
    hazards = (SOURCE_DIR / "src/topics/programs/generator/hazards.cpp").read_text()
    assert set(re.findall(r'\{"([a-z0-9-]+)", \w+\}', hazards)) == DANGEROUS


def test_no_program_with_a_wild_pointer_is_launched(tmp_path, disguise):
    cases, *_ = run_tests(tmp_path / "simulated", os.environ.get("PROGRAMS", "[generated]"))
    assert "could-harm-gpu" not in {case.get("reason") for case in cases}
    wild = [case for case in cases if case.get("bug") in DANGEROUS or case.get("kind") in FAULTS]
    # A clang whose bug shows in none of the level's programs still has to be spared its trigger.
    wild += [case for case in cases if case["verdict"] == "pass"
             and case["parameters"]["space"] == "shared" and case["parameters"]["calls"] == "yes"
             and int(case["parameters"]["offset"]) > 0][:2]
    with ThreadPoolExecutor(2) as threads:
        seen = list(threads.map(lambda number: run_case(tmp_path / str(number), wild[number],
                                                        disguise), range(len(wild))))
    print(f"{sum(case['verdict'] != 'pass' for case in wild)} of {len(cases)} programs go wild")
    assert {(reason, launched) for reason, _, launched in seen} == {("could-harm-gpu", "")}
    assert all(any(bug in message for bug in DANGEROUS) for _, message, _ in seen)


def test_a_batch_leaves_them_out_too(tmp_path, disguise):
    cases, launched, _ = run_tests(tmp_path / "run", "--level", "quick", CONTEXTS,
                                   disguise=disguise)
    skipped = [case for case in cases if case.get("reason") == "could-harm-gpu"]
    assert 0 < len(skipped) < len(cases) / 2
    assert not FAULTS & {case.get("kind") for case in cases}
    passed = sum(case["verdict"] == "pass" for case in cases)
    assert passed <= len(set(launched)) <= len(cases) - len(skipped)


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
