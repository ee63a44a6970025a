"""Makes an archive of the sources and their dependencies, to build without a network.

Unpack it on a machine that has ROCm, CMake, a C++ compiler and Python, and run
scripts/conform.
"""

from __future__ import annotations

import argparse
import re
import tarfile
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Iterator

from cts.building import libraries
from cts.building.libraries import BUNDLED, LIBRARIES
from cts.building.source_files import source_files
from cts.console import GREEN, Parser, Refusal, say
from cts.tools import SOURCE_DIR

_EPILOG = """\
A library that you do not name is taken from this machine, or else downloaded
from Debian or GitHub. An installed Catch2 cannot be used, because the archive
needs its sources.

Exit code: 0 if the archive was written, and 2 if not."""


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser("bundle", __doc__, _EPILOG, "docs/building.md")
    parser.add_argument("-o", "--output", metavar="FILE.tar.gz", type=Path, required=True,
                        help="the archive to write")
    for library in LIBRARIES:
        parser.add_argument(f"--{library.option}", metavar="DIR", type=Path, dest=library.name,
                            help=f"take the sources of {library.name} from this folder")
    return parser.parse_args(arguments)


@contextmanager
def _written_whole(output: Path) -> Iterator[Path]:
    """Gives a path to write to, which replaces `output` only if all goes well."""
    if not output.name.endswith((".tar.gz", ".tgz")):
        raise Refusal(f"the archive's name must end in .tar.gz, and '{output}' does not")
    if output.exists() and not output.is_file():
        raise Refusal(f"cannot write {output}: it exists and is not a file")
    try:
        # The suffix keeps this folder out of its own archive.
        folder = TemporaryDirectory(prefix=".unfinished-", suffix=".tar.gz", dir=output.parent)
    except OSError as error:
        raise Refusal(f"cannot write {output}: {error.strerror}") from None
    with folder:
        unfinished = Path(folder.name, output.name)
        yield unfinished
        unfinished.replace(output)


def _gather_libraries(options: argparse.Namespace, work: Path) -> Path:
    for library in LIBRARIES:
        named = getattr(options, library.name)
        sources, origin = ((libraries.inspect(library, named), named) if named
                           else libraries.find(library, work))
        sources.copy_to(work / BUNDLED / library.name)
        say(f"{library.name} {sources.version}, from {origin}")
    return work / BUNDLED


def _top_folder() -> str:
    project = re.search(r"^project\((\S+) VERSION (\S+)",
                        (SOURCE_DIR / "CMakeLists.txt").read_text(), re.MULTILINE)
    assert project
    return f"{project[1]}-{project[2]}"


def _for_any_user(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    member.mtime = int(member.mtime)  # a fraction costs each file an extra header
    return member


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    top = _top_folder()
    with _written_whole(options.output) as unfinished, TemporaryDirectory() as work:
        members = {SOURCE_DIR / path: path for path in source_files(SOURCE_DIR)
                   if path.parts[0] != BUNDLED}
        members[_gather_libraries(options, Path(work))] = Path(BUNDLED)
        try:
            with tarfile.open(unfinished, "w:gz") as archive:
                for path, name in members.items():
                    archive.add(path, f"{top}/{name}", filter=_for_any_user)
        except OSError as error:
            raise Refusal(f"cannot write {options.output}: {error}") from None
    say(f"Wrote {options.output} ({options.output.stat().st_size / 1e6:.1f} MB). "
        f"Unpack it, and run {top}/scripts/conform")
    return GREEN
