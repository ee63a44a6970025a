"""Writes docs/bugs.md from the witnesses."""

from __future__ import annotations

import fnmatch
import re
from typing import Sequence

from cts.console import markdown_table
from cts.known_bugs.program import Bug
from cts.tools import SOURCE_DIR

_OPENING = """# Known bugs

These are the {count} toolchain bugs that the suite has found. To see which of them your toolchain
has, run [`scripts/known-bugs`](compiler.md#which-bugs-a-toolchain-has). It takes seconds, and needs
no GPU.

Each name links to the bug's [witness](known-issues.md#witnesses), a small source file that shows
the bug when it is compiled. The comment at its top says what triggers the bug, and gives the
evidence.

"Seen in" names the oldest and the newest release in which the witness shows the bug. The witnesses
were tried with clang 15 and 19 to 24, some also with 16 to 18, and with HIP 5.2, 6.4 and 7.2. A
"Draft" is a bug report that is ready to paste, and that nobody has sent.

`scripts/known-bugs --table` writes this page from the witnesses, so do not edit it by hand.
"""
_SECTIONS = ("clang", "clang with GlobalISel", "clang's CUDA", "HIP")


def _section_of(bug: Bug) -> str:
    if bug.name.startswith("hip-"):
        return "HIP"
    if "-global-isel" in bug.needs:
        return "clang with GlobalISel"
    return "clang's CUDA" if bug.targets.startswith("sm_") else "clang"


def _prose(text: str) -> str:
    """Names with underscores become code, or Markdown would set them in bold."""
    return re.sub(r"`[^`]*`|(\b_\w+(?:\*|\(\))?)",
                  lambda found: f"`{found[1]}`" if found[1] else found[0], text)


def _targets(bug: Bug) -> str:
    globs = bug.targets.split()
    widest = [glob for glob in globs
              if not any(other != glob and fnmatch.fnmatch(glob, other) for other in globs)]
    if widest in (["*"], ["gfx*"], ["sm_*"]):
        return "any"
    return ", ".join(f"`{one}`" for one in widest)


def _report(bug: Bug) -> str:
    draft = f"known_bugs/reports/{bug.name}/issue.md"
    return (re.sub(r"https://\S+/(\w+)", r"[\1](\g<0>)", bug.report)
            + f" [Draft](../{draft})" * (SOURCE_DIR / draft).exists())


def page_of(bugs: Sequence[Bug]) -> str:
    parts = [_OPENING.format(count=len(bugs))]
    for section in _SECTIONS:
        rows = [[f"[{bug.name}](../known_bugs/{bug.name}.hip)", _prose(bug.summary), bug.seen_in,
                 _targets(bug), _prose(bug.workaround), _report(bug)]
                for bug in bugs if _section_of(bug) == section]
        heading = ["Bug", "What goes wrong", "Seen in", "Targets", "Workaround", "Public report"]
        parts.append(f"## {section}\n\n{markdown_table([heading, *rows])}\n")
    return "\n".join(parts).rstrip("\n")
