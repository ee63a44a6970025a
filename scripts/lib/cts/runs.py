"""Loads the results that a command is given, and joins those of several shards or machines."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

from cts import results, shards
from cts.console import Refusal
from cts.records import Json, read_records
from cts.run_directory import RunDirectory


def _read(path: Path) -> Json | None:
    """None for a directory that no run has written to."""
    run = RunDirectory(path.parent if path.name == results.FILE_NAME else path)
    if not path.exists():
        raise Refusal(f"there is no file or directory {path}")
    if run.unfinished():
        return run.so_far()
    if not path.is_dir():
        return results.read_results(path)
    records = read_records(path)
    if records:
        return results.merge(records, finished=True)
    return results.read_results(run.results) if run.results.exists() else None


def _names(paths: Sequence[Path]) -> list[str]:
    """What each part is called: its directory or file, with the whole path only if need be."""
    places = [(path.parent if path.name == results.FILE_NAME else path).resolve() for path in paths]
    for place in places:
        if places.count(place) > 1:
            raise Refusal(f"{place} is named twice")
    names = [place.name for place in places]
    return names if len(set(names)) == len(names) else list(map(str, places))


def _ran_to_its_end(part: Json) -> bool:
    """Shards that were joined early may lack nothing but the shards that come now."""
    only_gaps = all(problem.startswith(shards.FLAW) for problem in part["problems"])
    return bool(part["complete"] or (part["problems"] and only_gaps))


def _parts(name: str, part: Json) -> list[Json]:
    own = {"name": name, **{key: part[key] for key in ("gate", "complete", "counts")}}
    return list(part.get("parts", [own]))


def _join(parts: dict[str, Json], absent: Sequence[str]) -> Json:
    several = len(parts) + len(absent) > 1
    found = [shard for part in parts.values() for shard in part.get("shards", ())]
    gaps = shards.flaws(found) + [f"{name} has no results" for name in absent]
    problems = gaps + results.disagreements(list(parts.values()))
    if found and not all(part.get("shards") for part in parts.values()):
        problems.append(results.MIXED)
    cases = []
    for name, part in parts.items():
        # Whether shards are missing, and whether they ran anything, is for the whole to say.
        for_whole = (shards.FLAW, *results.NOTHING_RAN) if part.get("shards") else ()
        problems += [f"{name}: {problem}" if several else problem for problem in part["problems"]
                     if not problem.startswith(for_whole)]
        cases += [{"part": name, **case} for case in part["cases"]] if several else part["cases"]
    complete = not gaps and all(map(_ran_to_its_end, parts.values()))
    joined = results.assemble(
        cases, problems, complete,
        next((part for part in parts.values() if part["toolchain"]), {}),
        [device for part in parts.values() for device in part["devices"]], found,
        (part["known_issues"] for part in parts.values()))
    if several or any("parts" in part for part in parts.values()):
        joined["parts"] = [each for name, part in parts.items() for each in _parts(name, part)]
    return joined


def load(paths: Sequence[Path]) -> Json:
    """A shard stands for its whole run here, so that one which is missing always shows."""
    read = {name: _read(path) for name, path in zip(_names(paths), paths)}
    parts = {name: part for name, part in read.items() if part}
    if not parts:
        raise Refusal(f"there are no results and no records at {', '.join(map(str, paths))}")
    return _join(parts, [name for name in read if name not in parts])
