"""Joining shards and machines."""

import json

import pytest
from samples import START, case, write_record

from cts.console import Refusal
from cts.results import merge, runs
from cts.results.manifest import Manifest
from cts.results.run_directory import RunDirectory


@pytest.fixture
def part(tmp_path):
    def write(name, shard=None, verdict="pass", **settings):
        start = {**START, **settings, **({"shard": shard} if shard else {})}
        write_record(tmp_path / name, case(verdict, f"Unit_{shard}"), start=start)
        return tmp_path / name
    return write


def test_all_shards_make_a_green_run_though_one_only_skipped(part):
    run = runs.load([part("a", "1/2"), part("b", "2/2", "skip")])
    assert (run["gate"], run["complete"], len(run["cases"])) == ("green", True, 2)


@pytest.mark.parametrize("shards, cause", [
    (["2/3"], "missing: 1/3, 3/3"),
    (["1/2", "2/2", "2/2"], "repeated: 2/2"),
    (["1/2", "2/3"], "different splits: into 2 and 3"),
    (["1/2", "2/2", None], "others whole runs"),
])
@pytest.mark.parametrize("apart", [True, False], ids=["directory each", "one directory"])
def test_shards_that_are_not_one_run_are_red(part, shards, cause, apart):
    paths = {part(f"part {number * apart}", shard) for number, shard in enumerate(shards)}
    run = runs.load(sorted(paths))
    assert run["gate"] == "red"
    assert cause in "".join(run["problems"])


def test_a_late_shard_completes_a_merged_run(part, tmp_path):
    assert merge.main([str(part("a", "1/2")), "-o", str(tmp_path / "merged")]) == 1
    assert runs.load([tmp_path / "merged", part("b", "2/2")])["gate"] == "green"


def test_machines_keep_their_names_and_one_without_results_is_missed(part, tmp_path):
    (tmp_path / "gpu3").mkdir()
    run = runs.load([part("gpu1"), part("gpu2", verdict="fail"), tmp_path / "gpu3"])
    assert [(each["part"], each["verdict"]) for each in run["cases"]] == [
        ("gpu1", "pass"), ("gpu2", "fail")]
    assert (run["problems"], run["complete"]) == (["gpu3 has no results"], False)


def test_a_machine_that_tested_nothing_does_not_hide_behind_the_others(part):
    run = runs.load([part("gpu1"), part("gpu2", verdict="skip")])
    assert run["problems"] == ["gpu2: every case was skipped"]


def test_parts_at_different_levels_are_red(part):
    assert "differ in level" in runs.load([part("a"), part("b", level="full")])["problems"][0]


def test_a_killed_run_shows_what_it_had_finished(tmp_path):
    killed = RunDirectory(tmp_path)
    killed.begin(Manifest(["Unit_a - int"]))
    write_record(killed.records, case("pass"))
    for path in (killed.path, killed.results):
        run = runs.load([path])
        assert (run["counts"]["pass"], run["complete"], run["gate"]) == (1, False, "red")


def test_a_merge_that_fails_leaves_nothing_green(part, tmp_path):
    path, output = str(part("a")), tmp_path / "merged"
    assert merge.main([path, "-o", str(output)]) == 0
    (output / "report.html").write_text("Gate green")
    with pytest.raises(Refusal, match="no file or directory"):
        merge.main([path, path + "x", "-o", str(output)])
    assert runs.load([output])["gate"] == "red"
    assert not any("green" in file.read_text() for file in output.glob("[jrs]*.*"))
    assert runs.load([output / "previous-results.json"])["gate"] == "green"
    assert merge.main([path, "-o", str(output)]) == 0
    assert runs.load([output])["gate"] == "green"


@pytest.mark.parametrize("manifest, cause", [
    ("{", "manifest.json: Expecting"),
    ({"format": "other"}, "not a manifest"),
    ({"version": 2}, "has version 2"),
    ({"selection": [1]}, "is damaged"),
    ({"required": {"rmw": "all"}}, "is damaged"),
    ({"share": "all"}, "'share' of the manifest must be a list"),
])
def test_a_bad_manifest_is_refused(part, manifest, cause):
    path = part("a")
    Manifest([]).write(path)
    good = json.loads((path / "manifest.json").read_text())
    (path / "manifest.json").write_text(
        manifest if isinstance(manifest, str) else json.dumps({**good, **manifest}))
    with pytest.raises(Refusal, match=cause):
        runs.load([path])


def test_bad_paths_are_refused(part, tmp_path):
    path = str(part("a"))
    for arguments, cause in (([path, path, "-o", path + "2"], "named twice"),
                             ([path + "x", "-o", path + "2"], "no file or directory"),
                             ([path, "-o", path], "choose another --output")):
        with pytest.raises(Refusal, match=cause):
            merge.main(arguments)
    assert [child.name for child in tmp_path.iterdir()] == ["a"]
