"""The lowering tests from end to end, with a real clang behind a script that spoils its work."""

import os
import re
import subprocess
import sys

from runner import BAD_INPUT, GREEN, RED, SKIPPED, RunnerTest

REAL = os.environ["REAL_COMPILER"]
LOAD = "Unit_AtomicBuiltins_Lowering - __hip_atomic_load"
FENCE = "Unit_AtomicBuiltins_Lowering - __builtin_amdgcn_fence"

SCRIPT = """#!{python}
import os, signal, subprocess, sys
source = sys.stdin.buffer.read()
if "-emit-llvm" in sys.argv and {crashes}:
    os.kill(os.getpid(), signal.SIGSEGV)
done = subprocess.run([{real!r}, *sys.argv[1:]], input=source, stdout=subprocess.PIPE)
sys.stdout.buffer.write(done.stdout.replace({old!r}, {new!r}))
sys.exit(done.returncode)
"""


def failures(run):
    return {case["case"]: case for case in run.cases if case["verdict"] == "fail"}


class Compilers(RunnerTest):
    def spoiled(self, test, *arguments, crashes="False", old=b"", new=b""):
        name = self.write(SCRIPT.format(python=sys.executable, real=REAL, crashes=crashes,
                                        old=old, new=new), "my clang")
        (self.scratch / name).chmod(0o755)
        return self.suite(test, "--level", "quick", "--compiler", f"./{name}", *arguments)

    def test_an_absent_build_compiler_is_a_skip(self):
        run = self.suite(LOAD)
        self.assertEqual(run.code, SKIPPED)
        self.assertIn("/nonexistent/rocm/clang++, is not on this machine", run.cases[0]["message"])

    def test_a_bad_compiler_or_target_is_bad_input(self):
        for arguments, cause in ((["--compiler", "true"], "true is not a clang"),
                                 (["--compiler", REAL, "--target", "gfx9999"],
                                  "cannot compile for gfx9999")):
            run = self.suite(LOAD, *arguments)
            self.assertEqual(run.code, BAD_INPUT)
            self.assertIn(cause, run.stderr)

    def test_the_record_names_the_compiler_that_was_used(self):
        run = self.spoiled(LOAD, "--target", "gfx90a,gfx1030")
        banner = subprocess.run([REAL, "--version"], capture_output=True, text=True).stdout
        self.assertEqual(run.code, GREEN)
        self.assertEqual({case["toolchain"]["compiler_version"] for case in run.cases},
                         {re.search(r"clang version ([0-9.]+)", banner)[1]})
        self.assertEqual({case["toolchain"]["architectures"][0] for case in run.cases},
                         {"gfx90a", "gfx1030"})

    def test_an_unknown_architecture_still_has_its_ir_checked(self):
        run = self.spoiled(FENCE, "--target", "gfx803")
        self.assertEqual(run.code, GREEN)
        self.assertEqual({(name.split()[0], verdict) for name, verdict in run.verdicts},
                         {("ir", "pass"), ("code", "skip")})
        self.assertIn("no machine-code rules for gfx803", run.cases[-1]["message"])

    def test_wrappers_are_skipped_without_headers(self):
        run = self.spoiled("*Lowering - atomicAdd", crashes='b"hip_runtime.h" in source')
        self.assertEqual(run.code, SKIPPED)
        self.assertIn("headers", run.cases[0]["message"])

    def test_a_crash_is_narrowed_down_to_its_kernel(self):
        run = self.spoiled(FENCE, crashes="""b'(__ATOMIC_ACQ_REL, "agent")' in source""")
        self.assertEqual((run.code, run.failure["kind"]), (RED, "compiler-crash"))
        self.assertEqual(run.failure["case"],
                         "ir scope=agent order=acq_rel flags=default target=gfx90a")
        self.assertIn('__builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent")', run.failure["message"])
        self.assertEqual(self.shell(run.failure["replay"]).verdicts,
                         [(run.failure["case"], "fail")])

    def test_kernels_that_crash_only_together_share_the_blame(self):
        run = self.spoiled(LOAD, crashes='source.count(b"void probe") > 1')
        self.assertEqual([case["kind"] for case in failures(run).values()], ["compiler-crash"] * 2)

    def test_ir_that_parses_but_is_invalid_fails(self):
        run = self.spoiled(LOAD, old=b"ret void",
                           new=b"%odd = load atomic i24, ptr null monotonic, align 4\nret void")
        self.assertEqual([case["message"].splitlines()[0] for case in failures(run).values()],
                         ["breaks {valid}"] * 2)

    def test_a_narrower_scope_in_the_ir_fails(self):
        run = self.spoiled(LOAD, old=b'"agent', new=b'"workgroup')
        self.assertEqual([case["kind"] for case in failures(run).values()], ["wrong-ir"] * 2)
        self.assertIn("scope: scope=", next(iter(failures(run).values()))["message"])

    def test_a_missing_invalidate_fails(self):
        run = self.spoiled(LOAD, old=b"buffer_invl2", new=b"s_nop 0")
        self.assertEqual(run.failure["kind"], "wrong-machine-code")
        self.assertIn("breaks {invalidate}", run.failure["message"])

    def test_a_kernel_that_the_output_lacks_fails(self):
        run = self.spoiled(LOAD, old=b"probe1_", new=b"renamed")
        self.assertEqual({case["kind"] for case in failures(run).values()}, {"nothing-ran"})
