"""Compares the model with the verdicts that Dat3M publishes for OpenCL's and Vulkan's models."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from cts.console import GREEN, RED, Refusal, markdown_table, plural, say
from cts.memory_model import opencl, vulkan
from cts.memory_model.herd import Answer, ask, table_of

_LISTS = ("OPENCL-expected.csv", "OPENCL-DR-expected.csv",
          "VULKAN-expected.csv", "VULKAN-DR-expected.csv")
_LEVELS = ("agent", "cluster", "workgroup", "wavefront")
_UNEXPLAINED = "NOT EXPLAINED"

# The verdicts that differ for a known cause. A name that ends in " race" is the verdict on data
# races, and any other is that on the test's condition.
_DIFFERENCES = {
    # AMDGPUUsage, "Memory Model": OpenCL has one happens-before for each address space.
    "one happens-before for all memory": (
        "overhauling/example5", "overhauling/example5 race",
        "overhauling/example8", "overhauling/example8 race"),
    # LangRef, "seq_cst" and "fence", refer to today's C++, and OpenCL follows C11.
    "seq_cst as in C++20": (
        "manual/IRIW-sc-sc-acq-sc-acq-sc", "manual/RWC-sc-acq-sc-sc-sc", "manual/imm-E3.8"),
    # LangRef, "release": only read-modify-writes continue a release sequence.
    "a store ends a release sequence": ("manual/imm-R2",),
    # AMDGPUMemoryModel, "The value returned by R". The others still limit what such a read sees.
    "a racing read returns undef": (
        "auto/arfna", "auto/arfna2", "auto/c", "auto/c_reorder", "auto/cyc_na", "auto/roachmotel",
        "auto/seq", "auto/strengthen",
        "Manual/asmo-mixed-atomicity-read", "Manual/asmo-mixed-scope-read"),
    # The same passage: an atomic that may see several writes needs all of them to be atomic.
    "atomics race after an ordinary store": (
        "Manual/counter-plain-store-rmw", "Manual/counter-plain-store-rmw race"),
    # The model allows the execution, but herd7 does not match its symbol with the number.
    "herd7 gives a symbol for a value out of thin air": ("Manual/OOTA",),
}


def _tree(places: dict[int, tuple[str, ...]], depth: int = 0) -> str:
    if depth == len(_LEVELS):
        return " ".join(f"P{number}" for number in places)
    instances: dict[str, dict[int, tuple[str, ...]]] = {}
    for number, place in places.items():
        instances.setdefault(place[depth], {})[number] = place
    return " ".join(f"({_LEVELS[depth]} {_tree(inner, depth + 1)})" for inner in instances.values())


def lisa_of(language: str, text: str) -> str:
    """The test as `ask` takes it. A thread's place has a name for each of `_LEVELS`."""
    values, places, threads, ending = (opencl if language == "OPENCL" else vulkan).translate(text)
    # LISA's threads share their labels.
    threads = [[re.sub(r"^(b\[\] .*|\w+(?=:))", rf"\1P{number}", line) for line in code]
               for number, code in enumerate(threads)]
    return (f"{{ {values} }}\n{table_of(threads)}"
            f"scopes: (system {_tree(dict(enumerate(places)))})\n{ending.strip()}\n")


def _published(listing: Path) -> dict[str, bool]:
    if not listing.is_file() or not (listing.parent / "litmus").is_dir():
        raise Refusal(f"{listing.parent} is not the corpus: it needs Dat3M's litmus/ folder and "
                      + ", ".join(_LISTS))
    rows = [re.fullmatch(r"(litmus/\S+),([01])", line) for line in listing.read_text().split()]
    if not rows or not all(rows):
        raise Refusal(f"{listing} is not a list of tests, each with the verdict 0 or 1")
    return {row[1]: row[2] == "1" for row in rows if row}


def _holds(test: str, answer: Answer) -> bool:
    if "forall" in test:
        return not answer.can_fail
    return answer.can_hold != ("~exists" in test)


def _judge(listing: Path, causes: dict[str, str]) -> tuple[Counter[str], list[str]]:
    """The counts, and a line for each disagreement. It takes from `causes` what it has used."""
    published = _published(listing)
    counts: Counter[str] = Counter()
    tests = {}
    for path in published:
        try:
            tests[path] = lisa_of(listing.name.split("-")[0], (listing.parent / path).read_text())
        except FileNotFoundError:
            counts["left out: no such file"] += 1
        except NotImplementedError as reason:
            counts[f"left out: {reason}"] += 1
        except (ValueError, LookupError) as error:
            raise Refusal(f"cannot read {listing.parent / path}: {error}") from error
    lines = []
    on_races = "-DR-" in listing.name
    for (path, test), answer in zip(tests.items(), ask(list(tests.values()))):
        is_racy = "data-race" in answer.flags
        group = "racy" if is_racy else "race-free"
        ours = not is_racy if on_races else _holds(test, answer)
        name = "/".join(Path(path).with_suffix("").parts[-2:]) + " race" * on_races
        # The translators leave out the tests that deserve any other flag.
        lines += [f"{name} is flagged {flag}: {_UNEXPLAINED}"
                  for flag in sorted(answer.flags - {"data-race"})]
        if ours == published[path]:
            counts[f"agreed, {group}"] += 1
            continue
        cause = causes.pop(name, _UNEXPLAINED)
        counts[f"disagreed, {group}: {cause}"] += 1
        lines.append(f"{name} ({group}; published {published[path]:d}, ours {ours:d}): {cause}")
    return counts, lines


def compare(corpus: Path) -> int:
    causes = {name: cause for cause, names in _DIFFERENCES.items() for name in names}
    judged = [_judge(corpus / name, causes) for name in _LISTS]
    rows = sorted({row for counts, _ in judged for row in counts})
    say(markdown_table([["Verdicts", *_LISTS],
                        *([row, *(str(counts[row]) for counts, _ in judged)] for row in rows)]))
    lines = [line for _, lines in judged for line in lines]
    unexplained = sum(line.endswith(_UNEXPLAINED) for line in lines)
    lines += [f"{name} is listed under \"{cause}\", but does not disagree"
              for name, cause in causes.items()]
    say("\n".join(["", *lines, "", f"{plural(unexplained, 'disagreement')} not explained"]))
    return RED if unexplained or causes else GREEN
