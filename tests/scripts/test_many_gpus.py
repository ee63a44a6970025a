"""Spreading a run over GPUs, shards and Slurm's nodes."""

import json

import pytest

from cts.results import runs

# Holds each GPU that ctest gave it for a while, and fails if another test has one of them.
HOLDER = """
case "$*" in *--list-gpus) exec "$@";; esac
ids=$(env | sed -n 's/^CTEST_RESOURCE_GROUP_._GPUS=id:\\(.\\).*/\\1/p' | sort)
for id in $ids; do mkdir "$HELD/$id" || exit 9; done
for name; do :; done
echo $ids > "$HELD/$name.gpus"
sleep 0.3
"$@"; code=$?
for id in $ids; do rmdir "$HELD/$id"; done
exit $code
"""

# Runs a job at once, here. A shard or node that $DOWN names never runs.
SBATCH = """
tasks=0
for word; do
  case $word in
    --array=1-*) tasks=${word#*=1-};;
    --nodelist=$DOWN) exit 1;;
    --*) ;;
    *) break;;
  esac
  shift
done
[ $tasks != 0 ] || exec "$@"
for task in $(seq $tasks); do [ $task = "$DOWN" ] || SLURM_ARRAY_TASK_ID=$task "$@" & done
wait
"""


@pytest.fixture
def allotted(miniature, mock_tool, tmp_path):
    def run(*arguments, **variables):
        ctest = miniature.ctest(*arguments, CTS_LAUNCHER=str(mock_tool("holder", HOLDER)),
                                CTS_SIM_DEVICES="4", HELD=str(tmp_path), **variables)
        assert ctest.returncode == 0, ctest.stdout
        return {path.stem: path.read_text().split() for path in tmp_path.glob("*.gpus")}
    return run


def test_parallel_tests_get_gpus_of_their_own_and_multi_gpu_tests_two(allotted, miniature):
    gpus = allotted("-j", "8", GPUS="0134")
    assert {name: len(ids) for name, ids in gpus.items()} == {
        "Unit_add - *": 1, "Unit_add_system": 1, "Unit_min": 1, "Unit_peer": 2}
    used = {device["index"] for device in miniature.results()["devices"]}
    assert used == {int(ids[0]) for ids in gpus.values()}
    assert len(used) > 1 and 2 not in used


@pytest.mark.parametrize("variables, for_peers", [
    ({"GPUS": "012", "NO_PEERS": "1"}, ["0", "1", "2"]),
    ({"GPUS": "0"}, ["0"]),
    ({"GPUS": "012", "CTS_DEVICE_INDEX": "1"}, ["1"]),
])
def test_what_a_multi_gpu_test_gets_where_it_cannot_have_any_two(allotted, variables, for_peers):
    assert allotted("-j", "8", **variables)["Unit_peer"] == for_peers


def test_a_serial_run_stays_on_the_first_gpu(allotted):
    assert {ids[0] for ids in allotted(GPUS="0123").values()} == {"0"}


def names(results):
    return [(case["test"], case["case"], case["seed"]) for case in results["cases"]]


def test_shards_lose_and_double_nothing_even_if_some_are_empty(miniature, tmp_path):
    miniature.ctest()
    parts = [tmp_path / f"shard {index}" for index in range(1, 6)]
    for index, part in enumerate(parts[1:], 2):
        miniature.ctest(CTS_SHARD=f"{index}/5", CTS_RESULTS_DIR=str(part))
    last_line = miniature.conform("--shard", "1/5", "--results-dir", parts[0]).stdout
    assert "shard 1/5, on" in last_line
    joined = runs.load(parts)
    assert (joined["gate"], names(joined)) == ("green", names(miniature.results()))


@pytest.mark.parametrize("split, down, cases, missed", [
    (["shards", "3"], "none", 6, None),
    (["shards", "3"], "2", None, "missing: 2/3"),
    (["nodes", "a,b"], "none", 12, None),
    (["nodes", "a,b", "-j", "2"], "none", 12, None),
    (["nodes", "a,b"], "b", 6, "b has no results"),
])
def test_the_slurm_script(miniature, mock_tool, tmp_path, split, down, cases, missed):
    tree, out = tmp_path / "installed tree", tmp_path / "gate run"
    miniature.run("cmake", "--install", miniature.build, "--prefix", tree)
    mock_tool("slurm/sbatch", SBATCH)
    mock_tool("slurm/scontrol", "echo $3 | tr , '\\n'")
    run = miniature.run(tree / "share/hip-atomics-cts/examples/slurm-gate.sh", tree, out, *split,
                        PATH=f"{tmp_path / 'slurm'}:{miniature.environment['PATH']}", DOWN=down)
    assert run.returncode == (1 if missed else 0), run.stdout
    assert (missed or "Gate green") in (out / "report.html").read_text()
    assert cases in (None, len(json.loads((out / "results.json").read_text())["cases"]))
    assert not (tree / "Testing").exists()
