"""The matrix's check that nothing skips in every row."""

from types import SimpleNamespace

from cts.development import matrix
from cts.development.never_run import always_skipped, excuse_for


def case(test, verdict, **parameters):
    return {"test": test, "verdict": verdict, "parameters": parameters}


def test_a_source_is_named_though_its_test_has_other_cases_that_run():
    test = "Unit_add_Negative_Parameters_RTC"
    cases = [case(test, "skip", source="dead"), case(test, "skip", source="alive"),
             case(test, "known", source="alive"), case(test, "pass")]
    assert always_skipped(cases, {}) == ["rtc_negative/dead.hip"]


def test_a_scenario_is_named_only_if_none_of_its_tests_runs():
    cases = [case("a", "skip"), case("b", "pass"), case("c", "skip"), case("c", "error")]
    scenarios = {"a": "unit/half.cpp", "b": "unit/half.cpp", "c": "unit/dead.cpp"}
    assert always_skipped(cases, scenarios) == ["a", "c", "unit/dead.cpp"]


def test_only_what_no_row_has_is_an_excuse():
    assert "gfx1250" in excuse_for("Unit___hip_atomic_load_Positive_Cluster - int", True)
    assert excuse_for("Unit___scoped_atomic_load_Positive_Orders - int", False) is None
    of_cuda = "Unit_atomicInc_system_Positive - unsigned int"
    assert (excuse_for(of_cuda, False), excuse_for(of_cuda, True)) == ("an NVIDIA GPU", None)


def test_the_matrix_fails_for_it_once_every_row_has_results(tmp_path, monkeypatch, capsys):
    runs_in = set()
    monkeypatch.setattr(matrix, "has_nvidia_gpu", lambda: False)
    monkeypatch.setattr(matrix, "_fingerprint_of", repr)
    monkeypatch.setattr(matrix, "_execute",
                        lambda *_: matrix.Outcome("green", True, counts={"skip": 1}))
    monkeypatch.setattr(matrix, "Tree", lambda _: SimpleNamespace(
        tests=[SimpleNamespace(full_name="Unit_a - int", source="unit/a.cpp")]))
    monkeypatch.setattr(matrix, "read_results", lambda path: {
        "cases": [case("Unit_a - int", "pass" if path.parent.name in runs_in else "skip")]})

    def run(*rows):
        return matrix.main([*rows, "--build-dir", str(tmp_path)]), capsys.readouterr().out

    status, output = run("oldest-*", "current-*", "clang2*")
    assert status == 0 and "skips in every row: no results for 2 rows" in output
    status, output = run("hip6-*")
    assert status == 1 and output.endswith("skip in every row:\n  Unit_a - int\n  unit/a.cpp\n")
    runs_in.add("hip6-gfx1201")
    assert run()[0] == 0
