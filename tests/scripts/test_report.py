"""scripts/report, and its page in a real browser. tests/manual has the same on a whole run."""

import json

import browser
import pytest
from samples import (DEVICE, HOSTILE, START, STORED, case, compiled, histogram, merged, timing,
                     value_cases, write_record)
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from cts.console import Refusal, printable
from cts.presentation import report
from cts.results.results_file import write_results
from cts.tables import CATALOG


@pytest.fixture(scope="module")
def driver():
    with browser.start() as started:
        yield started


@pytest.fixture
def show(driver, tmp_path):
    def show_page(*cases, source=None, **settings):
        if not source:
            source = write_record(tmp_path / "a run", *cases, **settings).parent
        assert report.main([str(source), "-o", str(tmp_path / "report.html")]) == 0
        browser.show(driver, tmp_path / "report.html")
        return browser.Page(driver)
    yield show_page
    # A script's error, and anything that the page's policy had to block, would be logged.
    assert driver.get_log("browser") == []


def float_minimum(function, type, **_):
    return "min" in function and type == "float"


def test_a_red_run_opens_on_its_verdict_and_its_largest_cause(show):
    page = show(*value_cases(float_minimum))
    assert page.text("h1") == "Gate red"
    assert page.all("section")[0].get_attribute("id") == "failures"
    for expected in ("wrong values in __hip_atomic_fetch_min, only with type=float",
                     "cell 3 ended on 7",
                     "cts 'Unit___hip_atomic_fetch_min_Positive - float' --case "
                     "'__hip_atomic_fetch_min scope=workgroup space=global'"):
        assert expected in page.text("#failures")


def test_the_map_opens_into_details_by_keyboard_alone(show):
    page = show(*value_cases(lambda scope, **axes: float_minimum(**axes) and scope == "system"))
    for _ in range(30):
        if page.focus.accessible_name.startswith("add, int"):
            break
        page.press(Keys.TAB)
    page.press(Keys.DOWN, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT)
    cell = page.focus
    assert cell.get_attribute("aria-label") == (
        "min, float\nworkgroup: 3 pass\nagent: 3 pass\nsystem: 3 fail")
    assert [mark.get_attribute("class") for mark in page.all(":focus .mark")] == [
        "mark pass", "mark pass", "mark fail"]
    page.press(Keys.ENTER)
    assert page.text("dialog [role=status]") == "9 cases: 3 fail, 6 pass"
    page.press(Keys.TAB, "shared", Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER)
    assert page.text("dialog [role=status]") == "3 cases: 1 fail, 2 pass"
    assert "cell 3 ended on 7" in page.text("dialog")
    page.press(Keys.ESCAPE)
    assert page.focus == cell


def test_every_case_is_in_one_cell_of_the_map_and_shows_in_its_marks(show):
    minimum = {"function": "__hip_atomic_fetch_min", "operation": "min"}
    cases = [*value_cases(),
             case("fail", "Unit_Lowering", "code", **minimum, topic="lowering",
                  parameters={"type": "int", "scope": "agent"}),
             case("fail", "Unit_Min - int", **minimum,
                  parameters={"type": "int", "scope": "agent"}),
             case("known", "Unit_Generated", topic="generated", known_issue="old-bug",
                  parameters={"type": "enum", "scope": "narrowest agent"}),
             case("known", "Unit_Negative", "a call", **minimum, topic="negative",
                  known_issue="old-bug"),
             case("pass", "Unit_Collective", parameters={"type": "int"}),
             case("pass", "Unit_Litmus", function="__threadfence", operation="fence",
                  topic="memorder", parameters={"scope": "agent"}, reason="unconfirmed"),
             case("fail", "Unit_atomicAdd_Positive - float", "*", kind="crash"),
             case("fail", "Unit_Never_Started", "", kind="no-verdict")]
    page = show(*cases)
    cells = {cell.get_attribute("aria-label").partition("\n")[0]: cell
             for cell in page.all(".map button")}
    states = {name: cell.get_attribute("class") for name, cell in cells.items()}
    assert {name: state for name, state in states.items() if state != "pass"} == {
        "min, int": "fail", "min, lowering": "fail", "min, negative": "known",
        "fence, litmus": "weaker", "add, other": "fail", "other tests, other": "fail"}
    assert cells["min, int"].find_elements("css selector", ".mark.fail")
    reached = 0
    for cell in cells.values():
        cell.click()
        reached += int(page.text("dialog [role=status]").split()[0])
        page.click("dialog button", "Close")
    assert reached == len(cases)
    page.all("#cases input")[0].send_keys("atomicAdd float")
    assert page.text("#cases [role=status]") == "10 cases: 1 fail, 9 pass"


def test_the_first_screen_counts_weaker_passes(show):
    reasons = ["unknown-scope"] * 2 + ["unconfirmed", "not-gated-right"]
    page = show(*(case("pass", name=str(number), reason=reason)
                  for number, reason in enumerate(reasons)))
    assert page.text("header #weaker li").splitlines() == [
        "1 program whose control never failed",
        "2 lowering checks that could not read the scope in the IR"]
    page.click("#weaker a", "lowering")
    page.expect("dialog[open] [role=status]", "2 cases: 2 pass (2 weaker)")


def test_a_skip_that_an_option_made_red_is_a_failure_and_still_counts_as_a_skip(show):
    page = show(case("pass"), case("skip", name="other", red=True, message="it needs a peer"))
    assert "it needs a peer" in page.text("#failures")
    assert page.text("#cases [role=status]") == "2 cases: 1 pass, 1 skip (1 red)"


def test_a_cell_a_search_and_a_case_outlast_a_reload_and_back(show, driver):
    odd = "CALL(&a, b) #1 = 100% + ü"
    page = show(*value_cases(float_minimum), case("fail", name=odd, message="it broke", kind="z"))
    page.all("#cases input")[0].send_keys("atomicAdd shared")
    page.click("#map option", "function")
    page.all(".map button.fail")[0].click()
    page.all("dialog input")[0].send_keys("generic")
    page.reload()
    page.expect("dialog[open] h2", "__hip_atomic_fetch_min, float")
    page.expect("dialog[open] [role=status]", "3 cases: 3 fail")
    driver.back()
    page.expect("dialog[open] [role=status]", "9 cases: 9 fail")
    driver.back()
    page.expect("dialog[open]", "")
    page.reload()
    page.expect("#cases [role=status]", "9 cases: 9 pass")
    assert "atomicAdd" in page.text(".map tbody th")
    driver.back()
    page.expect("#cases [role=status]", "82 cases: 10 fail, 72 pass")

    page.click("#cases summary", "CALL")
    page.click("#cases a", "Link to this case")
    page.expect("dialog[open] pre", "it broke")
    page.reload()
    page.expect("dialog[open] .case-name", odd)
    page.press(Keys.ESCAPE)
    WebDriverWait(driver, 10, 0.02).until(lambda _: "CALL" not in driver.current_url)
    driver.back()
    page.expect("dialog[open] pre", "it broke")


def test_a_word_that_names_a_function_or_a_type_finds_just_that(show):
    rows = [("atomicMin", "int"), ("unsafeAtomicMin", "half"), ("atomicMin_system", "unsigned int"),
            ("atomicMax", "long long"), ("atomicMax", "unsigned long long")]
    page = show(*(case("pass", f"Unit_{function} - {type}", f"{number} mask=half-wave",
                       function=function, parameters={"type": type})
                  for number, (function, type) in enumerate(rows)))
    [search] = page.all("#cases input")
    for words, expected in {"atomicmin": "0", "half": "1", "int": "0", "unsigned int": "2",
                            "long long": "3", "unsigned long long wave": "4", "half2": "",
                            "atomicMin atomicMax": "034", '"atomicMin"': "012"}.items():
        search.send_keys(Keys.CONTROL, "a", Keys.NULL, words)
        assert "".join(sorted(page.text("#cases .case-name").split()[::2])) == expected, words


def test_it_speaks_of_bugs_and_lists_those_that_no_case_met(show):
    bugs = {"met": {"presence": "present", "summary": "It was met"}, "gone": {"presence": "absent"},
            "back": {"presence": "present", "summary": HOSTILE, "regression_of": "clang 20.1"}}
    page = show({"type": "bugs", "bugs": bugs},
                {"type": "known_issue", "id": "one", "bug": "met", "summary": "s",
                 "evidence": "Seen"},
                *(case("known", name=entry, known_issue=entry, bug="met")
                  for entry in ("one", "two")))
    page.click("#known summary")
    assert page.text("#known summary").split()[:2] == ["2", "met"]
    assert page.text("#known dd").splitlines() == ["s", "Seen"]
    listed = page.text("#witnesses")
    assert "regression: it was fixed in clang 20.1 </script>" in listed and "gone" not in listed


def test_a_known_issue_shows_its_evidence_with_links_to_the_web_only(show):
    address = "https://github.com/llvm/llvm-project/pull/74959"
    issue = {"type": "known_issue", "id": "old-bug", "summary": "It is old",
             "evidence": f"It came with {address}, not javascript:alert(1) <b>"}
    page = show(issue, case("known", known_issue="old-bug"))
    page.click("#known summary")
    assert page.text("#known dd").splitlines() == ["It is old", issue["evidence"]]
    assert [link.get_attribute("href") for link in page.all(".bug a")] == [address]
    page.click("#known a", "old-bug")
    page.expect("dialog[open] .bug a", address)


def test_evidence_that_only_names_another_entry_comes_with_that_entrys(show):
    entries = {"first": "The ISA has no wait", "second": "As for first."}
    page = show(*({"type": "known_issue", "id": name, "summary": "s", "evidence": evidence}
                  for name, evidence in entries.items()), case("known", known_issue="second"))
    page.click("#known summary")
    assert page.text("#known dd").splitlines() == [
        "s", "As for first.", "first: The ISA has no wait"]


def plotted_cases():
    return [case("pass", "Unit_mp", "mp", parameters={"litmus": "message-passing"},
                 histogram=histogram(0, 70)),
            *(case("pass", "Benchmark_add - int", name, function="atomicAdd", timing=times,
                   parameters={"type": "int", "pattern": name})
              for name, times in (("scattered", timing(1e-3, 10**7)),
                                  ("same", timing(1e-4, 10**4))))]


def test_on_a_phone_no_bar_is_clipped(show, driver):
    with browser.screen(driver, browser.PHONE):
        page = show(*plotted_cases())
        assert driver.execute_script("return document.documentElement.scrollWidth") <= browser.PHONE
        tracks = [track.rect for track in page.all(".track")]
        assert len(tracks) == 6
        for track in tracks:
            assert track["width"] > 50 and track["x"] + track["width"] < browser.PHONE - 16


def test_a_long_maps_headings_stay_in_view(show):
    page = show(*(case("pass", name=f"{row} {type}", function=f"function_{row:0>40}",
                       parameters={"type": type, "scope": scope})
                  for row in range(40) for type, scope in zip(CATALOG["types"],
                                                              CATALOG["scopes"] * 3)))
    page.click("#map option", "function")
    assert page.script("""
        const cell = [...document.querySelectorAll(".map button")].at(-1).parentNode;
        cell.scrollIntoView({block: "end", inline: "end"});
        const headings = [cell.parentNode.cells[0],
                          cell.closest("table").rows[0].cells[cell.cellIndex]];
        return headings.map((heading) => {
          const {x, y, width, height} = heading.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2)?.innerText;
        });""") == [f"function_{39:0>40}", "bfloat162"]


def test_histograms_and_timings_are_plotted_to_scale(show):
    page = show(*plotted_cases())
    assert "flag=1 payload=0 forbidden 0 70" in " ".join(page.text("#litmus").split())
    full, _, none, half = (bar.rect["width"] for bar in page.all("#litmus .bar"))
    assert (none, half / full) == (0, pytest.approx(0.5, abs=0.03))
    assert "pattern=scattered 1 ms 10 G/s pattern=same 100 µs 100 M/s" in " ".join(
        page.text("#benchmarks tbody").split())
    native, loop = (bar.rect["width"] for bar in page.all("#benchmarks .bar"))
    assert loop / native == pytest.approx(1 / 3, abs=0.02)


def test_names_and_compiler_output_stay_text(show, driver):
    texts = dict.fromkeys(("message", "replay", "kind", "part", "function", "operation"), HOSTILE)
    parameters = dict.fromkeys(("type", "scope", "litmus", HOSTILE), HOSTILE)
    page = show(case("fail", f"Unit - {HOSTILE}", HOSTILE, **texts, timing=timing(1),
                     parameters=parameters, draft={"id": HOSTILE},
                     histogram=[{**histogram(1, 1)[1], "outcome": HOSTILE}]),
                {"type": "known_issue", "id": HOSTILE, "summary": HOSTILE, "evidence": HOSTILE},
                case("known", known_issue=HOSTILE, known_issue_summary=HOSTILE),
                {"type": "bugs", "bugs": {HOSTILE: {"presence": "present"}}},
                {"type": "witness",
                 **dict.fromkeys(("name", "summary", "evidence", "report", "code"), HOSTILE)},
                case("skip", name="other", message=HOSTILE),
                device={**DEVICE, "name": HOSTILE},
                start={**START, "toolchain": {"flags": HOSTILE}, "filters": [HOSTILE],
                       "known_issue_files": [HOSTILE], "reproducers": [HOSTILE]})
    page.click("#map option", "function")
    page.all(".map button")[0].click()
    for _ in range(2):
        driver.execute_script("for (const each of document.querySelectorAll("
                              "'details:not([open]) > summary')) each.click()")
    assert (page.all("img"), len(page.all("script"))) == ([], 2)
    assert driver.title == "Gate red: hip-atomics-cts"
    for place in ("header", "#failures pre", "#known .bug", "#skips", "#litmus", "#run",
                  "#map", "#witnesses", "#benchmarks", "dialog", "#when"):
        shown = page.all(place)[0].get_attribute("outerText")[:4000]
        assert printable(HOSTILE) in shown.replace("\n", " "), place


def contrast(*colours):
    def luminance(colour):
        channels = [value / 255 for value in json.loads(f"[{colour.partition('(')[2][:-1]}]")]
        return sum(weight * ((value + 0.055) / 1.055) ** 2.4
                   for weight, value in zip((0.2126, 0.7152, 0.0722), channels))
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_both_schemes_are_readable_and_each_verdict_has_its_own_shape(show, driver):
    page = show(case("pass"))
    marks = page.all(".counts .mark")
    assert len({mark.value_of_css_property("clip-path") for mark in marks}) == 5
    backgrounds = set()
    for scheme in ("dark", "light"):
        browser.prefer(driver, scheme)
        background = page.all("header")[0].value_of_css_property("background-color")
        backgrounds.add(background)
        for text in page.all("h1, .muted, nav a"):
            assert contrast(text.value_of_css_property("color"), background) >= 4.5
        for mark in marks:
            assert contrast(mark.value_of_css_property("background-color"), background) >= 3
    assert len(backgrounds) == 2


def test_a_stored_run_of_the_first_release_opens(show):
    page = show(source=STORED / "oldest-rocm-v1.json")
    assert page.text("h1") == "Gate green, with known issues"
    assert "hip-float-min-max-returns-new-value" in page.text("#known")


def test_a_stored_red_run_has_its_functions_drafts_and_litmus_tests(show):
    page = show(source=STORED / "unwaived-v1.json")
    for expected in ("wrong-machine-code (breaks atomic-kept) in __hip_atomic_exchange",
                     "wrong values in atomicMin"):
        assert expected in page.text("#failures")
    page.click("#failures summary", "entry for the whole group")
    assert 'kinds = ["wrong-machine-code"]' in page.text("#failures pre")
    assert "message-passing 1 pass (1 weaker), 1 skip" in page.text("#litmus")


def test_each_gpu_has_a_row_that_opens_into_its_cases(show, tmp_path):
    for index, verdict in enumerate(("pass", "fail")):
        write_record(tmp_path / "run", case(verdict), device={**DEVICE, "index": index})
    gpus = [{"index": index, "gate": gate, "complete": True, "counts": {verdict: 1},
             "pci_address": f"0000:c{index}:00.0"}
            for index, (gate, verdict) in enumerate((("green", "pass"), ("red", "fail")))]
    write_results({**merged(tmp_path / "run"), "gpus": gpus}, tmp_path / "results.json")
    page = show(source=tmp_path / "results.json")
    assert page.text("#gpus tbody tr").splitlines() == [
        "GPU 0 0000:c0:00.0 green 0 0 0 0 1 0", "GPU 1 0000:c1:00.0 red 1 0 0 0 0 0"]
    page.click("#gpus a", "GPU 1")
    page.expect("dialog[open] [role=status]", "1 case: 1 fail")


def test_errors_have_a_section_and_a_gate_of_their_own(show):
    page = show(case("pass"), case("error", name="other", message="the disk is full"), exit_code=2)
    assert page.text("h1") == "Gate error"
    assert "the disk is full" in page.text("#errors")


def test_a_cases_other_failures_are_shown(show):
    page = show(case("fail", kind="wrong-final", message="lost", other_outcomes=[
        {"verdict": "fail", "kind": "stray-write", "message": "a guard changed", "seed": "7"}]))
    assert "Also stray-write, with seed 7: a guard changed" in page.text("#failures")


def test_an_empty_shard_is_red_and_names_the_others(show):
    page = show(start={**START, "shard": "1/2"})
    assert page.text("h1") == "Gate red, incomplete"
    assert "missing: 2/2" in page.text("#problems")


def test_the_page_never_replaces_results(tmp_path):
    with pytest.raises(Refusal, match="would replace results"):
        report.main([str(tmp_path), "-o", str(tmp_path / "results.json")])


def test_the_table_of_instructions_can_be_searched(show):
    toolchain = {**START["toolchain"], "compiler_path": "/my/clang", "flags": "-Os"}
    page = show(compiled("atomicAdd", "float", "shared", "native", instructions="ds_add_f32"),
                compiled(HOSTILE, "double", "global", "loop"),
                start={**START, "toolchain": toolchain})
    assert "/my/clang -Os" in page.text("#run")
    page.click("#instructions summary", "gfx90a")
    assert len(page.all("#instructions tbody tr")) == 2
    page.all("#instructions input")[0].send_keys("atomicadd float")
    assert page.text("#instructions tbody tr").split() == ["atomicAdd", "float", "ds_add_f32"]
