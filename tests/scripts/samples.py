"""Small records and results, as the executable would write them."""

import json
from pathlib import Path

from cts.results.judge import judge
from cts.results.records import read_records

STORED = Path(__file__).parent / "stored"
START = {"type": "start", "format": "hip-atomics-cts-record", "version": 2, "level": "quick",
         "seed": "1", "toolchain": {"compiler_vendor": "amd-clang", "compiler_version": "20"}}
DEVICE = {"type": "device", "name": "MI300X", "target": "gfx942:xnack-", "simulated": False}
HOSTILE = ("</script><img src=x onerror=\"document.title='hit'\"> ]]> &amp; $gate `a``b` | *x* "
           "[y](z) @all \x1b[2J\x00\ud800")


def case(verdict, test="Unit_a - int", name="mask=all", **fields):
    return {"type": "case", "test": test, "case": name, "verdict": verdict, "operations": 8,
            "replay": "run it again", **fields}


def write_record(directory, *cases, exit_code=0, start=START, device=DEVICE):
    directory.mkdir(parents=True, exist_ok=True)
    end = [] if exit_code is None else [{"type": "end", "exit_code": exit_code}]
    path = directory / f"{len(list(directory.iterdir()))}.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in [start, device, *cases, *end]))
    return path


def merged(directory, finished=True):
    return judge(read_records(directory), None, finished)


def timing(median, operations=1000, spread=0.01):
    return {"median": median, "low": median * (1 - spread), "high": median * (1 + spread),
            "samples": 9, "operations": operations}


def histogram(weak_in_test, weak_in_control):
    return [{"outcome": "flag=1 payload=1", "count": 5000, "control": 4000, "forbidden": False},
            {"outcome": "flag=1 payload=0", "count": weak_in_test, "control": weak_in_control,
             "forbidden": True}]


def value_cases(fails=lambda **axes: False):
    """Three functions in every type, scope and space; `fails` picks the wrong ones."""
    for function in ("atomicAdd", "__hip_atomic_fetch_add", "__hip_atomic_fetch_min"):
        for value_type in ("int", "unsigned int", "float"):
            for scope in ("workgroup", "agent", "system"):
                for space in ("global", "shared", "generic"):
                    test = f"Unit_{function}_Positive - {value_type}"
                    name = f"{function} scope={scope} space={space}"
                    wrong = fails(function=function, type=value_type, scope=scope, space=space)
                    failure = {"kind": "wrong-final", "message": "cell 3 ended on 7"}
                    yield case("fail" if wrong else "pass", test, name, function=function,
                               operation=function[-3:].lower(),
                               parameters={"type": value_type, "scope": scope, "space": space},
                               replay=f"cts '{test}' --case '{name}'", **(failure if wrong else {}))


def compiled(function, value_type, space, form, **facts):
    """A lowering case that has a place in the table of what functions compile to."""
    return case("pass", f"Unit_Lowering - {function}", f"code type={value_type} space={space}",
                function=function, facts={"form": form, **facts},
                parameters={"type": value_type, "scope": "agent", "space": space,
                            "target": "gfx90a"})
