"""WebKitGTK, which shares its engine with Safari, driven through WebDriver on a screen that nobody sees."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.waiting import free_port, is_listening, wait_for

SECONDS = 90
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
)
# WebDriver shows no console, so each page is given a listener. An error before that leaves the journey a blank page.
LISTEN = """
    const note = (error) => {
        sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname} ${error}\\n`;
    };
    window.onerror = (message) => note(message);
    window.onunhandledrejection = (event) => note(event.reason);
"""


def mini_browser():
    found = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    return found[-1] if found and shutil.which("WebKitWebDriver") and shutil.which("Xvfb") else None


def start_screen():
    """Returns the process, and the name of its display."""
    screen = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    with screen.stdout:
        return screen, f":{screen.stdout.readline().strip()}"


class WebKit:
    """One browser with cookies of its own. Things are found by the words that a visitor sees or hears."""

    def __init__(self, display, home, site, width):
        self.site, self.log, port = site, home / "output.txt", free_port()
        environment = {"DISPLAY": display, "HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        # There is no graphics card, accessibility bus or desktop session.
        environment |= {"LIBGL_ALWAYS_SOFTWARE": "1", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory"}
        with self.log.open("wb") as log:
            command = ["WebKitWebDriver", f"--port={port}"]
            self.process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
        wait_for(lambda: is_listening(port), "WebKit's driver")
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(mini_browser())
        options.add_argument("--automation")
        address = f"http://127.0.0.1:{port}"
        patience = ClientConfig(address, timeout=SECONDS, proxy=Proxy({"proxyType": ProxyType.DIRECT}))
        try:
            self.driver = webdriver.Remote(address, options=options, client_config=patience)
            self.driver.set_window_size(width, 950)
        except Exception:
            os.killpg(self.process.pid, signal.SIGKILL)
            raise

    def close(self):
        """Returns the errors that pages raised."""
        try:
            errors = self.driver.execute_script("return sessionStorage.errors ?? ''").splitlines()
            self.driver.quit()
        finally:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        return errors

    def go(self, path):
        self.driver.get(self.site.url + path)
        return self

    def until(self, condition, what):
        try:
            return WebDriverWait(self.driver, SECONDS, 0.1, NOT_YET).until(
                lambda driver: driver.execute_script(LISTEN) or condition()
            )
        except exceptions.TimeoutException:
            raise AssertionError(f"Gave up waiting for {what} at {self.driver.current_url}:\n{self.text}") from None

    @property
    def text(self):
        return self.driver.execute_script("return document.body?.innerText ?? ''")

    def sees(self, pattern):
        return self.until(lambda: re.search(pattern, self.text, re.IGNORECASE), f"“{pattern}”")

    def named(self, kinds, pattern):
        script = """
            const [kinds, pattern] = [arguments[0], new RegExp(arguments[1], "i")];
            const within = document.querySelector("dialog[open]") ?? document.querySelector("main") ?? document;
            return [...within.querySelectorAll(kinds)].find((one) => one.getClientRects().length && !one.disabled &&
                pattern.test((one.getAttribute("aria-label") ?? (one.labels?.[0] ?? one).textContent).trim()));
        """
        if found := self.driver.execute_script(script, kinds, pattern):
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", found)
            return found
        raise exceptions.NoSuchElementException

    def press(self, pattern):
        self.until(lambda: self.named("a, button, summary, label, [role=button]", pattern).click() or True, pattern)
        return self

    def fill(self, pattern, text):
        self.until(lambda: self.named("input, textarea", pattern), pattern).send_keys(text)
        return self

    def finds(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)
