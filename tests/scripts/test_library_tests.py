"""scripts/library-tests, against a mock of hipsim whose tests are named after what they do."""

import subprocess

import pytest

from cts.tools import SCRIPTS_DIR

MOCK = r"""#!/bin/sh
passed() { printf '[  PASSED  ] 1 test.\nhipsim: %s wave instructions in 1 s\n' "$1"; }
echo "$*" >>"$0.log"
case $* in
  *missing*) echo "hipsim: cannot run missing"; exit 2 ;;
  *--gtest_list_tests*) printf 'Running main() from gtest_main.cc\n'; cat "${11}" ;;
  *.Passes*) passed 40 ;;
  *.Skips) printf '[  PASSED  ] 0 tests.\nhipsim: 40 wave instructions in 1 s\n' ;;
  *.Idles) passed 0 ;;
  *rocm*.Graphs) passed 40 ;;
  *.Graphs) echo "hipsim: unknown HIP call hipGraphLaunch; try --runtime rocm"; exit 134 ;;
  *.Fails) printf 'scan.cpp:7: Failure\n3 is not 4\nhipsim: 4 wave instructions in 1 s\n'; exit 1 ;;
  *.Stops) echo "hipsim: unknown instruction"; exit 134 ;;
  *.Hangs) exec sleep 60 ;;
esac
"""


@pytest.fixture
def run(tmp_path):
    hipsim = tmp_path / "hipsim"
    hipsim.write_text(MOCK)
    hipsim.chmod(0o755)

    def with_tests(names, *arguments):
        program = tmp_path / "test scan"
        program.write_text("Id1/Scan/0.  # TypeParam = int\n" + "".join(f"  {n}\n" for n in names))
        return subprocess.run(
            [SCRIPTS_DIR / "library-tests", "--hipsim", hipsim, program, *arguments],
            capture_output=True, text=True)
    return with_tests


def test_only_tests_that_ran_a_kernel_count(run):
    result = run(["Passes", "Passes/1  # GetParam() = 2", "Skips", "Idles", "Graphs",
                  "DISABLED_Fails"])
    assert result.returncode == 0
    assert result.stdout.endswith("| test scan | 3 | 3 | 1 |\n| All | 3 | 3 | 1 |\n")


@pytest.mark.parametrize("name, cause", [("Fails", "scan.cpp:7: Failure 3 is not 4"),
                                         ("Stops", "hipsim: unknown instruction"),
                                         ("Hangs", "did not end in 2 s")])
def test_a_test_that_does_not_pass_has_its_cause_and_its_command(run, name, cause):
    result = run(["Passes", name], "--timeout", "2")
    assert result.returncode == 1
    first, command, *_, last = result.stdout.splitlines()
    assert (first, last) == (cause, "| All | 2 | 1 | 0 |")
    assert "--memory weak" in command
    assert command.endswith(f"/test scan' --gtest_filter=Id1/Scan/0.{name}")


def test_the_sample_does_not_depend_on_the_order_of_the_tests(run, tmp_path):
    names = [f"Passes/{number}" for number in range(20)]
    for order in (names, names[::-1]):
        run(order, "--each", "3")
    commands = (tmp_path / "hipsim.log").read_text().splitlines()
    assert len(commands) == 8 and commands[:4] == commands[4:]


def test_a_run_that_checks_nothing_is_an_error(run):
    result = run(["Skips", "Idles"])
    assert (result.returncode, result.stderr) == (2, "library-tests: no test ran a kernel\n")
    result = run(["Passes"], "missing")
    assert result.returncode == 2 and "hipsim: cannot run missing" in result.stderr
