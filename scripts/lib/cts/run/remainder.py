"""What is left of a list of tests after each process. src/runner/execution/work.hpp reads it."""

from __future__ import annotations

from collections import Counter
from typing import Sequence

from cts.results.fields import Json
from cts.results.records import Record
from cts.run.listing import entry_name

# A name is not green after its first death, and each hang costs a whole deadline.
_DEATHS_FOR_A_NAME = 3


class Remainder:
    def __init__(self, tests: Sequence[str], seconds: float | None = None,
                 starts_with_quick: bool = False) -> None:
        self.tests = list(tests)
        self.seconds = seconds
        self._only_quick = starts_with_quick
        self._round = 0
        self._earlier: dict[str, dict[str, Json]] = {}
        self._deaths: Counter[str] = Counter()

    def _unended(self) -> list[str]:
        return [test for test in self.tests if any(
            state["next"] is not None for state in self._earlier.get(test, {}).values())]

    def work(self) -> Json:
        """The cases that a death broke off come first, one at a time and in a process of their
        own. That shows which of them it was."""
        unended = self._unended()
        tests = unended or self.tests
        return {"tests": tests, "only_unended": bool(unended), "only_compiles": False,
                "earlier": {test: self._earlier[test] for test in tests if test in self._earlier},
                "seconds": self.seconds, "only_quick": self._only_quick, "round": self._round,
                "needs_gpu": False}

    def drop(self, test: str) -> None:
        self.tests = [other for other in self.tests if other != test]

    def _remember(self, record: Record) -> None:
        last_round = max((attempt.round for attempt in record.attempts), default=0)
        if last_round > self._round:
            self._round, self._earlier = last_round, {}
        for index, attempt in enumerate(record.attempts):
            if attempt.round == self._round:
                test, case = attempt.key
                state = self._earlier.setdefault(test, {}).setdefault(case, {})
                verdicts = {outcome["verdict"] for outcome in attempt.outcomes} - {"skip"}
                state.update(
                    next=None if index < len(record.ended)
                    else attempt.first_iteration + len(attempt.outcomes),
                    ran=state.get("ran") or bool(verdicts),
                    failed=state.get("failed") or bool(verdicts - {"pass"}))

    def go_on_after(self, record: Record) -> None:
        unended = self._unended()
        if not (record.cut_short or unended):
            self.tests = self.tests if self._only_quick else []
            self._only_quick, self._earlier = False, {}
            return
        self._remember(record)
        for test in () if record.cut_short else unended:
            for state in self._earlier[test].values():
                state["next"] = None
        death = record.death
        if death and death["verdict"] != "known":
            self._deaths[entry_name(death["test"])] += 1
        if death and death["case"] == "*":
            self.drop(death["test"])
        finished = set(record.finished if self.seconds is None else ())
        self.tests = [test for test in self.tests if test not in finished
                      and self._deaths[entry_name(test)] < _DEATHS_FOR_A_NAME]
