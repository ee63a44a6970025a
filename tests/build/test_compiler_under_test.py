"""--compiler and --compiler-flags from end to end: the real suite on hipsim, with a real clang."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from real_suite import CLANG, MISCOMPILES, OR, TREE, WRAPPER, Run, clang_behind, clang_that


def test_its_code_runs_and_is_cached_until_the_compiler_changes(tmp_path):
    log = tmp_path / "log"
    clang = clang_that(tmp_path, f'echo >>"{log}"')
    assert Run(tmp_path, OR, "--compiler", clang).code == 0
    log.unlink()
    assert Run(tmp_path, OR, "--compiler", clang, "--bisect").code == 0
    assert not log.exists()

    clang_behind(tmp_path, f'set -- {MISCOMPILES} "$@"')
    run = Run(tmp_path, OR, "--compiler", clang, "--bisect")
    assert (run.code, run.verdicts(OR)) == (1, {"fail"})
    assert run.lines[0]["toolchain"]["compiler_path"] == str(clang)


@pytest.mark.parametrize("way", ["response file", "config file", "wrapper", "environment"])
def test_options_that_reach_it_by_another_way_are_in_the_key(tmp_path, way):
    # They must not show in the preprocessed source, which is in the key too.
    file = tmp_path / "options.cfg"
    arguments = {"response file": ["--compiler-flags", f"@{file}"],
                 "config file": ["--compiler-flags", f"--config {file}"],
                 "wrapper": ["--compiler", clang_behind(tmp_path, 'set -- $EXTRA "$@"')],
                 "environment": ["--compiler", CLANG]}[way]
    for options, caches in [("-fwrapv", 1), ("-fno-strict-aliasing", 2)]:
        file.write_text(options)
        variables = {"CCC_OVERRIDE_OPTIONS": f"#+{options}"} if way == "environment" else {}
        assert Run(tmp_path, OR, *arguments, EXTRA=options, **variables).code == 0
        assert len(list(tmp_path.glob("my tools/kernels/*"))) == caches


def test_damaged_files_in_the_cache_are_made_again(tmp_path):
    assert Run(tmp_path, OR, "--compiler", CLANG).code == 0
    for pattern, damage in [("*.co", lambda old: old[:2000]), ("*.index", lambda old: b""),
                            ("*.index", lambda old: old.replace(b"built", b"absent"))]:
        files = {path: path.read_bytes() for path in tmp_path.glob(f"my tools/kernels/*/{pattern}")}
        assert files
        for path, old in files.items():
            path.write_bytes(damage(old))
        assert Run(tmp_path, OR, "--compiler", CLANG).code == 0
        assert {path: path.read_bytes() for path in files} == files


def test_flags_apply_and_are_named_and_replayed(tmp_path):
    run = Run(tmp_path, OR, "--compiler-flags", f"-O1 {MISCOMPILES}")
    assert run.code == 1
    assert f"-O1 {MISCOMPILES}" in run.output.splitlines()[0]
    flags = run.lines[0]["toolchain"]["flags"].split()
    assert MISCOMPILES in flags and [flag for flag in flags if flag.startswith("-O")] == ["-O1"]
    replay = subprocess.run(run.cases[0]["replay"], shell=True, capture_output=True,
                            env={**os.environ, "CTS_TOOLS_DIR": str(tmp_path / "my tools")})
    assert replay.returncode == 1


def test_without_headers_builtins_run_on_any_target_and_the_rest_skips(tmp_path):
    (tmp_path / "hip").mkdir()
    (tmp_path / "hip/hip_runtime.h").write_text("#error too old for this clang\n")
    negative = "Unit_{}_Negative_Parameters_RTC".format
    expected = {OR: {"pass"}, WRAPPER: {"headers-unusable"},
                negative("__hip_atomic_fetch_or"): {"pass"},
                negative("atomicOr"): {"headers-unusable"},
                "Unit_atomicAdd_Positive_Tickets": {"built-in-kernel"}}
    run = Run(tmp_path, ",".join(expected), "--compiler-flags", f'"-I{tmp_path}"',
              architecture="gfx1030")
    assert {test: run.verdicts(test) for test in expected} == expected
    assert "too old for this clang" in run.output


def test_a_crash_costs_only_its_own_kernel(tmp_path):
    # The collectives' keys are short: 4 is the broadcast of an int.
    clang = clang_that(tmp_path, "kill -SEGV $$", marker=r"[\<\ ]4UL")
    tests = "Unit_Collective_Broadcast*"
    run = Run(tmp_path, tests, "--compiler", clang)
    kinds = {(case["parameters"]["type"], case.get("kind")) for case in run.cases}
    assert kinds == {("int", "compiler-crash"), ("long long", None), ("unsigned long long", None)}
    assert run.code == 1
    assert Run(tmp_path, tests, "--compiler", clang, "--bisect").code == 125


def test_a_crash_on_a_header_fails(tmp_path):
    clang = clang_behind(tmp_path, 'case "$*" in *--hipstdpar*) kill -SEGV $$;; esac')
    run = Run(tmp_path, "Unit_Generated_Positive_Contexts_Of_Atomic_Ref", "--compiler", clang)
    assert (run.code, "compiler-crash" in {case.get("kind") for case in run.cases}) == (1, True)


def test_negative_cases_go_to_it(tmp_path):
    run = Run(tmp_path, "Unit___hip_atomic_load_Negative_Parameters_RTC",
              "--compiler-flags", "-Wno-atomic-memory-ordering")
    assert {case["kind"] for case in run.cases if case["verdict"] == "fail"} == {
        "missing-diagnostic"}


def test_a_missing_linker_is_named(tmp_path):
    alone = shutil.copy(os.path.realpath(CLANG), tmp_path / "clang++")
    libraries = Path(CLANG).resolve().parents[1] / "lib"
    run = Run(tmp_path, OR, "--compiler", alone, PATH="/nonexistent",
              LD_LIBRARY_PATH=str(libraries))
    assert run.code == 2
    assert "Install lld-" in run.output


@pytest.mark.parametrize("test", [OR, "Unit_Generated_Positive_Contexts"])
def test_a_linker_too_old_for_it_is_named_and_fails_no_case(tmp_path, test):
    lld = tmp_path / "lld"
    lld.write_text('#!/bin/sh\necho "lld: error: unknown emulation: elf64_amdgpu" >&2; exit 1\n')
    lld.chmod(0o755)
    run = Run(tmp_path, test, "--compiler", clang_behind(tmp_path, f'set -- "-B{tmp_path}" "$@"'))
    assert (run.code, "fail" in run.verdicts(test)) == (2, False), run.output
    assert "unknown emulation" in run.output and "Install lld-" in run.output


@pytest.mark.parametrize("arguments, cause", [
    (["--compiler", "no-such-clang"], "--compiler is 'no-such-clang'"),
    (["--compiler", "true"], "true is not a clang"),
    (["--compiler-flags", "-fno-such-flag"], "unknown argument: '-fno-such-flag'"),
])
def test_a_compiler_that_cannot_be_used_is_refused_or_skipped(tmp_path, arguments, cause):
    run = Run(tmp_path, OR, *arguments)
    assert (run.code, cause in run.output) == (2, True), run.output
    assert Run(tmp_path, OR, *arguments, "--bisect").code == 125
    script = [TREE / "share/hip-atomics-cts/scripts/run-tests", "--tree", TREE, "--results-dir",
              tmp_path / "results", OR, *arguments, "--bisect"]
    assert subprocess.run(script, capture_output=True).returncode == 125


def test_the_scripts_bisect_too(tmp_path):
    def code(*arguments):
        return subprocess.run(
            [TREE / "share/hip-atomics-cts/scripts/run-tests", "--tree", TREE, "--results-dir",
             tmp_path / "results", "-j", "1", "--level", "quick", "--bisect", *arguments],
            env={**os.environ, "CTS_TOOLS_DIR": str(tmp_path)}, capture_output=True).returncode

    assert code(OR, "--compiler-flags", MISCOMPILES) == 1
    bugs = json.loads((tmp_path / "results/results.json").read_text())["bugs"]
    assert {"present", "absent"} <= {bug["presence"] for bug in bugs.values()}
    assert code("Unit_atomicAdd_Positive_Tickets", "--compiler-flags", "-O1") == 125
