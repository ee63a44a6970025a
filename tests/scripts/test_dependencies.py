"""Fetching the libraries, from local repositories that stand in for theirs."""

import shutil
import subprocess

import pytest

from cts.tools import SOURCE_DIR, first_error, set_up

LIBRARIES = (("catchorg/Catch2.git", "v3.7.1", "Catch2::Catch2"),
             ("marzer/tomlplusplus.git", "v3.4.0", "tomlplusplus::tomlplusplus"),
             ("nlohmann/json.git", "v3.11.3", "nlohmann_json::nlohmann_json"))


@pytest.fixture
def forge(tmp_path):
    for path, tag, target in LIBRARIES:
        repository = tmp_path / "forge" / path
        repository.mkdir(parents=True)
        (repository / "CMakeLists.txt").write_text(
            f"add_library({target} INTERFACE IMPORTED GLOBAL)\n")
        for command in (["init"], ["add", "."], ["commit", "-m", tag], ["tag", tag]):
            subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test", *command],
                           cwd=repository, check=True, capture_output=True)
    return tmp_path / "forge"


@pytest.fixture
def configure(tmp_path, forge):
    """On a machine that has none of them."""
    (tmp_path / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.22)
        project(user NONE)
        set(CMAKE_FIND_ROOT_PATH "{tmp_path}/nowhere")
        set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
        set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
        include("{SOURCE_DIR}/cmake/Dependencies.cmake")
        get_target_property(type Catch2::Catch2 TYPE)
        get_target_property(type tomlplusplus::tomlplusplus TYPE)""")
    environment = {**set_up("sim"), "GIT_CONFIG_COUNT": "1",
                   "GIT_CONFIG_KEY_0": f"url.{forge.as_uri()}/.insteadOf",
                   "GIT_CONFIG_VALUE_0": "https://github.com/"}

    def run(*arguments):
        return subprocess.run(["cmake", "-GNinja", "-S", tmp_path, "-B", tmp_path / "build",
                               *arguments], env=environment, capture_output=True, text=True)
    return run


def test_missing_libraries_are_fetched_once(configure, forge):
    first = configure()
    assert first.returncode == 0, first.stderr
    assert first.stdout.count("fetching") == len(LIBRARIES)
    shutil.rmtree(forge)
    assert configure().returncode == 0


def test_without_a_network_the_message_names_a_way_out_that_works(configure, forge, tmp_path):
    copy = (forge / "catchorg/Catch2.git").rename(tmp_path / "copy")
    refused = configure()
    assert refused.returncode != 0
    assert "-DFETCHCONTENT_SOURCE_DIR_CATCH2=DIR" in refused.stderr
    assert configure(f"-DFETCHCONTENT_SOURCE_DIR_CATCH2={copy}").returncode == 0


def test_without_a_network_cmake_and_conform_name_the_bundle(configure, forge, tmp_path):
    shutil.rmtree(forge)
    log = tmp_path / "configuring.log"
    log.write_text(configure().stderr)
    for message in (log.read_text(), first_error(log)):
        assert "scripts/bundle -o hip-atomics-cts.tar.gz" in message
