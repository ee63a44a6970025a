"""Files of release 0.1.0, whose cases have only names and messages. Those in stored/ are real."""

import json

import pytest
from samples import START, STORED, case, merged, write_record

from cts.console import Refusal
from cts.presentation import compare, drafts
from cts.results import results_file, runs

UNWAIVED = STORED / "unwaived-v1.json"


@pytest.fixture
def read(tmp_path):
    def read_case(*arguments, **fields):
        write_record(tmp_path, case(*arguments, **fields), start={**START, "version": 1})
        return merged(tmp_path)["cases"][0]
    return read_case


@pytest.mark.parametrize("test, name, function, operation, parameters", [
    ("Unit_AtomicBuiltins_Lowering - __hip_atomic_fetch_or",
     "code type=unsigned long long volatile target=gfx90a:xnack-", "__hip_atomic_fetch_or", "or",
     {"stage": "code", "type": "unsigned long long", "volatile": "yes", "target": "gfx90a:xnack-"}),
    ("Unit_atomicCAS_system_Positive - int", "atomicCAS_system scope=system any-memory",
     "atomicCAS_system", "compare-exchange",
     {"type": "int", "scope": "system", "any-memory": "yes"}),
    ("Unit_x - long long", "__hip_atomic_compare_exchange_weak weak",
     "__hip_atomic_compare_exchange_weak", "compare-exchange",
     {"type": "long long", "weak": "yes"}),
    ("Unit_x - int", "__scoped_atomic_nand_fetch", "__scoped_atomic_nand_fetch", "nand",
     {"type": "int"}),
    ("Unit_x - int", "__scoped_atomic_fetch_udec", "__scoped_atomic_fetch_udec", "dec",
     {"type": "int"}),
    ("Unit_x - half2", "unsafeAtomicAdd", "unsafeAtomicAdd", "add", {"type": "half2"}),
    ("Unit_atomicAddNoRet_Negative_Parameters_RTC", "wrapper_floats: int old=CALL(p, 1)",
     "atomicAddNoRet", "add", {"source": "wrapper_floats", "call": "int old=CALL(p, 1)"}),
    ("Unit_Atomics_Negative_Control_RTC - atomicExch", "valid calls", "atomicExch", "exchange",
     {"call": "valid calls"}),
    ("Unit_Memory_Order_Positive_Peer_GPUs - __scoped_atomic_load_store_n",
     "iriw through=__scoped_atomic_store_n", "__scoped_atomic_store_n", "store",
     {"litmus": "iriw", "through": "__scoped_atomic_store_n"}),
    ("Unit_AtomicWrappers_Lowering - __threadfence_block", "every call", "__threadfence_block",
     "fence", {"call": "every call"}),
    ("Unit_Collective_Scan_Add_Positive - int", "block=largest", None, None,
     {"type": "int", "workload": "Scan_Add", "block": "largest"}),
    ("Unit_atomicAdd_Positive - int", "*", None, None, None),
])
def test_names_become_fields(read, test, name, function, operation, parameters):
    found = read("pass", test, name)
    assert [found.get(key) for key in ("function", "operation", "parameters", "reason")] == [
        function, operation, parameters, None]


@pytest.mark.parametrize("verdict, reason, messages", [
    ("skip", "function-absent", [
        "clang 15.0 does not have this builtin", "CUDA does not have this fence",
        "clang 21.1 has no cluster scope", "this builtin is for AMD GPUs",
        "this builtin came with clang 20", "16-bit atomicCAS is required from HIP 7.1",
        "HIP lacks this wrapper of CUDA's, and no release has to have it"]),
    ("skip", "no-clusters", ["the device has no clusters"]),
    ("skip", "no-peer", ["there is no second GPU of this kind with peer access",
                         "there is no peer GPU"]),
    ("skip", "no-managed-memory", ["the device has no managed memory",
                                   "the device has no concurrent access to managed memory"]),
    ("skip", "no-link-atomics", ["the runtime reports no atomics between peers"]),
    ("skip", "memory-unavailable", ["the runtime offers no fine-grained device memory"]),
    ("skip", "not-promised", ["AMD documents that atomics that PCIe lacks lose system scope"]),
    ("skip", "never-met", ["the parties never met"]),
    ("skip", "no-compiler", ["the build's compiler, /never met/clang, is not on this machine"]),
    ("skip", "no-hiprtc", ["a build for NVIDIA has no hipRTC"]),
    ("skip", "no-rules", ["the suite has no machine-code rules for gfx803"]),
    ("skip", "option-absent", ["this clang has no -fatomic-* and no [[clang::atomic]]",
                               "the compiler ignores -mtgsplit"]),
    ("skip", "headers-unusable", [
        "the compiler finds no runtime headers that it can compile",
        "the compiler cannot compile the headers of 16-bit floats",
        "the device library, which has __ockl_x, does not fit this compiler"]),
    ("skip", "unreadable-code", [
        "without optimization, this load or store looks like one of the stack",
        "the kernel calls a function, and the machine-code rules follow no calls",
        "an access beside the atomic is not recognised"]),
    ("skip", "cut-short", ["a known issue ended the process before the remaining cases"]),
    ("skip", "other", ["", "it rains"]),
    ("pass", "unconfirmed", ["unconfirmed: the control never showed the weak outcome"]),
    ("pass", "not-gated-right", ["not gated, and the results were right: AMD documents that"]),
    ("pass", "not-gated-wrong", ["not gated, and the results were wrong: AMD documents that"]),
    ("pass", "unspecified", ["a wave's operands were added up first, which changed a sum",
                             "denormals were flushed to zero", "-0 and +0 counted as equal",
                             "a NaN in memory stayed there"]),
    ("pass", "diagnostic-changed", ["this release accepts a call that earlier ones refuse: x",
                                    "taken for a new wording of const: x"]),
    ("pass", "header-warning", ["hipRTC warns: denormals were flushed"]),
    ("pass", "unknown-scope", ["the IR gives a scope as a name or number that the suite cannot"]),
    ("pass", "not-timed", ["checked and not timed: the device is simulated"]),
    ("fail", None, ["the parties never met"]),
])
def test_messages_become_reasons(tmp_path, verdict, reason, messages):
    write_record(tmp_path, *(case(verdict, name=text, message=text) for text in messages),
                 start={**START, "version": 1})
    assert {each.get("reason") for each in merged(tmp_path)["cases"]} == {reason}


def test_broken_rules_become_a_list(read):
    assert read("known", message="breaks {order, scope}\norder: {x}")["rules"] == ["order", "scope"]


def test_a_version_2_case_is_taken_at_its_fields_whatever_its_words(tmp_path):
    write_record(tmp_path, case("pass", name="atomicAdd scope=agent", message="unconfirmed: no"))
    assert not {"function", "parameters", "reason"} & merged(tmp_path)["cases"][0].keys()


def test_a_stored_run_loses_nothing_and_its_drafts_read_as_they_did(tmp_path):
    stored, opened = json.loads(UNWAIVED.read_text()), results_file.read_results(UNWAIVED)
    assert sum("draft" in each for each in opened["cases"]) == 4
    for old, new in zip(stored["cases"], opened["cases"]):
        assert drafts.entry_for([new]) == old.pop("known_issue_draft", "")
        if new.get("reason") == "not-gated-wrong":
            old["verdict"] = "skip"
        assert old.items() <= new.items()
    results_file.write_results(opened, tmp_path / "again.json")
    assert results_file.read_results(tmp_path / "again.json") == opened


def test_a_damaged_draft_is_refused_by_name(read):
    with pytest.raises(Refusal, match=r"\.jsonl:\d: .*draft"):
        read("fail", known_issue_draft='[[issue]]\ntests = ["Unit_a"\n')


def test_a_stored_run_equals_a_later_one_that_words_everything_anew(tmp_path, capsys):
    later = {**runs.load([UNWAIVED]), "suite_version": "0.2.0"}
    for each in later["cases"]:
        if "message" in each:
            each["message"] = "in other words"
    results_file.write_results(later, tmp_path / "later.json")
    assert compare.main([str(UNWAIVED), str(tmp_path / "later.json")]) == 0
    assert "Unchanged: 6 cases\n\nRed in both runs: 4 cases\n" in capsys.readouterr().out
