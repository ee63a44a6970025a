"""Grouping failures by their likely cause."""

import pytest
from samples import case, value_cases

from cts.presentation.causes import find_causes

ADD, MIN = "__hip_atomic_fetch_add", "__hip_atomic_fetch_min"


def causes_of(cases):
    cases = list(cases)
    return find_causes([case for case in cases if case["verdict"] == "fail"], cases)


@pytest.mark.parametrize("fails, titles", [
    (lambda space, **_: space == "shared",
     [f"wrong values in {ADD}, {MIN}, atomicAdd, only with space=shared"]),
    (lambda function, **_: "min" in function, [f"wrong values in {MIN}"]),
    (lambda function, **_: function == "atomicAdd", ["wrong values in atomicAdd"]),
    (lambda function, type, scope, **_: type == "float" if "min" in function else scope == "system",
     [f"wrong values in {ADD}, atomicAdd, only with scope=system",
      f"wrong values in {MIN}, only with type=float"]),
    # One failure has a value on every axis, and none of them means anything.
    (lambda **axes: set(axes.values()) == {"atomicAdd", "int", "agent", "shared"},
     ["wrong values in atomicAdd"]),
])
def test_a_bug_is_one_group_named_by_what_sets_it_apart(fails, titles):
    assert [cause.title for cause in causes_of(value_cases(fails))] == titles


def test_one_bad_machine_is_named():
    cases = [{**each, "part": node} for node in ("gpu1", "gpu2", "gpu3")
             for each in value_cases(lambda **_: node == "gpu2")]
    assert [cause.title for cause in causes_of(cases)] == [
        f"wrong values in {ADD}, {MIN}, atomicAdd, only with part=gpu2"]


def test_errors_are_grouped_by_their_message_without_its_numbers():
    messages = ["hipMalloc of 64 bytes failed", "hipMalloc of 4096 bytes failed", "launch failed"]
    causes = causes_of(case("fail", f"Unit_{number}", kind="hip-error", message=message)
                       for number, message in enumerate(messages))
    assert [cause.title for cause in causes] == ["hip-error in 2 tests", "hip-error in Unit_2"]


def test_many_functions_are_counted_under_their_operations():
    [cause] = causes_of({**each, "function": each["function"] + each["parameters"]["type"]}
                        for each in value_cases(lambda function, **_: "min" not in function))
    assert cause.title == "wrong values in 6 functions of add"


def test_a_case_of_no_one_function_is_named_by_its_test():
    [cause] = causes_of([case("fail", kind="wrong-final", function="atomicAdd", operation="add"),
                         case("fail", "Unit_Collective - int", kind="wrong-final")])
    assert cause.title == "wrong values in atomicAdd and Unit_Collective"


def test_an_explanation_or_a_broken_rule_sets_a_group_apart():
    ways = [{"kind": "wrong-return"}, {"kind": "wrong-return", "explanation": "returns-new-value"},
            {"kind": "wrong-ir", "rules": ["order", "scope"]}, {"kind": "wrong-ir", "rules": ["x"]}]
    causes = causes_of(case("fail", function="atomicMin", **way) for way in ways)
    assert [cause.title.removesuffix(" in atomicMin") for cause in causes] == [
        "wrong values", "wrong values (returns-new-value)", "wrong-ir (breaks order, scope)",
        "wrong-ir (breaks x)"]
