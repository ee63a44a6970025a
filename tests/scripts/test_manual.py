"""The manual's links, its index and its list of options."""

import re
import subprocess

import pytest

from cts.tables import OPTIONS
from cts.tools import SOURCE_DIR

PAGES = sorted([*SOURCE_DIR.glob("*.md"), *SOURCE_DIR.glob("docs/*.md")])


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.M | re.S)


def links(page):
    return [target for target in re.findall(r"\]\(([^)\s]+)\)", re.sub("`.*?`", "", prose(page)))
            if "://" not in target]


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.M)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    def is_broken(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return not target.exists() or (anchor and anchor not in anchors(target))
    assert list(filter(is_broken, links(page))) == []


def test_the_readme_lists_every_page():
    listed = {SOURCE_DIR / link.partition("#")[0] for link in links(SOURCE_DIR / "README.md")}
    assert set(PAGES) - listed == {SOURCE_DIR / "README.md"}


def test_the_pages_that_messages_and_comments_name_exist():
    named = subprocess.run(
        ["grep", "-rhoIE", r"\bdocs/[a-z-]+\.md", "known-issues.toml", "cmake", "examples",
         "include", "rtc_negative", "scripts", "sim", "src", "unit"],
        cwd=SOURCE_DIR, stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    assert [name for name in set(named) if not (SOURCE_DIR / name).exists()] == []


def test_every_option_is_documented_with_its_variable():
    page = (SOURCE_DIR / "docs/options.md").read_text()
    words = set(re.findall(r"[\w-]+", page))
    wanted = {*(f"--{option['name']}" for option in OPTIONS),
              *(option["variable"] for option in OPTIONS if "variable" in option)}
    assert wanted - words == set()
