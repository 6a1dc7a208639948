"""Plays the sites that `./dev test-web` has built, in headless Chromium."""

import base64
import json
import unittest

from PIL import Image, ImageChops, ImageStat
from selenium.webdriver.common.keys import Keys

import pages
from desktop import HERE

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


class Tower(pages.TowerTests, pages.Chromium):
    def test_loading_shows_progress_and_sound_starts_with_a_key(self):
        self.before_each_page(SPY)
        self.open()
        progress = self.run_script("spied.progress")
        self.assertTrue(progress[0] < 1 and progress[-1] == 1, progress)
        self.assertEqual(self.run_script("spied.speakers.map((it) => it.state)"), ["suspended"])
        self.press(Keys.ENTER)
        self.wait_until(lambda: self.run_script("spied.loudest > 0.01"), "there is no sound")

    def test_an_exported_save_is_imported(self):
        self.set_screen(960, 720)
        self.open()
        self.hold_file_dialogs()
        self.press(Keys.DOWN, Keys.ENTER)
        self.picture("loading")
        # Past the six slots.
        self.press(*[Keys.TAB] * 6, Keys.ENTER)
        self.choose_file(HERE.parent / "stored/v1/tower.save")
        self.wait_until(lambda: self.run_script("localStorage['proscenium-tower/dawn-1.save']"), "no slot was filled")
        self.assert_no_complaints()

    def test_a_phone_plays_in_chinese_by_touch_and_is_turned(self):
        self.set_screen(327, 581, 2)
        self.open()
        settings = base64.b64encode(b"version = 1\nlanguage = 'zh'\n").decode()
        self.run_script(f"localStorage['proscenium-tower/settings.toml'] = '{settings}'")
        self.open()
        self.picture("phone-title")
        self.press(Keys.ENTER, Keys.ENTER)
        self.wait_until(lambda: "生命 1000" in self.browser.title, "the game did not start")
        self.assertIn("黎明之塔", self.browser.title)
        self.pass_frames(60)
        self.picture("phone-opening")
        self.repeat_until_title(lambda: self.tap(163, 306), "生命 982")
        self.picture("phone-tall")
        self.set_screen(480, 360, 2)
        self.pass_frames(15)
        self.repeat_until_title(lambda: self.tap(316, 115), "生命 964")
        self.assertEqual(self.picture("phone-wide").size, (960, 720))
        self.assertEqual([it for it in self.messages() if "WARN" in it or "no font" in it], [])
        self.assert_no_complaints()

    def test_the_winning_route_ends_in_the_same_state_as_on_the_desktop(self):
        expected = json.loads(self.on_desktop("verify").stdout)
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


class Probe(pages.ProbeTests, pages.Chromium):
    def test_an_input_method_and_a_phones_keyboard_write_in_a_text_field(self):
        self.press("t", "a")
        compose = {"text": "ni", "selectionStart": 2, "selectionEnd": 2}
        self.browser.execute_cdp_cmd("Input.imeSetComposition", compose)
        self.pass_frames(15)
        self.picture("composing")
        self.sees("text", "a")
        self.browser.execute_cdp_cmd("Input.insertText", {"text": "你好"})
        self.sees("text", "a你好")
        # A phone's keyboard edits the page's field, and sends no keys. A tap must not close it.
        self.tap(10, 10)
        self.assertEqual(self.run_script("document.activeElement.tagName"), "INPUT")
        self.browser.execute_cdp_cmd("Input.insertText", {"text": "!?"})
        backspace = {"type": "rawKeyDown", "key": "Unidentified", "commands": ["deleteBackward"]}
        self.browser.execute_cdp_cmd("Input.dispatchKeyEvent", backspace)
        self.sees("text", "a你好!")
        self.assert_no_complaints()

    def test_keys_are_named_by_the_layout(self):
        self.before_each_page("navigator.keyboard.getLayoutMap = async () => new Map([['KeyQ', 'a']])")
        self.open()
        self.sees("q", "A")

    def fetched_on_demand(self):
        return self.run_script("performance.getEntriesByType('resource').filter(it => it.name.includes('/file-')).length")

    def test_files_on_demand_come_in_the_background_and_a_failed_one_is_tried_again(self):
        self.assertEqual(self.fetched_on_demand(), 0)
        self.browser.execute_cdp_cmd("Network.enable", {})
        self.browser.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/file-3.bin"]})
        self.press("l")
        self.sees("loading", "failed")
        self.picture("fetch-failed")
        self.browser.execute_cdp_cmd("Network.setBlockedURLs", {"urls": []})
        self.press(Keys.ENTER)
        self.sees("loading", "done")
        self.press("b")
        self.assertEqual([it for it in self.messages() if "stands still" in it], [])

    def test_a_file_on_demand_that_was_not_waited_for_comes_at_once(self):
        self.before_each_page(SPY)
        self.open()
        self.press("b")
        self.wait_until(lambda: self.run_script("spied.loudest") > 0.01, "the music is silent")
        self.assertEqual(self.fetched_on_demand(), 1)


class Effects(pages.Chromium):
    example = "effects"

    def test_filters_lights_and_textures_look_as_on_the_desktop(self):
        self.set_screen(1068, 666)
        clock = "globalThis.now = 0; performance.now = () => now"
        self.before_each_page(clock)
        self.open()
        for _ in range(5):
            self.run_script("now += 200")
            self.pass_frames(3)
        folder = self.downloads
        self.on_desktop("--headless", "--frames", "60", "--screenshot", folder / "desktop.png")
        difference = ImageChops.difference(self.picture("effects"), Image.open(folder / "desktop.png").convert("RGB"))
        # Each block holds about one card. Particles differ, since their seeds do.
        worst = max(most for _, most in ImageStat.Stat(difference.resize((5, 4), Image.BOX)).extrema)
        self.assertLess(worst, 12)
        self.assert_no_complaints()


if __name__ == "__main__":
    unittest.main()
