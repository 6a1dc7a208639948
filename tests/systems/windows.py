"""Runs the tests, the tower and the probe as Windows programs under Wine. See `./dev test-windows`."""

import json
import subprocess
import unittest

from PIL import Image, ImageChops

from desktop import HERE, MINGW, TARGET, Wine, facts_of, wait_until

TRIPLE = "x86_64-pc-windows-gnu"
TOWER = TARGET / f"cross/{TRIPLE}/debug/examples/tower.exe"
PROBE = TOWER.with_name("probe.exe")


class OnWine(unittest.TestCase):
    def setUp(self):
        self.wine = self.enterContext(Wine())
        self.data = self.wine.folder()
        self.data_flag = ["--data", "Z:" + str(self.data).replace("/", "\\")]

    def start_probe(self, **options):
        probe = self.wine.start("wine", PROBE, *self.data_flag, **options)
        return probe, self.wine.activate("Probe.ticks")

    def test_the_library_and_the_tower_pass_their_tests(self):
        self.wine.environment["CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER"] = "wine"
        place = ["--target", TRIPLE, "--target-dir", TARGET / "cross"]
        tests = ["--lib", "--test", "all", "--example", "tower"]
        self.assertEqual(self.wine.start("cargo", "test", "--all-features", "--no-fail-fast", *place, *tests).wait(), 0)

    def test_the_tower_is_played_saved_closed_and_continued(self):
        wine = self.wine
        tower = wine.start("wine", TOWER, *self.data_flag)
        window = wine.activate("Tower.of.Dawn")
        click = lambda x, y: wine.xdotool(f"mousemove --window {window} {x} {y} click 1 sleep 0.2") and None
        # Two presses during one slow frame count as one, so this goes on until the game has begun.
        wine.wait_for_title(window, "1000 health", lambda: wine.xdotool("key Return sleep 1") and None)
        # A click during the opening only turns its page.
        wine.wait_for_title(window, "982 health", lambda: click(633, 375))
        wine.xdotool("sleep 1 key s sleep 1")
        wine.picture("wine-saving")
        wine.xdotool("key Return")
        wait_until((self.data / "dawn-1.save").exists, "nothing was saved")
        wine.wait_for_title(window, "964 health", lambda: click(633, 231))
        wine.xdotool("key alt+F4")
        self.assertEqual(tower.wait(60), 0)

        wine.start("wine", TOWER, *self.data_flag)
        window = wine.activate("Tower.of.Dawn")
        wine.xdotool("key Return")
        wine.wait_for_title(window, "964 health")
        wine.xdotool("sleep 1 key d sleep 1 key Return")
        wine.wait_for_title(window, "982 health")

    def test_with_no_window_it_draws_and_plays_as_on_linux(self):
        results = []
        for name, command in (("windows", ["wine", TOWER]), ("linux", [TARGET / "debug/examples/tower"])):
            shot = self.wine.run(*command, "--headless", "--frames", "30", "--screenshot", f"{name}.png", cwd=self.data)
            self.assertEqual(shot.returncode, 0, shot.stderr)
            results.append((Image.open(self.data / f"{name}.png"), json.loads(self.wine.run(*command, "verify").stdout)))
        (picture, verdict), (expected_picture, expected_verdict) = results
        self.assertEqual(verdict, expected_verdict)
        self.assertLessEqual(max(most for _, most in ImageChops.difference(picture, expected_picture).getextrema()), 2)

    def test_the_game_runs_on_while_windows_has_a_loop_of_its_own(self):
        subprocess.run([MINGW, HERE / "window_menu.c", "-o", self.data / "menu.exe"], check=True)
        _, window = self.start_probe()
        self.assertEqual(self.wine.run("wine", self.data / "menu.exe").returncode, 0)
        frames = lambda: int(facts_of(self.wine.title(window))["frames"])
        goal = frames() + 30
        wait_until(lambda: frames() >= goal, "the game stands still")

    def test_a_name_in_another_letter_case_is_warned_of(self):
        log = self.data / "log"
        self.start_probe(stderr=self.enterContext(log.open("w")))
        self.wine.xdotool("key m")
        wait_until(lambda: "`Ghost.PNG` differs in letter case from `ghost.png`" in log.read_text(), log.read_text)

    def test_keys_are_named_by_the_layout_and_the_window_follows_the_game(self):
        self.wine.xdotool("key shift")
        self.wine.run("setxkbmap", "fr")
        _, window = self.start_probe()
        self.wine.wait_for_title(window, "q=A")
        for key, size in (("s", "640x360"), ("f", "1400x1000"), ("f", "640x360")):
            self.wine.xdotool(f"key {key}")
            wait_until(lambda: size in self.wine.xdotool(f"getwindowgeometry {window}"), f"it is not {size}")

    def test_a_file_is_picked_in_the_systems_dialog(self):
        _, window = self.start_probe()
        (TARGET / "wine/drive_c/note.txt").write_text("hello")
        self.wine.xdotool("key o")
        self.wine.activate("^Open")
        self.wine.xdotool("type c:\\note.txt")
        self.wine.xdotool("key Return")
        self.wine.wait_for_title(window, "picked=note.txt:5")

    def test_a_panic_is_shown_and_its_report_replays(self):
        probe, _ = self.start_probe(stderr=subprocess.DEVNULL)
        self.wine.xdotool("key p")
        self.wine.activate("Probe.has.stopped")
        self.wine.picture("wine-crash")
        self.wine.xdotool("key Return")
        self.assertEqual(probe.wait(60), 101)
        self.assertIn("System: windows", (self.data / "crashes/1/report.txt").read_text())
        replayed = self.wine.run("wine", PROBE, "--headless", "--replay", "crashes/1/crash.replay", cwd=self.data)
        self.assertIn("the probe's word is None", replayed.stderr)


if __name__ == "__main__":
    unittest.main()
