"""--reproducer from end to end: each must exit 1 with its bug or fault, and 0 without."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

TREE = Path(os.environ["TREE"])
CLANG = os.environ["REAL_COMPILER"]
HIPSIM = [str(TREE / "bin/hipsim"), "--arch", os.environ["ARCHITECTURE"], "--devices", "2"]
WEAK = ["--memory", "weak"]
ADD = "Unit___hip_atomic_fetch_add_Positive_"
OR = "Unit___hip_atomic_fetch_or_Positive_Edge_Values - int"
ONLY_CLANG_15 = pytest.mark.skipif(
    "version 15." not in subprocess.check_output([CLANG, "--version"], text=True),
    reason="this bug is clang 15's")


class Export:
    def __init__(self, scratch, *arguments, simulator=(), level="quick",
                 architecture=os.environ["ARCHITECTURE"]):
        self.directory = scratch / "it's here"
        done = subprocess.run(
            [*HIPSIM, "--arch", architecture, *simulator, "--", TREE / "bin/hip-atomics-cts",
             "--known-issues", "none",
             "--reproducer", self.directory, "--level", level, "--abort", *arguments],
            env={**os.environ, "CTS_TOOLS_DIR": str(scratch / "tools")},
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.code, self.output = done.returncode, done.stdout

    def rows(self):
        lines = (self.directory / "failures.tsv").read_text().splitlines()
        return [line.split("\t") for line in lines]

    def folder(self):
        """The first, which the suite has found to reproduce."""
        name, status, *_ = self.rows()[0]
        assert (self.code, status) == (1, "reproduces"), self.output
        folder = self.directory / name
        source = (folder / "repro.hip").read_text()
        assert source.startswith("// Expected: ") and "\n// Observed: " in source
        assert max(map(len, source.splitlines())) <= 100
        assert source in (folder / "issue.md").read_text()
        assert "// shows:" in (folder / "witness.hip").read_text()
        if "int main()" in source:
            assert re.search("expected .*, got", (folder / "repro.log").read_text())
        return folder


def again(folder, *arguments, launcher=None):
    variables = {} if launcher is None else {"LAUNCHER": shlex.join([*launcher, "--"])}
    return subprocess.run([folder / "run.sh", *arguments], env={**os.environ, **variables},
                          capture_output=True).returncode


def has_dead_parts(folder, clang=CLANG):
    return again(folder, clang, "-Werror=unused-parameter", "-Werror=unused-variable") != 1


def mend(folder, wrong, right):
    source = (folder / "repro.hip").read_text()
    assert wrong in source
    (folder / "repro.hip").write_text(source.replace(wrong, right))


@pytest.mark.parametrize("fault, test, launch", [
    ("damaged-neighbour", ADD + "Edge_Values - int", "<<<1, 1>>>"),
    ("block-race", ADD + "Agent - int", "<<<2, "),
    ("device-race", ADD + "Peer_GPUs - int", "hipSetDevice"),
    ("narrow-host-atomics", ADD + "Host_And_GPU - unsigned long long", "hipHostMalloc"),
    ("compare-race", "Unit___hip_atomic_compare_exchange_strong_Positive_Agent - int", "<<<"),
])
def test_a_fault_shows_and_a_sound_machine_passes(tmp_path, fault, test, launch):
    folder = Export(tmp_path, test, simulator=["--fault", fault]).folder()
    assert launch in (folder / "repro.hip").read_text()
    assert "atomic" in (folder / "repro.s").read_text() and (folder / "repro.ll").exists()
    assert again(folder, launcher=HIPSIM) == 0


def test_an_idiom_shows_on_weak_memory(tmp_path):
    relaxed = "-U__ATOMIC_ACQ_REL -D__ATOMIC_ACQ_REL=0"
    folder = Export(tmp_path, "Unit_Idiom_Positive - Last_Block", "--compiler-flags", relaxed,
                    simulator=["--memory", "weak"]).folder()
    assert "ticket_lock" not in (folder / "repro.hip").read_text()
    assert again(folder, CLANG, "-U__ATOMIC_ACQ_REL", "-D__ATOMIC_ACQ_REL=4") == 0


def test_another_compiler_can_be_named(tmp_path):
    wrong = "-D__hip_atomic_fetch_or=__hip_atomic_fetch_xor"
    folder = Export(tmp_path, OR, "--compiler-flags=" + wrong).folder()
    assert again(folder) == 1
    assert again(folder, CLANG, "-U__hip_atomic_fetch_or") == 0
    assert again(folder, tmp_path / "no-clang") == 125


def test_a_litmus_test_shows_on_weak_memory(tmp_path):
    wrong = "--compiler-flags=-U__ATOMIC_ACQUIRE -D__ATOMIC_ACQUIRE=0"
    case = ("plain-message-passing through=__hip_atomic_store order=release-acquire scope=agent "
            "space=global memory=device parties=blocks")
    folder = Export(tmp_path, "Unit___hip_atomic_load_store_Positive_Acquire_Release", wrong,
                    "--case", case, simulator=["--memory", "weak"]).folder()
    assert again(folder, CLANG, "-U__ATOMIC_ACQUIRE", "-D__ATOMIC_ACQUIRE=2") == 0


def test_wrong_ir_shrinks_to_one_call(tmp_path):
    wrong = "--compiler-flags=-D__hip_atomic_fetch_or(...)=__hip_atomic_fetch_xor(__VA_ARGS__)"
    case = f"ir type=unsigned int flags=default target={os.environ['ARCHITECTURE']}"
    folder = Export(tmp_path, "Unit_AtomicBuiltins_Lowering - __hip_atomic_fetch_or", wrong,
                    "--case", case).folder()
    assert (folder / "repro.ll").read_text().count("atomicrmw") == 1
    # Other code goes to the suite, whose flags still make it wrong.
    assert again(folder, CLANG, "-U__hip_atomic_fetch_or") == 1
    script = folder / "run.sh"
    script.write_text(script.read_text().replace("bin/hip-atomics-cts", "bin/absent"))
    assert (again(folder), again(folder, CLANG, "-U__hip_atomic_fetch_or")) == (1, 0)


@ONLY_CLANG_15
def test_failures_of_one_cause_share_a_folder(tmp_path):
    export = Export(tmp_path, "Unit___hip_atomic_fetch_min_Positive_Agent - float")
    assert "test<<<1, 1>>>" in (export.folder() / "repro.hip").read_text()
    assert len(export.rows()) > 1
    assert {row[0] for row in export.rows()} == {"clang-float-min-max-as-integers"}


@ONLY_CLANG_15
def test_wrong_machine_code_is_compiled_only(tmp_path):
    case = ("code type=unsigned int scope=workgroup order=acquire space=global around=variable "
            f"mode=default target={os.environ['ARCHITECTURE']}")
    folder = Export(tmp_path, "Unit_AtomicBuiltins_Lowering - __hip_atomic_fetch_add",
                    "--case", case, level="standard").folder()
    assert "\ns_load_dwordx2" in (folder / "run.sh").read_text()
    assert not has_dead_parts(folder)


@ONLY_CLANG_15
def test_a_crash_is_compiled_only(tmp_path):
    folder = Export(tmp_path, ADD + "Edge_Values - short").folder()
    smallest = (folder / "smallest.ll").read_text()
    assert "atomicrmw" in smallest and len(smallest) < len((folder / "repro.ll").read_text()) / 2
    command = re.search("^llc .*", (folder / "issue.md").read_text(), re.MULTILINE)[0]
    llc = subprocess.run(command.replace("llc", "llc-15", 1).split(), cwd=folder,
                         capture_output=True)
    assert b"Cannot select" in llc.stderr
    mend(folder, "using T = short", "using T = int")
    assert again(folder) == 0


@ONLY_CLANG_15
def test_a_missing_diagnostic_is_compiled_only(tmp_path):
    folder = Export(tmp_path, "Unit___hip_atomic_compare_exchange_weak_Negative_Parameters_RTC",
                    "--compiler", CLANG).folder()
    mend(folder, "#define KERNEL", '#warning failure memory order\n#define KERNEL')
    assert again(folder) == 0


def test_a_bug_in_the_optimizer_is_traced_to_its_pass(tmp_path):
    folder = Export(tmp_path, "Unit_Generated_Positive_Hand_Offs", "--compiler", "clang++-22",
                    "--case", "program=24", simulator=WEAK, architecture="gfx1030").folder()
    assert folder.name == "clang-adjacent-fences-lose-mask"
    issue = (folder / "issue.md").read_text()
    assert re.search("`instcombine", issue, re.IGNORECASE) and "\nopt -O3 " in issue
    assert re.search(r"^  fence syncscope.*<$", issue, re.MULTILINE)
    assert not has_dead_parts(folder, "clang++-22")


def test_a_crash_on_a_negative_source_is_narrowed_to_one_call(tmp_path):
    clang = tmp_path / "clang"
    clang.write_text(f"""#!/bin/sh
case "$*" in *repro.hip*) text=$(cat "$OUT/repro.hip");; *" -"*) text=$(cat);; esac
case "$text" in *" 42)"*) kill -SEGV $$;; esac
printf '%s\\n' "$text" | exec "{CLANG}" "$@"
""")
    clang.chmod(0o755)
    folder = Export(tmp_path, "Unit___hip_atomic_load_Negative_Parameters_RTC", "--compiler", clang,
                    "--case", "other lines").folder()
    assert " 42)" in (folder / "repro.hip").read_text()
    assert again(folder, CLANG) == 0


def test_it_says_what_has_none(tmp_path):
    export = Export(tmp_path, "Unit_Collective_Histogram_Positive - int",
                    simulator=["--fault", "lost-update"])
    assert {row[1] for row in export.rows()} == {"not-written"}
    assert "no reproducer for " in export.output


def test_a_folder_that_cannot_be_written_is_an_error(tmp_path):
    (tmp_path / "it's here").write_text("a file")
    export = Export(tmp_path, ADD + "Edge_Values - int", simulator=["--fault", "lost-update"])
    assert export.code == 2 and "cannot write" in export.output, export.output
