"""The SDL2 host, which has its own glad and links libcumulus statically."""
from __future__ import annotations

import os
import subprocess
import unittest

from program_case import ProgramCase
from window_case import NO_DBUS, Desktop, needs_desktop

SKY, CLOUD = (600, 30), (320, 170)
FIRST_LAMP, SECOND_LAMP = (20, 344), (20, 332)
LIT, UNLIT = (255, 204, 51), (51, 41, 51)


class Sdl(ProgramCase):
    program = os.environ["CUMULUS_SDL"]

    def test_it_holds_the_library_and_both_loaders(self) -> None:
        names = subprocess.check_output(["nm", "--defined-only", self.program], text=True).split()
        for name in "cumulus_render", "gladLoadGL", "glad_glClear", "cml_gladLoadGLContextUserPtr":
            self.assertIn(name, names)

    @needs_desktop
    def test_both_loaders_draw_into_the_window_as_the_keys_lower_the_sun(self) -> None:
        desktop = Desktop(self, 640, 360)
        desktop.start(self.program)
        day = desktop.first_frame()
        red, _, blue = day.getpixel(SKY)
        self.assertGreater(blue, red + 50)
        red, _, blue = day.getpixel(CLOUD)
        self.assertTrue(red > 170 and abs(red - blue) < 15, (red, blue))
        self.assertEqual(day.getpixel(SECOND_LAMP), LIT)

        desktop.xdotool("key", *["Down"] * 6)
        evening = desktop.wait_for_screen(lambda screen: screen.getpixel(SECOND_LAMP) == UNLIT)
        self.assertEqual(evening.getpixel(FIRST_LAMP), LIT)
        red, _, blue = evening.getpixel(CLOUD)
        self.assertGreater(red, blue + 15)
        desktop.xdotool("key", "Escape")
        desktop.assert_ends_cleanly()

    def test_having_no_display_is_explained(self) -> None:
        self.assert_refused("cannot open a window", env={"SDL_VIDEODRIVER": "x11", **NO_DBUS})


if __name__ == "__main__":
    unittest.main()
