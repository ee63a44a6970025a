"""Loads the results that a command is given, and joins those of several shards or machines."""

from __future__ import annotations

from pathlib import Path
from typing import Iterable, Sequence

from cts.console import Refusal
from cts.results import gate, judge, manifest, results_file, shards
from cts.results.fields import Json
from cts.results.records import read_records
from cts.results.run_directory import RunDirectory, directory_of

PATH_HELP = "a results file, a results directory or a directory of records"


def _read_records(directory: Path) -> Json | None:
    records, owed = read_records(directory), manifest.read_manifest(directory)
    run = RunDirectory(directory.resolve().parent)
    is_of_run = directory.resolve() == run.records
    # Before there were manifests, only a run's results knew of a test that never started.
    if is_of_run and not owed and run.junit.exists() and records and all(
            (record.start or {}).get("version", 1) == 1 for record in records):
        return _read(run.path)
    unfinished = is_of_run and run.unfinished()
    return judge.judge(records, owed, not unfinished) if records or owed or unfinished else None


def _read(path: Path) -> Json | None:
    """None for a directory that no run has written to."""
    run = RunDirectory(directory_of(path))
    if not path.exists():
        raise Refusal(f"there is no file or directory {path}")
    if run.unfinished():
        return run.judge(finished=False)
    if not path.is_dir():
        return results_file.read_results(path)
    return _read_records(path) or (
        results_file.read_results(run.results) if run.results.exists() else None)


def _names(paths: Sequence[Path]) -> list[str]:
    """What each part is called: its directory or file, with the whole path only if need be."""
    places = [directory_of(path).resolve() for path in paths]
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


def _is_share(part: Json) -> bool:
    return bool(part.get("shards") or part.get("manifest"))


def _filters(parts: Iterable[Json]) -> list[str] | None:
    """Machines that each ran a selection of their own must not look like the first of them."""
    distinct = dict.fromkeys(tuple(part["filters"]) for part in parts
                             if part.get("filters") is not None)
    return [word for words in distinct for word in words] if distinct else None


def _join(parts: dict[str, Json], absent: Sequence[str]) -> Json:
    several = len(parts) + len(absent) > 1
    found = [shard for part in parts.values() for shard in part.get("shards", ())]
    owed, problems = manifest.join([manifest.from_json(part["manifest"])
                                    for part in parts.values() if "manifest" in part])
    gaps = shards.flaws(found) or (manifest.gaps(owed) if owed else [])
    gaps += [f"{name} has no results" for name in absent]
    complete = not gaps and not problems and all(map(_ran_to_its_end, parts.values()))
    problems += gaps + gate.disagreements(list(parts.values()))
    if len(set(map(_is_share, parts.values()))) > 1:
        problems.append(gate.MIXED)
    about: Json = {
        **next((part for part in parts.values() if part["toolchain"]), {}), "shards": found,
        "manifest": owed and owed.to_json(), "devices": [], "gpus": [], "known_issues": {},
        "witnesses": {}, "filters": _filters(parts.values()),
        "hosts": gate.join_texts(parts.values(), "hosts"),
        "known_issue_files": gate.join_texts(parts.values(), "known_issue_files"),
        "reproducers": gate.join_texts(parts.values(), "reproducers"),
        "bugs": gate.join_bugs(part.get("bugs", {}) for part in parts.values()),
        "date": min((part["date"] for part in parts.values() if part.get("date")), default=None),
        "duration": next((part["duration"] for part in parts.values() if "duration" in part), None)}
    cases = []
    for name, part in parts.items():
        # Whether shards are missing, and whether they ran anything, is for the whole to say.
        for_whole = (shards.FLAW, *gate.NOTHING_RAN) if _is_share(part) else ()
        problems += [f"{name}: {problem}" if several else problem for problem in part["problems"]
                     if not problem.startswith(for_whole)]
        origin = {"part": name} if several else {}
        cases += [{**origin, **case} for case in part["cases"]] if several else part["cases"]
        about["gpus"] += [{**origin, **gpu} for gpu in part.get("gpus", ())]
        about["devices"] += part["devices"]
        about["known_issues"].update(part["known_issues"])
        about["witnesses"].update(part.get("witnesses", {}))
    if several or any("parts" in part for part in parts.values()):
        about["parts"] = [each for name, part in parts.items() for each in _parts(name, part)]
    problems += gate.unmet_requests(owed, cases) if owed else []
    return gate.assemble(cases, problems, complete, about)


def load(paths: Sequence[Path]) -> Json:
    """A shard stands for its whole run here, so that one which is missing always shows."""
    read = {name: _read(path) for name, path in zip(_names(paths), paths)}
    parts = {name: part for name, part in read.items() if part}
    if not parts:
        raise Refusal(f"there are no results and no records at {', '.join(map(str, paths))}")
    return _join(parts, [name for name in read if name not in parts])
