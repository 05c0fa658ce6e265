"""Ogre, an engine that we did not write, whose render targets are upside down."""
from __future__ import annotations

import os
import unittest
from pathlib import Path

from installed_case import DRIVER_PATH, EXAMPLES
from window_case import Desktop, needs_desktop

Pixel = tuple[int, int, int]


def share_of(pixels: list[Pixel], kind: str) -> float:
    return sum(classify(pixel) == kind for pixel in pixels) / len(pixels)


def classify(pixel: Pixel) -> str:
    red, green, blue = pixel
    if green > red + 15 and green > blue:  # haze takes far grass towards blue
        return "sunny grass" if green > 115 else "shaded grass"
    return "sky" if blue > red + 50 else "cloud"


@needs_desktop
class Ogre(unittest.TestCase):
    def test_its_hills_lie_under_the_clouds_in_sun_and_shadow(self) -> None:
        desktop = Desktop(self, 640, 360)
        desktop.variables["LD_LIBRARY_PATH"] = DRIVER_PATH
        desktop.start(Path(os.environ["CUMULUS_BUILD_DIR"]) / "examples/ogre/cumulus-ogre",
                      EXAMPLES / "ogre")
        screen = desktop.wait_for_screen(desktop.first_frame().__ne__)
        above = list(screen.crop((0, 0, 640, 160)).getdata())
        below = list(screen.crop((0, 240, 640, 360)).getdata())
        self.assertGreater(share_of(above, "cloud"), 0.3)
        self.assertGreater(share_of(above, "sky"), 0.02)
        self.assertEqual({classify(pixel) for pixel in above}, {"cloud", "sky"})
        self.assertGreater(share_of(below, "sunny grass"), 0.03)
        self.assertGreater(share_of(below, "shaded grass"), 0.1)
        self.assertLess(share_of(below, "cloud"), 0.01)
        desktop.xdotool("key", "Escape")
        desktop.assert_ends_cleanly()
        self.assertEqual(desktop.log.read_text(), "")


if __name__ == "__main__":
    unittest.main()
