"""What the summary, compare and merge make of the witnesses."""

import pytest
from samples import HOSTILE, case, merged, write_record

from cts.console import Refusal
from cts.presentation import compare, summary
from cts.results import runs


def survey(**presences):
    return {"type": "bugs", "bugs": {
        name: {"presence": presence, **({} if presence == "absent" else {"summary": f"Of {name}"})}
        for name, presence in presences.items()}}


def known(entry, bug="a"):
    return case("known", name=entry, known_issue=entry, known_issue_summary=f"Of {bug}", bug=bug)


def test_the_summary_has_one_line_for_a_bug_however_many_entries_it_has(tmp_path):
    write_record(tmp_path, survey(a="present", b="present", c="absent"), case("pass"),
                 known("a-in-values"), known("a-in-ir"))
    text = summary.render(merged(tmp_path), tmp_path)
    assert "Known bugs:\n       2  a: Of a\nThe toolchain also has 1 known bug that" in text


def test_compare_lists_the_bugs_that_a_candidate_fixes_and_brings(tmp_path, capsys):
    write_record(tmp_path / "old", survey(a="present", b="absent", c="present", d="present"),
                 case("pass"))
    write_record(tmp_path / "new", survey(a="absent", b="present", c="unknown", d="present",
                                          e="present"), case("pass"))
    assert compare.main([str(tmp_path / "old"), str(tmp_path / "new")]) == 0
    assert ("\nKnown bugs that are new in the candidate: 1\n  b: Of b\n"
            "\nKnown bugs that the candidate fixes: 1\n  a: Of a\n\ncompare: "
            ) in capsys.readouterr().out


def test_a_merged_run_has_the_bugs_of_any_part(tmp_path):
    write_record(tmp_path / "one", survey(a="present", b="absent"), case("pass"))
    write_record(tmp_path / "two", survey(a="absent", b="present"), case("pass"))
    bugs = runs.load([tmp_path / "one", tmp_path / "two"])["bugs"]
    assert {bug["presence"] for bug in bugs.values()} == {"present"}


def test_a_run_in_which_nothing_passed_is_red(tmp_path):
    write_record(tmp_path, known("a"), case("skip"))
    results = merged(tmp_path)
    assert (results["gate"], results["problems"]) == ("red", ["no case passed"])


def test_a_damaged_survey_is_refused(tmp_path):
    write_record(tmp_path, {"type": "bugs", "bugs": {"a": HOSTILE}})
    with pytest.raises(Refusal, match="a bug is not a JSON object"):
        merged(tmp_path)
