"""An X11 desktop under Xvfb, and Wine on it, for tests that play programs as a person would."""

import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from PIL import ImageGrab

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("TARGET", "target")).resolve()
PICTURES = TARGET / "system-pictures"
MINGW = "x86_64-w64-mingw32-gcc"


def wait_until(attempt, what, seconds=120):
    """Tries until it gets a value, and returns that. `what` says what went wrong otherwise."""
    deadline = time.monotonic() + seconds
    while not (value := attempt()):
        assert time.monotonic() < deadline, what() if callable(what) else what
        time.sleep(0.1)
    return value


def keep(picture, name):
    """Saves a picture for a person to look at."""
    PICTURES.mkdir(parents=True, exist_ok=True)
    picture.save(PICTURES / f"{name}.png")
    return picture


def facts_of(title):
    """What the probe says in its title."""
    return dict(fact.split("=", 1) for fact in title.split(";") if "=" in fact)


class Desktop(ExitStack):
    """All that was started on it is killed when it is left."""

    def __init__(self):
        super().__init__()
        self.environment = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
        self.environment.update(WINIT_X11_SCALE_FACTOR="1", LC_ALL="C.UTF-8")
        piped = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-noreset", **piped)
        self.environment["DISPLAY"] = ":" + server.stdout.readline().strip()
        # A window that opens before the manager is ready may never be shown.
        manager = self.start("openbox", "--startup", "echo ready", **piped)
        assert "ready\n" in manager.stdout

    def start(self, *command, **options):
        process = self.enter_context(subprocess.Popen(command, env=self.environment, **options))
        self.callback(process.kill)
        return process

    def run(self, *command, **options):
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, **options)

    def folder(self):
        """An empty one, with a name as awkward as a player's may be."""
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="我的 games ")))

    def xdotool(self, arguments):
        return self.run("xdotool", *arguments.split()).stdout.strip()

    def activate(self, pattern):
        """Waits for a window whose title matches, gives it the keyboard, and returns its id."""
        found = wait_until(lambda: self.xdotool(f"search --onlyvisible --name {pattern}"), f"no window is {pattern}")
        window = found.split()[0]
        self.xdotool(f"windowactivate --sync {window} sleep 0.5")
        return window

    def title(self, window):
        return self.xdotool(f"getwindowname {window}")

    def wait_for_title(self, window, words, act=lambda: None):
        """`act` is repeated until the title has the words."""
        wait_until(lambda: words in self.title(window) or act(), lambda: f"`{self.title(window)}` lacks `{words}`")

    def picture(self, name):
        return keep(ImageGrab.grab(xdisplay=self.environment["DISPLAY"]), name)


class Wine(Desktop):
    """A desktop with a Windows installation, which is made once in the target folder."""

    def __init__(self):
        super().__init__()
        prefix = TARGET / "wine"
        self.environment.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=")
        system = prefix / "drive_c/windows/system32"
        if not (system / "bcryptprimitives.dll").exists():
            self.start("wine", "wineboot", "--init", stderr=subprocess.DEVNULL).wait()
            library = [HERE / "bcryptprimitives.c", "-shared", "-ladvapi32", "-o", system / "bcryptprimitives.dll"]
            subprocess.run([MINGW, *library], check=True)
        # Windows comes with fonts for Chinese, and Wine does not.
        font = prefix / "drive_c/windows/Fonts/NotoSansCJK-Regular.ttc"
        if not font.exists():
            font.symlink_to("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
        # Wine's services would otherwise inherit the first program's pipes, and hold them open.
        self.start("wineserver", "--persistent", "--foreground")
        # This runs before that process is killed, which would leave the services running.
        self.callback(self.run, "wineserver", "--kill")
        self.start("wine", "cmd", "/c", "exit", stderr=subprocess.DEVNULL).wait()
