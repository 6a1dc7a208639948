"""A site in a browser, and the tests that every browser must pass."""

import io
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from desktop import TARGET, Desktop, facts_of, keep, wait_until

CHROMIUM_FLAGS = """--headless --enable-unsafe-swiftshader --use-angle=swiftshader --no-first-run --disable-quic
    --disable-background-networking --disable-component-update --disable-sync"""
RED = (0xE2, 0x52, 0x4B)


class Page(unittest.TestCase):
    """A new browser, and a server of one example's site."""

    example = None

    def setUp(self):
        self.downloads = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.browser = self.start_browser()
        self.addCleanup(self.browser.quit)
        if self.example:
            self.serve(TARGET / "site" / self.example)

    def serve(self, site):
        command = ["/usr/bin/python3", "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
        server = self.enterContext(
            subprocess.Popen(command, cwd=site, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        self.addCleanup(server.kill)
        self.address = server.stdout.readline().split("(")[1].split(")")[0]

    def run_script(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def wait_until(self, holds, what):
        def describe():
            self.picture("failure")
            return f"{what}; the title is {self.browser.title}"

        return wait_until(holds, describe)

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

    def press_with_control(self, letter):
        webdriver.ActionChains(self.browser).key_down(Keys.CONTROL).send_keys(letter).key_up(Keys.CONTROL).perform()
        self.pass_frames(15)

    def click(self, x, y):
        actions = webdriver.ActionChains(self.browser)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()
        self.pass_frames(15)

    def choose_file(self, path):
        """Answers the dialog that the game has opened."""
        self.browser.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(path))

    def repeat_until_title(self, act, words):
        """During the opening, input only turns the page."""
        self.wait_until(lambda: words in self.browser.title or act(), f"the title never said {words}")

    def picture(self, name):
        picture = Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")
        return keep(picture, f"{self.browser.name}-{name}")

    def on_desktop(self, *arguments):
        program = TARGET / "debug/examples" / self.example
        return subprocess.run([program, *arguments], capture_output=True, text=True)


class Chromium(Page):
    def start_browser(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        options.add_experimental_option("prefs", {"download.default_directory": str(self.downloads)})
        # Chromium's sandbox cannot start as root.
        for flag in CHROMIUM_FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        self.log = []
        return webdriver.Chrome(options=options, service=webdriver.chrome.service.Service(shutil.which("chromedriver")))

    def messages(self):
        self.log += self.browser.get_log("browser")
        return [entry["message"] for entry in self.log]

    def assert_no_complaints(self):
        """WebGL reports a wrong call as a warning."""
        self.messages()
        is_wrong = lambda it: it["level"] == "SEVERE" or "GL_INVALID" in it["message"] or "WebGL:" in it["message"]
        self.assertEqual([it for it in self.log if is_wrong(it) and "CONTEXT_LOST" not in it["message"]], [])

    def set_screen(self, width, height, scale=1):
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": scale > 1}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def before_each_page(self, source):
        self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": source})

    def hold_file_dialogs(self):
        """With no window to show one in, it would be cancelled at once."""
        self.browser.execute_cdp_cmd("Page.enable", {})
        self.browser.execute_cdp_cmd("Page.setInterceptFileChooserDialog", {"enabled": True})

    def tap(self, x, y):
        """The game's clock stands still meanwhile, or a busy machine would make a long press of it."""
        self.run_script("performance.now = ((now) => () => now)(performance.now())")
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.run_script("delete performance.now")
        self.pass_frames(15)


class Firefox(Page):
    """Firefox has WebGL only with a display, so it gets one."""

    def start_browser(self):
        desktop = self.enterContext(Desktop())
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        options.set_preference("webgl.force-enabled", True)
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(self.downloads))
        service = webdriver.firefox.service.Service(shutil.which("geckodriver"), log_path=os.devnull)
        service.env = desktop.environment
        return webdriver.Firefox(options=options, service=service)

    def assert_no_complaints(self):
        """Its driver gives no log, but a failure would show on the page."""
        self.assertTrue(self.run_script("document.querySelector('main').hidden"))

    def set_screen(self, width, height):
        """The window manager's frame is known only from what a first try gives."""
        outer = [width, height]

        def fits():
            self.browser.set_window_rect(0, 0, *outer)
            inner = self.run_script("[innerWidth, innerHeight]")
            outer[0] += width - inner[0]
            outer[1] += height - inner[1]
            return inner == [width, height]

        self.wait_until(fits, "the page does not take its size")

    def hold_file_dialogs(self):
        """Its driver cannot answer a real dialog, so none is opened."""
        self.run_script("document.querySelector('input[type=file]').click = () => {}")


class TowerTests:
    example = "tower"

    def test_a_fight_is_saved_and_loaded_after_the_page_is(self):
        self.set_screen(960, 720)
        self.open()
        self.picture("title")
        self.press(Keys.ENTER, Keys.ENTER)
        self.wait_until(lambda: "1000 health" in self.browser.title, "the game did not start")
        self.repeat_until_title(lambda: self.click(633, 375), "982 health")
        self.pass_frames(30)
        self.press("s")
        self.picture("saving")
        self.press(Keys.ENTER)
        self.repeat_until_title(lambda: self.click(633, 231), "964 health")
        self.pass_frames(90)
        self.assertTrue(self.run_script("localStorage['proscenium-tower/dawn-continue.save']"))

        self.open()
        self.press(Keys.ENTER)
        self.wait_until(lambda: "964 health" in self.browser.title, "it did not continue")
        self.press("d", Keys.ENTER)
        self.wait_until(lambda: "982 health" in self.browser.title, "the slot was not loaded")
        self.assert_no_complaints()


class ProbeTests:
    example = "probe"

    def setUp(self):
        super().setUp()
        self.set_screen(960, 540)
        self.open()

    def sees(self, name, fact):
        self.wait_until(lambda: facts_of(self.browser.title).get(name) == fact, f"{name} is not {fact}")

    def test_a_lost_context_comes_back_with_the_same_picture(self):
        still_part = (0, 0, 960, 300)
        before = self.picture("probe").crop(still_part)
        self.assertEqual(before.getpixel((480, 150)), RED)
        self.run_script("window.loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context')")
        for _ in range(2):
            self.run_script("window.loser.loseContext()")
            ticks = int(facts_of(self.browser.title)["ticks"])
            self.wait_until(lambda: int(facts_of(self.browser.title)["ticks"]) > ticks + 20, "the game stopped")
            self.assertNotEqual(self.picture("lost").getpixel((480, 150)), RED)
            self.run_script("window.loser.restoreContext()")
            self.wait_until(lambda: self.picture("restored").crop(still_part) == before, "the picture differs")
        self.assert_no_complaints()

    def test_a_text_field_takes_keys_and_the_systems_clipboard(self):
        losses = facts_of(self.browser.title)["losses"]
        self.press("t", "a", "B", "c", Keys.BACKSPACE)
        self.sees("text", "aB")
        self.assertEqual(self.run_script("document.activeElement.tagName"), "INPUT")
        self.sees("losses", losses)
        self.press_with_control("a")
        self.press_with_control("c")
        # Only the system's clipboard can carry the text to a new page.
        self.open()
        self.press("t")
        self.press_with_control("v")
        self.sees("text", "aB")
        self.assert_no_complaints()

    def test_a_file_is_picked(self):
        file = self.downloads / "我的 notes.txt"
        file.write_bytes(bytes(range(256)))
        self.hold_file_dialogs()
        self.press("o")
        self.choose_file(file)
        self.sees("picked", "我的 notes.txt:256")

    def test_fullscreen_follows_the_browser_and_one_without_it_plays_on(self):
        self.press("f")
        self.wait_until(lambda: self.run_script("Boolean(document.fullscreenElement)"), "it is not fullscreen")
        self.run_script("document.exitFullscreen()")
        self.sees("fullscreen", "false")
        # As on an iPhone.
        self.run_script("[delete Element.prototype.requestFullscreen, delete Element.prototype.webkitRequestFullscreen]")
        self.press("f")
        self.sees("fullscreen", "false")
        self.assert_no_complaints()

    def test_the_cursor_and_the_icon_reach_the_page(self):
        cursor = "document.querySelector('canvas').style.cursor"
        self.assertIn("blob:", self.run_script("document.querySelector('link').href"))
        self.press("h")
        self.assertEqual(self.run_script(cursor), "none")
        self.press("i")
        wait_until(lambda: " 6 9" in self.run_script(cursor), lambda: f"the cursor is {self.run_script(cursor)}")

    def test_a_name_in_another_letter_case_is_named_on_the_page(self):
        self.press("m")
        self.assertIn("ghost.png` differs only in letter case", self.run_script("document.querySelector('p').textContent"))

    def test_a_panic_offers_a_report_whose_replay_panics_on_the_desktop(self):
        self.run_script("localStorage['proscenium-probe/settings.toml'] = btoa('word = \"xyzzy\"')")
        self.open()
        self.press("p")
        self.assertIn("xyzzy", self.run_script("document.querySelector('p').textContent"))
        self.picture("crash")
        for link in self.browser.find_elements(By.TAG_NAME, "a"):
            link.click()
        report, replay = self.downloads / "report.txt", self.downloads / "crash.replay"
        self.wait_until(lambda: all(it.exists() and it.stat().st_size for it in (report, replay)), "no report came")
        self.assertIn("WebGL 2", report.read_text())
        self.assertIn('word is Some("xyzzy")', self.on_desktop("--headless", "--replay", replay).stderr)
