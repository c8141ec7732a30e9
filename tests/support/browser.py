"""Chromium as a phone or a laptop, and the checks that every page must pass."""

import re
import shutil
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe

from tests.support.installation import HOST

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
WAIT_MILLISECONDS = 45_000
# Chromium draws two hidden address-bar pages for each new visitor, which costs as much as the page under test.
ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI"
# Only the last --disable-features counts, so ours repeats those of Playwright's that bear on a page.
PLAYWRIGHTS = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "LensOverlay,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,"
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)


def chromium_path():
    """The headless shell is the same engine without a window's worth of work around it."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return launch_with(playwright.chromium)


def launch_with(chromium, *more_arguments):
    only_loopback = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [only_loopback, "--no-proxy-server", "--disable-gpu", "--disable-quic"]
    arguments.append(f"--disable-features={ADDRESS_BAR},{PLAYWRIGHTS}")
    return chromium.launch(executable_path=chromium_path(), args=[*arguments, *more_arguments])


class Visitors:
    """Opens pages, each with cookies of its own, and keeps what went wrong on any of them."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts, self.problems, self.expected = [], [], []

    def __call__(self, site, path="/", member="ann", phone=True, **options):
        """A page at `path`. `member=None` is a stranger, and `options` go to Playwright's new_context."""
        options = {"color_scheme": "dark", "reduced_motion": "reduce"} | (PHONE if phone else LAPTOP) | options
        context = self.browser.new_context(base_url=site.browser_url, **options)
        self.contexts.append(context)
        context.set_default_timeout(WAIT_MILLISECONDS)
        context.on("console", self._note_console)
        context.on("weberror", lambda raised: self.problems.append(f"uncaught: {raised.error.stack}"))
        context.on("request", self._note_request)
        if member:
            session = site.signed_in(member).cookies["sessionid"]
            context.add_cookies([{"name": "sessionid", "value": session, "url": site.browser_url}])
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    def allow(self, pattern):
        """Expects console errors that match, such as "status of 409" or "net::ERR_" for a site that was killed."""
        self.expected.append(pattern)

    def close(self):
        """Closes the pages, and returns the problems that were not expected."""
        found = [text for text in self.problems if not any(re.search(pattern, text) for pattern in self.expected)]
        for context in self.contexts:
            context.close()
        return found

    def _note_console(self, message):
        if message.type == "error":
            self.problems.append(f"console: {message.text} ({message.location['url']})")

    def _note_request(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.hostname not in (HOST, "127.0.0.1"):
            self.problems.append(f"another host: {request.url}")


def axe_findings(page):
    """axe's serious and critical findings on the page as it stands."""
    return [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def assert_accessible(page):
    findings = axe_findings(page)
    assert not findings, f"{page.url}\n" + "\n".join(findings)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
