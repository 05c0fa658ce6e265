"""What the tests of windowed hosts share: an X server of their own, to watch and to type on."""
from __future__ import annotations

import os
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Callable, TypeVar

from file_drop import drop
from PIL import Image

Answer = TypeVar("Answer")
needs_desktop = unittest.skipUnless(
    shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb or xdotool is not installed")
# SDL would otherwise talk to the user's session, about the screen saver and the input method.
NO_DBUS = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:"}


class Desktop:
    """It lasts as long as the test, and so do the programs started on it."""

    def __init__(self, case: unittest.TestCase, width: int, height: int) -> None:
        self.case = case
        self.size = (width, height)
        folder = tempfile.TemporaryDirectory()
        case.addCleanup(folder.cleanup)
        self.dump = Path(folder.name) / "Xvfb_screen0"
        self.log = Path(folder.name) / "errors"
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp",
             "-noreset", "-nocursor", "-fbdir", folder.name],
            stdout=subprocess.PIPE, text=True)
        case.addCleanup(server.communicate)
        case.addCleanup(server.terminate)
        number = server.stdout.readline().strip()
        case.assertTrue(number, "Xvfb did not start")
        # GLX unloads Mesa's driver, whose globals LeakSanitizer then takes for leaks.
        self.variables = {"DISPLAY": f":{number}", "WAYLAND_DISPLAY": "",
                          "LSAN_OPTIONS": "detect_leaks=0", **NO_DBUS}

    def start(self, *command: str | Path, folder: Path | None = None) -> None:
        with self.log.open("w") as log:
            self.host = subprocess.Popen(
                command, cwd=folder, env={**os.environ, **self.variables}, stderr=log)
        self.case.addCleanup(self.host.wait)
        self.case.addCleanup(self.host.kill)

    def screenshot(self) -> Image.Image:
        dump = self.dump.read_bytes()
        header = struct.unpack_from(">25I", dump)
        header_size, colour_count = header[0], header[19]
        return Image.frombytes(
            "RGB", self.size, dump[header_size + 12 * colour_count:], "raw", "BGRX")

    def wait_until(self, condition: Callable[[], Answer]) -> Answer:
        """Fails if the host ends first."""
        while not (answer := condition()):
            try:
                status = self.host.wait(0.1)
            except subprocess.TimeoutExpired:
                continue
            self.case.fail(f"it ended with status {status}: {self.log.read_text()}")
        return answer

    def wait_for_screen(self, condition: Callable[[Image.Image], bool]) -> Image.Image:
        self.wait_until(lambda: condition(self.screenshot()))
        return self.screenshot()

    def first_frame(self) -> Image.Image:
        """Of a window that fills the screen. With no window manager, this gives it the keyboard."""
        corner = (self.size[0] - 1, self.size[1] - 1)
        screen = self.wait_for_screen(lambda screen: screen.getpixel(corner) != (0, 0, 0))
        self.window = int(self.xdotool("search", "--onlyvisible", "--name", "cumulus"))
        self.xdotool("windowfocus", "--sync", self.window)
        return screen

    def xdotool(self, *words: str | int) -> str:
        return subprocess.check_output(
            ["xdotool", *map(str, words)], env={**os.environ, **self.variables}, text=True)

    def drop(self, path: Path) -> None:
        drop(path, self.variables["DISPLAY"], self.window)

    def assert_ends_cleanly(self) -> None:
        self.case.assertEqual(self.host.wait(), 0, self.log.read_text())
