"""What a whole standard run with clang 22 has caught. $WHOLE_RUN is the folder of its results."""

import json
import os
from pathlib import Path

import pytest

CASES = json.loads((Path(os.environ["WHOLE_RUN"]) / "results.json").read_text())["cases"]


# Their known issues are intermittent, so a generator that no longer reached them would stay green.
@pytest.mark.parametrize("bug, test", [
    ("clang-wait-lost-at-top-of-loop", "Unit_Generated_Positive_Composed"),
    ("clang-wait-lost-at-top-of-loop", "Unit_Barrier_Positive - Syncthreads"),
    ("clang-wait-lost-at-top-of-loop", "Unit_Idiom_Positive"),
    ("clang-gpu-sync-threads-does-not-release", "Unit_Barrier_Positive"),
    ("clang-fat-pointer-loses-scope", "Unit_AtomicBuiltins_Lowering"),
    ("clang-idempotent-subword-crash", "Unit_AtomicBuiltins_Lowering"),
    ("clang-shared-index-wraps", "Unit_Generated_Positive"),
    ("clang-call-hides-acquire", "Unit_Generated_Positive"),
    ("clang-atomic-operators-convert-first", "Unit_Generated_Positive"),
    ("clang-atomic-bool-exceeds-one", "Unit_Generated_Positive"),
    ("clang-atomic-operators-ignore-sign", "Unit_Generated_Positive"),
    ("clang-atomic-post-increment-returns-stale", "Unit_Generated_Positive"),
])
def test_a_general_check_still_reaches_the_bug(bug, test):
    assert any(case.get("bug") == bug and case["test"].startswith(test) for case in CASES)
