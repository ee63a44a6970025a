"""Puts results together, and gives them their gate and exit code."""

from __future__ import annotations

import json
from collections import Counter
from operator import itemgetter
from typing import Iterable, Sequence

from cts.console import plural
from cts.results.fields import Json
from cts.results.manifest import Manifest
from cts.results.outcomes import VERDICTS, is_error, is_red, outcomes_of
from cts.tables import GATE

FORMAT = "hip-atomics-cts-results"
VERSION = 3
NOTHING_RAN = ("no case ran", "every case was skipped", "no case passed")
MIXED = "some results are shards, and others whole runs"
SETTINGS = ("suite_version", "level", "seed", "iterations", "toolchain")
EXIT_HELP = "Exit code: 0 if the gate is green, 1 if red, and 2 for an error or bad input."
CANNOT_TEST: int = GATE["bisect"]["cannot_test"]


def _distinct(values: Iterable[Json | None]) -> list[Json]:
    return list({json.dumps(value): value for value in values if value}.values())


def disagreements(runs: Sequence[Json]) -> list[str]:
    """`runs` are first lines of records, or results. One in which nothing started has no say."""
    def detail(key: str) -> str:
        toolchains = [run[key] for run in runs if run.get(key)] if key == "toolchain" else []
        names = [name for name in sorted({name for each in toolchains for name in each})
                 if any(each.get(name) != toolchains[0].get(name) for each in toolchains)]
        return f" ({', '.join(names)})" if names else ""
    return [f"the records are of different runs: they differ in {key}{detail(key)}"
            for key in SETTINGS
            if len({json.dumps(run[key], sort_keys=True) for run in runs if run.get(key)}) > 1]


def join_bugs(surveys: Iterable[Json]) -> Json:
    """A run on several targets has a bug if any of them has it."""
    rank = {"present": 2, "unknown": 1}
    return dict(sorted((item for survey in surveys for item in survey.items()),
                       key=lambda item: (item[0], rank.get(item[1]["presence"], 0))))


def join_texts(runs: Iterable[Json], key: str) -> list[str] | None:
    """Each text once. None if no run has the list, as those of earlier releases have not."""
    lists = [run[key] for run in runs if run.get(key) is not None]
    return list(dict.fromkeys(text for texts in lists for text in texts)) if lists else None


def _counts(cases: Iterable[Json]) -> dict[str, int]:
    counts = Counter(case["verdict"] for case in cases)
    return {verdict: counts[verdict] for verdict in VERDICTS}


def _gate(cases: Sequence[Json], is_sound: bool) -> str:
    """A failure outranks an error. An error outranks an unsound run, which it often causes."""
    if any(map(is_red, cases)):
        return "red"
    return "error" if any(map(is_error, cases)) else "green" if is_sound else "red"


def skipped_topics(cases: Sequence[Json]) -> list[str]:
    states = {(case.get("topic"), case["verdict"] == "skip") for case in cases}
    return [topic for topic in GATE["topics"]
            if (topic, True) in states and (topic, False) not in states]


def unmet_requests(manifest: Manifest, cases: Sequence[Json]) -> list[str]:
    """For a whole run, since any one shard may lack what was asked for."""
    def has_run(tests: set[str]) -> bool:
        return any(case["verdict"] != "skip" and case["test"] in tests for case in cases)
    return [*(f"{NOTHING_RAN[0]} with the required tag [{tag}]"
              for tag, tests in manifest.required.items() if not has_run(set(tests))),
            *(f"{NOTHING_RAN[0]} of [{topic}], although a filter names that topic"
              for topic in manifest.topics if topic in skipped_topics(cases))]


def _judge_gpus(gpus: Sequence[Json], cases: Sequence[Json]) -> list[Json]:
    on_gpu: dict[object, list[Json]] = {}
    for case in cases if gpus else ():
        on_gpu.setdefault((case.get("part"), case.get("gpu")), []).append(case)
    judged = []
    for gpu in gpus:
        own = on_gpu.get((gpu.get("part"), gpu["index"]), [])
        counts = _counts(own)
        is_sound = gpu["complete"] and counts["skip"] < len(own)
        judged.append({**gpu, "gate": _gate(own, is_sound), "counts": counts})
    return judged


def judge_parts(parts: Iterable[Json], cases: Sequence[Json],
                problems: Sequence[str]) -> list[Json]:
    """Each input of a merged run again, after its cases' verdicts have changed."""
    own: dict[object, list[Json]] = {}
    for case in cases:
        own.setdefault(case.get("part"), []).append(case)

    def again(part: Json) -> Json:
        its = own.get(part["name"], own.get(None, []))
        is_sound = part["complete"] and not any(
            problem.startswith(f"{part['name']}: ") for problem in problems)
        return {**part, "gate": _gate(its, is_sound), "counts": _counts(its)}
    return list(map(again, parts))


def _untried_seeds(cases: Sequence[Json]) -> list[str]:
    """A red death ends its case. A later waiver must not stand for the seeds that were left."""
    waived = [case for case in outcomes_of(case for case in cases if case["verdict"] == "known")
              if case.get("seeds_left")]
    return [f"{plural(len(waived), 'case')} crashed or hung with seeds left to run; to test "
            "those seeds, run scripts/run-tests with the known issue"] * bool(waived)


def assemble(cases: list[Json], problems: list[str], complete: bool, about: Json) -> Json:
    """`problems` say why the gate is not green, other than for a case. `about` has the rest."""
    cases.sort(key=itemgetter("test"))
    # A run ends sooner if it looks at its many passes only once.
    unpassed, passed_topics, operations, seconds = [], set(), 0, 0.0
    for case in cases:
        operations += case.get("operations", 0)
        seconds += case.get("seconds", 0)
        if case["verdict"] != "pass" or "red" in case:
            unpassed.append(case)
        else:
            passed_topics.add(case.get("topic"))
    counts = _counts(unpassed)
    counts["pass"] += len(cases) - len(unpassed)
    gpus = _judge_gpus(about.get("gpus", ()), cases)
    if counts["skip"] == len(cases):
        problems = [*problems, NOTHING_RAN[bool(cases)]]
    elif counts["skip"] + counts["known"] == len(cases):
        problems = [*problems, NOTHING_RAN[2]]
    else:
        problems = [*problems, *(f"GPU {gpu['index']} ran no case" for gpu in gpus
                                 if sum(gpu["counts"].values()) == gpu["counts"]["skip"])]
    problems += [] if about.get("duration") else _untried_seeds(unpassed)
    if not complete and not problems:
        problems = ["the run did not finish"]
    return {
        "format": FORMAT,
        "version": VERSION,
        "gate": _gate(unpassed, not problems),
        "complete": complete,
        "problems": list(dict.fromkeys(problems)),
        "skipped_topics": [topic for topic in skipped_topics(unpassed)
                           if topic not in passed_topics],
        **{key: about.get(key) for key in (*SETTINGS, "date", "hosts", "filters",
                                           "known_issue_files")},
        "devices": _distinct(about["devices"]),
        **({"gpus": gpus} if gpus else {}),
        **{key: about[key] for key in ("shards", "parts", "duration", "reproducers", "bugs",
                                       "witnesses") if about.get(key)},
        "known_issues": about["known_issues"],
        "counts": counts,
        "operations": operations,
        "seconds": round(seconds, 3),
        **({"manifest": about["manifest"]} if about.get("manifest") else {}),
        "cases": cases,
    }


def exit_code(results: Json, bisects: bool = False) -> int:
    """To git bisect, a commit is bad only if a case was built and went wrong."""
    unbuilt = GATE["bisect"]["kinds_that_cannot_be_tested"]
    if bisects and results["gate"] != "green" and not any(
            outcome["verdict"] == "fail" and outcome.get("kind") not in unbuilt
            for outcome in outcomes_of(results["cases"])):
        return CANNOT_TEST
    return int(GATE["exit_codes"][results["gate"]])
