"""From clang 24's lost release to a report, in one command. scripts/matrix has that clang."""

import os
import re
import subprocess
from pathlib import Path

BIN = Path(os.environ["TREE"], "bin")


def test_the_real_kernel_is_reduced_and_its_pass_is_named(tmp_path):
    subprocess.run([BIN / "hipsim", "--arch", "gfx942", "--memory", "weak", "--",
                    BIN / "hip-atomics-cts", "--level", "quick", "--known-issues", "none",
                    "--reproducer", tmp_path,
                    "Unit___hip_atomic_load_store_Positive_Acquire_Release"])
    rows = (tmp_path / "failures.tsv").read_text().splitlines()
    assert {tuple(row.split("\t")[:2]) for row in rows} == {
        ("clang-tail-merge-loses-release", "reproduces")}
    folder = tmp_path / "clang-tail-merge-loses-release"
    issue = (folder / "issue.md").read_text()
    assert "`block-placement`" in issue and re.search(r"^  buffer_wbl2.*<$", issue, re.MULTILINE)
    smallest, whole = ((folder / name).read_text() for name in ("smallest.ll", "kernel.ll"))
    assert len(smallest) < len(whole) / 10 and " null" not in smallest

    def again(*flags):
        return subprocess.run([folder / "run.sh", "clang++-24", *flags]).returncode
    assert (again(), again("-mllvm", "-enable-tail-merge=false")) == (1, 0)
