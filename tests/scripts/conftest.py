"""The miniature: the real build system, scripts and runner around a handful of fake tests."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from cts.tools import SOURCE_DIR, set_up

ALL_TESTS = {"Unit_add - int", "Unit_add - unsigned long", "Unit_add - float", "Unit_add_system",
             "Unit_min", "Unit_peer"}


def wait_for(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


class Miniature:
    def __init__(self, source):
        self.source = source
        self.build = source / "build"
        self.is_built = False
        self.environment = {name: value for name, value in set_up("sim").items()
                            if not name.startswith("CTS_") or name == "CTS_TOOLS_DIR"}
        shutil.copytree(Path(__file__).parent / "miniature", source)
        for name in ("cmake", "scripts", "docs", "examples", "include", "rtc_negative"):
            shutil.copytree(SOURCE_DIR / name, source / name)
        for name in ("CHANGELOG.md", "CMakeLists.txt", "CMakePresets.json", "test_categories.yaml"):
            shutil.copy(SOURCE_DIR / name, source)
        (source / "known-issues.toml").write_text("version = 1\n")
        (source / "checkout").symlink_to(SOURCE_DIR)

    def run(self, *command, **variables):
        self.is_built &= Path(command[0]).name not in ("cmake", "conform")
        return subprocess.run(command, env={**self.environment, **variables}, cwd=self.source,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def conform_command(self, *arguments):
        return [self.source / "scripts/conform", "--device", "sim", "--arch", "gfx90a,gfx1030",
                *arguments]

    def conform(self, *arguments, **variables):
        return self.run(*self.conform_command(*arguments), **variables)

    def ctest(self, *arguments, **variables):
        return self.run("ctest", "--test-dir", self.build, *arguments, **variables)

    def run_tests(self, *arguments, **variables):
        return self.run(self.source / "scripts/run-tests", *arguments, **variables)

    def results(self):
        return json.loads((self.build / "results/results.json").read_text())

    def tests_run(self):
        return {case["test"] for case in self.results()["cases"]}


@pytest.fixture(scope="session")
def unbuilt_miniature(tmp_path_factory):
    return Miniature(tmp_path_factory.mktemp("miniature") / "a checkout")


@pytest.fixture
def miniature(unbuilt_miniature):
    """Built for hipsim, whatever the last test left."""
    if not unbuilt_miniature.is_built:
        built = unbuilt_miniature.conform("--build-only")
        assert built.returncode == 0, built.stdout
        unbuilt_miniature.is_built = True
    return unbuilt_miniature


@pytest.fixture
def waiver(tmp_path):
    def write(test, kind, more=""):
        path = tmp_path / "site issues.toml"
        path.write_text('version = 1\n[[issue]]\nid = "min-is-wrong"\n'
                        'summary = "It returns the new value"\nevidence = "the header"\n'
                        f'tests = ["{test}"]\nkinds = ["{kind}"]\n{more}')
        return str(path)
    return write


@pytest.fixture
def known_issue(waiver):
    return Path(waiver("Unit_min", "wrong-return"))


@pytest.fixture
def mock_tool(tmp_path):
    def write(name, script):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        os.chmod(path, 0o755)
        return path
    return write
