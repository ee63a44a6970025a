"""Makes one case of all that a run's processes found out about it."""

from __future__ import annotations

from collections import defaultdict
from operator import itemgetter
from typing import Sequence

from cts.results.fields import Json
from cts.results.manifest import Manifest
from cts.results.outcomes import combine, outcomes_of
from cts.results.records import NO_VERDICT, Attempt, Record

_UNEXPLAINED = "This case was running at the time, and no case has done that again alone."


def _is_explained(record: Record, later: Sequence[Record]) -> bool:
    """Whether one of its suspects then died alone, in the same way and on the same GPU."""
    suspects = {(*attempt.key, attempt.suspicion.get("ended_process"))
                for attempt in record.running.values() if attempt.suspicion}
    return any(other.death and other.gpu == record.gpu and suspects.intersection(
        [(other.death["test"], other.death["case"], other.death["ended_process"])])
        for other in later)


def _unended(attempt: Attempt, record: Record, is_explained: bool) -> list[Json]:
    if attempt.suspicion and not is_explained:
        return [{**attempt.suspicion,
                 "message": f"{attempt.suspicion.get('message')}\n{_UNEXPLAINED}"}]
    if record.death:
        return []
    return [{**attempt.about, "verdict": "error", "provisional": True,
             "message": "the process ended during this case"}]


def _without_errors(outcomes: list[Json]) -> list[Json]:
    """For a case that runs again from its first seed, and so finds out after all."""
    return [outcome for outcome in outcomes_of(outcomes)
            if outcome["verdict"] != "error" or outcome.get("kind") == NO_VERDICT
            or _UNEXPLAINED in outcome.get("message", "")]


def cases_of(records: Sequence[Record], manifest: Manifest | None) -> list[Json]:
    """In their tests' own order. Without a manifest, nothing says that two are one case."""
    by_gpu = bool(manifest and manifest.gpus)
    names_gpu = by_gpu or len({record.gpu for record in records if record.device}) > 1
    tests: dict[str, dict[object, tuple[int, list[Json]]]] = defaultdict(dict)
    for number, record in enumerate(records):
        is_explained = bool(record.running) and _is_explained(record, records[number + 1:])
        for index, attempt in enumerate(record.attempts):
            outcomes = attempt.outcomes
            if index >= len(record.ended):
                outcomes = outcomes + _unended(attempt, record, is_explained)
            if names_gpu and record.device:
                outcomes = [{**outcome, "gpu": record.gpu} for outcome in outcomes_of(outcomes)]
            first = outcomes[0]
            found = tests[first["test"]]
            key = (first["case"], by_gpu and first.get("gpu"), not manifest and (number, index),
                   first["verdict"] == "fixed" and first.get("known_issue"))
            position, earlier = found.setdefault(key, (attempt.position, outcomes))
            if earlier is not outcomes:
                starts_anew = attempt.first_iteration == 0 and not outcomes[-1].get("provisional")
                found[key] = position, (_without_errors(earlier) if starts_anew
                                        else earlier) + outcomes
    return [combine(outcomes) for found in tests.values()
            for _, outcomes in sorted(found.values(), key=itemgetter(0))]
