"""What a running ctest was asked for. It tells its hooks nothing, so they read its arguments."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

from cts.console import Refusal

# Labels that choose how much runs, each with its level and its defaults for other variables.
LEVEL_LABELS: dict[str, tuple[str, dict[str, str]]] = {
    "quick": ("quick", {}),
    "standard": ("standard", {}),
    "comprehensive": ("standard", {"CTS_ITERATIONS": "4"}),
    "full": ("full", {}),
}
_SHORT = {"--tests-regex": "-R", "--exclude-regex": "-E", "--label-regex": "-L",
          "--label-exclude": "-LE", "--tests-information": "-I", "--union": "-U"}
# Leaving one out here makes a run owe more than ctest runs, which is red.
_SELECTING = re.compile(r"(-LE|-[RELI]|--(?:tests-regex|exclude-regex|label-regex|label-exclude|"
                        r"tests-information|tests-from-file|exclude-from-file|preset))=?(.*)")


@dataclass
class CtestOptions:
    filters: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)  # -I, which takes a part of the selection
    only_lists: bool = False
    resumes: bool = False
    reruns: bool = False

    def label_words(self) -> list[str]:
        """Only a whole word counts: `-L and` is still the tag, and not `standard`."""
        return [word for pattern in self.labels for word in re.split(r"[\^$|()]", pattern)]

    def level_label(self) -> str:
        named = [label for label in LEVEL_LABELS if label in self.label_words()]
        if len(named) > 1:
            raise Refusal(f"a run has one level, and -L names {' and '.join(named)}")
        return named[0] if named else ""

    def stride(self) -> str:
        """`-I 2,,3` is the shard 2/3."""
        match = re.fullmatch(r"(\d+),,(\d+)", self.numbers[-1]) if self.numbers else None
        return f"{match[1]}/{match[2]}" if match else ""


def parse(arguments: list[str]) -> CtestOptions:
    options = CtestOptions()
    words = iter(arguments)
    for word in words:
        selecting = _SELECTING.fullmatch(word)
        if selecting:
            name, value = _SHORT.get(selecting[1], selecting[1]), selecting[2] or next(words, "")
            (options.numbers if name == "-I" else options.filters).extend((name, value))
            options.labels += [value] if name == "-L" else []
        elif _SHORT.get(word, word) == "-U":
            options.filters += [word, "ON"]
        options.only_lists |= bool(re.match(r"-N$|--show-only|--print-labels", word))
        options.resumes |= word == "-F"
        options.reruns |= word == "--rerun-failed"
    if {"-U", "--union"}.intersection(options.filters):
        options.filters, options.numbers = options.filters + options.numbers, []
    return options


def of_process(pid: int) -> CtestOptions:
    text = Path(f"/proc/{pid}/cmdline").read_text(errors="surrogateescape")
    return parse(text.split("\0")[1:-1])
