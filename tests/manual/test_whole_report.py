"""The report of a whole real run, in Chromium, at the widths of a laptop and of a phone.

WHOLE_RUN is the results of level standard with Debian 12's ROCm, and TREE is its build. That run is
green and has one GPU, so two short real runs add failures, shards, several GPUs and a time limit.
"""

import os
import re
import socket
import subprocess
from collections import Counter
from itertools import product
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import browser
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from cts.presentation import report
from cts.results import results_file, runs
from cts.tables import CATALOG
from cts.tools import SCRIPTS_DIR

MINIMUM, MAXIMUM = "__hip_atomic_fetch_min", "__hip_atomic_fetch_max"
FILTERS = [f"Unit_{function}_Positive_Edge_Values" for function in (MINIMUM, MAXIMUM)]
ALL_CASES, IN_DIALOG = "#cases [role=status]", "dialog[open] [role=status]"


class Run:
    def __init__(self, results, page):
        self.results, self.cases, self.page = results, results["cases"], page
        page.write_text(report.render(results, Path("results")), encoding="utf-8")

    def count(self, **fields):
        return sum(all(case.get(key) == value for key, value in fields.items())
                   for case in self.cases)


def run_tests(results, *arguments):
    done = subprocess.run(
        [SCRIPTS_DIR / "run-tests", "--tree", os.environ["TREE"], "--results-dir", results,
         "--level", "quick", *arguments], env={**os.environ, "CTS_SIM_DEVICES": "2"},
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode in (0, 1), done.stdout
    return results


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    results = results_file.read_results(Path(os.environ["WHOLE_RUN"]) / results_file.FILE_NAME)
    assert len(results["cases"]) > 140_000 and not results["filters"]
    return Run(results, tmp_path_factory.mktemp("whole") / "report.html")


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    """Two shards, each on two GPUs, with nothing waived."""
    folder = tmp_path_factory.mktemp("fleet")
    (folder / "site.toml").write_text("version = 3\n")
    shards = [run_tests(folder / f"node-{number}", "--shard", f"{number}/2", *FILTERS,
                        "--device-index", "all", "--known-issues", "none",
                        "--known-issues", folder / "site.toml")
              for number in (1, 2)]
    return Run(runs.load(shards), folder / "report.html")


@pytest.fixture(scope="module")
def timed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("timed")
    return Run(runs.load([run_tests(folder / "run", "--duration", "0.2", "[wrapper][lanes]")]),
               folder / "report.html")


class Reader(browser.Page):
    """Loading a whole run takes a second or two, so the tests share its page."""

    def __init__(self, driver, width):
        super().__init__(driver)
        self.width, self.run = width, None

    def open(self, run, fragment="#"):
        """Pastes a link, into the tab that has the page if there is one."""
        if run is self.run:
            self.script("location.hash = 'run'")
            self.script("location.hash = arguments[0]", fragment)
        else:
            self.run = run
            browser.show(self.driver, run.page, fragment)
        return self

    @property
    def address(self):
        return dict(parse_qsl(urlsplit(self.driver.current_url).fragment))

    def is_in_view(self, selector):
        return self.script("""
            const node = document.querySelector(arguments[0]);
            const {x, y, width, height} = node.getBoundingClientRect();
            return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
            """, selector)

    def unreadable(self, selector):
        """The texts that are cut off at a side, or so narrow that they break within short words."""
        assert self.all(selector)
        return self.script("""
            const isBad = (node) => {
              const {left, right, width, height} = node.getBoundingClientRect();
              const room = node.closest("section").getBoundingClientRect();
              return width > 0 && (left < room.left || right > Math.min(room.right, arguments[1]) ||
                  node.scrollWidth > node.clientWidth + 1 || (width < 70 && height > 60));
            };
            return [...document.querySelectorAll(arguments[0])].filter(isBad).map(
                (node) => node.ariaLabel ?? node.innerText);""", selector, self.width)

    def terms(self, selector):
        return dict(zip(*(self.script(
            "return [...document.querySelectorAll(arguments[0])].map((node) => node.innerText)",
            f"{selector} {tag}") for tag in ("dt", "dd"))))

    def show_all(self, section):
        while any(button.text.startswith("Show more") for button in self.all(f"{section} button")):
            self.click(f"{section} button:not([hidden])", "Show more")


@pytest.fixture(scope="module", params=[1280, 390])
def width_reader(request):
    with browser.start() as driver, browser.screen(driver, request.param):
        yield Reader(driver, request.param)


@pytest.fixture
def reader(width_reader):
    yield width_reader
    assert width_reader.script("return document.documentElement.scrollWidth") <= width_reader.width
    assert width_reader.driver.get_log("browser") == []


def numbers(text):
    return [int(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*", text)]


def test_the_page_is_small(whole, reader):
    assert whole.page.stat().st_size < 12 * len(whole.cases)
    assert reader.open(whole).script("return document.querySelectorAll('*').length") < 4000


def test_the_map_has_the_catalogs_axes_and_fits_the_screen(whole, reader):
    assert any(" " in case.get("parameters", {}).get("scope", "") for case in whole.cases)
    page = reader.open(whole, "#map")
    rows = page.script("""return [...document.querySelectorAll(".map tbody tr")].map((row) => [
        row.cells[0].innerText, [...row.querySelectorAll("button")].map((cell) => [
            cell.dataset.heading, cell.children.length, cell.ariaLabel])])""")
    assert [name for name, _ in rows] == [*CATALOG["operations"], "other tests"]
    cells = [cell for _, row in rows for cell in row]
    assert {(column, marks) for column, marks, _ in cells} == {
        *((name, len(CATALOG["scopes"])) for name in CATALOG["types"]),
        *((name, 1) for name in ("litmus", "lowering", "negative", "other"))}
    assert len(whole.cases) == sum(sum(numbers(re.sub(r"\(.*?\)", "", label.partition("\n")[2])))
                                   for _, _, label in cells)
    assert page.unreadable(".map button, .map tbody th") == []
    assert "float" in page.script("""
        const cell = document.querySelector(".map [data-heading=float]");
        return cell.closest("table").rows[0].cells[cell.parentNode.cellIndex].offsetWidth
            ? "float" : getComputedStyle(cell, "::before").content""")


def test_the_map_colours_only_the_types_that_a_bug_affects(whole, reader):
    coloured = {tuple(cell.partition("\n")[0].split(", ")) for cell in reader.open(whole).script(
        "return [...document.querySelectorAll('.map button.known')].map((cell) => cell.ariaLabel)")}
    narrow = ("signed char", "unsigned char", "short", "unsigned short")
    assert {cell for cell in coloured if cell[1] in CATALOG["types"]} == {
        *product(("exchange", "add", "sub", "min", "max"), narrow),
        *product(("min", "max"), ("float", "double"))}
    assert ("load", "lowering") in coloured


def test_the_table_of_instructions_is_readable_explained_and_searched_exactly(whole, reader):
    page = reader.open(whole, "#instructions")
    page.click("#instructions summary", "gfx90a")
    assert page.unreadable("#instructions td") == []
    words = set(page.script("return [...document.querySelectorAll('#instructions td code')].map("
                            "(cell) => cell.innerText.split(' ')[0])"))
    assert {"loop", "absent", "crashes"} <= {word for word in words if "_" not in word} <= set(
        page.terms("#instructions"))
    page.all("#instructions input")[0].send_keys("atomicAdd int")
    [[function, types, *_]] = [row.split("\t") for row in page.script(
        "return [...document.querySelectorAll('#instructions tbody tr')].map("
        "(row) => [...row.cells].map((cell) => cell.textContent).join('\\t'))")]
    assert function == "atomicAdd" and "int" in types.split(", ")
    assert page.address == {"compiles": "atomicAdd int"}


def test_counts_agree_across_the_page(whole, reader):
    page = reader.open(whole)
    header = {text.split()[-1]: numbers(text)[0]
              for text in page.script("return [...document.querySelectorAll('.counts a')].map("
                                      "(link) => link.innerText)")}
    assert header == Counter(case["verdict"] for case in whole.cases)
    weaker = [numbers(link.text)[0] for link in page.all("#weaker a")]
    assert page.text(ALL_CASES) == (
        f"{len(whole.cases):,} cases: {header['known']:,} known, "
        f"{header['pass']:,} pass ({sum(weaker):,} weaker), {header['skip']:,} skip")
    for section, verdict in (("#known", "known"), ("#skips", "skip")):
        page.show_all(section)
        assert header[verdict] == numbers(page.text(f"{section} .total"))[0] == sum(
            numbers(page.script("return [...document.querySelectorAll(arguments[0])].map("
                                "(count) => count.innerText).join(' ')", f"{section} .tally")))
    litmus, programs, _ = weaker
    assert litmus + programs == whole.count(reason="unconfirmed")
    page.script("scrollTo(0, 0)")  # or its button can lie under the navigation bar
    page.show_all("#litmus")
    assert litmus == sum(map(int, re.findall(r"\((\d+) weaker\)", page.text("#litmus summary"))))
    assert page.text("#litmus .total").endswith(f"never failed for {litmus}.")
    assert f"{programs} programs whose control never failed" in page.text("#litmus")
    page.click(".counts a", "pass")
    page.expect(ALL_CASES, f"{header['pass']:,} cases: {header['pass']:,} pass "
                           f"({sum(weaker):,} weaker)")


@pytest.mark.parametrize("fragment, words", [
    ("#weaker=litmus", "Its control never failed, so the test may be unable to fail"),
    ("#litmus=scope-chain&state=pass", r"Its control failed [\d,]+ times, so this device can")])
def test_a_litmus_case_says_whether_its_control_failed(whole, reader, fragment, words):
    page = reader.open(whole, fragment)
    page.click("dialog summary")
    assert re.search(words, page.text("dialog .control-result"))


def test_a_bugs_dialog_has_its_summary_witness_and_workaround_and_keeps_its_button(whole, reader):
    for name in {case["bug"] for case in whole.cases if case["verdict"] == "known"}:
        witness = whole.results["witnesses"][name]
        assert witness["workaround"] and not witness["evidence"].startswith("As for")
    name = "hip-float-min-max-returns-new-value"
    page, witness = reader.open(whole, f"#bug={name}"), whole.results["witnesses"][name]
    terms = page.terms("dialog")
    assert [terms[term] for term in ("Bug", "Evidence", "Workaround")] == [
        witness[key] for key in ("summary", "evidence", "workaround")]
    code = page.all("dialog .bug pre")[0].get_attribute("textContent")
    assert "__global__" in code and code in (
        SCRIPTS_DIR.parent / f"known_bugs/{name}.hip").read_text()
    page.script("[...document.querySelectorAll('dialog button')].at(-1).scrollIntoView()")
    assert not page.is_in_view("dialog dd") and page.is_in_view("dialog .dialog-head button")


def test_the_address_keeps_a_search_through_the_navigation(whole, reader):
    page = reader.open(whole)
    page.all("#cases input")[0].send_keys("atomicMin")
    found = page.text(ALL_CASES)
    assert numbers(found)[0] == whole.count(function="atomicMin")
    page.click("nav a", "Known bugs")
    assert page.is_in_view("#known h2") and page.address == {"search": "atomicMin", "at": "known"}
    page.click("nav a", "All cases")
    assert page.is_in_view(ALL_CASES) and page.text(ALL_CASES) == found
    assert page.address == {"search": "atomicMin"}
    page.all("#cases input")[0].send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE)
    assert page.address == {} and numbers(page.text(ALL_CASES))[0] == len(whole.cases)


@pytest.mark.parametrize("fragment, selector, words", [
    ("#search=atomicMin+float", ALL_CASES, "known"),
    ("#state=fail", ALL_CASES, "No case matches the verdict “fail”."),
    ("#scope=galaxy&search=x", ALL_CASES, "No case matches the search “x” and the scope “galaxy”."),
    ("#operation=min&type=quad", IN_DIALOG, "This run has no such case."),
    ("#operation=min&state=fail", IN_DIALOG, "No case matches the verdict “fail”."),
    ("#operation=min&tpye=float", "dialog .notice", "tpye=float"),
    ("#failures", "#bad-link", "has nothing for this part of the link: #failures")])
def test_a_pasted_link_shows_its_answer_even_if_nothing_matches(
        whole, reader, fragment, selector, words):
    page = reader.open(whole, fragment)
    assert words in page.text(selector) and page.is_in_view(selector)


def test_a_link_in_a_new_tab_reload_and_back_keep_the_readers_place(whole, reader):
    reader.run = None
    page = reader.open(whole, "#search=atomicMin+float")
    assert page.is_in_view(ALL_CASES)
    page.click("#cases button", "Show more")
    page.all("#cases summary")[14].click()
    page.script("document.querySelector('#cases details[open]').scrollIntoView()")
    where = ("const open = document.querySelector('#cases details[open]');"
             "return [open?.innerText, Math.round(open?.getBoundingClientRect().y)]")
    place = page.script(where)
    page.reload()
    assert page.script(where) == place
    page.click("nav a", "Map")
    page.all(".map button.known")[0].click()
    page.script("document.querySelector('.dialog-body').scrollTop = 300")
    page.reload()
    assert page.script("return document.querySelector('.dialog-body').scrollTop") == 300
    page.driver.back()
    page.expect("dialog[open]", "")
    assert page.is_in_view("#map h2")
    page.driver.back()
    WebDriverWait(page.driver, 10, 0.02).until(lambda _: page.script(where) == place)
    assert page.address == {"search": "atomicMin float"}
    page.driver.get("about:blank")
    page.driver.back()
    browser.wait(page.driver)
    assert page.script(where) == place


def test_the_first_screen_tells_a_filtered_or_timed_run_from_a_whole_one(
        whole, fleet, timed, reader):
    page = reader.open(whole)
    date = whole.results["date"].replace("T", " ").replace("Z", " UTC")
    [host] = whole.results["hosts"]
    assert page.text("#when") == f"{date} · {host} · known issues: the project's"
    assert page.text("#selection") == ""
    reader.open(timed)
    reached, tests = (timed.results["duration"][key] for key in ("reached", "tests"))
    assert page.is_in_view("#selection") and page.text("#selection li").splitlines() == [
        "Filtered run: only the tests selected by '[wrapper][lanes]'",
        f"Timed run of 0.2 s: it reached {reached:,} of {tests:,} tests"]
    reader.open(fleet)
    assert page.text("#selection").endswith(" ".join(FILTERS))
    assert page.text("#when").endswith(
        f"{socket.gethostname()} · known issues: {fleet.page.parent}/site.toml")


def test_the_tables_of_shards_and_gpus_are_readable(fleet, reader):
    page = reader.open(fleet, "#parts")
    assert [len(page.all(f"#{section} tbody tr")) for section in ("parts", "gpus")] == [2, 4]
    assert page.unreadable("#parts td, #gpus td") == []
    page.click("#gpus a", "node-2, GPU 1")
    assert numbers(page.text(IN_DIALOG))[0] == fleet.count(part="node-2", gpu=1)


def test_a_link_to_a_case_is_to_its_result_on_one_gpu(fleet, reader):
    page = reader.open(fleet, "#state=fail")
    rows = page.text("#cases summary").split("Unit_")[1:]
    assert len(set(rows)) == len(rows) > 1
    page.click("#cases summary", "GPU 1")
    page.click("#cases a", "Link to this case")
    page.expect(IN_DIALOG, "1 case: 1 fail")
    assert "GPU 1" in page.text("dialog summary") and page.address["gpu"] == "1"


def test_a_functions_link_in_a_group_of_failures_stays_within_the_group(fleet, reader):
    page = reader.open(fleet, "#failures")
    in_group = numbers(page.text("#failures .tally"))[0]
    counts = []
    for function in (MINIMUM, MAXIMUM):
        page.click("#failures details[open] .functions a", function)
        counts += numbers(page.text(IN_DIALOG))[:1]
        assert counts[-1] < fleet.count(function=function, verdict="fail")
        page.click("dialog button", "Close")
    assert sum(counts) == in_group
