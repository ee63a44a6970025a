"""The real suite where the runtime or its headers are not those of this machine."""

import subprocess

import pytest

from cts.results.attempts import cases_of
from cts.results.records import read_records
from cts.tools import SOURCE_DIR
from real_suite import ARCHITECTURE, CLANG, TREE

ATTRIBUTE = "[[clang::atomic(fine_grained_memory, remote_memory)]]"


def test_memory_that_is_not_fine_grained_after_all_is_not_passed_for_it(tmp_path):
    def verdicts(has_pool):
        subprocess.run([TREE / "bin/hipsim", "--arch", ARCHITECTURE, "--devices", "2",
                        "--fine-grained", has_pool, "--", TREE / "bin/hip-atomics-cts",
                        "--record-dir", tmp_path / has_pool,
                        "[atomicAdd_system][rmw] *- int,Unit___threadfence_system*"],
                       stdout=subprocess.DEVNULL)
        found = {True: [], False: []}
        for case in cases_of(read_records(tmp_path / has_pool), None):
            found[case["parameters"].get("memory") == "fine-grained"].append(
                (case["verdict"], case.get("message", "") if case["verdict"] == "skip" else ""))
        return found
    sound, coarse = verdicts("yes"), verdicts("no")
    assert sound[True].count(("pass", "")) > 8
    assert {verdict for verdict, _ in coarse[True]} == {"skip"}
    assert "the runtime gives coarse-grained memory" in coarse[True][0][1]
    assert [verdict for verdict, _ in coarse[False]].count("skip") == [
        verdict for verdict, _ in sound[False]].count("skip")


@pytest.mark.parametrize("on_floats, on_system, answer", [
    ("", "", "OFF"), (ATTRIBUTE, "", "OFF"), (ATTRIBUTE, ATTRIBUTE, "ON"),
    (ATTRIBUTE, ATTRIBUTE.replace("(fine", "(no_fine"), "OFF")])
def test_the_headers_say_whether_the_wrappers_need_a_flag(tmp_path, on_floats, on_system, answer):
    (tmp_path / "hip").mkdir()
    (tmp_path / "hip/hip_runtime.h").write_text(f"""#define ON_SYSTEM {on_system}
inline int atomicOr_system(int* cell, int value) {{
  ON_SYSTEM {{ return or(cell, value); }}
}}
inline float atomicAdd(float* cell, float value) {{ {on_floats} {{ return add(cell, value); }} }}
""")
    (tmp_path / "ask.cmake").write_text(
        f'include("{SOURCE_DIR}/cmake/Wrappers.cmake")\n'
        'cts_ask_whether_wrappers_take_any_memory(answer)\nmessage("${answer}")\n')
    done = subprocess.run(["cmake", f"-DCMAKE_HIP_COMPILER={CLANG}",
                           f"-DCMAKE_HIP_FLAGS=-nogpuinc -I'{tmp_path}'", "-P",
                           tmp_path / "ask.cmake"], capture_output=True, text=True)
    assert done.stderr.strip() == answer
