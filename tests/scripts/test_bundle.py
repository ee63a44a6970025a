"""scripts/bundle, on a tiny project with the real scripts and stand-ins for the libraries."""

import resource
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from cts.tools import SOURCE_DIR, set_up

TOP = "tiny-1.2.3"
# Only this much is on PATH on the machine without a network.
BASIC_TOOLS = ("as", "ar", "bash", "c++", "cmake", "dirname", "ld", "make", "mkdir", "ranlib",
               "sed", "sh", "sort", "uname")
PROJECT = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.22)
project(tiny VERSION 1.2.3 LANGUAGES CXX)
include(cmake/Dependencies.cmake)
add_executable(tiny main.cpp)
target_link_libraries(tiny Catch2::Catch2 tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
""",
    "main.cpp": """#include <catch2/version.hpp>
#include <nlohmann/json.hpp>
#include <toml++/toml.h>
int main() { __builtin_printf("%d %d %d", patch(), TOML_LIB_PATCH, NLOHMANN_JSON_VERSION_PATCH); }
""",
}


def version(macro, *numbers):
    return "".join(f"#define {macro}_{part} {number}\n"
                   for part, number in zip(("MAJOR", "MINOR", "PATCH"), numbers))


CATCH2 = {
    "CMakeLists.txt": "include(CMake/Options.cmake)\nadd_subdirectory(src)\n",
    "CMake/Options.cmake": "",
    "src/CMakeLists.txt": """add_library(Catch2 catch2/version.cpp)
        add_library(Catch2::Catch2 ALIAS Catch2)
        target_include_directories(Catch2 PUBLIC .)""",
    "src/catch2/version.hpp": version("CATCH_VERSION", 3, 7, 71) + "int patch();\n",
    "src/catch2/version.cpp": "int patch() { return 71; }\n",
    "LICENSE.txt": "Catch2's licence",
}
INSTALLED = {
    "include/toml++/toml.h": version("TOML_LIB", 3, 4, 72),
    "include/nlohmann/json.hpp": version("NLOHMANN_JSON_VERSION", 3, 11, 73),
    "share/doc/libtomlplusplus-dev/copyright": "toml++'s licence",
    "share/licenses/json-devel/LICENSE.MIT": "json's licence",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def commit(folder):
    for command in (["init"], ["add", "."], ["commit", "-m", "all"], ["tag", "-f", "v3.7.1"]):
        subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test", *command],
                       cwd=folder, check=True, capture_output=True)


def contents(path):
    with tarfile.open(path) as archive:
        return {member.name: archive.extractfile(member).read()
                for member in archive if member.isfile()}


class Machine:
    """Has the two header libraries installed. Its GitHub is a local folder, and its apt fails."""

    def __init__(self, root, mock_tool):
        self.root, self.project = root, root / "a checkout"
        self.catch2, self.archive = root / "forge/catchorg/Catch2.git", root / "out/b.tar.gz"
        self.archive.parent.mkdir()
        for name in ("cmake", "scripts"):
            shutil.copytree(SOURCE_DIR / name, self.project / name,
                            ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(SOURCE_DIR / ".gitignore", self.project)
        for folder, files in ((self.project, PROJECT), (self.catch2, CATCH2)):
            write(folder, files)
            commit(folder)
        write(root / "prefix", INSTALLED)
        mock_tool("bin/apt-get", f'echo "$@" >>"{root}/apt.log"; exit 1')
        self.environment = {
            "PATH": f"{root}/bin:/usr/bin:/bin", "CTS_TOOLS_DIR": str(root / "tools"),
            "CMAKE_PREFIX_PATH": str(root / "prefix"), "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": f"url.{root.as_uri()}/forge/.insteadOf",
            "GIT_CONFIG_VALUE_0": "https://github.com/"}

    def run(self, *command, **options):
        return subprocess.run(command, cwd=self.root, env=self.environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)

    def bundle(self, *arguments, **options):
        return self.run(self.project / "scripts/bundle", "-o", self.archive, *arguments, **options)

    def move_offline(self):
        """Goes on in the unpacked archive, with no library, cache, git, apt or ninja."""
        bundled = self.bundle()
        assert bundled.returncode == 0, bundled.stdout
        subprocess.run(["tar", "xf", self.archive], cwd=self.root, check=True)
        for name in (self.project, "forge", "prefix", "tools"):
            shutil.rmtree(self.root / name)
        (self.root / "apt.log").write_text("")
        path = set_up("sim")["PATH"]
        for tool in BASIC_TOOLS:
            (self.root / "bin" / tool).symlink_to(shutil.which(tool, path=path))
        (self.root / "bin/python3").symlink_to("/usr/bin/python3")
        self.environment["PATH"] = str(self.root / "bin")
        self.project = self.root / TOP


@pytest.fixture
def machine(tmp_path, mock_tool):
    return Machine(tmp_path, mock_tool)


def test_it_holds_the_tracked_files_and_each_licence_under_one_folder(machine):
    write(machine.project, {"private notes": "", "main.cpp": "edited"})
    assert machine.bundle().returncode == 0
    files = contents(machine.archive)
    assert {name.split("/")[0] for name in files} == {TOP}
    assert files[f"{TOP}/main.cpp"] == b"edited"
    assert not [name for name in files if "private" in name or "/.git/" in name]
    assert {text for name, text in files.items() if "LICENSE" in name} == {
        b"Catch2's licence", b"toml++'s licence", b"json's licence"}


def test_unpacked_it_builds_with_its_own_libraries_and_asks_apt_for_nothing(machine, mock_tool):
    machine.move_offline()
    machine.environment["ROCM_PATH"] = str(mock_tool("rocm/llvm/bin/clang++", "").parents[2])
    mock_tool("bin/mktemp", 'exec /usr/bin/mktemp "$@"')  # which a call of apt would need
    for command in ([machine.project / "scripts/setup", "sim"], ["cmake", "-S", TOP, "-Bbuild"],
                    ["cmake", "--build", "build"], ["build/tiny"]):
        run = machine.run(*command)
        assert run.returncode == 0, run.stdout
    assert run.stdout == "71 72 73"
    assert (machine.root / "apt.log").read_text() == ""

    shutil.rmtree(machine.project / "dependencies/tomlplusplus")
    assert "Unpack the archive again" in " ".join(machine.run("cmake", "build").stdout.split())


def test_an_unpacked_bundle_bundles_the_same_files_again(machine):
    machine.move_offline()
    first = contents(machine.archive)
    write(machine.project, {"build/log": "", "other/CMakeCache.txt": "", "old.tar.gz": ""})
    machine.archive = machine.project / "again.tar.gz"
    assert machine.bundle().returncode == 0
    assert contents(machine.archive) == first


def test_what_was_downloaded_is_kept_for_the_next_bundle(machine):
    assert "Catch2 3.7.71, from GitHub" in machine.bundle().stdout
    shutil.rmtree(machine.catch2)
    assert machine.bundle().returncode == 0


@pytest.mark.skipif("ID=debian" not in Path("/etc/os-release").read_text().split(),
                    reason="needs Debian")
def test_debians_source_package_stands_in_for_github(machine, mock_tool):
    copy = machine.catch2.rename(machine.root / "Catch2-3.7.1")
    mock_tool("bin/apt-get", f"""case "$*" in
        indextargets*) echo file:/mirror ;;
        *" source "*catch2) tar czf catch2_3.7.1.orig.tar.gz -C "{copy.parent}" {copy.name} ;;
        esac""")
    assert "Catch2 3.7.71, from Debian's source package" in machine.bundle().stdout
    assert f"{TOP}/dependencies/Catch2/src/catch2/version.cpp" in contents(machine.archive)


def test_a_missing_library_keeps_the_old_archive_and_names_a_way_out_that_works(machine):
    copy = machine.catch2.rename(machine.root / "copy")
    machine.archive.write_text("old")
    refused = machine.bundle()
    assert (refused.returncode, "--catch2 DIR" in refused.stdout) == (2, True)
    assert [path.read_text() for path in machine.archive.parent.iterdir()] == ["old"]
    assert machine.bundle("--catch2", copy).returncode == 0


def test_bad_input_is_refused_in_one_line_and_leaves_nothing(machine):
    old, unlicensed = machine.root / "old", machine.root / "unlicensed"
    write(old, {**CATCH2, "src/catch2/version.hpp": version("CATCH_VERSION", 2, 13, 10)})
    write(unlicensed, {name: text for name, text in CATCH2.items() if name != "LICENSE.txt"})
    (machine.root / "folder.tar.gz").mkdir()
    for arguments, cause in ((["-o", "absent/b.tar.gz"], "cannot write absent/b.tar.gz: No such"),
                             (["-o", "folder.tar.gz"], "is not a file"),
                             (["-o", "out/b.zip"], "must end in .tar.gz"),
                             (["--catch2", "absent"], "absent has no src/catch2"),
                             (["--catch2", old], "2.13.10, and the suite needs 3.3"),
                             (["--catch2", unlicensed], "no licence file")):
        refused = machine.bundle(*arguments)
        assert (refused.returncode, refused.stdout.count("\n")) == (2, 1), refused.stdout
        assert cause in refused.stdout
        assert not list(machine.archive.parent.iterdir())


def test_a_full_disk_leaves_no_half_written_archive(machine):
    refused = machine.bundle("--catch2", machine.catch2, preexec_fn=lambda: resource.setrlimit(
        resource.RLIMIT_FSIZE, (50_000, 50_000)))
    assert (refused.returncode, f"cannot write {machine.archive}" in refused.stdout) == (2, True)
    assert not list(machine.archive.parent.iterdir())
