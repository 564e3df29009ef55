"""Real Firefox and WebKit, driven through Selenium, since Playwright cannot use Debian's builds of them.

Each context manager gives a driver whose `script_errors()` lists what has gone wrong in its pages so far.
"""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

from selenium import webdriver

from tests.prerequisites import require_program
from tests.script_errors import COOKIE
from tests.services.programs import listens
from tests.serving import free_port, wait_until

FIREFOX_STAYS_HOME = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "dom.push.connection.enabled": False,
}
WEBKIT_NEEDS_NO_DESKTOP = {
    "NO_AT_BRIDGE": "1",
    "GSETTINGS_BACKEND": "memory",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
}
NOTED_ERRORS = "return sessionStorage.scriptErrors ?? ''"


@contextmanager
def _serving(command, port, log, **environment):
    """Run a program that listens on a port. It gets a home of its own, and its children end with it."""
    with log.open("w") as output:
        process = subprocess.Popen(
            list(map(str, command)),
            env={**os.environ, "HOME": str(log.parent), **environment},
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        wait_until(lambda: process.poll() is not None or listens(port), 90)
        assert process.poll() is None, log.read_text()
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(folder, site):
    """Start Firefox, at the size of a small laptop."""
    options, port = webdriver.FirefoxOptions(), free_port()
    options.binary_location, options.enable_bidi = require_program("firefox-esr", "firefox"), True
    options.add_argument("-headless")
    for name, value in FIREFOX_STAYS_HOME.items():
        options.set_preference(name, value)
    program = require_program("geckodriver", "/opt/geckodriver/bin/geckodriver")
    command = [program, "--port", port, "--marionette-port", free_port(), "--websocket-port", free_port()]
    with (
        _serving(command, port, folder / "driver.log"),
        webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver,
    ):
        errors = []
        driver.script.add_javascript_error_handler(lambda error: errors.append(error.text))
        driver.script_errors = errors.copy
        size = {"width": 1366, "height": 657}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
        yield driver


@contextmanager
def webkit(folder, site):
    """Start WebKitGTK, which has Safari's engine, in a window narrow enough for the phone's layout."""
    port, inspector, log = free_port(), free_port(), folder / "browser.log"
    browser = [
        *(require_program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"),
        *(require_program("MiniBrowser", "/usr/lib/*/webkit2gtk-4.1/MiniBrowser"), "--automation"),
    ]
    address = f"127.0.0.1:{inspector}"
    command = [require_program("WebKitWebDriver"), f"--port={port}", f"--target={address}"]
    with (
        _serving(browser, inspector, log, WEBKIT_INSPECTOR_SERVER=address, **WEBKIT_NEEDS_NO_DESKTOP),
        _serving(command, port, folder / "driver.log"),
        webdriver.Remote(f"http://127.0.0.1:{port}", options=webdriver.WebKitGTKOptions()) as driver,
    ):
        driver.set_window_size(450, 760)
        driver.get(f"{site.url}/settings")
        driver.add_cookie({"name": COOKIE, "value": "yes"})
        driver.script_errors = lambda: driver.execute_script(NOTED_ERRORS).splitlines()
        yield driver
