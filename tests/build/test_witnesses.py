"""The witnesses against real compilers, and what is made of them."""

import os
import re
import shutil
import subprocess
import tomllib

import pytest

from cts.tools import SOURCE_DIR
from real_suite import CLANG, TREE

NEWEST = {"clang": 24, "HIP": 7}
SCRIPT = SOURCE_DIR / "scripts/known-bugs"
WITNESS = (SOURCE_DIR / "known_bugs/clang-one-address-space.hip").read_text()


def ask(*arguments, directory=SOURCE_DIR):
    return subprocess.run([TREE / "bin/hip-atomics-cts-bugs", directory, *arguments],
                          capture_output=True, text=True)


def rows(*arguments, **where):
    done = ask(*arguments, **where)
    assert done.returncode == 0, done.stderr
    return [line.split("\t") for line in done.stdout.splitlines()]


SEEN_IN = {fields[0]: fields[5] for fields in rows("describe")}


def releases(name):
    numbers = [int(number) for number in re.findall(r" (\d+)", SEEN_IN[name])]
    return range(numbers[0], numbers[-1] + 1)


@pytest.fixture
def alone(tmp_path):
    """A tree with one witness."""
    shutil.copytree(SOURCE_DIR / "kernels/common", tmp_path / "kernels/common")
    shutil.copytree(SOURCE_DIR / "known_bugs", tmp_path / "known_bugs",
                    ignore=shutil.ignore_patterns("*.hip"))

    def with_text(text):
        (tmp_path / "known_bugs/one.hip").write_bytes(text.encode())
        return tmp_path
    return with_text


@pytest.mark.parametrize("clang", [CLANG, "clang++-22"])
def test_a_witness_shows_in_the_releases_that_it_names_and_not_with_its_workaround(clang):
    major = int(subprocess.check_output([clang, "-dumpversion"], text=True).split(".")[0])
    present = {name for name, _, presence, _ in rows("needed", clang, "own", "-O3")
               if presence == "present" and name.startswith("clang-")}
    assert present == {name for name in SEEN_IN
                       if name.startswith("clang-") and major in releases(name)}
    tried = {name: presence for name, _, presence, _ in rows("worked-around", clang, "own", "-O3")
             if name in present}
    assert set(tried.values()) == {"absent"}, tried


def test_the_entries_name_their_bugs_and_no_versions():
    issues = tomllib.loads((SOURCE_DIR / "known-issues.toml").read_text())["issue"]
    assert [issue["id"] for issue in issues if any(key.endswith("_version") for key in issue)] == []
    # The suite leaves out the code that would crash, so these two have nothing to waive.
    assert SEEN_IN.keys() - {issue["bug"] for issue in issues} == {
        "clang-amdgcn-missing-argument-crash", "clang-atomic-typeof-crashes-parser"}


def test_each_unreported_bug_of_the_newest_release_has_a_draft():
    unreported = {fields[0] for fields in rows("describe") if fields[4].startswith("None was found")
                  and NEWEST[fields[5].split()[0]] in releases(fields[0])}
    drafts = SOURCE_DIR.glob("known_bugs/reports/*/issue.md")
    assert {path.parent.name for path in drafts} == unreported


def test_a_witness_as_an_editor_may_save_it_reads_the_same(alone):
    saved = alone("\ufeff" + WITNESS.replace("\n", "\r\n"))
    assert rows("judge", CLANG, "gfx90a", directory=saved) == rows(
        "judge", CLANG, "gfx90a", directory=alone(WITNESS))


@pytest.mark.parametrize("old, new, cause", [
    ("// trigger:", "// triger: ", "one.hip:2: unknown key 'triger'"),
    ("// shows:      IR", "// shows:      ISA", "'shows' must be"),
    ("store atomic .*one-as", "store (atomic", "is not a valid regular expression"),
    ("fixed-in:   clang 20.1", "fixed-in:   20", "'fixed-in' must be"),
    ("// seen-in:    clang 15 to 19\n", "", "the heading has no 'seen-in'"),
])
def test_a_wrong_heading_is_refused_by_its_line(alone, old, new, cause):
    assert old in WITNESS
    done = ask("describe", directory=alone(WITNESS.replace(old, new)))
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_witness_that_does_not_compile_is_unknown(alone):
    [row] = rows("judge", CLANG, "gfx90a", directory=alone(WITNESS + "nonsense;\n"))
    assert row[2] == "unknown" and "error" in row[3]


def test_the_script_needs_no_build(tmp_path):
    def script(*arguments):
        return subprocess.run([SCRIPT, *arguments], capture_output=True, text=True,
                              env={**os.environ, "CTS_TOOLS_DIR": str(tmp_path / "my tools")})

    def presence(name, *arguments):
        lines = script("--compiler", "clang++-22", *arguments).stdout.splitlines()
        assert len(lines) == len(SEEN_IN)
        return next(line.split()[0] for line in lines if line.split()[1] == name)

    assert presence("clang-no-wait-after-wbl2", "--target", "gfx942") == "present"
    literal = "clang-global-isel-negative-literal"
    assert presence(literal, "--target", "gfx1030") == "absent"
    assert presence(literal, "--target", "gfx1030",
                    "--compiler-flags", "-mllvm -global-isel") == "present"
    assert script("--table").stdout == (SOURCE_DIR / "docs/bugs.md").read_text(), \
        "run scripts/known-bugs --table > docs/bugs.md"

    name = "clang-adjacent-fences-lose-mask"
    script("--compiler", "clang++-22", "--report", name, "--output", tmp_path).check_returncode()
    assert "instcombine" in (tmp_path / name / "issue.md").read_text().lower()
    for arguments, cause in ((["--compiler", "true"], "is not a clang"),
                             (["--compiler", "no-such"], "there is no compiler"),
                             (["--target", "gfx0"], "cannot compile for gfx0"),
                             (["--compiler-flags", "-no-such"], "-no-such"),
                             (["--report", "no-such"], "no bug named")):
        done = script(*arguments)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
