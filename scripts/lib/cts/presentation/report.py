"""Writes the results of a run as one HTML page that needs no other file and no network."""

from __future__ import annotations

import base64
import gzip
import hashlib
import html
import json
import shlex
from itertools import starmap
from pathlib import Path
from string import Template

from cts.console import GREEN, Parser, Refusal, clip, plural, printable, say
from cts.presentation import summary
from cts.presentation.report_data import pack
from cts.results import runs
from cts.results.fields import Json

_SOURCES = Path(__file__).resolve().parents[2] / "report"
_SCRIPTS = ("history.js", "elements.js", "cases.js", "search.js", "dialog.js", "bugs.js", "map.js",
            "plots.js", "litmus.js", "instructions.js", "page.js")


def _source(name: str) -> str:
    return (_SOURCES / name).read_text(encoding="utf-8")


def _text(value: object) -> str:
    return html.escape(printable(str(value)))


def _digest(source: str) -> str:
    """The page's policy admits the script and style with these digests, and nothing else."""
    return base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _hosts(results: Json) -> str:
    """Earlier releases recorded only each device's host."""
    hosts = results.get("hosts") or (device.get("host") for device in results["devices"])
    return ", ".join(dict.fromkeys(map(str, filter(None, hosts))))


def _date(results: Json) -> str:
    return str(results.get("date") or "").replace("T", " ").replace("Z", " UTC")


def _when(results: Json) -> str:
    parts = (_date(results), clip(_hosts(results), 80),
             f"known issues: {summary.describe_known_issue_files(results)}")
    return " \u00b7 ".join(filter(None, parts))


def _count(verdict: str, count: int) -> str:
    words = f"<b>{count:,}</b> {verdict}"
    linked = f'<a href="#state={verdict}">{words}</a>' if count else f"<span>{words}</span>"
    return f'<li><i class="mark {verdict}"></i>{linked}</li>'


def _facts(results: Json) -> dict[str, object]:
    devices, filters = results["devices"], results.get("filters")
    return {
        "Toolchain": summary.describe_toolchain(results),
        "Compiler": summary.describe_compiler(results),
        "Runtime": ", ".join(dict.fromkeys(
            f"{device.get('runtime_version')} (driver {device.get('driver_version')})"
            for device in devices)),
        "Date": _date(results),
        "Host": _hosts(results),
        "Filters": "not recorded" if filters is None else shlex.join(filters) or "none",
        "Known issues": summary.describe_known_issue_files(results),
        "Seeds per case": results["iterations"],
        "Shards": ", ".join(results.get("shards", ())),
        "Time in cases": f"{results['seconds']:,.1f} s",
        "Suite": results["suite_version"],
    }


def render(results: Json, path: Path) -> str:
    """The verdict is in the HTML itself, for viewers that run no scripts."""
    script, style = "\n".join(map(_source, _SCRIPTS)), _source("page.css")
    packed = pack(results)
    data = json.dumps(packed, separators=(",", ":")).encode()
    step = summary.next_step(results)
    texts = {
        "gate": results["gate"], "verdict": summary.describe_gate(results),
        "device": summary.describe_devices(results),
        "toolchain": summary.describe_toolchain(results), "when": _when(results),
        "checked": f"{plural(len(results['cases']), 'case')}, "
                   f"{plural(results['operations'], 'atomic operation')} checked",
        "next": step[0].upper() + step[1:], "summary": summary.render(results, path)}
    return Template(_source("page.html")).substitute(
        {name: _text(text) for name, text in texts.items()},
        state="pass" if results["gate"] == "green" else "fail",
        counts="".join(starmap(_count, summary.shown_counts(results).items())),
        weaker="".join(f'<li><i class="mark weaker"></i><a href="#weaker={name}">{words}</a></li>'
                       for name, words in packed["weaker"].items()),
        selection="".join(f"<li>{_text(clip(line, 400))}</li>"
                          for line in summary.describe_selection(results)),
        problems="".join(f"<li>{_text(problem)}</li>" for problem in results["problems"]),
        facts="".join(f"<dt>{name}</dt><dd>{_text(value)}</dd>"
                      for name, value in _facts(results).items() if value),
        data=base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode(),
        script=script, script_digest=_digest(script), style=style, style_digest=_digest(style))


def main(arguments: list[str]) -> int:
    parser = Parser("report", __doc__,
                    "Exit code: 0 if the page was written, whatever the gate; 2 for bad input.",
                    manual="docs/running.md")
    parser.add_argument("paths", metavar="PATH", type=Path, nargs="+",
                        help=f"{runs.PATH_HELP}; several are joined, as by scripts/merge")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path,
                        help="the page to write; default report.html beside the results, or in "
                        "the current directory if there are several PATHs")
    options = parser.parse_intermixed_args(arguments)
    first, *others = options.paths
    beside = Path() if others else first if first.is_dir() else first.parent
    output = options.output or beside / "report.html"
    if output.suffix in (".json", ".jsonl") or output.resolve() in map(Path.resolve, options.paths):
        raise Refusal(f"the page would replace results at {output}; choose another --output")
    results = runs.load(options.paths)
    page = render(results, first)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(page, encoding="utf-8")
    for problem in results["problems"]:
        say(printable(f"Problem: {problem}"))
    say(f"Wrote {output}; gate: {summary.describe_gate(results)}")
    return GREEN
