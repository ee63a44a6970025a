"""The translation of Dat3M's litmus tests, and the comparison, without herd7."""

import pytest

from cts.console import GREEN, RED, Refusal
from cts.memory_model import corpus, opencl, vulkan
from cts.memory_model.herd import Answer


def in_opencl(first, second="", flag="global", group=0, condition="exists (data=1)"):
    parameters = f"(global int* data, {flag} atomic_int* flag)"
    return (f"OPENCL test\n{{ [data] = 3; }}\nP0@wg 0, dev 0 {parameters} {{ {first} }}\n"
            f"P1@wg {group}, dev 0 {parameters} {{ {second} }}\n{condition}\n")


def in_vulkan(*rows, group=0, condition="exists (a == 1)"):
    return (f"Vulkan test\n{{ a=0; }}\nP0@sg 0, wg 0, qf 0 | P1@sg 1, wg {group}, qf 0 ;\n"
            + "".join(f"{row} ;\n" for row in rows) + condition)


def test_a_whole_opencl_test():
    assert corpus.lisa_of("OPENCL", in_opencl(
        "*data = 7; atomic_store_explicit(flag, 2, memory_order_release, memory_scope_work_group);",
        "if (atomic_load(flag)) { int seen = *data; }", flag="local",
        condition="exists (1:seen=3)")).splitlines() == [
        "{ data=3;  }",
        "P0 | P1 ;",
        "w[plain] data 7 | r[seq_cst,agent] r0 flag ;",
        "w[release,workgroup] flag 2 | mov r1 (eq r0 0) ;",
        " | b[] r1 Skipr1P1 ;",
        " | r[plain] r3 data ;",
        " | mov r2 r3 ;",
        " | Skipr1P1: ;",
        "scopes: (system (agent (cluster (workgroup (wavefront P0) (wavefront P1)))))",
        "regions: flag:shared",
        "exists (1:r2=3)"]


@pytest.mark.parametrize("cell, code", [
    ("st.nonpriv.sc0 a, 1", ["w[plain] a 1"]),
    ("ld.vis.qf.sc0 r0, a", ["r[av,cluster] r0 a"]),
    ("ld.atom.sg.sc0 r0, a", ["r[relaxed,wavefront] r0 a"]),
    ("st.atom.rel.wg.sc0.semsc0 a, 1", ["w[release,workgroup,av_none] a 1"]),
    ("membar.acq.dv.semsc0.semvis", ["f[acquire,agent]"]),
    ("rmw.atom.dv.sc0.add r1, a, 2", ["rmw[relaxed,agent] r1 (add r1 2) a"]),
    ("cbar.acq_rel.wg.semsc0.semav.semvis 0",
     ["f[acq_rel,workgroup]", "f[barrier]", "f[acq_rel,workgroup]"]),
])
def test_vulkan_instructions(cell, code):
    assert vulkan.translate(in_vulkan(f"{cell} | {cell}"))[2] == [code, code]


def test_a_waiting_loop_becomes_a_filter():
    test = corpus.lisa_of("VULKAN", in_vulkan(
        "LC0: |", "ld.atom.dv.sc0 r0, a |", "bne r0, 0, LC1 |", "goto LC0 |", "LC1: |",
        group=1, condition="filter\n(P0:r0 == 1)"))
    assert "b[] r98 LC1P0 |  ;\nmov r99 1 |  ;\nLC1P0: |  ;\n" in test
    assert test.endswith("(workgroup (wavefront P0)) (workgroup (wavefront P1)))))\n"
                         "filter (0:r99=0 /\\ (0:r0 = 1))\nexists (true)\n")


@pytest.mark.parametrize("translator, text, reason", [
    (opencl, in_opencl("", flag="local", group=1), "outside its workgroup"),
    (opencl, in_opencl("B1: barrier(CLK_GLOBAL_MEM_FENCE);"), "not one workgroup's"),
    (opencl, in_opencl("int sum = *data + atomic_load(flag);"), "unsequenced"),
    (opencl, in_opencl("atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_release, "
                       "memory_scope_device);"), "leave out some memory"),
    (vulkan, in_vulkan("st.sc0 a, 1 | ld.sc0 r0, a"), "private"),
    (vulkan, in_vulkan("st.av.dv.sc1 a, 1 | membar.rel.dv.semsc0"), "leave out some memory"),
    (vulkan, in_vulkan("membar.acq_rel.dv.semsc0.semav |"), "only one of"),
    (vulkan, in_vulkan("cbar.dv 0 | cbar.dv 0", group=1), "not one workgroup's"),
    (vulkan, in_vulkan("LC0: |", "st.atom.dv.sc0 a, 1 |", "goto LC0 |"), "more than wait"),
])
def test_what_is_left_out(translator, text, reason):
    with pytest.raises(NotImplementedError, match=reason):
        translator.translate(text)


@pytest.mark.parametrize("is_reachable, known, code, line", [
    (True, (), GREEN, "| agreed, race-free | 1 | 1 | 1 | 1 |"),
    (False, (), RED, "OPENCL/a (race-free; published 1, ours 0): NOT EXPLAINED"),
    (False, ("OPENCL/a", "VULKAN/a"), GREEN, "| disagreed, race-free: cause | 1 | 0 | 1 | 0 |"),
    (True, ("VULKAN/a race",), RED, 'VULKAN/a race is listed under "cause", but does not disagree'),
])
def test_the_comparison(tmp_path, monkeypatch, capsys, is_reachable, known, code, line):
    for language, text in (("OPENCL", in_opencl("*data = 1;")),
                           ("VULKAN", in_vulkan("st.sc0 a, 1 |"))):
        (tmp_path / "litmus" / language).mkdir(parents=True)
        (tmp_path / "litmus" / language / "a.litmus").write_text(text)
        for name in (f"{language}-expected.csv", f"{language}-DR-expected.csv"):
            (tmp_path / name).write_text(f"litmus/{language}/a.litmus,1\n")
    monkeypatch.setattr(corpus, "_DIFFERENCES", {"cause": known})
    monkeypatch.setattr(corpus, "ask", lambda _: [Answer([], is_reachable, True, frozenset())])
    assert corpus.compare(tmp_path) == code
    assert line in capsys.readouterr().out.splitlines()


def test_a_wrong_folder_is_refused(tmp_path):
    with pytest.raises(Refusal, match="is not the corpus"):
        corpus.compare(tmp_path)
