"""Writes a run as one HTML page that needs no other file and no network.

Each PATH is a results file, a results directory or a directory of records. Several are joined, as
by scripts/merge.
"""

from __future__ import annotations

import base64
import gzip
import hashlib
import html
import json
from pathlib import Path
from string import Template

from cts.console import GREEN, Parser, Refusal, plural, printable, say
from cts.presentation import summary
from cts.presentation.remarks import UNPROVEN, count_unproven
from cts.presentation.report_data import pack
from cts.results import runs
from cts.results.fields import Json

_SOURCES = Path(__file__).resolve().parents[2] / "report"
_SCRIPTS = ("elements.js", "cases.js", "search.js", "links.js", "map.js", "plots.js",
            "instructions.js", "page.js")


def _source(name: str) -> str:
    return (_SOURCES / name).read_text(encoding="utf-8")


def _text(value: object) -> str:
    return html.escape(printable(str(value)))


def _digest(source: str) -> str:
    """The page's policy admits the script and style with these digests, and nothing else."""
    return base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _facts(results: Json) -> dict[str, object]:
    devices = results["devices"]
    return {
        "Toolchain": summary.describe_toolchain(results),
        "Compiler": summary.describe_compiler(results),
        "Runtime": ", ".join(dict.fromkeys(
            f"{device.get('runtime_version')} (driver {device.get('driver_version')})"
            for device in devices)),
        "Date": results.get("date"),
        "Filters": " ".join(results.get("filters") or ()),
        "Iterations": results["iterations"],
        "Shards": ", ".join(results.get("shards", ())),
        "Time in cases": f"{results['seconds']:,.1f} s",
        "Suite": results["suite_version"],
    }


def render(results: Json, path: Path) -> str:
    """The verdict is in the HTML itself, for viewers that run no scripts."""
    script, style = "\n".join(map(_source, _SCRIPTS)), _source("page.css")
    data = json.dumps(pack(results), separators=(",", ":")).encode()
    step = summary.next_step(results)
    texts = {
        "gate": results["gate"], "verdict": summary.describe_gate(results),
        "device": summary.describe_devices(results),
        "toolchain": summary.describe_toolchain(results),
        "checked": f"{plural(len(results['cases']), 'case')}, "
                   f"{plural(results['operations'], 'atomic operation')} checked",
        "next": step[0].upper() + step[1:], "summary": summary.render(results, path)}
    return Template(_source("page.html")).substitute(
        {name: _text(text) for name, text in texts.items()},
        state="pass" if results["gate"] == "green" else "fail",
        counts="".join(f'<li><i class="mark {verdict}"></i><b>{count:,}</b> {verdict}</li>'
                       for verdict, count in summary.shown_counts(results).items()),
        unproven="".join(
            f'<li><i class="mark unproven"></i><a href="#reason={reason}"><b>{count:,}</b> '
            f'{UNPROVEN[reason]}</a></li>'
            for reason, count in count_unproven(results["cases"]).items()),
        problems="".join(f"<li>{_text(problem)}</li>" for problem in results["problems"]),
        facts="".join(f"<dt>{name}</dt><dd>{_text(value)}</dd>"
                      for name, value in _facts(results).items() if value),
        data=base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode(),
        script=script, script_digest=_digest(script), style=style, style_digest=_digest(style))


def main(arguments: list[str]) -> int:
    parser = Parser("report", __doc__, "Exit code: 0 written, whatever the gate; 2 bad input.")
    parser.add_argument("paths", metavar="PATH", type=Path, nargs="+")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path,
                        help="default: report.html beside the results, or here if they are several")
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
