"""Wherever the compiler is called, trouble with the machine is neither a verdict nor cached."""

import pytest
from real_suite import CLANG, OR, Run, clang_behind, clang_that

LOWERING = "Unit_AtomicBuiltins_Lowering - __hip_atomic_fetch_xor"
NEGATIVE = "Unit___hip_atomic_fetch_or_Negative_Parameters_RTC"
GENERATED = "Unit_Generated_Positive_Contexts_Of - __builtin_amdgcn_atomic_inc32"
# A test of each topic that calls the compiler, and a word that only its sources have.
MARKERS = {OR: "register_keys", LOWERING: "probe", NEGATIVE: "CALL", GENERATED: "KERNEL"}


def is_error(run, cause):
    assert (run.code, cause in run.output) == (2, True), run.output
    return not {"pass", "fail", "known"} & {case["verdict"] for case in run.cases}


@pytest.mark.parametrize("test", MARKERS)
def test_a_compiler_that_is_killed(tmp_path, test):
    clang = clang_that(tmp_path, "exit 137", MARKERS[test])
    assert is_error(Run(tmp_path, test, "--compiler", clang), "was killed")


@pytest.mark.parametrize("test", MARKERS)
def test_a_compiler_that_can_build_nothing(tmp_path, test):
    clang = clang_behind(tmp_path, """case " $* " in *" -E "*|*" -### "*|*--version*) ;; *)
  echo "clang: error: a half-landed commit" >&2; exit 1;; esac""")
    assert is_error(Run(tmp_path, test, "--compiler", clang), "even an empty kernel")
    assert Run(tmp_path, test, "--compiler", clang, "--bisect").code == 125


def test_trouble_is_not_cached(tmp_path):
    clang = clang_that(tmp_path, 'eval "$MISHAP"')
    for mishap, cause in [
            ("kill -KILL $$", "was killed"),
            ('echo "error in backend: No space left on device" >&2; exit 70', "No space left"),
            ("exit 0", "its output is empty")]:
        assert is_error(Run(tmp_path, OR, "--compiler", clang, MISHAP=mishap), cause)
    assert Run(tmp_path, OR, "--compiler", clang).code == 0


@pytest.mark.parametrize("test", [OR, LOWERING])
def test_a_compiler_that_hangs(tmp_path, test):
    clang = clang_that(tmp_path, "sleep 60", MARKERS[test])
    run = Run(tmp_path, test, "--compiler", clang, "--deadline", "0.4")
    assert is_error(run, "deadline of 2 s")


@pytest.mark.parametrize("arguments, cause", [([OR, "--compiler", CLANG], "temporary file"),
                                              ([NEGATIVE], "hipRTC needs a temporary folder")])
def test_a_temporary_folder_that_is_missing(tmp_path, arguments, cause):
    assert is_error(Run(tmp_path, *arguments, TMPDIR=str(tmp_path / "missing")), cause)


def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "my tools").touch()
    assert is_error(Run(tmp_path, OR, "--compiler", CLANG), "Set CTS_TOOLS_DIR")
