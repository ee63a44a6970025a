"""Lists the project's own files, in a git checkout or in a plain folder."""

from __future__ import annotations

import os
import shutil
import subprocess
from fnmatch import fnmatch
from pathlib import Path
from typing import Iterator

from cts.console import Refusal

_NEVER = (".git", "*.tar.gz", "*.tgz")


def _tracked(root: Path) -> list[Path]:
    git = subprocess.run(["git", "ls-files", "-z"], cwd=root, capture_output=True)
    if git.returncode != 0:
        raise Refusal(f"git cannot list the project's files: {os.fsdecode(git.stderr).strip()}")
    names = map(os.fsdecode, git.stdout.split(b"\0")[:-1])
    return [Path(name) for name in names if os.path.lexists(root / name)]


def _walk(root: Path, folder: Path, ignored: list[str]) -> Iterator[Path]:
    for path in folder.iterdir():
        relative = path.relative_to(root)
        is_folder = path.is_dir() and not path.is_symlink()
        # As in .gitignore, a slash in front means the top, and a slash behind means a folder.
        spellings = [f"/{relative}", path.name]
        spellings += [f"{spelling}/" for spelling in spellings if is_folder]
        if any(fnmatch(spelling, pattern) for spelling in spellings for pattern in ignored):
            continue
        if not is_folder:
            yield relative
        elif not (path / "CMakeCache.txt").exists():
            yield from _walk(root, path, ignored)


def source_files(root: Path) -> list[Path]:
    """What git tracks. Without git, all but builds, archives and what .gitignore names."""
    if (root / ".git").exists() and shutil.which("git"):
        return sorted(set(_tracked(root)))
    return sorted(_walk(root, root, [*_NEVER, *(root / ".gitignore").read_text().splitlines()]))
