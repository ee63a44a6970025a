"""The cache of clang-tidy's clean results, with the real tool."""

import json
import shutil

import pytest

from cts.development import tidy

pytestmark = pytest.mark.skipif(not shutil.which(tidy.CLANG_TIDY), reason="needs clang-tidy")

FILES = {
    ".clang-tidy": "Checks: '-*,modernize-use-nullptr'\nWarningsAsErrors: '*'\n"
                   "HeaderFilterRegex: '.*'\n",
    "a.cpp": '#include "a.hpp"\n#include <b.hpp>\ntypedef int number;\n'
             "#ifdef WRONG\nint* wrong = 0;\n#endif\n",
    "a.hpp": "int* excused = 0;  // NOLINT\n",
    "system/b.hpp": "",
    "build/compile_commands.json": json.dumps([{
        "directory": "ROOT/build", "file": "ROOT/a.cpp",
        "command": "c++ -isystem ROOT/system -c ROOT/a.cpp"}]),
}


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Writes a checkout, and gives the verdict and whether it came from the cache."""
    def run(changes=(), checkout="first"):
        root = tmp_path / checkout
        for name, text in {**FILES, **dict(changes)}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text.replace("ROOT", str(root)))
        monkeypatch.setattr(tidy, "SOURCE_DIR", root)
        clean = tidy.clang_tidy([root / "a.cpp"], root / "build", tmp_path / "cache")
        return clean, "0 files to check" in capsys.readouterr().out
    return run


def test_a_clean_result_serves_every_clone(check):
    assert check() == (True, False)
    assert check() == (True, True)
    assert check(checkout="second") == (True, True)
    assert check({"a.hpp": "int* wrong = 0;\n"}, checkout="second") == (False, False)


@pytest.mark.parametrize("name, old, new", [
    ("a.cpp", "#ifdef", "#ifndef"),
    ("a.hpp", "NOLINT", "no excuse"),
    ("system/b.hpp", "", "#define WRONG\n"),
    (".clang-tidy", "nullptr", "using"),
    ("build/compile_commands.json", " -c ", " -DWRONG -c "),
])
def test_each_input_counts_and_a_finding_is_never_kept(check, name, old, new):
    assert check() == (True, False)
    for _ in range(2):
        assert check({name: FILES[name].replace(old, new)}) == (False, False)


@pytest.mark.parametrize("script", [
    'test "$1" != --version || date +%N',  # another release each time
    'test "$1" = --version || { sleep 0.1; echo "int* wrong = 0;" >>"$4"; }',  # saved meanwhile
])
def test_a_result_of_another_release_or_an_older_file_is_not_used(check, monkeypatch, mock_tool,
                                                                  tmp_path, script):
    monkeypatch.setattr(tidy, "CLANG_TIDY", str(mock_tool("tidy", script)))
    assert check() == (True, False)
    assert check({"a.cpp": (tmp_path / "first/a.cpp").read_text()}) == (True, False)
