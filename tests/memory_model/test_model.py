"""What memory_model/hip.cat allows. TREE is a build for hipsim, and herd7 must be on PATH."""

import os
import subprocess
from pathlib import Path

import pytest

from cts.memory_model import generate
from cts.memory_model.herd import ask, table_of

TREE = Path(os.environ["TREE"])
ONE_BLOCK = "(system (agent (workgroup (wavefront P0) (wavefront P1))))"
TWO_BLOCKS = "(system (agent (workgroup P0) (workgroup P1)))"
TWO_GPUS = "(system (agent P0) (agent P1))"
PAIR_AND_ONE = "(system (agent (workgroup P0 P1) (workgroup P2)))"
ONE_AND_PAIR = "(system (agent (workgroup P0) (workgroup P1 P2)))"


def verdict(threads, condition, scopes=TWO_BLOCKS, regions=""):
    columns = [thread.split("; ") for thread in threads]
    [answer] = ask([f"{{ }}\n{table_of(columns)}scopes: {scopes}\n{regions}\nexists ({condition})"])
    return " ".join(sorted(answer.flags)) or ("allowed" if answer.can_hold else "forbidden")


def if_flag(thread, tags, flag, then):
    end = f"End{thread}"
    return f"r[{tags}] r0 {flag}; mov r9 (neq r0 1); b[] r9 {end}; {then}; {end}:"


@pytest.mark.parametrize("payload, release, acquire, scopes, expected", [
    ("plain", "release,agent", "acquire,agent", TWO_BLOCKS, "forbidden"),
    ("plain", "release,system", "acquire,agent", TWO_BLOCKS, "forbidden"),
    ("plain", "relaxed,agent", "acquire,agent", TWO_BLOCKS, "data-race"),
    ("relaxed,agent", "release,agent", "relaxed,agent", TWO_BLOCKS, "allowed"),
    ("plain", "release,workgroup", "acquire,agent", TWO_BLOCKS, "data-race"),
    ("plain", "release,workgroup", "acquire,agent", ONE_BLOCK, "forbidden"),
    ("plain", "release,wavefront", "acquire,wavefront", ONE_BLOCK, "data-race"),
    ("plain", "release,agent", "acquire,system", TWO_GPUS, "data-race"),
    ("plain", "release,cluster", "acquire,cluster", TWO_BLOCKS, "data-race"),
    ("plain", "release,cluster", "acquire,cluster", "(system (agent (cluster P0 P1)))",
     "forbidden"),
    ("plain", "release,agent,av_none", "acquire,agent", TWO_BLOCKS, "data-race"),
    ("plain", "release,agent", "acquire,agent,av_none", TWO_BLOCKS, "data-race"),
    ("volatile", "release,system,av_none", "acquire,system,av_none", TWO_GPUS, "forbidden"),
    ("volatile", "relaxed,agent", "relaxed,agent", TWO_BLOCKS, "data-race"),
    ("av,agent", "release,agent,av_none", "acquire,agent,av_none", TWO_BLOCKS, "forbidden"),
    ("av,workgroup", "release,agent,av_none", "acquire,agent,av_none", TWO_BLOCKS, "data-race"),
    ("av,workgroup", "release,agent", "acquire,agent", TWO_BLOCKS, "forbidden")])
def test_message_passing(payload, release, acquire, scopes, expected):
    threads = (f"w[{payload}] x 1; w[{release}] y 1",
               if_flag(1, acquire, "y", f"r[{payload}] r1 x"))
    assert verdict(threads, "1:r0=1 /\\ 1:r1=0", scopes) == expected


@pytest.mark.parametrize("scopes, expected", [
    (ONE_BLOCK, "forbidden"), (TWO_BLOCKS, "shared-between-workgroups")])
def test_shared_memory_makes_itself_available_and_visible(scopes, expected):
    threads = ("w[plain] x 1; w[release,agent,av_none] y 1",
               if_flag(1, "acquire,agent,av_none", "y", "r[plain] r1 x"))
    assert verdict(threads, "1:r0=1 /\\ 1:r1=0", scopes, "regions: x:shared") == expected


@pytest.mark.parametrize("regions, expected", [
    ("regions: x:shared", "forbidden"), ("regions: y:shared", "data-race")])
def test_a_masked_fence_orders_only_shared_memory(regions, expected):
    threads = ("w[plain] x 1; f[release,workgroup,local]; w[relaxed,workgroup] y 1",
               if_flag(1, "acquire,workgroup", "y", "r[plain] r1 x"))
    assert verdict(threads, "1:r0=1 /\\ 1:r1=0", ONE_BLOCK, regions) == expected


@pytest.mark.parametrize("first, second, scopes, expected", [
    ("workgroup", "agent", PAIR_AND_ONE, "forbidden"),
    ("agent", "workgroup", ONE_AND_PAIR, "forbidden"),
    ("workgroup,av_none", "agent", PAIR_AND_ONE, "data-race"),
    ("agent", "workgroup,av_none", ONE_AND_PAIR, "data-race")])
def test_a_chain_crosses_scopes_only_if_each_link_passes_the_payload_on(
        first, second, scopes, expected):
    threads = (f"w[plain] x 1; w[release,{first}] y 1",
               if_flag(1, f"acquire,{first}", "y", f"w[release,{second}] z 1"),
               if_flag(2, f"acquire,{second}", "z", "r[plain] r1 x"))
    assert verdict(threads, "2:r0=1 /\\ 2:r1=0", scopes) == expected


@pytest.mark.parametrize("then, expected", [
    ("rmw[relaxed,agent] r0 (add r0 1) y", "forbidden"), ("w[relaxed,agent] y 2", "allowed")])
def test_only_read_modify_writes_continue_a_release_sequence(then, expected):
    threads = (f"w[relaxed,agent] x 1; w[release,agent] y 1; {then}",
               "r[acquire,agent] r0 y; r[relaxed,agent] r1 x")
    assert verdict(threads, "1:r0=2 /\\ 1:r1=0") == expected


def test_read_modify_writes_are_atomic_and_read_nothing_out_of_thin_air():
    add = "rmw[relaxed,agent] r0 (add r0 1) x"
    [answer] = ask([f"{{ }}\n{table_of([[add], [add]])}locations [0:r0; 1:r0; x]"])
    assert [list(state.values()) for state in answer.states] == [["0", "1", "2"], ["1", "0", "2"]]


@pytest.mark.parametrize("access, fence, expected", [
    ("seq_cst,agent", "mov r5 0", "forbidden"), ("relaxed,agent", "f[seq_cst,agent]", "forbidden"),
    ("relaxed,agent", "f[acq_rel,agent]", "allowed"),
    ("relaxed,agent", "f[seq_cst,workgroup]", "allowed")])
def test_store_buffering(access, fence, expected):
    threads = [f"w[{access}] {own} 1; {fence}; r[{access}] r0 {other}"
               for own, other in ("xy", "yx")]
    assert verdict(threads, "0:r0=0 /\\ 1:r0=0") == expected


RELEASE, BARRIER, ACQUIRE = "f[release,workgroup]", "f[barrier]", "f[acquire,workgroup]"


@pytest.mark.parametrize("before, after, scopes, expected", [
    (f"w[plain] x 1; {RELEASE}; {BARRIER}", f"{BARRIER}; {ACQUIRE}", ONE_BLOCK, "forbidden"),
    (f"w[plain] x 1; {BARRIER}", f"{BARRIER}; {ACQUIRE}", ONE_BLOCK, "data-race"),
    (f"w[plain] x 1; {RELEASE}; {BARRIER}", BARRIER, ONE_BLOCK, "data-race"),
    (f"w[plain] x 1; {RELEASE}; {BARRIER}", f"{BARRIER}; {ACQUIRE}", TWO_BLOCKS, "data-race"),
    (f"{BARRIER}; w[plain] x 1; {RELEASE}; {BARRIER}", f"{BARRIER}; {BARRIER}; {ACQUIRE}",
     ONE_BLOCK, "forbidden"),
    (f"{BARRIER}; w[plain] x 1; {RELEASE}; {BARRIER}", f"{BARRIER}; {ACQUIRE}; {BARRIER}",
     ONE_BLOCK, "data-race"),
    (f"w[plain] x 1; {RELEASE}; {BARRIER}; {BARRIER}", f"{BARRIER}; {ACQUIRE}", ONE_BLOCK,
     "divergent-barrier")])
def test_a_barrier_orders_memory_between_its_fences(before, after, scopes, expected):
    assert verdict((before, f"{after}; r[plain] r0 x"), "1:r0=0", scopes) == expected


def test_stores_race_without_a_load():
    assert verdict(("w[plain] x 1", "w[relaxed,agent] x 2"), "x=1") == "data-race"
    assert verdict(("w[relaxed,workgroup] x 1", "w[relaxed,agent] x 2"), "x=1") == "data-race"
    assert verdict(("w[relaxed,agent] x 1", "w[relaxed,system] x 2"), "x=1") == "allowed"


def test_the_model_forbids_what_the_built_tests_do_and_allows_it_in_their_controls():
    listing = subprocess.run([TREE / "bin/list-built-litmus-tests"], check=True,
                             capture_output=True, text=True).stdout
    names, _, texts = zip(*(text.partition("\n") for text in listing.split("LISA ")[1:]))
    assert len(set(names)) >= 11
    answers = ask(texts)
    for text, test, control in zip(texts[::2], answers[::2], answers[1::2]):
        assert (test.can_hold, test.flags, control.can_hold) == (False, set(), True), text


def test_check_finds_a_family_that_is_out_of_date(tmp_path, monkeypatch, capsys):
    for path in generate.TESTS_DIR.iterdir():
        (tmp_path / path.name).write_text(path.read_text().replace("\nweak 101\n", "\nweak\n"))
    monkeypatch.setattr(generate, "TESTS_DIR", tmp_path)
    assert generate.generate(["CoRR"], only_checks=True) == 1
    assert "out of date: CoRR" in capsys.readouterr().out
    assert generate.generate(["CoRR"], only_checks=False) == 0
    assert generate.generate(["CoRR"], only_checks=True) == 0


def run_own(tmp_path, text, *options):
    path = tmp_path / "own.litmus"
    path.write_text(text)
    done = subprocess.run([TREE / "bin/hipsim", "--arch", "gfx942", "--memory", "weak", "--",
                           TREE / "bin/hip-atomics-cts", "--litmus", path, *options],
                          capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


# It branches on a 2, and both threads have the same label. herd7 takes neither as it stands.
OWN = """LISA own
{ }
 P0                   | P1                    ;
 w[plain] x 1         | r[acquire,agent] r0 y ;
 w[release,agent] y 2 | b[] r0 Read           ;
 End:                 | b[] End               ;
                      | Read: r[plain] r1 x   ;
                      | End:                  ;
exists (1:r0=2 /\\ 1:r1=0)
"""


def test_the_model_judges_a_test_whose_condition_does_not(tmp_path):
    code, output = run_own(tmp_path, OWN)
    assert (code, "judged it" in output, ":>1:r0=2; 1:r1=1;" in output) == (0, False, True), output
    code, output = run_own(tmp_path, OWN,
                           "--compiler-flags=-mllvm -amdgcn-skip-cache-invalidations")
    assert code == 1 and "the memory model forbids the outcome 1:r0=2 1:r1=0" in output


def test_the_suite_and_herd7_agree_on_what_each_instruction_computes(tmp_path):
    code, output = run_own(tmp_path, """LISA arithmetic
{ b = -3; w = 0x0c; 0:r1 = 6; }
 P0 ;
 rmw[relaxed,agent] r0 (add r1 r0) b ;
 rmw[acq_rel,singlethread] r2 (and r2 10) w ;
 rmw[seq_cst,system] r3 (xor r3 -1) [w] ;
 f[barrier] ;
 mov r4 (add r0 -1) ;
 rmw[release,agent] r5 (eq r4 -4) f ;
 w[volatile] r r4 ;
locations [b; w; f; r; 0:r2; 0:r3; 0:r5]
""")
    assert (code, "judged it" in output) == (0, False), output
    assert ">0:r2=12; 0:r3=8; 0:r5=0; [b]=3; [f]=1; [r]=-4; [w]=-9;" in output


def test_a_race_or_a_condition_that_asks_too_much_is_named(tmp_path):
    code, output = run_own(tmp_path, OWN.replace("acquire", "relaxed"))
    assert code == 0 and "nothing judged it, because the test is undefined (data-race)" in output
    relaxed = OWN.replace("acquire", "relaxed").replace("plain", "relaxed,agent")
    code, output = run_own(tmp_path, relaxed.replace("exists", "~exists").replace("r1=0", "r1=1"))
    assert code == 1 and "The memory model allows it" in output
