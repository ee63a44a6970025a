"""The known-issue entries that are offered for failures."""

import tomllib
from samples import case, value_cases

from cts.presentation.drafts import entry_for


def drafted(each, **more):
    draft = {"id": "x", "summary": "", "tests": [each["test"]], "cases": [each["case"]], **more}
    return {**each, "draft": draft} if each["verdict"] == "fail" else each


def read(cases):
    [entry] = tomllib.loads(entry_for(cases))["issue"]
    return entry


def test_a_large_groups_entry_covers_its_failures_and_no_pass():
    cases = [drafted(each) for each in
             value_cases(lambda space, type, **_: (space, type) == ("shared", "int"))]
    entry = read(cases)
    assert "cases" not in entry
    covered = [each for each in cases
               if each["test"] in entry["tests"] and each["function"] in entry["functions"]
               and all(each["parameters"][key] in values
                       for key, values in entry["parameters"].items())]
    assert covered == [each for each in cases if each["verdict"] == "fail"]


def test_a_few_cases_are_named_and_a_key_that_one_lacks_is_left_out():
    assert read([drafted(case("fail", name="a"), kinds=["hang"], rules=["scope"]),
                 drafted(case("fail", name="b"), kinds=["crash"])]) == {
        "id": "x", "summary": "", "tests": ["Unit_a - int"], "cases": ["a", "b"],
        "kinds": ["crash", "hang"]}


def test_a_parameter_stays_text_and_matches_only_itself():
    call = 'CALL(*p, "a[1]")\n[[issue]]'
    entry = read([drafted(case("fail", name=str(number), parameters={"odd key": call}))
                  for number in range(9)])
    [glob] = entry["parameters"]["odd key"]
    assert glob == 'CALL(\\*p, "a\\[1]")\n\\[\\[issue]]'
