"""Bad input gets a short message that names the cause, and an exit code of its own."""

import subprocess

import pytest
from runner import BAD_INPUT, GREEN


def refused(run, *causes):
    assert run.code == BAD_INPUT
    for cause in causes:
        assert cause in run.stderr
    assert len(run.stderr.splitlines()) < 8
    assert "green" not in run.stdout


def test_options(fake):
    for arguments, cause in (
            (["--levle", "quick"], "--levle"),
            (["--level", "fast"], "quick, standard or full"),
            (["--level"], "--level"),
            (["-I", "0"], "from 1 to 1000000"),
            (["-I", "1000001"], "from 1 to 1000000"),
            (["-I", "4294967297"], "from 1 to 1000000"),
            (["--iterations=-1"], "from 1 to 1000000"),
            (["-I", "2x"], "'2x'"),
            (["--device-index", "one"], "--device-index is 'one'"),
            (["--deadline", "nan"], "--deadline is 'nan'"),
            (["--seed", str(2**64)], "--seed is"),
            (["--require", "mangaed"], "[mangaed]"),
            (["--case", "third"], "'third'"),
            (["--reporter", "nonesuch"], "nonesuch"),
            (["--record-dir", fake.write("", "file") + "/records"], "file/records")):
        refused(fake.suite("passes", *arguments), cause)


def test_the_iteration_limit_is_itself_allowed(fake):
    assert fake.suite("--list-tests", "-I", "1000000").code == GREEN


def test_a_variable_is_named_as_such(fake):
    refused(fake.suite("passes", CTS_LEVEL="fast"), "CTS_LEVEL is 'fast'")


@pytest.mark.parametrize("selection", ["nonesuch", "[nonesuch]", "passes,nonesuch"])
def test_a_filter_that_matches_nothing_even_beside_one_that_does(fake, selection):
    refused(fake.suite(selection), "no test matches", "nonesuch")


@pytest.mark.parametrize("test", ["needs the device in a case", "needs the device at once"])
def test_no_device_stops_the_run(fake, test):
    run = fake.suite(f"{test},has no case", FAKE_DEVICE="none")
    refused(run, "the fake GPU is unplugged")
    assert all(case.get("provisional") for case in run.cases)


@pytest.mark.parametrize("text, cause", [
    ("version = 1\n\n[[issue]\n", "site.toml:3: "),
    pytest.param("version = 2\n" + "a." * 400_000 + "b = 1", "site.toml:2: a line may", id="key"),
    pytest.param("version = 2\n[" + "a." * 400_000 + "b]", "site.toml:2: a line may", id="table"),
    pytest.param("version = 2\na = " + "[\n" * 400_000, "nested", id="list"),
    ("", "site.toml:1: the file must start with 'version = 3'"),
    ("\nversion = 4\n", "site.toml:2: version 4 is newer"),
    ("version = 1\n[[issues]]\n", "site.toml:2: unknown key 'issues'"),
    ("version = 1\n[issue]\n", "site.toml:2: start each entry with [[issue]]"),
])
def test_a_malformed_known_issues_file_names_its_line(fake, text, cause):
    refused(fake.suite("passes", "--known-issues", fake.write(text)), cause)


@pytest.mark.parametrize("fields, cause", [
    ({"architecture": ["gfx90a"]}, "8: unknown key 'architecture'"),
    ({"kinds": ["wrong"]}, "7: unknown kind 'wrong'; use wrong-final, "),
    ({"tests": "fails"}, "6: 'tests' must be a list"),
    ({"cases": []}, "8: 'cases' must be a list of one or more"),
    ({"evidence": " "}, "5: 'evidence' is empty"),
    ({"evidence": None}, "2: this issue has no 'evidence'"),
    ({"parameters": ["type"]}, "8: 'parameters' must be a table"),
    ({"compiler_version": 15}, "8: 'compiler_version' must be text"),
    ({"hip_version": "6.x"}, "8: '6.x' is not a version range"),
    ({"intermittent": "yes"}, "8: 'intermittent' must be true or false"),
    ({"expires": "2027-03-01"}, "8: 'expires' must be a date without quotes"),
    ({"id": "built-in"}, "2: the id 'built-in' is already used at"),
])
def test_a_malformed_entry_names_its_line(fake, fields, cause):
    refused(fake.suite("passes", *fake.issue(**fields)), "site.toml:" + cause)


def test_a_known_issues_file_that_cannot_be_read(fake):
    huge = fake.write("#" * (2**20 + 1), "huge.toml")
    for path, cause in (("absent.toml", "No such file"), (".", "is a directory"),
                        (huge, "at most 1 MiB")):
        refused(fake.suite("passes", "--known-issues", path), path, cause)


def test_a_hiprtc_of_another_release_than_the_headers(fake, tmp_path):
    library = tmp_path / "libhiprtc.so.6.4.1"
    subprocess.run(["c++", "-shared", "-x", "c++", "/dev/null", "-o", library], check=True)
    (tmp_path / "libhiprtc.so.6").symlink_to(library)
    loaded = {"LD_PRELOAD": str(tmp_path / "libhiprtc.so.6"),
              "ASAN_OPTIONS": "verify_asan_link_order=0"}
    refused(fake.suite("passes", **loaded), "built with HIP 6.3.42", library.name)
    assert fake.suite("passes", "--allow-other-release", **loaded).code == GREEN
