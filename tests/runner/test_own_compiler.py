"""--compiler and --target, and cases that are judged by the compiler that they used."""

import pytest
from runner import BAD_INPUT, GREEN, RED

TEST = "compiles its own code"


def clang(fake, name="clang", banner="Debian clang version 23.1.4 (2)"):
    path = fake.scratch.resolve() / fake.write(f"#!/bin/sh\necho '{banner}'\n", name)
    path.chmod(0o755)
    return str(path)


def verdicts(fake, targets, **fields):
    entry = fake.issue(tests=[TEST], kinds=["wrong-ir"], **fields)
    return [verdict for _, verdict in fake.suite(TEST, "--target", targets, *entry).verdicts]


def test_known_issues_go_by_its_compiler_and_not_by_the_builds(fake):
    for fields in ({"compiler_version": "23"}, {"compiler_vendors": ["upstream-clang"]},
                   {"with_flags": ["-O1"]}, {"architectures": ["gfx1201"]}):
        assert verdicts(fake, "gfx1201", **fields) == ["known"], fields
    for fields in ({"compiler_version": "19"}, {"compiler_vendors": ["amd-clang"]},
                   {"with_flags": ["-mcumode"]}, {"architectures": ["gfx942"]}):
        assert verdicts(fake, "gfx1201", **fields) == ["fail"], fields


def test_an_issue_is_fixed_only_where_it_applies(fake):
    assert verdicts(fake, "sm_90", architectures=["gfx942"]) == ["pass"]
    assert verdicts(fake, "sm_90,gfx90a", architectures=["sm_*"]) == ["pass", "fail", "fixed"]


def test_the_record_the_draft_and_the_replay_name_it(fake):
    path = clang(fake)
    run = fake.suite(TEST, CTS_COMPILER=path, CTS_TARGETS="sm_90,gfx90a:xnack+,sm_90")
    assert run.verdicts == [("sm_90", "pass"), ("gfx90a:xnack+", "fail")]
    assert run.failure["compiler"] == path
    assert run.failure["toolchain"]["architectures"] == ["gfx90a:xnack+"]
    assert 'compiler_version = "23.1.0"' in run.stdout
    again = fake.shell(run.failure["replay"])
    assert (again.code, again.failure["compiler"]) == (RED, path)


@pytest.mark.parametrize("flags, lanes", [("-O2", "32"), ("-mwavefrontsize64", "64"),
                                          ("-mwavefrontsize64 -mno-wavefrontsize64", "32")])
def test_cases_are_planned_for_the_waves_that_the_flags_ask_for(fake, flags, lanes):
    run = fake.suite("names its wave size", "--compiler", clang(fake), "--compiler-flags", flags)
    assert [name for name, _ in run.verdicts] == [lanes]


def test_a_relative_path_becomes_absolute(fake):
    path = clang(fake, "my clang")
    run = fake.suite(TEST, "--compiler", "./my clang", "--target", "sm_90")
    assert (run.code, run.cases[0]["compiler"]) == (GREEN, path)


@pytest.mark.parametrize("option, value", [
    ("--compiler", "no-such-clang"),
    ("--compiler", "/"),
    ("--target", "mi300"),
    ("--target", "gfx90a gfx942"),
    ("--target", ","),
])
def test_bad_values_are_refused(fake, option, value):
    run = fake.suite(TEST, option, value)
    assert run.code == BAD_INPUT
    assert f"{option} is '{value}'" in run.stderr
