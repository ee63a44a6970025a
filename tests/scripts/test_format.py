"""scripts/format, in a copy of the scripts."""

import shutil
import subprocess

from cts.tools import SOURCE_DIR

UNTIDY, TIDY = "int  f( ){return 1;}\n", "int f() { return 1; }\n"


def test_it_formats_what_it_is_given_or_everything_but_the_negative_sources(tmp_path):
    shutil.copytree(SOURCE_DIR / "scripts", tmp_path / "scripts")
    shutil.copy(SOURCE_DIR / ".clang-format", tmp_path)
    files = [tmp_path / name for name in ("src/a b.cpp", "kernels/a.hip", "rtc_negative/a.hip")]
    for file in files:
        file.parent.mkdir()
        file.write_text(UNTIDY)

    def run(*paths):
        done = subprocess.run([tmp_path / "scripts/format", *paths], cwd=tmp_path / "src")
        return done.returncode, [file.read_text() for file in files]
    assert run(".", "mistyped.cpp") == (2, [UNTIDY, UNTIDY, UNTIDY])
    assert run("a b.cpp") == (0, [TIDY, UNTIDY, UNTIDY])
    assert run() == (0, [TIDY, TIDY, UNTIDY])
