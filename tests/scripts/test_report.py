"""scripts/report, and its page in a real browser."""

import json
from pathlib import Path

import browser
import pytest
from samples import DEVICE, HOSTILE, START, case, histogram, timing, value_cases, write_record
from selenium.webdriver import ActionChains, Keys

from cts import report
from cts.console import Refusal, printable


@pytest.fixture(scope="module")
def driver():
    with browser.start() as started:
        yield started


class Page:
    def __init__(self, driver):
        self.driver = driver

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def text(self, selector):
        return "\n".join(element.text for element in self.all(selector))

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    @property
    def focus(self):
        return self.driver.switch_to.active_element


@pytest.fixture
def show(driver, tmp_path):
    def show_page(*cases, source=None, **settings):
        if not source:
            source = write_record(tmp_path / "a run", *cases, **settings).parent
        assert report.main([str(source), "-o", str(tmp_path / "report.html")]) == 0
        browser.show(driver, tmp_path / "report.html")
        return Page(driver)
    yield show_page
    # A script's error, and anything that the page's policy had to block, would be logged.
    assert driver.get_log("browser") == []


def float_minimum(function, type, **_):
    return "min" in function and type == "float"


def test_a_red_run_opens_on_its_verdict_and_its_largest_cause(show):
    page = show(*value_cases(float_minimum))
    assert page.text("h1") == "Gate red"
    assert page.all("section")[0].get_attribute("id") == "failures"
    for expected in ("wrong values in min, only with type=float", "cell 3 ended on 7",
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


def test_histograms_and_timings_are_plotted_to_scale(show):
    page = show(case("pass", "Unit_mp", "message-passing scope=agent", histogram=histogram(0, 70)),
                case("pass", "Benchmark_add - int", "native", timing=timing(1e-3, 10**7)),
                case("pass", "Benchmark_add - int", "loop", timing=timing(1e-4, 10**4)))
    assert "flag=1 payload=0 forbidden 0 70" in " ".join(page.text("#litmus").split())
    full, _, none, half = (bar.rect["width"] for bar in page.all("#litmus .bar"))
    assert (none, half / full) == (0, pytest.approx(0.5, abs=0.03))
    assert "native 1 ms 10 G/s int loop 100 µs 100 M/s" in " ".join(
        page.text("#benchmarks tbody").split())
    native, loop = (bar.rect["width"] for bar in page.all("#benchmarks .bar"))
    assert loop / native == pytest.approx(1 / 3, abs=0.02)


def test_names_and_compiler_output_stay_text(show, driver):
    texts = dict.fromkeys(("message", "replay", "kind", "known_issue_draft", "part"), HOSTILE)
    name = f"atomicAdd scope=<b> {HOSTILE}"
    page = show(case("fail", f"Unit - {HOSTILE}", name, **texts, timing=timing(1),
                     histogram=[{**histogram(1, 1)[1], "outcome": HOSTILE}]),
                case("known", known_issue=HOSTILE, known_issue_summary=HOSTILE),
                case("skip", name="other", message=HOSTILE),
                device={**DEVICE, "name": HOSTILE},
                start={**START, "toolchain": {"flags": HOSTILE}})
    page.all(".map button")[0].click()
    for _ in range(2):
        driver.execute_script("for (const each of document.querySelectorAll("
                              "'details:not([open]) > summary')) each.click()")
    assert (page.all("img"), len(page.all("script"))) == ([], 2)
    assert driver.title == "Gate red: hip-atomics-cts"
    for place in ("header", "#failures pre", "#known", "#skips", "#litmus", "#run", "dialog"):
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


def test_a_hundred_thousand_cases_make_a_small_page(show, tmp_path):
    page = show(*({**each, "case": f"{each['case']} round={round}"}
                  for round in range(1235) for each in value_cases()))
    assert (tmp_path / "report.html").stat().st_size < 1 << 20
    assert len(page.all("*")) < 2000
    page.all("#cases input")[0].send_keys("round=1234")
    assert page.text("#cases [role=status]") == "81 cases: 81 pass"


def test_a_stored_run_of_the_first_release_opens(show):
    page = show(source=Path(__file__).parent / "stored/oldest-rocm-v1.json")
    assert page.text("h1") == "Gate green, with known issues"
    assert "hip-float-min-max-returns-new-value" in page.text("#known")


def test_an_empty_shard_is_red_and_names_the_others(show):
    page = show(start={**START, "shard": "1/2"})
    assert page.text("h1") == "Gate red, incomplete"
    assert "missing: 2/2" in page.text("#problems")


def test_the_page_never_replaces_results(tmp_path):
    with pytest.raises(Refusal, match="would replace results"):
        report.main([str(tmp_path), "-o", str(tmp_path / "results.json")])
