"""cumulus-shot, as a user runs it."""
from __future__ import annotations

import math
import os
import pty
import resource
import signal
import struct
import subprocess
import unittest
from collections.abc import Iterator

from exr_reader import Rows, read_exr
from PIL import Image
from program_case import BACKGROUND, ProgramCase

SMALL = ("--size", "32x24", "--frames", "2")

# From so far above the air that the sun, with its irradiance, is all that there is to see.
SPACE_SCENE = """\
[scene]
exposure = {exposure}
[camera]
position = 0 1e10 0
fov_y = 1
[atmosphere]
scattering_orders = 2
[sun]
irradiance = 4 5 6
elevation = {elevation}
azimuth = {azimuth}
"""


class ShotCase(ProgramCase):
    program = os.environ["CUMULUS_SHOT"]

    def shoot(self, scene: str, *arguments: str) -> list[list[tuple[float, ...]]]:
        """The rows of a small PFM, in the file's order."""
        self.succeed(scene, "-o", "out.pfm", "--size", "32x24", *arguments)
        return self.rows("out.pfm")

    def rows(self, name: str) -> list[list[tuple[float, ...]]]:
        header = b"PF\n32 24\n-1.0\n"
        data = (self.folder / name).read_bytes()
        self.assertEqual(data[:len(header)], header)
        pixels = list(struct.iter_unpack("<3f", data[len(header):]))
        self.assertEqual(len(pixels), 32 * 24)
        return [pixels[start:start + 32] for start in range(0, len(pixels), 32)]

    def assert_scaled_background(self, pixel: tuple[float, ...], scale: float) -> None:
        for got, background in zip(pixel, BACKGROUND):
            self.assertAlmostEqual(got / (background * scale), 1.0, delta=0.03)

    def shoot_plain_png(self, background: str) -> Image.Image:
        (self.folder / "plain.ini").write_text(
            f"[scene]\nversion = 1\nbackground = {background}\n[atmosphere]\nenabled = false\n")
        self.succeed("plain.ini", "-o", "out.png", *SMALL)
        with Image.open(self.folder / "out.png") as image:
            return image.copy()


class Pictures(ShotCase):
    def test_a_pfm_is_linear_with_the_bottom_row_first(self) -> None:
        rows = self.shoot("slab.ini")
        self.assert_scaled_background(rows[19][26], math.exp(-1.0))
        for row, column in (19, 5), (4, 26), (4, 5):
            self.assert_scaled_background(rows[row][column], 1.0)

    def test_a_scene_on_a_globe_is_seen_upright(self) -> None:
        self.write_slab(rest="[globe]\nellipsoid = wgs84\nlatitude = -40\nlongitude = 110")
        rows = self.shoot("slab.ini")
        self.assert_scaled_background(rows[19][26], math.exp(-1.0))
        for row, column in (19, 5), (4, 26), (4, 5):
            self.assert_scaled_background(rows[row][column], 1.0)

    def test_the_scenes_exposure_scales_cloud_and_background_alike(self) -> None:
        plain = self.shoot("cloud.ini", "--quality", "reference")
        scene = self.folder / "cloud.ini"
        scene.write_text(scene.read_text().replace("[camera]", "exposure = 4\n[camera]"))
        exposed = self.shoot("cloud.ini", "--quality", "reference")
        self.assertGreater(max(pixel[0] for row in plain for pixel in row), 1.5 * BACKGROUND[0])
        for before, after in zip(sum(plain, []), sum(exposed, [])):
            self.assertAlmostEqual(after[0] / before[0], 4.0, delta=0.02)

    def test_a_path_traced_picture_has_a_path_for_each_frame(self) -> None:
        self.write_slab(rest="[render]\nquality = path_traced\npaths_per_frame = 5")
        rows = self.shoot("slab.ini", "--frames", "14")
        passed = [pixel[2] / BACKGROUND[2] for row in rows[15:22] for pixel in row[19:30]]
        self.assertAlmostEqual(sum(passed) / len(passed), math.exp(-1.0), delta=0.025)
        # Each of the 70 paths gets through or does not.
        for share in passed:
            self.assertAlmostEqual(70 * share, round(70 * share), delta=0.05)
        self.write_slab()
        self.assertEqual(self.shoot("slab.ini", "--quality", "path_traced", "--frames", "70"), rows)

    def test_an_exr_has_a_pfms_pixels_with_the_top_row_first(self) -> None:
        self.succeed("slab.ini", "-o", "out.EXR", *SMALL)
        self.assertEqual(read_exr(self.folder / "out.EXR"),
                         self.shoot("slab.ini", "--frames", "2")[::-1])

    def test_an_exr_has_all_of_the_suns_light(self) -> None:
        (self.folder / "sun.ini").write_text(SPACE_SCENE.format(exposure=3, elevation=0, azimuth=0))
        self.succeed("sun.ini", "-o", "out.exr", *SMALL)
        pixels = sum(read_exr(self.folder / "out.exr"), [])
        for channel, irradiance in zip(zip(*pixels), (4, 5, 6)):
            self.assertAlmostEqual(
                sum(channel) * math.radians(1 / 24) ** 2 / (3 * irradiance), 1.0, delta=0.02)

    def test_an_automatic_exposure_is_the_same_in_any_unit_of_light(self) -> None:
        pictures = []
        for sky in 0.25, 4096:
            (self.folder / "lit.ini").write_text(
                f"[scene]\nexposure = auto\nbackground = {sky}\n[ambient]\nsky = {sky}\n")
            pictures.append(self.shoot("lit.ini", "--frames", "1"))
        self.assertEqual(pictures[0], pictures[1])

    def test_a_png_has_the_top_row_first(self) -> None:
        self.succeed("slab.ini", "-o", "OUT.PNG", *SMALL)
        with Image.open(self.folder / "OUT.PNG") as image:
            self.assertEqual((image.format, image.size), ("PNG", (32, 24)))
            self.assertLess(image.getpixel((26, 4))[2], image.getpixel((26, 19))[2] - 40)

    def test_a_png_is_dithered_and_shows_middle_grey_as_such(self) -> None:
        image = self.shoot_plain_png("0 0.18 0.19")
        red, green, blue = (set(channel.tobytes()) for channel in image.split())
        self.assertEqual(red, {0})
        self.assertAlmostEqual(min(green), 118, delta=20)  # in sRGB; with no encoding, 46
        self.assertEqual(max(max(levels) - min(levels) for levels in (green, blue)), 1)

    def test_a_png_keeps_highlights_apart_and_near_white(self) -> None:
        crease, lit, sun = (self.shoot_plain_png(f"{grey} {grey} {grey}").getpixel((0, 0))[1]
                            for grey in (0.7, 1, 1e6))
        self.assertTrue(crease + 12 < lit and 228 < lit < 250, (crease, lit))
        self.assertEqual(sun, 255)

    def test_the_default_size_is_1280x720(self) -> None:
        (self.folder / "empty.ini").write_text("[scene]\nversion=1\n[atmosphere]\nenabled=false\n")
        self.succeed("empty.ini", "-o", "out.pfm", "--frames", "1")
        self.assertEqual((self.folder / "out.pfm").read_bytes()[:12], b"PF\n1280 720\n")

    def test_the_defaults_are_32_frames_at_medium_quality(self) -> None:
        default = self.shoot("cloud.ini")
        self.assertEqual(default, self.shoot("cloud.ini", "--frames", "32", "--quality", "medium"))
        self.assertNotEqual(default, self.shoot("cloud.ini", "--frames", "1"))

    def test_the_quality_flag_overrides_the_scenes(self) -> None:
        low = self.shoot("slab.ini", "--frames", "1", "--quality", "low")
        self.write_slab(rest="[render]\nquality = high")
        self.assertNotEqual(low, self.shoot("slab.ini", "--frames", "1"))
        self.assertEqual(low, self.shoot("slab.ini", "--frames", "1", "--quality", "low"))

    def test_each_debug_view_is_the_one_of_that_name_in_a_scene(self) -> None:
        scene = (self.folder / "cloud.ini").read_text()
        plain = self.shoot("cloud.ini", "--frames", "1")
        for name in ("direct", "in_scattering", "ambient", "distance", "profile", "detail_type",
                     "density_scale", "light_cache"):
            with self.subTest(name):
                (self.folder / "debug.ini").write_text(f"{scene}[render]\ndebug_view = {name}\n")
                view = self.shoot("cloud.ini", "--frames", "1", "--debug-view", name)
                self.assertEqual(view, self.shoot("debug.ini", "--frames", "1"))
                self.assertNotEqual(view, plain)

    def test_it_prints_nothing_unless_verbose_and_leaves_one_file(self) -> None:
        before = set(self.files())
        quiet = self.succeed("slab.ini", "-o", "out.png", *SMALL)
        self.assertEqual(quiet.stdout, "")
        self.assertNotIn("cumulus-shot", quiet.stderr)
        self.assertEqual(set(self.files()) - before, {self.folder / "out.png"})
        verbose = self.succeed("slab.ini", "-o", "out.png", "--verbose", *SMALL)
        self.assertRegex(verbose.stderr, r"rendering with .+, OpenGL 4\.")

    def test_a_link_stays_a_link_and_permissions_stay(self) -> None:
        kept = self.folder / "kept.png"
        kept.touch(0o600)
        (self.folder / "link.png").symlink_to("kept.png")
        self.succeed("slab.ini", "-o", "link.png", "--size", "6X4", "--quality", "High")
        self.assertTrue((self.folder / "link.png").is_symlink())
        self.assertEqual(kept.stat().st_mode & 0o777, 0o600)
        with Image.open(kept) as image:
            self.assertEqual(image.size, (6, 4))

    def test_version_is_the_librarys(self) -> None:
        self.assertRegex(self.succeed("--version").stdout, r"^libcumulus 1\.\d+\.\d+\n$")

    def test_help_names_every_flag(self) -> None:
        text = self.succeed("--help").stdout
        for flag in ("-o", "--size", "--frames", "--quality", "--debug-view", "--verbose",
                     "--sequence", "--fps", "--end-position", "--end-target", "--panorama"):
            self.assertIn(flag, text)


class Panoramas(ShotCase):
    def panorama(self, scene: str, *arguments: str) -> Rows:
        self.succeed(scene, "-o", "out.exr", "--panorama", "--size", "64x32", *arguments)
        return read_exr(self.folder / "out.exr")

    @staticmethod
    def directions(rows: Rows) -> Iterator[tuple[tuple[float, ...], tuple[float, ...], float]]:
        """Each pixel, its direction in a scene's axes, and its solid angle. Columns and rows are
        mapped as Blender's Cycles does, whose X is east, Y north and Z up."""
        step = math.pi / len(rows)
        for row, pixels in enumerate(rows):
            theta = (row + 0.5) * step
            solid_angle = step * (math.cos(row * step) - math.cos((row + 1) * step))
            for column, pixel in enumerate(pixels):
                phi = math.pi - (column + 0.5) * step
                east, north = math.sin(theta) * math.cos(phi), math.sin(theta) * math.sin(phi)
                yield pixel, (east, math.cos(theta), -north), solid_angle

    def test_from_inside_a_box_each_pixel_is_dimmed_by_its_way_out(self) -> None:
        eye, box = (60, 130, 35), (200, 200, 100)
        # The limits allow for blur at the box's corners, and for the paths' noise.
        for quality, frames, limit, globe in (
                ("medium", "8", 0.06, ""), ("path_traced", "64", 0.16, ""),
                ("reference", "1", 0.04, "[globe]\nlatitude = -40\nlongitude = 110")):
            self.write_slab(rest=globe)
            scene = self.folder / "slab.ini"
            scene.write_text(scene.read_text().replace("0 0 4000", "60 130 35"))
            rows = self.panorama("slab.ini", "--quality", quality, "--frames", frames)
            errors = []
            for pixel, direction, _ in self.directions(rows):
                way_out = min(max(-start / along, (side - start) / along)
                              for start, side, along in zip(eye, box, direction))
                errors.append(abs(pixel[2] / BACKGROUND[2] - math.exp(-0.01 * way_out)))
            with self.subTest(quality):
                self.assertLess(max(errors), limit)
                self.assertLess(sum(errors) / len(errors), limit / 4)

    def test_the_sun_keeps_its_energy_and_its_place(self) -> None:
        # On a corner of the cube, on the picture's own edge, and at the zenith.
        for elevation, azimuth in (35.26, 135), (20, 270), (90, 0):
            (self.folder / "sun.ini").write_text(
                SPACE_SCENE.format(exposure=1e4, elevation=elevation, azimuth=azimuth))
            up, level = math.sin(math.radians(elevation)), math.cos(math.radians(elevation))
            to_sun = (level * math.sin(math.radians(azimuth)), up,
                      -level * math.cos(math.radians(azimuth)))
            facing = sum(
                pixel[1] * solid_angle * sum(a * b for a, b in zip(direction, to_sun))
                for pixel, direction, solid_angle in self.directions(
                    self.panorama("sun.ini", "--frames", "1")))
            with self.subTest(elevation=elevation):
                self.assertAlmostEqual(facing / 5e4, 1.0, delta=0.02)

    def test_what_a_panorama_cannot_have_is_refused(self) -> None:
        self.assert_refused("twice as wide", "slab.ini", "-o", "out.exr", "--panorama", *SMALL)
        self.assert_refused("no --end-target", "slab.ini", "-o", "#.exr", "--panorama",
                            "--sequence", "2", "--end-target", "1,2,3")


class Sequences(ShotCase):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "plain.ini").write_text("[atmosphere]\nenabled = false\n")

    def pictures(self) -> list[str]:
        return sorted(path.name for path in self.folder.rglob("*.p*"))

    def difference(self, first: str, second: str) -> float:
        """Summed, as a share of the second picture's sum."""
        one, other = (sum(sum(self.rows(name), []), ()) for name in (first, second))
        return sum(abs(a - b) for a, b in zip(one, other)) / sum(other)

    def test_each_picture_is_the_single_shot_of_its_time_and_place(self) -> None:
        scene = (self.folder / "cloud.ini").read_text() + (
            "wind = 20 0 0\n[disturber ball]\nradius = 70\nposition = -500 100 60\n"
            "velocity = 125 0 0\n")
        (self.folder / "cloud.ini").write_text(scene)
        self.succeed("cloud.ini", "-o", "#.pfm", "--size", "32x24", "--sequence", "3",
                     "--fps", "0.25", "--end-position", "200,100,500", "--end-target", "0,160,0")
        scene = scene.replace("0 100 700", "100 100 600").replace("0 100 0", "0 130 0")
        differences = []
        for time in 4, 3:
            (self.folder / "still.ini").write_text(
                scene.replace("[camera]", f"time = {time}\n[camera]"))
            self.shoot("still.ini")
            differences.append(self.difference("1.pfm", "out.pfm"))
        self.assertLess(differences[0], 0.002)
        self.assertGreater(differences[1], 0.005)

    def test_a_camera_with_no_end_target_keeps_its_direction(self) -> None:
        self.succeed("slab.ini", "-o", "#.pfm", *SMALL, "--sequence", "2",
                     "--end-position", "100,100,4000")
        self.assert_scaled_background(self.rows("0.pfm")[4][5], 1.0)
        self.assert_scaled_background(self.rows("1.pfm")[4][5], math.exp(-1.0))

    def test_the_number_takes_the_last_run_of_hashes_and_nothing_else(self) -> None:
        self.succeed("plain.ini", "-o", "%s#%n-###.png", *SMALL, "--sequence", "2")
        self.succeed("plain.ini", "-o", "one-#.png", *SMALL)
        self.assertEqual(self.pictures(), ["%s#%n-000.png", "%s#%n-001.png", "one-#.png"])

    def test_a_log_gets_a_line_for_each_percent(self) -> None:
        result = self.succeed("plain.ini", "-o", "#.pfm", *SMALL, "--sequence", "200")
        self.assertEqual(len(self.pictures()), 200)
        lines = [line for line in result.stderr.splitlines() if "/200" in line]
        self.assertEqual(len(lines), 102)
        self.assertRegex(lines[51], r"^100/200 \(50%\), 0:\d\d:\d\d left$")
        self.assertRegex(lines[-1], r"^200/200 \(100%\), 0:\d\d:\d\d in all$")

    def test_a_terminal_gets_one_line_that_changes(self) -> None:
        screen, terminal = pty.openpty()
        with open(screen, "rb") as shown, open(terminal, "wb") as errors:
            subprocess.run([self.program, "plain.ini", "-o", "#.png", *SMALL, "--sequence", "3"],
                           cwd=self.folder, stderr=errors, check=True)
            line = next(line for line in shown if b"3/3" in line)
        self.assertRegex(line, rb"0/3 .*\r  1/3 .*left *\r  2/3 .*\r  3/3 ")

    def test_ctrl_c_in_the_middle_of_a_file_leaves_only_whole_pictures(self) -> None:
        with subprocess.Popen(
                [self.program, "plain.ini", "-o", "#.png", "--frames", "1", "--sequence", "999"],
                cwd=self.folder, stderr=subprocess.DEVNULL,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as shot:
            while not any(self.folder.glob(".*.partial")):
                with self.assertRaises(subprocess.TimeoutExpired):
                    shot.wait(0.005)
            shot.send_signal(signal.SIGINT)
        self.assertEqual(shot.returncode, -signal.SIGINT)
        self.assertIn("0.png", self.pictures())
        for name in self.pictures():
            self.assertRegex(name, r"^\d+\.png$")
            with Image.open(self.folder / name) as image:
                image.load()

    def test_a_sequence_that_cannot_finish_is_refused_before_it_starts(self) -> None:
        (self.folder / "2.png").mkdir()
        for cause, *arguments in (
                ("needs #", "-o", "out.png"), ("needs #", "-o", "#/out.png"),
                ("2.png: Is a directory", "-o", "#.png"),
                ("in picture 1", "-o", "#.pfm", "--end-target", "0,0,8000")):
            self.assert_refused(cause, "slab.ini", *SMALL, "--sequence", "3", *arguments)
        for flag, value in ("--fps", "24"), ("--end-position", "1,2,3"), ("--end-target", "1,2,3"):
            self.assert_refused("need --sequence", "slab.ini", "-o", "#.png", flag, value)


class Errors(ShotCase):
    def test_a_bad_value_is_named(self) -> None:
        bad_values = {
            "--size": ["", "64", "64x", "x64", "0x4", "-4x4", "4x4x4", "4.5x4", "16385x1"],
            "--frames": ["", "0", "-1", "2x", "99999999999999999999"],
            "--quality": ["", "best"],
            "--debug-view": ["everything"],
            "--sequence": ["0", "1.5", "1000001"],
            "--fps": ["", "0", "-30", "29,97", "nan", "inf"],
            "--end-position": ["", "1,2", "1,2,3,4", "1,,3", "1 2 3", "0,nan,0"],
            "--end-target": ["0,0,2e12"],
        }
        for flag, values in bad_values.items():
            for value in values:
                with self.subTest(flag=flag, value=value):
                    self.assert_refused(
                        f"{flag} is '{value}'", "slab.ini", "-o", "out.png", flag, value)

    def test_a_bad_command_line_is_explained(self) -> None:
        self.assert_refused("one scene file", "-o", "out.png")
        self.assert_refused("one scene file", "slab.ini", "cloud.ini", "-o", "out.png")
        self.assert_refused("-o OUT.png", "slab.ini")
        self.assert_refused("--fast", "slab.ini", "-o", "out.png", "--fast")
        self.assert_refused("--size", "slab.ini", "-o", "out.png", "--size")

    def test_a_bad_scene_is_named_and_the_old_picture_kept(self) -> None:
        (self.folder / "out.png").write_text("an earlier picture")
        self.assert_refused("absent.ini", "absent.ini", "-o", "out.png", *SMALL)
        self.write_slab(scene="brightness = 2")
        self.assert_refused("slab.ini:4", "slab.ini", "-o", "out.png", *SMALL)
        self.write_slab()
        (self.folder / "slab.f32").write_bytes(b"short")
        self.assert_refused("slab.f32", "slab.ini", "-o", "out.png", *SMALL)

    def test_an_impossible_output_is_named(self) -> None:
        (self.folder / "folder.png").mkdir()
        for output, cause in (("out.jpg", ".png or .pfm"), ("slab.ini", ".png or .pfm"),
                              ("absent/out.png", "No such file"), ("folder.png", "Is a directory"),
                              ("slab.ini/out.png", "Not a directory"),
                              ("n" * 300 + ".png", "too long")):
            with self.subTest(output):
                self.assert_refused(cause, "slab.ini", "-o", output, *SMALL)

    def test_a_wrong_ending_is_a_bad_command_line(self) -> None:
        self.assertEqual(self.run_program("slab.ini", "-o", "out.jpg").returncode, 2)

    def test_the_scenes_own_images_are_not_written_over(self) -> None:
        self.write_sliced_scene()
        self.assert_refused("reads this file", "puff.ini", "-o", "puff_0000.png", *SMALL)
        self.assert_refused(
            "with such a name", "puff.ini", "-o", "puff_#.png", "--sequence", "2", *SMALL)

    def test_a_clock_that_runs_out_is_refused_before_the_first_picture(self) -> None:
        self.write_slab(scene="time = 1e12")
        self.assert_refused("in picture 1", "slab.ini", "-o", "#.png", "--sequence", "2", *SMALL)

    def test_a_write_that_fails_part_way_keeps_the_old_picture(self) -> None:
        def limit_file_size() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

        # Mesa could not write its cache either, so the scene has no cloud to compile kernels for.
        (self.folder / "grey.ini").write_text(
            "[scene]\nbackground = 0.1 0.2 0.4\n[atmosphere]\nenabled = false\n")
        for output in "out.pfm", "out.png", "out.exr":
            with self.subTest(output):
                (self.folder / output).write_text("an earlier picture")
                self.assert_refused(
                    f"cannot write {output}: File too large", "grey.ini", "-o", output, *SMALL,
                    preexec_fn=limit_file_size, env={"MESA_SHADER_CACHE_DISABLE": "true"})

    def test_having_no_driver_is_explained(self) -> None:
        self.assert_refused("no headless OpenGL 4.3 context", "slab.ini", "-o", "out.png",
                            env={"__EGL_VENDOR_LIBRARY_FILENAMES": "absent.json"})


if __name__ == "__main__":
    unittest.main()
