"""Goes from `proscenium new` to zips, as docs/shipping.md does, and plays each with the project gone.

`./dev check-release` runs this, on the last commit.
"""

import base64
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

import pages
from desktop import HERE, TARGET, Desktop, Wine, wait_until

CHECKOUT = HERE.parent.parent
# Kept between runs, since the three release builds take most of the time.
BUILDS = TARGET / "shipping"
ZIPS = BUILDS / "bundle"
SYSTEMS = ("linux", "windows", "web")


def setUpModule():
    with tempfile.TemporaryDirectory() as work:
        work = Path(work)
        environment = {**os.environ, "CARGO_TARGET_DIR": str(BUILDS)}
        run = lambda *command, cwd=work: subprocess.run(command, cwd=cwd, env=environment, check=True)
        # A repository of its own, since cargo cannot fetch from a shallow clone.
        run("git", "archive", "--prefix=engine/", "--output", work / "engine.tar", "HEAD", cwd=CHECKOUT)
        run("tar", "-xf", "engine.tar")
        author = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
        for arguments in (["init", "-q"], ["add", "--all"], [*author, "commit", "-qm", "Copy"]):
            run("git", *arguments, cwd=work / "engine")
        run("cargo", "install", "--locked", "--debug", "--git", (work / "engine").as_uri(), "proscenium-cli", "--root", ".")

        command, game = work / "bin/proscenium", work / "apple-quest"
        run(command, "new", "apple-quest")
        assert f'git = "{(work / "engine").as_uri()}"' in (game / "Cargo.toml").read_text()
        # Assets must be found from anywhere in the project.
        run("cargo", "test", cwd=game / "src")
        shutil.rmtree(ZIPS, ignore_errors=True)
        for system in SYSTEMS:
            run(command, "bundle", "--target", system, cwd=game)


def unpack(system, folder):
    with zipfile.ZipFile(ZIPS / f"apple-quest-{system}.zip") as archive:
        for entry in archive.infolist():
            Path(archive.extract(entry, folder)).chmod(entry.external_attr >> 16)
    return folder


class NativeTests:
    def setUp(self):
        self.desktop = self.enterContext(self.Desktop())
        self.game = unpack(self.system, self.desktop.folder()) / "apple-quest"
        self.data = self.desktop.folder()
        self.desktop.environment["PROSCENIUM_DATA"] = str(self.data)

    def start(self):
        return self.desktop.start(*self.command(), cwd=self.desktop.folder())

    def test_it_is_played_from_another_folder_and_saves(self):
        game = self.start()
        self.desktop.activate("^Apple.Quest$")
        self.desktop.xdotool("keydown Right")
        settings = self.data / "apple-quest/settings.toml"
        wait_until(lambda: settings.exists() and "gathered" in settings.read_text(), "no apple was gathered")
        self.desktop.picture(f"shipped-{self.system}")
        self.desktop.xdotool("keyup Right key alt+F4")
        self.assertEqual(game.wait(60), 0)

    def test_with_a_file_missing_the_player_is_told_and_gets_a_report(self):
        (self.game / "assets/apple.png").unlink()
        game = self.start()
        self.desktop.activate("has.stopped")
        self.desktop.picture(f"shipped-{self.system}-failure")
        self.desktop.xdotool("key Return")
        self.assertEqual(game.wait(60), 1)
        report = (self.data / "apple-quest/crashes/1/report.txt").read_text()
        self.assertTrue("apple.png" in report and "Mesa" in report, report)

    def test_it_has_the_licences_of_the_engine_its_font_and_its_crates(self):
        licenses = (self.game / "LICENSES.txt").read_text()
        for words in ("\nproscenium 0.", "SIL OPEN FONT LICENSE", "\nwinit 0.", "Apache License"):
            self.assertIn(words, licenses)


class Linux(NativeTests, unittest.TestCase):
    system, Desktop = "linux", Desktop

    def command(self):
        return [self.game / "apple-quest"]

    def test_it_is_stripped(self):
        self.assertNotIn(".symtab", subprocess.check_output(["readelf", "--sections", *self.command()], text=True))


class Windows(NativeTests, unittest.TestCase):
    system, Desktop = "windows", Wine

    def command(self):
        return ["wine", self.game / "apple-quest.exe"]

    def test_it_has_an_icon_and_opens_no_console(self):
        program = (self.game / "apple-quest.exe").read_bytes()
        (header,) = struct.unpack_from("<I", program, 0x3C)
        (subsystem,) = struct.unpack_from("<H", program, header + 92)
        resources, length = struct.unpack_from("<II", program, header + 152)
        self.assertEqual(subsystem, 2)
        self.assertTrue(resources and length > 1000)


class WebTests:
    def test_it_is_played_and_saves(self):
        self.serve(unpack("web", self.downloads / "我的 site"))
        self.set_screen(960, 540)
        self.open()
        self.assertEqual(self.browser.title, "Apple Quest")
        self.click(600, 330)
        settings = self.wait_until(lambda: self.run_script("localStorage['apple-quest/settings.toml']"), "no apple")
        self.assertIn(b"gathered", base64.b64decode(settings))
        self.picture("shipped")
        self.assert_no_complaints()


class Chromium(WebTests, pages.Chromium):
    pass


class Firefox(WebTests, pages.Firefox):
    pass


if __name__ == "__main__":
    unittest.main()
