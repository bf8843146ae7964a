"""Headless Chromium for the page tests and the README's pictures.

Needs Debian's chromium, chromium-driver and python3-selenium.
"""

import os
import pathlib
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def program(name):
    path = shutil.which(name)
    if path is None:
        raise SystemExit(f"{name} is not on the PATH")
    return path


def start(width=1200, height=900):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    flags = [
        "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
        "--disable-background-networking", "--disable-component-update", "--disable-sync",
        "--disable-dev-shm-usage", f"--window-size={width},{height}",
    ]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium does not start as root without it.
    for flag in flags:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(program("chromedriver")), options=options)


def settle(browser):
    """Waits until what has been asked for is drawn."""
    browser.execute_async_script(
        "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")


def show(browser, path):
    browser.get(pathlib.Path(path).resolve().as_uri())
    settle(browser)
