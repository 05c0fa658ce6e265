"""cumulus-viewer, worked with the mouse and the keys. A start is slow, so each test is a visit."""
from __future__ import annotations

import configparser
import math
import os
import unittest
from pathlib import Path

from PIL import Image, ImageChops, ImageStat
from program_case import ProgramCase
from window_case import Desktop, needs_desktop

WIDTH, HEIGHT = 420, 320
RED_TEXT, BAR = (255, 128, 102), (51, 110, 191)
TIMINGS = (118, 160, 304, 280)

# Looks straight down from 4 km, with north up and 10 m to a pixel. The sun is in the east, so the
# shadow of the cloud, which is 1 km up and out of view, falls 3 km to its west.
LAND_SCENE = """\
[camera]
position = 3000 4000 0
target = 3000 0 0
fov_y = 43.6
[atmosphere]
scattering_orders = 2
[sun]
elevation = 20
azimuth = 90
[weather]
preset = clear
resolution = 64
[cloud heap]
shape = cumulus
voxel_size = 48
position = 5900 1000 0
"""
SHADOW, SUNLIT = (195, 145, 225, 175), (195, 20, 225, 50)

# The sun is behind the camera.
EMPTY_SCENE = """\
[scene]
background = 0.02
[camera]
position = 9000 500 0
[sun]
elevation = 20
azimuth = 180
irradiance = 5
"""


def row(index: int) -> int:
    """The middle of a row of the panel, which has a height of 28 pixels in any font."""
    return 62 + 28 * index


def numbers(text: str) -> list[float]:
    return [float(word) for word in text.split()]


def elevation(sun: configparser.SectionProxy) -> float:
    """A direction is saved as angles only if they state it exactly."""
    if "elevation" in sun:
        return float(sun["elevation"])
    east, up, south = numbers(sun["to_sun"])
    return math.degrees(math.atan2(up, math.hypot(east, south)))


def brightness(picture: Image.Image, box: tuple[int, int, int, int]) -> float:
    return ImageStat.Stat(picture.crop(box).convert("L")).mean[0]


def count(picture: Image.Image, wanted: tuple[int, int, int]) -> int:
    return sum(pixels for pixels, colour in picture.getcolors(WIDTH * HEIGHT)
               if math.dist(colour, wanted) < 40)


def has_red_text(screen: Image.Image) -> bool:
    return count(screen, RED_TEXT) > 0


class ViewerCase(ProgramCase):
    program = os.environ["CUMULUS_VIEWER"]

    def visit(self, scene: str, quality: str = "low") -> None:
        self.desktop = Desktop(self, WIDTH, HEIGHT)
        self.desktop.start(self.program, scene, "--size", f"{WIDTH}x{HEIGHT}",
                           "--quality", quality, folder=self.folder)
        self.desktop.first_frame()

    def press(self, *keys: str) -> None:
        self.desktop.xdotool("key", *keys)

    def click(self, x: int, y: int) -> None:
        self.desktop.xdotool("mousemove", x, y, "click", 1)

    def new_file(self, key: str, pattern: str) -> Path:
        """Input is taken in order, so all before this key has had its effect too."""
        before = set(self.folder.glob(pattern))
        self.press(key)
        return self.desktop.wait_until(lambda: set(self.folder.glob(pattern)) - before).pop()

    def screenshot(self) -> Image.Image:
        with Image.open(self.new_file("F12", "cumulus-*.png")) as picture:
            return picture.copy()

    def save(self, key: str = "ctrl+s") -> configparser.ConfigParser:
        scene = configparser.ConfigParser()
        scene.read(self.new_file(key, "cumulus-*.ini"))
        return scene


@needs_desktop
class Visits(ViewerCase):
    def test_the_land_is_shadowed_and_what_the_panel_changes_is_saved(self) -> None:
        (self.folder / "land.ini").write_text(LAND_SCENE)
        (self.folder / "cumulus-001.ini").write_text("someone's work")
        self.visit("land.ini")
        self.press("2")
        shaded = self.screenshot()
        self.click(300, 254)  # the cross of the placed cloud
        self.press("2", "2")  # a frame for each press and release: the shadow map takes four
        clear = self.screenshot()
        self.assertGreater(brightness(clear, SHADOW), 1.4 * brightness(shaded, SHADOW))
        self.assertGreater(brightness(shaded, SHADOW), 10)
        self.assertAlmostEqual(brightness(clear, SUNLIT), brightness(shaded, SUNLIT), delta=3)
        beside_panel = (340, 60, WIDTH, 260)
        difference = ImageChops.difference(clear, self.desktop.screenshot())
        self.assertLess(brightness(difference, beside_panel), 2)

        self.press("1")
        self.click(124, row(0))  # soon after midnight
        # At once, with none of the day's ambient light at the night's exposure.
        self.assertLess(brightness(self.screenshot(), SUNLIT), 0.5 * brightness(clear, SUNLIT))
        self.press("3")
        self.click(240, row(1) - 8)  # a point light
        self.press("5")
        self.click(200, row(0))  # quality
        self.click(200, 113)  # medium
        self.press("2")
        self.click(160, row(1))  # overcast
        self.press("ctrl+q")
        scene = self.save("Return")
        self.desktop.assert_ends_cleanly()
        self.assertLess(elevation(scene["sun"]), -20)
        self.assertGreater(float(scene["scene"]["exposure"]), 500)
        self.assertEqual(scene["light 1"]["type"], "point")
        self.assertEqual(scene.get("render", "quality", fallback="medium"), "medium")
        self.assertEqual([scene[name]["type"] for name in scene if name.startswith("layer")],
                         ["stratocumulus"])
        self.assertNotIn("cloud heap", scene)
        self.assertEqual((self.folder / "cumulus-001.ini").read_text(), "someone's work")
        self.assertEqual((self.folder / "land.ini").read_text(), LAND_SCENE)

    def test_a_storm_is_placed_ahead_and_removed(self) -> None:
        (self.folder / "dry.ini").write_text(
            "[scene]\nbackground = 0.2\n[weather]\npreset = clear\nresolution = 64\n")
        self.visit("dry.ini")
        self.press("6")
        self.click(128, row(1))  # drops and flakes
        self.click(80, row(4))  # place a storm
        scene = self.save()
        self.assertFalse(scene["render"].getboolean("particles"))
        self.assertEqual(numbers(scene["storm 1"]["position"]), [0, 0, -25000])
        self.click(300, row(5))  # its cross
        self.assertNotIn("storm 1", self.save())

    def test_cloud_forms_where_the_map_is_painted(self) -> None:
        (self.folder / "deck.ini").write_text(
            "[camera]\nposition = 5000 30000 0\ntarget = 5000 0 0\nfov_y = 43.6\n"
            "[sun]\nirradiance = 5\n[weather]\npreset = overcast\nresolution = 64\n")
        self.visit("deck.ini")
        north, south = (200, 87, 220, 107), (200, 213, 220, 233)
        self.assertGreater(brightness(self.screenshot(), south), 100)
        self.press("7")
        self.click(80, row(0))  # start clear
        self.assertLess(brightness(self.screenshot(), north), 20)
        self.click(160, 245)  # 5 km north of the camera
        self.desktop.wait_until(lambda: brightness(self.screenshot(), north) > 100)
        self.assertLess(brightness(self.screenshot(), south), 20)

    def test_the_camera_keeps_its_pitch_over_a_pole(self) -> None:
        (self.folder / "pole.ini").write_text(
            "[scene]\nbackground = 0.2\n[globe]\nlatitude = 90\n"
            "[camera]\nlatitude = 89.9999\naltitude = 3e7\npitch = -30\n")
        self.visit("pole.ini")
        self.press("w")
        camera = self.save()["camera"]
        self.assertNotIn("pitch", camera)
        position, target = numbers(camera["position"]), numbers(camera["target"])
        self.assertLess(position[2], -100)
        from_centre = [position[0], position[1] + 6360e3, position[2]]
        gaze = [end - start for start, end in zip(position, target)]
        sine = sum(a * b for a, b in zip(gaze, from_centre)) / math.hypot(*from_centre) / 1000
        self.assertAlmostEqual(sine, -0.5, delta=1e-6)

    def test_the_camera_obeys_and_a_jet_finds_the_cloud(self) -> None:
        self.visit("cloud.ini")
        self.desktop.xdotool("mousemove", 350, 100, "mousedown", 1, "mousemove", 400, 100,
                             "mouseup", 1)
        self.press("s")
        camera = self.save()["camera"]
        self.assertEqual(self.save()["camera"], camera)  # the S of Ctrl+S does not steer
        position, target = numbers(camera["position"]), numbers(camera["target"])
        turn = math.atan2(target[0] - position[0], position[2] - target[2])
        self.assertAlmostEqual(math.degrees(turn), 1.5 * 35 * 50 / HEIGHT, delta=0.01)
        self.assertAlmostEqual(math.atan2(-position[0], position[2] - 700), turn, delta=1e-3)

        self.press("space", "h", "f")  # paused, the jet waits where it starts
        self.desktop.wait_for_screen(lambda screen: any(
            red > 2 * max(green, blue) + 20 for _, (red, green, blue) in screen.getcolors(1 << 20)))
        camera = self.save()["camera"]
        east, up, south = numbers(camera["position"])
        self.assertLess(abs(east), 300)
        self.assertTrue(30 < up < 200 and south > 200, (up, south))
        self.assertNotAlmostEqual(south, position[2], delta=1)
        self.press("space")
        self.desktop.wait_until(
            lambda: numbers(self.save()["camera"]["position"])[2] < south - 100)
        self.press("ctrl+q")
        self.desktop.assert_ends_cleanly()

    def test_stages_are_timed_and_a_debug_view_replaces_the_picture(self) -> None:
        self.visit("cloud.ini")
        self.press("5")
        self.desktop.wait_for_screen(lambda screen: count(screen.crop(TIMINGS), BAR) > 500)
        red, _, blue = self.screenshot().getpixel((WIDTH // 2, 60))
        self.assertGreater(blue, red)
        self.click(128, row(2))  # smooth edges, as a GPU starts with
        self.click(200, row(1))  # show
        self.click(200, 201)  # the distance field, which is red around a cloud
        self.assertEqual(self.save()["render"]["debug_view"], "distance")
        red, _, blue = self.screenshot().getpixel((WIDTH // 2, 60))
        self.assertGreater(red, blue)

    def test_path_tracing_stops_the_clock_and_converges(self) -> None:
        self.visit("slab.ini", "path_traced")
        # A single path is black or clear, so more shades than those are the mean of several.
        slab = (WIDTH - 60, 80, WIDTH - 40, 100)
        self.desktop.wait_for_screen(lambda screen: len({
            level // 8 for level in screen.crop(slab).getchannel("B").tobytes()}) > 4)
        saved = self.save()
        self.assertEqual(saved["render"]["quality"], "path_traced")
        self.assertEqual(saved["scene"].getfloat("time", 0.0), 0.0)

    def test_files_are_dropped_or_typed_and_a_bad_one_is_explained(self) -> None:
        (self.folder / "bad.ini").write_text("[sun]\nheight = 3\n")
        (self.folder / "a bad.nvdb").write_text("not a volume")
        self.visit("slab.ini")
        self.assertFalse(has_red_text(self.desktop.screenshot()))
        self.desktop.drop(self.folder / "a bad.nvdb")
        self.desktop.wait_for_screen(has_red_text)
        self.assertIn("a bad.nvdb", self.desktop.log.read_text())
        self.desktop.drop(self.folder / "bad.ini")
        self.desktop.wait_until(lambda: "bad.ini:2" in self.desktop.log.read_text())
        self.assertIn("cloud slab", self.save())

        self.press("ctrl+o")
        self.desktop.xdotool("type", "cloud.ini\r")
        self.assertIn("cloud heap", self.save())
        self.assertFalse(has_red_text(self.desktop.screenshot()))

    def assert_appears_ahead(self, path: Path, key: str) -> None:
        (self.folder / "empty.ini").write_text(EMPTY_SCENE)
        self.visit("empty.ini")
        self.desktop.drop(path)
        self.assertIn(path.name, self.save()["cloud 1"][key])
        picture = self.screenshot()
        self.assertGreater(brightness(picture, (205, 155, 215, 165)), 150)
        for margin in (0, 0, 40, HEIGHT), (0, 0, WIDTH, 10), (0, HEIGHT - 10, WIDTH, HEIGHT):
            self.assertLess(brightness(picture, margin), 40)

    def test_a_dropped_volume_appears_whole_in_front_of_the_camera(self) -> None:
        Image.new("L", (32, 32 * 32), 255).save(self.folder / "slices.png")
        self.assert_appears_ahead(self.folder / "slices.png", "file")

    @unittest.skipUnless(os.environ["CUMULUS_HAS_ASSIMP"] == "true", "the build has no Assimp")
    def test_a_dropped_model_becomes_a_cloud(self) -> None:
        self.assert_appears_ahead(
            Path(__file__).resolve().parents[2] / "examples/scenes/whale.obj", "mesh")


class Refusals(ViewerCase):
    def test_a_bad_command_line_is_explained(self) -> None:
        self.assert_refused("--size is 'big'", "--size", "big")
        self.assert_refused("--quality is 'best'", "--quality", "best")
        self.assert_refused("--fast", "--fast")
        self.assert_refused("at most one scene", "slab.ini", "cloud.ini")

    def test_having_no_display_is_explained(self) -> None:
        self.assert_refused("cannot open a window", env={"XDG_RUNTIME_DIR": self.folder})

    @needs_desktop
    def test_a_bad_scene_is_named(self) -> None:
        self.assert_refused("absent.ini", "absent.ini", "--size", "64x64",
                            env=Desktop(self, 64, 64).variables)


if __name__ == "__main__":
    unittest.main()
