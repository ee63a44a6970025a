"""Stands in for hipsim and for the suite, by the name under which it is called.

A fault's name says what it does. Each run is logged in runs.jsonl, beside the tree's bin.
"""

import fnmatch
import json
import os
import sys
from pathlib import Path

TESTS = {f"Unit_{number} - {kind}": "[rmw]" for number in range(20) for kind in ("int", "float")}
TESTS.update({"Unit_negative": "[negative]", "Unit_lowering": "[lowering]", "Hidden": "[.]"})
FAULTS = ["missed", "silent", "known", "deadly", "deadly-then-caught", "only-on-gfx1100",
          "flaky", *(f"caught-{number}" for number in range(9))]


def verdict_of(test, fault, architecture):
    if test == os.environ.get("MOCK_BROKEN_TEST"):
        return "fail"
    if fault.startswith("deadly") and test == "Unit_7 - int":
        return "crash"
    if test != "Unit_7 - float":
        return "pass"
    if fault == "known":
        return "known"
    only_here = fault == f"only-on-{architecture}"
    return "fail" if "caught" in fault or fault == "flaky" or only_here else "pass"


def run(arguments):
    def option(name):
        return arguments[arguments.index(name) + 1] if name in arguments else ""

    fault = option("--fault")
    selected = [test for test in TESTS
                if any(fnmatch.fnmatch(test, pattern) for pattern in arguments[-1].split(","))]
    with (Path(sys.argv[0]).parents[1] / "runs.jsonl").open("a") as log:
        print(json.dumps({"fault": fault, "tests": selected, "level": option("--level")}), file=log)
    with (Path(option("--record-dir")) / "record.jsonl").open("w") as record:
        print('{"type": "start", "format": "hip-atomics-cts-record", "version": 1}', file=record)
        for test in selected:
            verdict = verdict_of(test, fault, option("--arch"))
            case = {"type": "case", "test": test, "case": "c", "verdict": verdict, "seconds": 0,
                    "operations": 1, "seed": "1", "replay": "", "kind": "wrong-final"}
            if verdict == "crash":
                case.update(verdict="fail", kind="crash")
            print(json.dumps(case), file=record)
            if verdict == "crash":
                return
            if verdict == "fail":
                break
    inert = fault in ("silent", "flaky") or (fault, option("--arch")) == (FAULTS[5], "gfx90a")
    print(f"hipsim: changes by the fault: {0 if inert else 3}")


if "--list-faults" in sys.argv:
    print("\n".join(f"{name:25}  what {name} does" for name in FAULTS))
elif "--list-json" in sys.argv:
    print(json.dumps([{"full_name": name, "tags": [tag.strip("[]")], "source": "", "shard_key": 0}
                      for name, tag in TESTS.items()]))
else:
    run(sys.argv)
