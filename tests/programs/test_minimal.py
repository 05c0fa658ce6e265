"""The minimal host, in a window on an X server of its own."""
from __future__ import annotations

import os
import shutil
import struct
import subprocess
import time
import unittest

from PIL import Image
from program_case import ProgramCase

WIDTH, HEIGHT = 960, 540


def classify(pixel: tuple[int, int, int]) -> str:
    red, green, blue = pixel
    if max(abs(got - sky) for got, sky in zip(pixel, (107, 153, 214))) <= 2:
        return "sky"
    if red > green + 20:
        return "tower"
    return "ground" if green > blue + 20 else "cloud"


class Minimal(ProgramCase):
    program = os.environ["CUMULUS_MINIMAL"]

    def start_server(self) -> str:
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp",
             "-noreset", "-fbdir", self.folder],
            stdout=subprocess.PIPE, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        number = server.stdout.readline().strip()
        self.assertTrue(number, "Xvfb did not start")
        return f":{number}"

    def screenshot(self) -> Image.Image:
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">25I", dump)
        header_size, colour_count = header[0], header[19]
        pixels = dump[header_size + 12 * colour_count:]
        return Image.frombytes("RGB", (WIDTH, HEIGHT), pixels, "raw", "BGRX")

    def first_frame(self, display: str) -> Image.Image:
        """A window takes its picture with it, so this watches a run that is too long to end."""
        environment = {**os.environ, "DISPLAY": display, "WAYLAND_DISPLAY": ""}
        with subprocess.Popen([self.program, "1000000"], env=environment) as host:
            try:
                while host.poll() is None:
                    if self.screenshot().getpixel((WIDTH - 1, HEIGHT - 1)) != (0, 0, 0):
                        return self.screenshot()
                    time.sleep(0.05)
            finally:
                host.terminate()
        self.fail(f"it ended with status {host.returncode} before it drew")

    @unittest.skipUnless(shutil.which("Xvfb"), "Xvfb is not installed")
    def test_it_draws_its_geometry_and_a_cloud_that_hide_each_other(self) -> None:
        screen = self.first_frame(self.start_server())
        expected = {
            (20, 20): "sky", (20, 520): "ground",
            (545, 280): "tower", (515, 280): "cloud",  # this tower stands before the cloud
            (455, 440): "tower", (455, 280): "cloud",  # and this one rises into it
        }
        self.assertEqual({place: classify(screen.getpixel(place)) for place in expected}, expected)

    @unittest.skipUnless(shutil.which("Xvfb"), "Xvfb is not installed")
    def test_it_ends_cleanly_after_its_count_of_frames(self) -> None:
        result = self.succeed("2", env={"DISPLAY": self.start_server()})
        self.assertNotIn("cumulus", result.stderr)

    def test_having_no_display_is_explained(self) -> None:
        self.assert_refused("cannot open the display", "1", env={"XDG_RUNTIME_DIR": self.folder})

    def test_a_bad_count_is_explained(self) -> None:
        for count in "0", "many", "2x":
            self.assert_refused("count of frames", count)


if __name__ == "__main__":
    unittest.main()
