"""Formats C++ and HIP sources in place, as scripts/check requires.

It never changes the files in rtc_negative/.
"""

from __future__ import annotations

from pathlib import Path

from cts.console import GREEN, Parser, Refusal
from cts.development import lint
from cts.tools import SOURCE_DIR


def main(arguments: list[str]) -> int:
    parser = Parser("format", __doc__, manual="CONTRIBUTING.md")
    parser.add_argument("paths", metavar="PATH", type=Path, nargs="*",
                        help="a file or a directory; default the whole project")
    sources = [SOURCE_DIR / source for source in lint.formatted_files()]
    chosen = []
    for path in parser.parse_args(arguments).paths or [SOURCE_DIR]:
        within = [source for source in sources if source.is_relative_to(path.resolve())]
        if not within:
            raise Refusal(f"{path} holds no source file that the project formats")
        chosen += within
    if not lint.passes(lint.CLANG_FORMAT, "-i", *chosen):
        raise Refusal(f"{lint.CLANG_FORMAT} failed")
    return GREEN
