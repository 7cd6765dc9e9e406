"""A running viewer, as a client of its server and as a user of its page see it."""

import contextlib
import http.client
import io
import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

PATIENCE_SECONDS = 30


def until(condition, describe=lambda: ""):
    """Waits for a true result, and gives it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain: {describe()}"
        time.sleep(0.02)
    return result


@dataclass
class Server:
    process: subprocess.Popen
    url: str
    temporary: Path

    @property
    def port(self):
        return urlsplit(self.url).port

    def request(self, path, body=None, headers=None):
        """Gives the response, with its bytes as `content`. A path that starts with / goes without the token."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        target = path if path.startswith("/") else urlsplit(self.url).path + path
        body = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", target, body, headers or {})
        response = connection.getresponse()
        response.content = response.read()
        connection.close()
        return response

    def json(self, path, body=None):
        response = self.request(path, body)
        assert response.status == 200, response.content
        return json.loads(response.content)

    def result(self, query=""):
        """Waits for a job, by default the one that writes."""
        state = until(lambda: (state := self.json(f"api/job{query}"))["finished"] and state)
        assert "error" not in state, state["error"]
        return state["result"]

    def listing(self):
        """Lists what the command line named."""
        return self.result(f"?serial={self.json('api/open', self.json('api/session')['start'])}")


@dataclass
class Page:
    driver: object
    server: Server

    def script(self, body, *arguments):
        return self.driver.execute_script(body, *arguments)

    def texts(self, selector):
        """The text of each visible match, in reading order."""
        return self.script(
            """const place = (element) => element.getBoundingClientRect();
            return [...document.querySelectorAll(arguments[0])].filter((element) => element.checkVisibility())
              .sort((a, b) => place(a).top - place(b).top || place(a).left - place(b).left)
              .map((element) => element.textContent);""",
            selector,
        )

    def wait_for(self, selector, text=""):
        """Waits until a visible match holds this text, and gives that element."""
        find = """return [...document.querySelectorAll(arguments[0])]
          .find((element) => element.checkVisibility() && element.textContent.includes(arguments[1]));"""
        return until(lambda: self.script(find, selector, text), lambda: (selector, text, self.texts(selector)))

    def expect(self, selector, texts):
        until(lambda: self.texts(selector) == texts, lambda: (self.texts(selector), texts))

    def expect_tiles(self, *names):
        self.expect(".tile .name", list(names))
        self.expect("#activity", [""])

    def expect_value(self, selector, value):
        read = lambda: self.wait_for(selector).get_property("value")
        until(lambda: read() == value, read)

    def expect_address(self, text):
        until(lambda: text in self.driver.current_url, lambda: self.driver.current_url)

    def expect_in_sight(self, selector):
        """Waits until the middle of an element is on the screen, and nothing covers it."""
        is_seen = """const {x, y, width, height} = arguments[0].getBoundingClientRect();
          return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));"""
        until(lambda: self.script(is_seen, self.wait_for(selector)), lambda: selector)

    def click(self, selector, text=""):
        def try_click():
            # The page may draw an element anew between our finding it and clicking it.
            with contextlib.suppress(StaleElementReferenceException):
                self.wait_for(f"{selector}:not(:disabled)", text).click()
                return True

        until(try_click)

    def double_click(self, selector, text="", between=lambda: None):
        """Both clicks land on one spot, whatever has come to be there after `between`."""
        middle = """const {x, y, width, height} = arguments[0].getBoundingClientRect();
          return [x + width / 2, y + height / 2];"""
        x, y = self.script(middle, self.wait_for(selector, text))
        for count in 1, 2:
            for step in "mousePressed", "mouseReleased":
                event = {"type": step, "x": x, "y": y, "button": "left", "clickCount": count}
                self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event)
            between()

    def type(self, selector, text):
        """Replaces what a field holds."""
        field = self.wait_for(selector)
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(text)

    def hold(self, *routes):
        """From now on, the page gets no reply on these routes until release(). The server still answers."""
        self.script(
            """const routes = arguments[0], fetchNow = window.fetch;
            const released = new Promise((resume) => (window.release = () => resume((window.fetch = fetchNow))));
            window.held = 0;
            window.fetch = async (address, request) => {
              const reply = await fetchNow(address, request);
              if (routes.includes(address.match(/[\\w-]+(?=\\?)/)[0])) await (window.held++, released);
              return reply;
            };""",
            routes,
        )

    def expect_held(self):
        until(lambda: self.script("return window.held"))

    def release(self):
        self.script("window.release()")

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def open_typed(self, text):
        self.click("#open")
        self.wait_for("#picker-shortcuts button")
        self.type("#picker-path", text + Keys.CONTROL + Keys.ENTER)

    def report(self, text):
        """Waits for the end of a job that writes files."""
        self.wait_for("#progress-button", "Close")
        self.wait_for("#progress-text", text)

    def close_report(self):
        self.click("#progress-button", "Close")
        self.expect("#activity", [""])

    def choose(self, selector, value):
        self.wait_for(selector).find_element(By.CSS_SELECTOR, f"option[value='{value}']").click()

    def press(self, *keys, holding=None):
        actions = ActionChains(self.driver, duration=0)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def point_at(self, stage, right=0, down=0):
        """Moves the pointer this many pixels from the middle of a stage that shows a picture."""
        self.wait_for(f"{stage}:not(.waiting) .zoom")
        canvas = self.wait_for(f"{stage} canvas")
        ActionChains(self.driver, duration=0).move_to_element_with_offset(canvas, right, down).perform()

    def expect_texel(self, stage, x, y, rgba):
        wanted = "{}, {} R {} G {} B {} A {}".format(x, y, *rgba).split()
        readout = lambda: "".join(self.texts(f"{stage} .readout")).split()
        until(lambda: readout() == wanted, lambda: (readout(), wanted))

    def expect_on_screen(self, selector, rgb):
        """Waits until the screen has this colour near the middle of an element."""

        def colour():
            shot = Image.open(io.BytesIO(self.wait_for(selector).screenshot_as_png)).convert("RGB")
            return shot.getpixel((shot.width // 2 + 9, shot.height // 2 + 9))

        until(lambda: colour() == rgb, colour)

    def drop(self, *paths):
        drag = {"x": 600, "y": 400, "data": {"items": [], "dragOperationsMask": 1}}
        drag["data"]["files"] = [str(Path(path).resolve()) for path in paths]
        for step in "dragEnter", "dragOver", "drop":
            self.driver.execute_cdp_cmd("Input.dispatchDragEvent", {"type": step, **drag})

    def downloaded(self, name):
        path = Path("downloads", name)
        until(lambda: path.exists() and not list(path.parent.glob("*.crdownload")), lambda: self.texts("#progress"))
        return path
