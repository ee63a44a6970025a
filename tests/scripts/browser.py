"""Starts a headless Chromium that reaches no network."""

import os
import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
         "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE localhost , EXCLUDE 127.0.0.1",
         "--window-size=1360,900")
PHONE = 360  # pixels across


def start():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS + (("--no-sandbox",) if os.geteuid() == 0 else ()):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def wait(driver):
    """Returns once the page's script has put its sections in place of the plain summary."""
    WebDriverWait(driver, 60, 0.05).until(lambda _: not driver.find_elements("id", "plain"))


def show(driver, page, fragment=""):
    driver.get("about:blank")  # or only the fragment would change
    driver.get(page.as_uri() + fragment)
    wait(driver)


@contextmanager
def screen(driver, width):
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": 740, "deviceScaleFactor": 1, "mobile": width < 600})
    try:
        yield
    finally:
        driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def prefer(driver, scheme):
    driver.execute_cdp_cmd("Emulation.setEmulatedMedia",
                           {"features": [{"name": "prefers-color-scheme", "value": scheme}]})


class Page:
    def __init__(self, driver):
        self.driver = driver

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def text(self, selector):
        return "\n".join(element.text for element in self.all(selector))

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def expect(self, selector, text):
        """Following a link takes effect a moment later."""
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        WebDriverWait(self.driver, 10, 0.02).until(
            lambda _: self.driver.execute_script(script, selector) == text,
            f"{selector} never read '{text}'")

    def script(self, code, *arguments):
        return self.driver.execute_script(code, *arguments)

    def reload(self):
        self.driver.refresh()
        wait(self.driver)

    def click(self, selector, text=""):
        found = self.script("return [...document.querySelectorAll(arguments[0])].find("
                            "(each) => each.innerText.includes(arguments[1]))", selector, text)
        assert found, f"no {selector} has '{text}'"
        found.click()

    @property
    def focus(self):
        return self.driver.switch_to.active_element
