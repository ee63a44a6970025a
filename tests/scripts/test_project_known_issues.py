"""The project's known-issues.toml against the way in which AMD numbers its compilers."""

import re
import tomllib

from cts.tools import SOURCE_DIR

# From this release on, upstream's first is N.1. AMD's N.0.0git is cut at any time before it.
FIRST_WITH_N_1 = 18


def test_a_bug_that_release_n_fixes_is_still_known_in_amds_n_0_0git():
    issues = tomllib.loads((SOURCE_DIR / "known-issues.toml").read_text())["issue"]
    bounds = [(issue["id"], int(major), minor) for issue in issues
              if issue.get("architectures") != ["sm_*"]
              for major, minor in re.findall(r"<(\d+)(\.\d+)?", issue.get("compiler_version", ""))]
    assert len(bounds) > 5
    assert [name for name, major, minor in bounds if major >= FIRST_WITH_N_1 and not minor] == []
