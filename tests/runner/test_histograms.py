"""When the console prints a litmus test's histogram."""

import re

TABLE = """\
  outcome                 test     control
  flag=1 payload=1         900          88
  payload=0                  0         812  forbidden
"""


def test_a_run_of_litmus_tests_prints_them_all(fake):
    assert "  pass: allowed\n" + TABLE in fake.suite("[memorder]").stdout


def test_any_other_run_prints_only_those_of_failures(fake):
    output = fake.suite("[memorder],passes").stdout
    assert "payload" not in output
    assert re.search("stale +7 +9  forbidden", output)
