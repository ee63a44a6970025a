"""Grouping failures by their likely cause."""

import fnmatch
import json
import re

import pytest
from samples import case, value_cases

from cts.axes import axes_of
from cts.causes import find_causes


def causes_of(cases):
    cases = list(cases)
    return find_causes([case for case in cases if case["verdict"] == "fail"], cases)


@pytest.mark.parametrize("test, name, operation, value_type", [
    ("Unit_AtomicBuiltins_Lowering - __hip_atomic_fetch_or",
     "code type=unsigned long long scope=agent volatile", "or", "unsigned long long"),
    ("Unit_atomicCAS_system_Positive - int", "atomicCAS_system scope=system",
     "compare-exchange", "int"),
    ("Unit_x - long long", "__hip_atomic_compare_exchange_weak weak", "compare-exchange",
     "long long"),
    ("Unit_x - int", "__scoped_atomic_nand_fetch", "nand", "int"),
    ("Unit_x - int", "__scoped_atomic_fetch_udec", "dec", "int"),
    ("Unit_x - half2", "unsafeAtomicAdd", "add", "half2"),
    ("Unit_atomicAddNoRet_Negative_RTC", "CALL(1)", "add", None),
    ("Unit_Atomics_Negative_RTC - atomicExch", "valid calls", "exchange", None),
    ("Unit_Memory_Order - __threadfence", "iriw through=__scoped_atomic_load_n", "load", None),
    ("Unit_Collective_Scan_Add_Positive - int", "block=largest", None, "int"),
])
def test_axes(test, name, operation, value_type):
    axes = axes_of(case("pass", test, name))
    assert (axes.get("operation"), axes.get("type")) == (operation, value_type)


@pytest.mark.parametrize("fails, titles", [
    (lambda space, **_: space == "shared", ["wrong values in add, min, only with space=shared"]),
    (lambda function, **_: "min" in function, ["wrong values in min"]),
    (lambda function, type, scope, **_: type == "float" if "min" in function else scope == "system",
     ["wrong values in add, only with scope=system", "wrong values in min, only with type=float"]),
    # One failure has a value on every axis, and none of them means anything.
    (lambda **axes: set(axes.values()) == {"atomicAdd", "int", "agent", "shared"},
     ["wrong values in add"]),
])
def test_a_bug_is_one_group_named_by_what_sets_it_apart(fails, titles):
    assert [cause.title for cause in causes_of(value_cases(fails))] == titles


def test_one_bad_machine_is_named():
    cases = [{**each, "part": node} for node in ("gpu1", "gpu2", "gpu3")
             for each in value_cases(lambda **_: node == "gpu2")]
    assert [cause.title for cause in causes_of(cases)] == [
        "wrong values in add, min, only with part=gpu2"]


def test_errors_are_grouped_by_their_message_without_its_numbers():
    messages = ["hipMalloc of 64 bytes failed", "hipMalloc of 4096 bytes failed", "launch failed"]
    causes = causes_of(case("fail", f"Unit_{number}", kind="hip-error", message=message)
                       for number, message in enumerate(messages))
    assert [cause.title for cause in causes] == ["hip-error in 2 tests", "hip-error in 1 test"]


def test_a_groups_draft_covers_its_failures_and_no_pass():
    draft = '[[issue]]\ntests = ["x"]\ncases = ["x"]\nkinds = ["x"]\narchitectures = ["gfx942"]\n'
    cases = [{**each, "known_issue_draft": draft}
             for each in value_cases(lambda space, type, **_: (space, type) == ("shared", "int"))]
    [cause] = causes_of(cases)
    entry = {key: json.loads(value)
             for key, value in re.findall(r"^(\w+) = (\[.*?\])$", cause.draft(), re.M | re.S)}
    assert (entry["kinds"], entry["architectures"]) == (["wrong-final"], ["gfx942"])
    assert entry["cases"] == ["*space=shared*"]
    assert cause.cases == [each for each in cases if each["test"] in entry["tests"]
                           and fnmatch.fnmatch(each["case"], entry["cases"][0])]
