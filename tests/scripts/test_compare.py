"""scripts/compare."""

import re

import pytest
from samples import DEVICE, HOSTILE, START, STORED, case, histogram, timing, write_record

from cts.presentation import compare
from cts.presentation.comparison import TITLES

STEADY = case("pass", name="steady")
PASS = case("pass")
FAIL = case("fail", kind="wrong-final", message="cell 3 is wrong")
SKIP = case("skip", message="no such builtin")
KNOWN = case("known", known_issue="old-bug")
NEVER_MET = case("skip", reason="never-met")
UNCONFIRMED = case("pass", reason="unconfirmed")
FLUSHED = case("pass", reason="unspecified", message="denormals were flushed")
KNOWN_LITMUS = {**KNOWN, "histogram": histogram(3, 9)}


@pytest.fixture
def run_compare(tmp_path, capsys):
    def run(before, after, *options, **settings):
        write_record(tmp_path / "old run", *filter(None, before))
        write_record(tmp_path / "new run", *filter(None, after), **settings)
        code = compare.main([str(tmp_path / "old run"), str(tmp_path / "new run"), *options])
        return code, capsys.readouterr().out
    return run


def kinds_in(text):
    return [kind for kind, title in TITLES.items() if f"\n{title}: " in text]


@pytest.mark.parametrize("before, after, kind, code", [
    (PASS, PASS, None, 0), (KNOWN, KNOWN, None, 0), (SKIP, None, None, 0), (None, SKIP, None, 0),
    (PASS, FAIL, "regressed", 1), (KNOWN, FAIL, "regressed", 1), (SKIP, FAIL, "regressed", 1),
    (None, FAIL, "regressed", 1), (NEVER_MET, FAIL, "regressed", 1),
    (PASS, KNOWN, "waived", 1), (PASS, KNOWN_LITMUS, "waived", 1),
    (PASS, None, "vanished", 1), (KNOWN, None, "vanished", 1), (FAIL, None, "vanished", 1),
    (PASS, SKIP, "skipping", 1), (FAIL, SKIP, "skipping", 1),
    (FAIL, FAIL, "failing", 0),
    (FAIL, PASS, "fixed", 0), (KNOWN, PASS, "fixed", 0),
    (case("fail", "Unit_a", "", kind="no-verdict"), None, "fixed", 0),
    (case("fixed", name="*"), None, None, 0),
    (FAIL, KNOWN, "new known", 0), (SKIP, KNOWN, "new known", 0),
    (SKIP, PASS, "new", 0), (None, PASS, "new", 0),
    (PASS, FLUSHED, "note", 0), (FLUSHED, PASS, "note", 0),
    (FLUSHED, {**FLUSHED, "message": "a NaN stayed"}, "note", 0),
    (PASS, case("skip", reason="other", message="the parties never met"), "skipping", 1),
    (PASS, NEVER_MET, "varies", 0), (NEVER_MET, PASS, "varies", 0),
    (PASS, UNCONFIRMED, "varies", 0),
    (case("pass", timing=timing(1)), case("pass", timing=timing(2)), "slower", 0),
    (case("pass", timing=timing(1)), case("pass", timing=timing(1, 2000)), "faster", 0),
    (case("pass", timing=timing(1)), case("pass", timing=timing(2, 2000)), None, 0),
    (case("pass", timing=timing(1)), case("pass", timing=timing(2, spread=0.6)), None, 0),
])
def test_each_change(run_compare, before, after, kind, code):
    status, text = run_compare([STEADY, before], [STEADY, after])
    assert (status, kinds_in(text)) == (code, [kind] if kind else [])
    assert text.splitlines()[-1].startswith("compare: blocked" if code else "compare: nothing")


def test_a_litmus_test_in_which_no_parties_meet_has_lost_its_coverage(run_compare):
    other = case("pass", "Unit_b")
    code, text = run_compare([other, PASS], [other, NEVER_MET])
    assert (code, kinds_in(text)) == (1, ["skipping"])


def test_an_ordering_bug_that_both_runs_know_may_show_in_other_cases(run_compare):
    lasting = {**KNOWN_LITMUS, "case": "lasting"}
    code, text = run_compare([lasting, PASS, STEADY], [lasting, KNOWN_LITMUS, STEADY])
    assert (code, kinds_in(text)) == (0, ["varies"])


def test_a_waived_regression_can_be_accepted(run_compare):
    code, text = run_compare([PASS, STEADY], [KNOWN, STEADY], "--accept-known")
    assert (code, kinds_in(text)) == (0, ["waived"])


def test_a_case_counts_with_its_worst_machine(run_compare):
    assert run_compare([PASS], [PASS, FAIL, PASS])[0] == 1


@pytest.mark.parametrize("settings, cause", [
    ({"exit_code": None}, "the candidate is incomplete: 1 run of the executable ended"),
    ({"start": {**START, "shard": "2/3"}}, "missing: 1/3, 3/3"),
])
def test_an_incomplete_run_blocks_though_nothing_changed(run_compare, settings, cause):
    code, text = run_compare([PASS], [PASS], **settings)
    assert code == 1
    assert cause in text


def test_another_device_or_level_is_pointed_out(run_compare):
    _, text = run_compare([PASS], [PASS], start={**START, "level": "full"},
                          device={**DEVICE, "name": "MI325X"})
    assert "differ in level: quick in the baseline, full in the candidate" in text
    assert "differ in device: MI300X (gfx942:xnack-) in the baseline, MI325X" in text


@pytest.mark.parametrize("before, after, options, code", [
    (False, True, [], 1), (False, True, ["--accept-simulated"], 0), (True, True, [], 0),
    (True, False, [], 0)])
def test_a_simulated_run_does_not_replace_one_on_hardware(tmp_path, capsys, before, after, options,
                                                          code):
    for name, simulated in (("old", before), ("new", after)):
        write_record(tmp_path / name, PASS, device={**DEVICE, "simulated": simulated})
    assert compare.main([str(tmp_path / "old"), str(tmp_path / "new"), *options]) == code
    assert ("blocked by a simulated candidate" in capsys.readouterr().out) == bool(code)


def test_markdown_has_what_came_from_a_run_only_in_code_spans(run_compare):
    bad = case("fail", HOSTILE, HOSTILE, kind=HOSTILE, message=HOSTILE, replay=HOSTILE + "\n# big")
    _, text = run_compare([PASS], [bad], "--markdown", device={**DEVICE, "name": HOSTILE})
    assert text.startswith("### hip-atomics-cts: blocked by 1 regression, 1 case no longer run\n")
    assert "<img src=x" in text
    outside = re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", text)
    assert not re.search(r"[<`|@\[\x1b]|big", outside)


def test_many_changes_stay_short_unless_all_are_asked_for(run_compare):
    before = [case("pass", f"Unit_{number}") for number in range(500)]
    assert len(run_compare(before, [PASS])[1].splitlines()) < 30
    assert "Unit_499: mask=all" in run_compare([], [], "--all")[1]


def test_stored_results_of_the_first_release_show_what_rocm_fixed(capsys):
    oldest, current = (str(STORED / f"{name}-rocm-v1.json") for name in ("oldest", "current"))
    assert compare.main([oldest, current]) == 0
    text = capsys.readouterr().out
    assert kinds_in(text) == ["fixed", "new"]
    assert "was hip-float-min-max-returns-new-value" in text
    assert compare.main([current, oldest]) == 1
    assert kinds_in(capsys.readouterr().out) == ["waived", "skipping"]


@pytest.mark.parametrize("simulated, weak_on_hipsim, is_listed",
                         [(True, 0, True), (True, 1, False), (False, 0, False)])
def test_an_outcome_that_only_hardware_shows_is_listed(tmp_path, capsys, simulated, weak_on_hipsim,
                                                       is_listed):
    def litmus(name, weak):
        return case("pass", name=name, histogram=histogram(0, weak),
                    parameters={"litmus": "IRIW", "parties": "blocks"})
    write_record(tmp_path / "hipsim", litmus("a", 0), litmus("b", weak_on_hipsim),
                 device={**DEVICE, "simulated": simulated})
    write_record(tmp_path / "gpu", litmus("a", 7), litmus("b", 2))
    assert compare.main([str(tmp_path / "hipsim"), str(tmp_path / "gpu")]) == 0
    output = capsys.readouterr().out
    assert ("IRIW parties=blocks, flag=1 payload=0: 9 times" in output) == is_listed
    assert "payload=1" not in output
