"""Reads and plays the examples as a screen reader does, over a private AT-SPI bus.

Run it under dbus-run-session, as `./dev test-screen-reader` does.
"""

import os
import subprocess
import tempfile
import unittest

from desktop import TARGET, Desktop, wait_until


def setUpModule():
    global desktop, Atspi, GLib
    desktop = unittest.enterModuleContext(Desktop())
    # The bus's socket and the switch below must be this test's own, and not the user's.
    runtime = unittest.enterModuleContext(tempfile.TemporaryDirectory())
    desktop.environment.update(XDG_RUNTIME_DIR=runtime, GSETTINGS_BACKEND="memory")
    desktop.environment.pop("AT_SPI_BUS_ADDRESS", None)
    os.environ.clear()
    os.environ.update(desktop.environment)
    desktop.start("/usr/libexec/at-spi-bus-launcher", "--launch-immediately", stderr=subprocess.DEVNULL)
    send = ["dbus-send", "--session", "--print-reply"]
    names = [*send, "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"]
    wait_until(lambda: "org.a11y.Bus" in desktop.run(*names).stdout, "no accessibility bus")
    switch = [*send, "--dest=org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties.Set"]
    for name in ["IsEnabled", "ScreenReaderEnabled"]:
        desktop.run(*switch, "string:org.a11y.Status", f"string:{name}", "variant:boolean:true", check=True)

    import gi

    gi.require_version("Atspi", "2.0")
    from gi.repository import Atspi, GLib


def everything(node):
    yield node
    for index in range(node.get_child_count()):
        if child := node.get_child_at_index(index):
            yield from everything(child)


def look(test):
    """The nodes that pass a test. One may go while it is being read, and then there are none."""
    while GLib.MainContext.default().iteration(False):
        pass
    try:
        return [node for node in everything(Atspi.get_desktop(0)) if test(node)]
    except GLib.Error:
        return []


def find(role, name=""):
    def matches(node):
        return node.get_role_name() == role and name in node.get_name()

    def seen():
        return f"no {role} says {name!r}: {[(it.get_role_name(), it.get_name()) for it in look(bool)]}"

    return wait_until(lambda: look(matches), seen, 60)[0]


def has(node, state):
    node.clear_cache()
    return node.get_state_set().contains(state)


class ScreenReader(unittest.TestCase):
    def play(self, example):
        data = self.enterContext(tempfile.TemporaryDirectory())
        game = desktop.start(TARGET / "debug/examples" / example, "--data", data)
        self.addCleanup(game.wait)
        self.addCleanup(game.kill)

    def test_a_story_is_read_out_and_answered(self):
        announced = []
        listener = Atspi.EventListener.new(lambda event: announced.append(event.any_data))
        listener.register("object:announcement")
        self.play("dialog")
        find("menu item").do_action(0)

        def read_on():
            if look(lambda node: node.get_role_name() == "menu item") and len(set(announced)) > 1:
                return True
            desktop.run("xdotool", "key", "Return")

        wait_until(read_on, lambda: f"no question came after {announced}")
        lines = [node.get_name() for node in look(lambda node: node.get_role_name() == "label")]
        self.assertTrue(set(lines) & set(announced), (lines, announced))

    def test_widgets_tell_their_state_and_take_actions(self):
        self.play("widgets")
        box = find("check box")
        was_checked = has(box, Atspi.StateType.CHECKED)
        box.do_action(0)
        wait_until(lambda: has(box, Atspi.StateType.CHECKED) != was_checked, "the box was not ticked")

        slider = find("slider")
        self.assertNotEqual(slider.get_name(), "")
        slider.grab_focus()
        wait_until(lambda: has(slider, Atspi.StateType.FOCUSED), "the slider did not get the focus")
        before = slider.get_current_value()
        desktop.run("xdotool", "key", "Left")
        wait_until(lambda: slider.get_current_value() < before, "the slider did not tell its new value")


if __name__ == "__main__":
    unittest.main()
