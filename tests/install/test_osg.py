"""OpenSceneGraph, an engine that we did not write, built against the installed library."""
from __future__ import annotations

import os
import subprocess
import unittest
from pathlib import Path

from installed_case import (CPP_COMPILER, DRIVER_PATH, EXAMPLES, IS_FULL_RUN, SANITIZE_FLAGS,
                            InstalledCase, run, system_flags)
from window_case import Desktop, needs_desktop

HOST = EXAMPLES / "osg"


def classify(pixel: tuple[int, int, int]) -> str:
    red, green, blue = pixel
    if min(pixel) > 150 and max(pixel) - min(pixel) < 30:
        return "cloud"
    if red > blue + 40:
        return "mast" if red > 2 * green else "model"
    if green > red + 40 and green > blue - 20:
        return "glass"
    return "sky" if blue > green + 15 else "other"


@needs_desktop
class Osg(InstalledCase):
    def host(self) -> Path:
        """Compiling it takes half a minute, so the usual run takes the one that Meson built."""
        if not IS_FULL_RUN:
            return Path(os.environ["CUMULUS_BUILD_DIR"]) / "examples/osg/cumulus-osg"
        program = self.folder / "program"
        run(*CPP_COMPILER, *SANITIZE_FLAGS, "-std=c++17", "-o", program, *HOST.glob("*.cpp"),
            *self.pkg_config("--cflags", "--libs", "cumulus"), f"-Wl,-rpath,{self.libraries}",
            *system_flags("openscenegraph-osgViewer", "gl"))
        return program

    def test_its_models_are_in_behind_and_under_a_cloud(self) -> None:
        program = self.host()
        refusal = subprocess.run([program, HOST, "absent.obj"], capture_output=True, text=True)
        self.assertEqual(refusal.returncode, 1)
        self.assertIn("cannot read the model absent.obj", refusal.stderr)

        desktop = Desktop(self, 640, 360)
        desktop.variables["LD_LIBRARY_PATH"] = DRIVER_PATH
        desktop.start(program, HOST, EXAMPLES / "scenes/whale.obj")
        screen = desktop.first_frame()
        for _ in range(3):  # the ambient light comes a frame or two late
            screen = desktop.wait_for_screen(screen.__ne__)
        expected = {
            (440, 10): "sky",
            (320, 70): "mast", (320, 170): "cloud", (320, 300): "mast",  # it passes through
            (440, 162): "model", (365, 165): "cloud",  # the whale comes out of it
            (275, 198): "glass",  # this ball is before it
            (248, 101): "glass", (266, 122): "cloud",  # and this one half behind
        }
        self.assertEqual({place: classify(screen.getpixel(place)) for place in expected}, expected)

        # The sky still lights the cloud's shadow, and it is bluer than the sun.
        dark, bright = screen.getpixel((180, 295)), screen.getpixel((360, 295))
        self.assertTrue(0.2 < sum(dark) / sum(bright) < 0.6, (dark, bright))
        self.assertGreater(dark[2] / dark[0], 1.2 * bright[2] / bright[0])
        desktop.xdotool("key", "Escape")
        desktop.assert_ends_cleanly()
        self.assertNotIn("libcumulus", desktop.log.read_text())
        self.assertNotIn("OpenGL error", desktop.log.read_text())


if __name__ == "__main__":
    unittest.main()
