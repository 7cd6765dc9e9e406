"""Fixtures that start `retrotex view` on files made by the test, and drive it in headless Chromium."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

sys.path.append(str(Path(__file__).parents[1]))

from cli.conftest import in_scratch_folder, info, program, run  # noqa: E402, F401
from driving import Page, Server  # noqa: E402

CHROMIUM_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --window-size=1280,900 --force-color-profile=srgb""".split()


@pytest.fixture
def home(tmp_path_factory):
    """The home folder of each viewer that a test starts, which keeps its settings there."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def serve(program, home, tmp_path_factory):
    """serve("art") starts the viewer. It must stop cleanly, leaving nothing in its temporary folder."""
    servers = []

    def start(*arguments, browser_path=None, program=program, home=home, **user):
        temporary = tmp_path_factory.mktemp("temporary")
        environment = {**os.environ, "TMPDIR": str(temporary), "PATH": browser_path or "", "HOME": str(home)}
        environment.pop("XDG_CONFIG_HOME", None)
        # Under nohup or in the background, the program would inherit signals that are ignored.
        words = [shutil.which("env"), "--default-signal", program, "view", *arguments]
        words += [] if browser_path else ["--no-browser"]
        process = subprocess.Popen(words, stdout=subprocess.PIPE, env=environment, text=True, **user)
        servers.append(Server(process, process.stdout.readline().strip(), temporary))
        return servers[-1]

    yield start
    for server in servers:
        server.process.terminate()
    for server in servers:
        assert server.process.wait(timeout=30) == 0
        assert not list(server.temporary.iterdir())


@pytest.fixture(scope="session")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in CHROMIUM_FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    yield driver
    driver.quit()


@pytest.fixture
def view(chromium, serve, tmp_path):
    """view("art") opens the page on those inputs. No script may fail or break the page's security policy."""

    def open_page(*arguments, **options):
        server = serve(*arguments, **options)
        downloads = {"behavior": "allow", "downloadPath": str(tmp_path / "downloads")}
        chromium.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
        chromium.get(server.url)
        page = Page(chromium, server)
        page.wait_for("main > section:not(#opening)")
        return page

    yield open_page
    failures = [entry for entry in chromium.get_log("browser") if entry["source"] != "network"]
    chromium.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    chromium.get("about:blank")
    assert failures == []
