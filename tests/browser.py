"""Plays the sites that `./dev test-web` has built, in headless Chromium."""

import base64
import io
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image, ImageChops, ImageStat
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

TARGET = Path(os.environ.get("TARGET", "target")).resolve()
PROGRAMS = TARGET / "debug"
PICTURES = TARGET / "browser-pictures"
FLAGS = """--headless --enable-unsafe-swiftshader --use-angle=swiftshader --no-first-run --disable-quic
    --disable-background-networking --disable-component-update --disable-sync"""

# Keeps every sound context and every value of the progress bar where a test can see them.
SPY = """
    globalThis.spied = { speakers: [], progress: [], loudest: 0 };
    globalThis.AudioContext = class extends AudioContext {
        constructor(options) { super(options); spied.speakers.push(this); }
    };
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...when) {
        spied.loudest = Math.max(spied.loudest, ...this.buffer.getChannelData(0));
        start.apply(this, when);
    };
    new MutationObserver((changes) => spied.progress.push(changes[0].target.position))
        .observe(document, { subtree: true, attributeFilter: ["value"] });
"""


class Page(unittest.TestCase):
    """A new browser, and a server of one example's site."""

    example = None

    def setUp(self):
        wasm = TARGET / f"cross/wasm32-unknown-unknown/web/examples/{self.example}.wasm"
        self.assertTrue(wasm.exists(), "run ./dev test-web")
        command = ["/usr/bin/python3", "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
        site = TARGET / "site" / self.example
        server = self.enterContext(
            subprocess.Popen(command, cwd=site, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        self.addCleanup(server.kill)
        self.address = server.stdout.readline().split("(")[1].split(")")[0]

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        # Chromium's sandbox cannot start as root.
        for flag in FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        self.browser = webdriver.Chrome(options=options, service=Service(shutil.which("chromedriver")))
        self.addCleanup(self.browser.quit)
        self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": SPY})
        self.log = []

    def run_script(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def wait_until(self, holds, what):
        return WebDriverWait(self.browser, 120, 0.1).until(lambda _: holds(), f"{what}; the log is {self.log}")

    def messages(self):
        self.log += self.browser.get_log("browser")
        return [entry["message"] for entry in self.log]

    def assert_no_complaints(self):
        """WebGL reports a wrong call as a warning."""
        self.messages()
        wrong = [it for it in self.log if it["level"] == "SEVERE" or "GL_INVALID" in it["message"] or "WebGL:" in it["message"]]
        self.assertEqual(wrong, [])

    def set_screen(self, width, height, scale=1):
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": scale > 1}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def open(self, query=""):
        self.browser.get(self.address + query)
        is_loaded = "document.querySelector('main').hidden || document.querySelector('progress').hidden"
        self.wait_until(lambda: self.run_script(is_loaded), "the page did not load")
        self.pass_frames(5)

    def pass_frames(self, count):
        """A frame lasts at least a tick, so this passes game time on a machine of any speed."""
        self.browser.execute_async_script(
            "let [left, done] = arguments; (function next() { left-- ? requestAnimationFrame(next) : done() })()", count
        )

    def press(self, *keys):
        for key in keys:
            webdriver.ActionChains(self.browser).send_keys(key).perform()
            self.pass_frames(15)

    def tap(self, x, y):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.pass_frames(15)

    def repeat_until_title(self, act, words):
        """During the opening, input only turns the page."""
        self.wait_until(lambda: words in self.browser.title or act(), f"the title never said {words}")

    def picture(self, name):
        PICTURES.mkdir(exist_ok=True)
        picture = Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")
        picture.save(PICTURES / f"{name}.png")
        return picture

    def on_desktop(self, *arguments):
        program = PROGRAMS / "examples" / self.example
        return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


class Tower(Page):
    example = "tower"

    def test_a_fight_is_saved_and_loaded_after_the_page_is(self):
        self.set_screen(960, 720)
        self.open()
        progress = self.run_script("spied.progress")
        self.assertTrue(progress[0] < 1 and progress[-1] == 1, progress)
        self.assertEqual(self.run_script("spied.speakers.map((it) => it.state)"), ["suspended"])
        self.picture("title")
        self.press(Keys.ENTER)
        self.wait_until(lambda: self.run_script("spied.loudest > 0.01"), "there is no sound")
        self.press(Keys.ENTER)
        self.wait_until(lambda: "1000 health" in self.browser.title, "the game did not start")
        self.repeat_until_title(lambda: self.tap(633, 375), "982 health")
        self.pass_frames(30)
        self.press("s")
        self.picture("saving")
        self.press(Keys.ENTER)
        self.repeat_until_title(lambda: self.tap(633, 231), "964 health")
        continuing = "localStorage['proscenium-tower/dawn-continue.save']"
        self.pass_frames(90)
        self.assertTrue(self.run_script(continuing))

        self.open()
        self.press(Keys.ENTER)
        self.wait_until(lambda: "964 health" in self.browser.title, "it did not continue")
        self.press("d", Keys.ENTER)
        self.wait_until(lambda: "982 health" in self.browser.title, "the slot was not loaded")
        self.assert_no_complaints()

    def test_a_phone_plays_in_chinese_by_touch_and_is_turned(self):
        self.set_screen(327, 525, 2)
        self.open()
        settings = base64.b64encode(b"version = 1\nlanguage = 'zh'\n").decode()
        self.run_script(f"localStorage['proscenium-tower/settings.toml'] = '{settings}'")
        self.open()
        self.picture("phone-title")
        self.press(Keys.ENTER, Keys.ENTER)
        self.wait_until(lambda: "1000 health" in self.browser.title, "the game did not start")
        self.assertFalse(self.browser.title.isascii())
        self.pass_frames(60)
        self.picture("phone-opening")
        self.repeat_until_title(lambda: self.tap(163, 306), "982 health")
        self.picture("phone-tall")
        self.set_screen(480, 360, 2)
        self.pass_frames(15)
        self.repeat_until_title(lambda: self.tap(316, 115), "964 health")
        self.assertEqual(self.picture("phone-wide").size, (960, 720))
        self.assertEqual([it for it in self.messages() if "WARN" in it or "no font" in it], [])
        self.assert_no_complaints()

    def test_the_winning_route_ends_in_the_same_state_as_on_the_desktop(self):
        expected = json.loads(self.on_desktop("verify"))
        self.assertTrue(expected["won"])
        self.open("?verify&from=a-link")
        (line,) = (it for it in self.messages() if "state_hash" in it)
        self.assertEqual(json.loads(json.loads(line[line.index('"') :])), expected)

    def test_a_full_storage_is_reported_and_the_game_goes_on(self):
        self.set_screen(960, 720)
        self.open()
        room = self.browser.execute_script("""
            let text = "";
            for (let size = 1 << 23; size; size >>= 1) {
                try { localStorage.x = text + "x".repeat(size); text = localStorage.x; } catch {}
            }
            return text.length""")
        self.assertGreater(room * 3 / 4, 3.7e6)
        self.press(Keys.ENTER, Keys.ENTER)
        self.wait_until(lambda: any("storage is full" in it for it in self.messages()), "nothing was said")
        self.assertTrue(self.run_script("document.querySelector('main').hidden"))

    def test_a_missing_file_is_named_on_the_page(self):
        self.open("?tower=nowhere")
        self.assertIn("nowhere/tower.toml", self.run_script("document.querySelector('p').textContent"))


class Effects(Page):
    example = "effects"

    def test_filters_lights_and_textures_look_as_on_the_desktop(self):
        self.set_screen(1068, 666)
        clock = "globalThis.now = 0; performance.now = () => now"
        self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": clock})
        self.open()
        for _ in range(5):
            self.run_script("now += 200")
            self.pass_frames(3)
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.on_desktop("--headless", "--frames", "60", "--screenshot", folder / "desktop.png")
        difference = ImageChops.difference(self.picture("effects"), Image.open(folder / "desktop.png").convert("RGB"))
        # Each block holds about one card. Particles differ, since their seeds do.
        worst = max(most for _, most in ImageStat.Stat(difference.resize((5, 4), Image.BOX)).extrema)
        self.assertLess(worst, 12)
        self.assert_no_complaints()


if __name__ == "__main__":
    unittest.main()
