"""On hipsim, the litmus tests pass, and fail where memory is faulty. Takes the suite's command."""

import subprocess
import sys
import tempfile
from pathlib import Path

from cts.results.attempts import cases_of
from cts.results.records import read_records

# No fault performs a store early, which is what load buffering would take.
SHAPES_BY_FAULT = {
    "late-stores": {"message-passing", "plain-message-passing", "store-buffering", "2+2W",
                    "release-sequence", "scope-chain"},
    "stale-loads": {"message-passing", "plain-message-passing", "store-buffering", "IRIW",
                    "read-read-coherence", "release-sequence", "scope-chain"},
    "overtaking-store": {"write-write-coherence"},
}
PLACEMENTS = {"lanes", "waves", "blocks", "host-first", "host-last", "peer-first", "peer-last"}
LOAD_STORE = "[memorder][__hip_atomic_store]"


def run(fault, selection, memory="sequential"):
    hipsim, *command = sys.argv[1:]
    with tempfile.TemporaryDirectory() as records:
        subprocess.run([hipsim, "--memory", memory, *(["--fault", fault] if fault else []),
                        *command, selection, "--level", "standard", "--record-dir", records],
                       stdout=subprocess.DEVNULL)
        return cases_of(read_records(Path(records)), None)


def axis(case, name):
    return case["case"].partition(f" {name}=")[2].split()[0]


def forbidden(cases):
    """In global memory, where a fault cannot have damaged the copy into shared memory instead."""
    return [case for case in cases if axis(case, "space") == "global"
            and case.get("kind") == "forbidden-outcome" and "garbage" not in case["message"]]


def check(condition, complaint):
    if not condition:
        sys.exit(complaint)


healthy = [case for case in run(None, LOAD_STORE) if "histogram" in case]
check({axis(case, "parties") for case in healthy} == PLACEMENTS, "a placement did not run")
for case in healthy:
    # The host's thread is real, and now and then its processor lets a relaxed load pass a store.
    may_fire = case["case"].startswith("store-buffering ") and "host" in axis(case, "parties")
    is_unconfirmed = case.get("message", "").startswith("unconfirmed")
    check(case["verdict"] == "pass" and (is_unconfirmed or may_fire), str(case))

between_blocks = [case for case in run(None, f"{LOAD_STORE},*_Acquire_Release", "weak")
                  if case["verdict"] == "pass" and axis(case, "parties") == "blocks"]
confirmed = [case for case in between_blocks if case.get("reason") != "unconfirmed"]
check(confirmed and len(confirmed) >= 0.9 * len(between_blocks),
      f"weak memory confirms only {len(confirmed)} of {len(between_blocks)} cases between blocks")

placements = set()
for fault, shapes in SHAPES_BY_FAULT.items():
    failed = forbidden(run(fault, LOAD_STORE))
    missed = shapes - {case["case"].split()[0] for case in failed}
    check(not missed, f"{fault} does not fail {missed}")
    placements |= {axis(case, "parties") for case in failed}
check(placements == PLACEMENTS, f"no fault fails the parties {PLACEMENTS - placements}")

for fault in ("late-stores", "stale-loads"):
    cases = run(fault, "*_Acquire_Release,*_Basic_Global")
    missed = ({case["test"] for case in cases if case["verdict"] != "skip"}
              - {case["test"] for case in forbidden(cases)})
    check(cases and not missed, f"{fault} does not fail {missed}")
