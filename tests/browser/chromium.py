"""Finds a Chromium, Chrome or Edge, or else has Playwright fetch its own, and starts it."""

import atexit
import os
import shutil
import subprocess
import sys
from functools import cache

from playwright.sync_api import sync_playwright

from tests.browser.helpers import HOST

PROGRAMS = (
    "chromium-headless-shell",  # the quickest
    "chromium",
    "google-chrome",
    "microsoft-edge",
    "chromium-browser",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
FETCH = (sys.executable, "-m", "playwright", "install", "chromium")
"""This does nothing if the browser was fetched before."""
ARGUMENTS = (f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu")


def chromium(*arguments):
    """A browser to use in `with`, given these further arguments. Several may be open at once."""
    return _playwright().chromium.launch(executable_path=find_or_fetch(), args=[*ARGUMENTS, *arguments])


def find_or_fetch():
    """The browser's path, or None for Playwright's own."""
    if chosen := os.environ.get("CHROMIUM"):
        if path := shutil.which(chosen):
            return path
        raise FileNotFoundError(f"CHROMIUM is {chosen}, which is not a program. Correct it, or unset it.")
    if path := next(filter(None, map(shutil.which, PROGRAMS)), None):
        return path
    if subprocess.run(FETCH).returncode:
        raise FileNotFoundError(
            "No browser was found, and Playwright could not fetch one. Connect to the internet, "
            "install Chromium, Chrome or Edge, or set CHROMIUM to the path of one."
        )
    return None


@cache
def _playwright():
    """A thread can have only one."""
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return playwright
