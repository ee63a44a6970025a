"""Writes results as JUnit XML, with a testcase for each ctest entry.

CI servers cannot take 100,000 testcases, so an entry's text tells of its cases.
"""

from __future__ import annotations

from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Sequence
from xml.etree import ElementTree

from cts.console import plural, printable
from cts.presentation.drafts import entry_for
from cts.presentation.remarks import bug_of, gist, group, is_notable, remark
from cts.results.fields import Json
from cts.results.outcomes import is_error, is_red
from cts.run.listing import entry_name

_FAILURES_SHOWN = 5
_LONGEST_MESSAGE = 4000


def _add(parent: ElementTree.Element, tag: str, text: str = "",
         **attributes: str) -> ElementTree.Element:
    element = ElementTree.SubElement(
        parent, tag, {name: printable(value) for name, value in attributes.items()})
    element.text = printable(text)
    return element


def _describe(case: Json) -> str:
    lines = [case["test"], f"case: {case['case']}",
             f"{case.get('kind', case['verdict'])}: {case.get('message', '')[:_LONGEST_MESSAGE]}"]
    lines += [f"{key}: {case[key]}" for key in ("part", "seed", "replay") if key in case]
    return "\n".join(lines)


def _add_entry(suite: ElementTree.Element, name: str, cases: Sequence[Json]) -> None:
    seconds = sum([case.get("seconds", 0) for case in cases])
    entry = _add(suite, "testcase", name=name, classname=name, time=f"{seconds:.3f}", status="run")
    notable = list(filter(is_notable, cases))
    red = list(filter(is_red, notable))
    known = [case for case in notable if case["verdict"] == "known"]
    errors = list(filter(is_error, notable))
    if red:
        texts = [*map(_describe, red[:_FAILURES_SHOWN]), entry_for(red[:1])]
        _add(entry, "failure", "\n\n".join(texts),
             message=f"{len(red):,} of {plural(len(cases), 'case')}: {remark(red[0])[:200]}")
        entry.set("status", "fail")
    elif errors:
        _add(entry, "error", "\n\n".join(map(_describe, errors[:_FAILURES_SHOWN])),
             message=f"{len(errors):,} of {plural(len(cases), 'case')}: {remark(errors[0])[:200]}")
        entry.set("status", "fail")
    elif all(case["verdict"] in ("skip", "known") for case in cases):
        remarks = dict.fromkeys(map(remark, known or cases))
        _add(entry, "skipped", message=("known issue " if known else "") + "; ".join(remarks))
        entry.set("status", "notrun")
    counts = Counter(map(itemgetter("verdict"), cases))
    lines = [", ".join(f"{count:,} {verdict}" for verdict, count in counts.items())]
    remarked = (case for case in notable if case["verdict"] != "fail" and remark(case))
    lines += [f"{len(similar):,} {similar[0]['verdict']}: {remark(similar[0])}" for similar in
              group(remarked, lambda case: bug_of(case) or gist(case))]
    _add(entry, "system-out", "\n".join(lines))


def render(results: Json, device: str) -> bytes:
    suite = ElementTree.Element("testsuite", name="hip-atomics-cts", time=str(results["seconds"]))
    properties = _add(suite, "properties")
    for name, value in (("device", device), ("level", results["level"]), ("seed", results["seed"])):
        _add(properties, "property", name=name, value=str(value))
    entries: dict[str, list[Json]] = {}
    for test, cases in groupby(results["cases"], itemgetter("test")):
        entries.setdefault(entry_name(test), []).extend(cases)
    for name, entry in entries.items():
        _add_entry(suite, name, entry)
    # A reader of this file alone must not take a run that broke off for a green one.
    if results["problems"]:
        gate = _add(suite, "testcase", name="gate", classname="gate", time="0", status="fail")
        _add(gate, "failure", "\n".join(results["problems"]), message=results["problems"][0])
    for total, path in (("tests", ""), ("failures", "/failure"), ("errors", "/error"),
                        ("skipped", "/skipped")):
        suite.set(total, str(len(suite.findall("testcase" + path))))
    ElementTree.indent(suite)
    xml: bytes = ElementTree.tostring(suite, encoding="UTF-8", xml_declaration=True)
    return xml + b"\n"
