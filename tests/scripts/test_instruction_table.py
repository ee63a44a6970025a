"""The table of what functions compile to, from stored results, and its changes in compare."""

import re

import pytest
from samples import HOSTILE, START, case, compiled, write_record

from cts.console import Refusal
from cts.presentation import compare, compiles_to, summary
from cts.results import runs

ADD, SCOPED = "__hip_atomic_fetch_add", "__scoped_atomic_fetch_add"
NATIVE = compiled(ADD, "double", "global", "native", instructions="global_atomic_add_f64",
                  over_pcie="does-nothing")
LOOP = compiled(ADD, "double", "global", "loop", instructions="global_atomic_cmpswap_x2")


def table(tmp_path, capsys, *cases, functions=()):
    compiles_to.main(["--results", str(write_record(tmp_path, *cases).parent), *functions])
    return re.sub(" +", " ", capsys.readouterr().out)


def flat(function, value_type, **facts):
    return compiled(function, value_type, "generic", "native", instructions="flat_atomic_add",
                    **facts)


def test_types_with_the_same_code_share_a_row(tmp_path, capsys):
    text = table(tmp_path, capsys, flat(ADD, "int"), flat(ADD, "short"), NATIVE)
    assert f"{ADD}\n int, short flat_atomic_add\n double global_atomic_add_f64 [1]\n" in text
    assert "\n[1] does nothing on fine-grained memory across PCIe" in text


def test_only_a_scoped_builtin_with_other_code_is_set_beside_its_twin(tmp_path, capsys):
    text = table(tmp_path, capsys, flat(ADD, "int"), flat(ADD, "long long", length="4"),
                 flat(SCOPED, "int", twin=ADD),
                 flat(SCOPED, "long long", twin=ADD, length="27", tests_space="yes"))
    assert text.partition("differs from __hip_atomic_*")[2].splitlines()[2:-1] == [
        SCOPED, " long long generic flat_atomic_add [1] flat_atomic_add 27 against 4"]


def test_a_glob_chooses_functions(tmp_path, capsys):
    text = table(tmp_path, capsys, NATIVE, flat(SCOPED, "int"), functions=["__s*_add"])
    assert SCOPED in text and ADD not in text


def test_a_run_cannot_steer_the_terminal(tmp_path, capsys):
    assert "\x1b" not in table(tmp_path, capsys, compiled(HOSTILE, HOSTILE, "shared", HOSTILE))


@pytest.mark.parametrize("only, cause", [(case("pass"), "no case in these results says"),
                                         (case("pass", facts={"form": 3}), "must be texts")])
def test_results_without_a_table_are_refused(tmp_path, capsys, only, cause):
    with pytest.raises(Refusal, match=cause):
        table(tmp_path, capsys, only)


@pytest.mark.parametrize("before, after, expected", [
    (NATIVE, LOOP, "became compare-exchange loops: 1 case"),
    (LOOP, NATIVE, "global, agent scope: loop -> global_atomic_add_f64; does nothing on"),
    (flat(ADD, "int", length="4"), flat(ADD, "int", length="5"), "Unchanged: 1 case"),
    ({**LOOP, "facts": {}}, LOOP, "Unchanged: 1 case")])
def test_compare_lists_a_change_of_code_and_does_not_block(tmp_path, capsys, before, after,
                                                           expected):
    paths = [write_record(tmp_path / name, each).parent
             for name, each in (("old", before), ("new", after))]
    assert compare.main(list(map(str, paths))) == 0
    assert expected in capsys.readouterr().out


def test_the_tested_compiler_is_named_and_never_merged_with_another(tmp_path, capsys):
    def run(name, flags):
        toolchain = {**START["toolchain"], "compiler_path": "/my/clang", "flags": flags}
        return write_record(tmp_path / name, LOOP, start={**START, "toolchain": toolchain}).parent
    old, new = run("old", "-O2"), run("new", "-Os")
    assert "Compiler: /my/clang -O2\n" in summary.render(runs.load([old]), old)
    compare.main([str(old), str(new)])
    assert re.search("Baseline: .*/my/clang -O2\nCandidate: .*/my/clang -Os\n",
                     capsys.readouterr().out)
    merged = runs.load([old, new])
    assert merged["gate"] == "red" and merged["problems"][0].endswith("differ in toolchain (flags)")
