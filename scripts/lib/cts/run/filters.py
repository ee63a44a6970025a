"""Turns the FILTER arguments of scripts/conform into tests."""

from __future__ import annotations

import difflib
import re
from pathlib import Path
from typing import Sequence

from cts.console import Refusal
from cts.run.listing import Test, list_names
from cts.run.tree import Tree
from cts.tables import GATE

_CATCH2_SYNTAX = re.compile(r'[\[*,~"\\]')


def _matches(text: str, tests: Sequence[Test], executable: Path) -> list[Test]:
    if _CATCH2_SYNTAX.search(text):
        names = list_names(executable, text)
        return [test for test in tests if test.full_name in names]
    exact = [test for test in tests if text in (test.name, test.full_name)]
    if exact:
        return exact
    tagged = [test for test in tests if text in test.tags]
    if tagged:
        return [test for test in tagged if not test.hidden] or tagged
    return [test for test in tests if text in test.full_name and not test.hidden]


def topics_in(filters: Sequence[str]) -> list[str]:
    """Those that the filters ask for by name. One that they leave out has no cases."""
    return [topic for topic in GATE["topics"]
            if any(text == topic or f"[{topic}]" in text for text in filters)]


def select_tests(filters: Sequence[str], tree: Tree) -> list[Test]:
    """What any filter selects. Each must select something, so that a typo cannot shrink a gate."""
    tests = tree.tests
    if not filters:
        return [test for test in tests if not test.hidden]
    selected = set()
    for text in filters:
        matches = _matches(text, tests, tree.executable) if text else []
        if not matches:
            words = {word for test in tests for word in (test.name, *test.tags)}
            similar = difflib.get_close_matches(text, words, n=1)
            hint = f"; did you mean '{similar[0]}'?" if similar else ""
            raise Refusal(f"no test name or tag matches '{text}'{hint}")
        selected.update(matches)
    return [test for test in tests if test in selected]
