"""The generated programs, from their numbers to their verdicts."""

from __future__ import annotations

import os
import shlex
import subprocess
from pathlib import Path
from typing import Any

from cts.results.attempts import cases_of
from cts.results.records import read_records

import pytest

HAND_OFFS = "Unit_Generated_Positive_Hand_Offs"
CONTEXTS = "Unit_Generated_Positive_Contexts"
Cases = list[dict[str, Any]]


def run(folder: Path, machine: str, *arguments: str) -> Cases:
    subprocess.run([*shlex.split(os.environ["HIPSIM"]), *machine.split(), "--", os.environ["SUITE"],
                    "--level", "quick", "--record-dir", str(folder), *arguments], check=False)
    return list({case["case"]: case for case in cases_of(read_records(folder), None)}.values())


def compiler_with(folder: Path, of: Cases, edit: str) -> str:
    """The compiler of those cases, behind a sed script that spoils what it is given."""
    script = folder / "clang++"
    real = shlex.quote(of[0]["toolchain"]["compiler_path"])
    script.write_text(f'#!/bin/sh\ncase " $* " in *" hip "*" - "*)\n'
                      f'  sed {shlex.quote(edit)} | {real} "$@";;\n*) exec {real} "$@";;\nesac\n')
    script.chmod(0o755)
    return str(script)


@pytest.fixture(scope="module", name="sound")
def four_iterations(tmp_path_factory: pytest.TempPathFactory) -> Cases:
    return run(tmp_path_factory.mktemp("sound"), "--memory weak", HAND_OFFS, "--iterations", "4")


def test_controls_fire_and_nothing_else_fails(sound: Cases) -> None:
    assert {case["verdict"] for case in sound} <= {"pass", "known"}
    # A payload that is overwritten after it was read gives a cache nothing stale to return.
    between_blocks = [case for case in sound
                      if case["verdict"] == "pass" and "block" in case["parameters"]["distance"]
                      and case["parameters"]["traffic"] != "overwritten"]
    confirmed = [case for case in between_blocks if case.get("reason") != "unconfirmed"]
    assert len(confirmed) >= 0.75 * len(between_blocks) > 0


def test_a_further_iteration_has_new_programs_that_replay(sound: Cases, tmp_path: Path) -> None:
    assert [case["case"] for case in sound[:12]] == [f"program={i}" for i in range(12)]
    assert len(sound) == 48
    new = next(case for case in sound[12:] if case["verdict"] == "pass")
    again = run(tmp_path, "", HAND_OFFS, "--case", new["case"])
    assert [case["parameters"] for case in again] == [new["parameters"]]
    assert again[0]["reason"] == "unconfirmed"  # on sequential memory


def test_a_wrong_machine_fails_and_is_shrunk(tmp_path: Path) -> None:
    cases = run(tmp_path, "--fault returns-new-value",
                f"{CONTEXTS}_Of - __builtin_amdgcn_atomic_inc32", "--case", "program=0")
    assert [(case["verdict"], case["kind"]) for case in cases] == [("fail", "wrong-return")]
    assert cases[0]["parameters"]["flow"] == "straight"


def test_each_barrier_is_confirmed_by_its_control(tmp_path: Path) -> None:
    for name in ("Syncthreads", "Syncthreads_Count", "Block_Sync"):
        cases = run(tmp_path / name, "--memory weak", f"Unit_Barrier_Positive - {name}")
        assert [(case["verdict"], case.get("reason")) for case in cases] == [("pass", None)] * 4


def test_no_repair_explains_a_lost_acquire(sound: Cases, tmp_path: Path) -> None:
    case = next(case for case in sound if case["verdict"] == "pass" and "reason" not in case
                and case["parameters"]["distance"] == "block"
                and case["parameters"]["reader"] == "plain"
                and case["parameters"]["traffic"] != "overwritten"
                and case["parameters"]["acquire-fence"] == "none"
                and case["parameters"]["extra"] == "none")
    compiler = compiler_with(
        tmp_path, sound, r"/^DEVICE.* poll0(/,/^}/s/__ATOMIC_[A-Z_]*/__ATOMIC_RELAXED/g")
    cases = run(tmp_path, "--memory weak", HAND_OFFS, "--case", case["case"], "--compiler",
                compiler, "--reproducer", str(tmp_path / "reproducers"))
    assert [case["verdict"] for case in cases] == ["fail"]
    assert "shrunk to" not in cases[0]["message"]  # which follows a repair's explanation
    source, = tmp_path.glob("reproducers/*/repro.hip")
    assert "int main()" in source.read_text()


def test_a_kernel_that_faults_fails_alone(sound: Cases, tmp_path: Path) -> None:
    compiler = compiler_with(tmp_path, sound, "/ p3_kernel(/s/$/ results[1 << 28] = 0;/")
    cases = run(tmp_path, "", HAND_OFFS, "--compiler", compiler)
    assert len(cases) == 12
    assert [(case["case"], case["kind"]) for case in cases if case["verdict"] == "fail"] == [
        ("program=3", "crash")]
