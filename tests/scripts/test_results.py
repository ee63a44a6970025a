"""Merging records, deciding the gate, and the summary."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from samples import HOSTILE, START, case, merged, timing, write_record

from cts.console import Refusal
from cts.presentation import junit, summary
from cts.results import fields, results_file, runs, summarize
from cts.results.records import Record, read_on, read_records, remove_records


@pytest.mark.parametrize("cases, exit_code, gate", [
    ([case("pass"), case("skip"), case("known"), case("fixed")], 0, "green"),
    ([case("pass"), case("fail")], 1, "red"),
    ([case("pass"), case("skip", red=True)], 1, "red"),
    ([case("pass"), case("fixed", red=True)], 1, "red"),
    ([case("pass"), case("error")], 2, "error"),
    ([case("fail"), case("error")], 1, "red"),
    ([case("skip")], 4, "red"),
    ([], 0, "red"),
    ([case("pass")], 2, "red"),
    ([case("pass")], None, "red"),
])
def test_the_gate(tmp_path, cases, exit_code, gate):
    write_record(tmp_path, *cases, exit_code=exit_code)
    assert merged(tmp_path)["gate"] == gate
    assert merged(tmp_path)["complete"] == (exit_code is not None)


def test_an_unfinished_run_is_red_though_every_case_passed(tmp_path):
    write_record(tmp_path, case("pass"))
    assert (merged(tmp_path, False)["gate"], merged(tmp_path, False)["complete"]) == ("red", False)


def test_a_known_crash_that_cost_other_tests_leaves_the_run_incomplete(tmp_path):
    path = write_record(tmp_path, case("pass"), case("known", name="fatal"), exit_code=4)
    assert merged(tmp_path)["gate"] == "green"
    path.write_text(path.read_text().replace('"exit_code"', '"cut_short": true, "exit_code"'))
    assert (merged(tmp_path)["gate"], merged(tmp_path)["complete"]) == ("red", False)


def test_records_of_different_runs_are_red(tmp_path):
    write_record(tmp_path, case("pass"))
    write_record(tmp_path, case("pass"), start={**START, "level": "full"})
    assert merged(tmp_path)["problems"] == [
        "the records are of different runs: they differ in level"]


def test_results_keep_the_known_issues_that_records_describe(tmp_path):
    issue = {"summary": "It is old", "evidence": "the header"}
    write_record(tmp_path, {"type": "known_issue", "id": "old-bug", **issue},
                 case("known", known_issue="old-bug"), start={**START, "version": 2})
    assert runs.load([tmp_path])["known_issues"] == {"old-bug": issue}


@pytest.mark.parametrize("level, iterations, ending", [
    ("quick", 1, "level quick, seed 1"), ("quick", 4, "seed 1, 4 seeds a case"),
    ("full", 1, "seed 1, 1 seed a case"), ("full", 10, "seed 1, 10 seeds a case")])
def test_the_summary_says_how_many_seeds_ran(tmp_path, level, iterations, ending):
    write_record(tmp_path, case("pass"), start={**START, "level": level, "iterations": iterations})
    assert summary.render(merged(tmp_path), tmp_path).splitlines()[1].endswith(ending)


def test_a_record_reads_the_same_while_it_is_written(tmp_path):
    path = write_record(tmp_path, *(case("pass", name=str(number)) for number in range(7)))
    whole, record = path.read_bytes(), Record(path)
    for end in range(len(whole) + 1):
        path.write_bytes(whole[:end])
        read_on(record)
    assert (len(record.ended), record.exit_code) == (7, 0)
    assert record == read_on(Record(path))


def test_half_a_last_line_costs_only_that_line(tmp_path):
    path = write_record(tmp_path, case("pass"), case("pass"), exit_code=None)
    path.write_text(path.read_text()[:-20])
    assert merged(tmp_path)["counts"]["pass"] == 1


def test_a_byte_order_mark_and_crlf_change_nothing(tmp_path):
    path = write_record(tmp_path, case("pass"))
    plain = merged(tmp_path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert merged(tmp_path) == plain


@pytest.mark.parametrize("lines, cause", [
    ([{"some": "thing"}], r"bad.jsonl:1: not a record"),
    ([{**START, "version": 4}], r"bad.jsonl:1: the record has version 4"),
    ([START, case("pass", parameters={"type": 1})], r"bad.jsonl:2: the 'parameters'"),
    ([START, case("fail", rules=[1])], r"bad.jsonl:2: .* 'rules'"),
    ([START, case("fail", draft={"tests": [1]})], r"bad.jsonl:2: .* 'draft'"),
    ([START, {"type": "known_issue", "id": "a"}], r"bad.jsonl:2: a known issue lacks evidence"),
    ([START, {"type": "outcome", "id": 7}], r"bad.jsonl:2: an outcome of a case that is not"),
    ([START, {"type": "running", "id": "7"}], r"bad.jsonl:2: a running case needs"),
    ([START, case("fail", other_outcomes=[{}])], r"bad.jsonl:2: a case needs"),
    ([START, case("maybe")], r"bad.jsonl:2: a case needs"),
])
def test_a_bad_record_is_named_with_its_line(tmp_path, lines, cause):
    (tmp_path / "bad.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    with pytest.raises(Refusal, match=cause):
        read_records(tmp_path)


@pytest.mark.parametrize("damage, cause", [
    (lambda text: text[:-10], "cut short"),
    (lambda text: "[]", "not a results file"),
    (lambda text: text.replace('"version": 3', '"version": 4'), "has version 4"),
    (lambda text: text.replace('"gate"', '"fence"'), "lacks gate"),
    (lambda text: "", "cut short"),
    (lambda text: "[" * 100_000, "not JSON"),
    (lambda text: text.replace('"verdict": "pass"', '"verdict": "fine"'), "case 1: a case needs"),
    (lambda text: text.replace('"mask=all"', "7"), "case 1: 'case' of a case must be text"),
    (lambda text: text.replace('"operations": 8, "r', '"seconds": NaN, "r'), "must be a number"),
    (lambda text: text.replace('"replay"', '"timing": {}, "replay"'), "a timing lacks high"),
    (lambda text: text.replace('"devices": [', '"devices": [1, '), "a device is not"),
    (lambda text: text.replace('"verdict": "pass"', '"verdict": "fail"'), "does not match the"),
])
def test_a_bad_results_file_is_refused(tmp_path, damage, cause):
    write_record(tmp_path, case("pass"))
    assert summarize.main([str(tmp_path)]) == 0
    path = tmp_path / "results.json"
    assert results_file.read_results(path) == merged(tmp_path)
    path.write_text(damage(path.read_text()))
    with pytest.raises(Refusal, match=f"results.json.*{cause}"):
        summarize.main([str(path)])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_results_that_windows_saved_read_the_same(tmp_path, encoding):
    write_record(tmp_path, case("pass"), case("skip", name="other"))
    path = tmp_path / "my results.json"
    results_file.write_results(merged(tmp_path), path)
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert results_file.read_results(path) == merged(tmp_path)


@pytest.mark.parametrize("name", ["results.json", "0.jsonl"])
def test_a_file_past_the_limit_is_refused_unread(tmp_path, name):
    with (tmp_path / name).open("wb") as sparse:
        sparse.truncate((fields.MAX_FILE_GIB << 30) + 1)
    with pytest.raises(Refusal, match=f"{name} is larger than 4 GiB"):
        summarize.main([str(tmp_path)])


def test_junit_has_an_entry_for_each_name_and_keeps_any_text_as_text(tmp_path):
    write_record(tmp_path, case("pass", "Unit_a - int"), case("skip", "Unit_a - float"),
                 case("fail", "Unit_<b>", HOSTILE, message=HOSTILE, draft={"id": "x"}),
                 case("known", "Unit_c", known_issue="old-bug"), case("skip", "Unit_c", "other"),
                 case("known", "Unit_e", known_issue="old-bug"), case("pass", "Unit_e", "other"),
                 case("skip", "Unit_d", message="needs two GPUs"))
    suite = ElementTree.fromstring(junit.render(merged(tmp_path, finished=False), "MI300X"))
    assert [suite.get(total) for total in ("tests", "failures", "skipped")] == ["6", "2", "2"]
    entries = {entry.get("name"): entry for entry in suite.iter("testcase")}
    assert [child.tag for child in entries["Unit_a"]] == ["system-out"]
    for expected in (HOSTILE[:60], "replay: run it again", "[[issue]]"):
        assert expected in entries["Unit_<b>"].findtext("failure")
    assert "old-bug" in entries["Unit_c"].find("skipped").get("message")
    assert [child.tag for child in entries["Unit_e"]] == ["system-out"]
    assert "old-bug" in entries["Unit_e"].findtext("system-out")
    assert entries["Unit_d"].find("skipped").get("message") == "needs two GPUs"
    assert entries["gate"].findtext("failure") == "the run did not finish"


def test_the_summary_names_the_slowest_benchmark_by_rate_and_steers_no_terminal(tmp_path):
    write_record(tmp_path, case("pass", name="long", timing=timing(2, operations=10**10)),
                 case("pass", name="slow", timing=timing(1, operations=10**9), message=HOSTILE))
    text = summary.render(merged(tmp_path), Path("results.json"))
    assert "slowest     1.000 G operations/s  Unit_a - int: slow" in text
    assert "\x1b" not in text


def test_the_summary_counts_weaker_passes_and_skips_by_their_reason(tmp_path):
    reasons = ["unknown-scope"] * 2 + ["unconfirmed", "not-gated-right", "unspecified"]
    write_record(tmp_path, *(case("pass", name=str(number), reason=reason)
                             for number, reason in enumerate(reasons)),
                 *(case("skip", name=text, reason="no-peer", message=text) for text in "ab"))
    lines = summary.render(merged(tmp_path), Path("results.json")).splitlines()
    assert lines[3:6] == ["Weaker passes: 1 program whose control never failed; "
                          "2 lowering checks that could not read the scope in the IR",
                          "Skipped:", "       2  for example: a"]


def test_joined_runs_keep_the_filters_hosts_and_known_issues_of_each(tmp_path):
    for host, filters, files in (("a", [], []), ("b", ["atomicMin", "* - int"], ["site.toml"])):
        write_record(tmp_path / host, case("pass"), start={
            **START, "host": host, "filters": filters, "known_issue_files": files})
    joined = runs.load([tmp_path / "a", tmp_path / "b"])
    assert joined["hosts"] == ["a", "b"]
    assert summary.render(joined, Path("results.json")).splitlines()[2:4] == [
        "Filtered run: only the tests selected by atomicMin '* - int'",
        "Known issues: the project's, site.toml"]


def test_a_run_that_wrote_reproducers_says_where_they_are(tmp_path):
    write_record(tmp_path / "a", case("fail"))
    for name in "bc":
        write_record(tmp_path / "b", case("fail", name=name),
                     start={**START, "reproducers": [f"/{name}"]})
    assert "Add --reproducer DIR" in summary.next_step(runs.load([tmp_path / "a"]))
    joined = runs.load([tmp_path / name for name in "ab"])
    assert summary.next_step(joined).startswith("look in /b, /c for the reproducers")


def test_only_records_are_ever_removed(tmp_path):
    write_record(tmp_path, case("pass"))
    (tmp_path / "mine.jsonl").write_text("{}\n")
    remove_records(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.jsonl"]


def test_the_summary_of_a_bad_run_fits_one_screen(tmp_path):
    words = [chr(letter) * 3 for letter in range(ord("a"), ord("z"))]
    write_record(tmp_path, *(case(verdict, f"Unit_{word}", message=f"{word}\n" * 9, reason=word)
                             for word in words for verdict in ("pass", "fail", "skip")),
                 case("known", known_issue="old-bug", known_issue_summary="It is old"),
                 case("fixed", known_issue="gone-bug"), exit_code=1)
    text = summary.render(merged(tmp_path), Path("results.json"))
    lines = text.splitlines()
    assert len(lines) <= 30
    assert "MI300X (gfx942:xnack-)" in lines[0]
    assert lines[-1] == "gate: red, on MI300X (gfx942:xnack-)"
    for expected in ("25 cases in 25 tests", "replay: run it again", "old-bug: It is old",
                     "gone-bug", "for 24 other reasons", "Next: replay"):
        assert expected in text
