"""cumulus-bench, as a user runs it. Nothing here depends on how long anything takes."""
from __future__ import annotations

import json
import math
import os
import shutil
import unittest
from pathlib import Path
from typing import Any

from PIL import Image
from program_case import SKY_SCENE, ProgramCase

SMALL = ("--size", "48x32", "--frames", "5")


def refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def read_png(path: Path) -> list[tuple[int, ...]]:
    with Image.open(path) as image:
        return list(zip(*(channel.tobytes() for channel in image.split())))


class BenchCase(ProgramCase):
    program = os.environ["CUMULUS_BENCH"]

    def measure(self, *arguments: str) -> Any:
        output = self.succeed(*SMALL, "--json", *arguments).stdout
        return json.loads(output, parse_constant=refuse_constant)


class Reports(BenchCase):
    def test_the_flight_is_the_same_on_a_globe(self) -> None:
        scene = (self.folder / "cloud.ini").read_text()
        (self.folder / "globe.ini").write_text(scene + "[globe]\nlatitude = -40\nlongitude = 110\n")
        flat, globe = self.measure("cloud.ini", "globe.ini", "--quick", "--moving-sun")["scenes"]
        self.assertAlmostEqual(globe["samples_per_ray"] / flat["samples_per_ray"], 1, delta=0.01)
        self.assertAlmostEqual(globe["psnr_db"], flat["psnr_db"], delta=0.5)
        self.assert_refused("anchored world", "globe.ini", *SMALL, "--violent")

    def test_json_has_every_figure(self) -> None:
        report = self.measure("cloud.ini")
        self.assertTrue(report["renderer"])
        self.assertEqual((report["width"], report["height"], report["frames"]), (48, 32, 5))
        [scene] = report["scenes"]
        self.assertEqual((scene.pop("name"), scene.pop("quality")), ("cloud", "medium"))
        for key, value in scene.items():
            self.assertGreaterEqual(value, 0, key)
        for key in ("frame_ms", "march_ms", "resolve_ms", "composite_ms", "cpu_ms", "startup_ms",
                    "load_ms", "gpu_memory_mb", "no_skipping_frame_ms", "no_light_cache_frame_ms",
                    "lit_samples_per_ray", "no_light_cache_samples_per_ray"):
            self.assertGreater(scene[key], 0, key)
        self.assertGreaterEqual(scene["frame_p99_ms"], scene["frame_ms"])
        self.assertLess(scene["lit_samples_per_ray"], scene["samples_per_ray"])
        self.assertLess(scene["samples_per_ray"], scene["no_skipping_samples_per_ray"])
        self.assertLess(scene["no_skipping_change_percent"], 10)
        self.assertEqual(scene["tables_ms"], 0)
        self.assertGreaterEqual(scene["weather_ms"], 0)

    def test_an_atmosphere_has_a_time_for_its_sky_and_its_tables(self) -> None:
        (self.folder / "sky.ini").write_text(SKY_SCENE)
        [scene] = self.measure("sky.ini", "--quick", "--frames", "1")["scenes"]
        self.assertGreater(scene["sky_ms"], 0)
        self.assertGreater(scene["tables_ms"], 0)

    def test_a_renderer_that_passes_for_a_gpu_is_timed_by_timestamps(self) -> None:
        # Mesa leaks a byte for the option.
        disguise = {"force_gl_renderer": "Another name", "LSAN_OPTIONS": "detect_leaks=0"}
        output = self.succeed("cloud.ini", "--json", "--quick", *SMALL, env=disguise).stdout
        report = json.loads(output)
        self.assertEqual(report["timer"], "timestamps")
        self.assertGreater(report["scenes"][0]["frame_ms"], 0)

    def test_the_table_has_a_column_for_each_scene(self) -> None:
        table = self.succeed("slab.ini", "cloud.ini", "--quick", *SMALL).stdout
        self.assertRegex(table, r"\nScene +slab +cloud\n")
        self.assertRegex(table, r"\nFrame, median \(ms\) +\d+\.\d+ +\d+\.\d+\n")
        self.assertNotIn("no skipping", table)

    def test_saved_frames_move_and_give_the_reported_psnr(self) -> None:
        [scene] = self.measure("cloud.ini", "--quick", "--save", "saved")["scenes"]
        paths = sorted((self.folder / "saved").iterdir())
        self.assertEqual([path.stem for path in paths], [
            "cloud_0001", "cloud_0002", "cloud_0003", "cloud_0004", "cloud_0004_reference"])
        first, _, _, last, reference = (read_png(path) for path in paths)
        self.assertNotEqual(first, last)

        def has_cloud(pixel: tuple[int, ...]) -> bool:
            return max(abs(got - sky) for got, sky in zip(pixel, reference[0])) > 2

        errors = [(got - wanted) ** 2 for pair in zip(last, reference) if any(map(has_cloud, pair))
                  for got, wanted in zip(*pair)]
        self.assertAlmostEqual(
            scene["psnr_db"], 10 * math.log10(255**2 * len(errors) / sum(errors)), delta=0.5)
        self.assertAlmostEqual(
            scene["cloud_percent"], 100 * sum(map(has_cloud, reference)) / len(reference), delta=2)

    def test_reference_quality_matches_itself(self) -> None:
        [scene] = self.measure("cloud.ini", "--quick", "--quality", "reference")["scenes"]
        self.assertEqual(scene["quality"], "reference")
        self.assertGreater(scene["psnr_db"], 60)
        self.assertLess(scene["flicker"], 0.3)

    def test_the_violent_flight_finds_the_cloud_and_passes_wires(self) -> None:
        # The camera looks past the cloud, at a point 200 m to its right.
        text = (self.folder / "cloud.ini").read_text().replace("target = 0 ", "target = 200 ")
        (self.folder / "aside.ini").write_text(text.replace("= 0 100 700", "= 200 100 700"))
        report = self.measure("aside.ini", "--quick", "--violent")
        self.assertTrue(report["violent"])
        [scene] = report["scenes"]
        self.assertGreater(scene["in_cloud_percent"], 0)
        self.assertGreater(scene["flicker"], 0)
        self.assertTrue(15 < scene["wire_psnr_db"] < 100, scene["wire_psnr_db"])

    def test_the_lighting_is_judged_by_the_path_tracer(self) -> None:
        # Black cloud is drawn exactly, so all of the error is the tracer's noise.
        report = self.measure("slab.ini", "--quick", "--frames", "1", "--lighting", "32")
        self.assertEqual(report["lighting"], 32)
        [scene] = report["scenes"]
        self.assertTrue(0 < scene["lighting_noise_percent"] < 4, scene)
        self.assertTrue(abs(scene["lighting_bias_percent"]) <= scene["lighting_error_percent"] < 4)

    def test_a_moving_sun_changes_the_picture(self) -> None:
        self.measure("cloud.ini", "--quick", "--save", "still")
        report = self.measure("cloud.ini", "--quick", "--save", "moving", "--moving-sun")
        self.assertTrue(report["moving_sun"])
        self.assertNotEqual(read_png(self.folder / "still/cloud_0004_reference.png"),
                            read_png(self.folder / "moving/cloud_0004_reference.png"))

    def test_disturbers_change_the_cloud(self) -> None:
        (self.folder / "ahead.ini").write_text(
            "[camera]\nposition = 0 1350 0\nfov_y = 20\n[sun]\n[cloud]\nshape = cumulus\n"
            "size = 768 512 768\nvoxel_size = 24\nposition = 0 1100 -2500\n")
        whole, parted = (
            self.measure("ahead.ini", "--quick", "--frames", "1", *flags)
            for flags in ((), ("--disturbers", "1000")))
        self.assertEqual(parted["disturbers"], 1000)
        self.assertLess(
            parted["scenes"][0]["cloud_percent"], whole["scenes"][0]["cloud_percent"])

    def test_any_number_of_volumes_covers_about_the_same_pixels(self) -> None:
        few, many = (self.measure("cloud.ini", "--quick", "--frames", "1", "--size", "96x96",
                                  "--volumes", count) for count in ("5", "20"))
        self.assertEqual((few["volumes"], many["volumes"]), (5, 20))
        [few], [many] = few["scenes"], many["scenes"]
        self.assertGreater(many["gpu_field_mb"], few["gpu_field_mb"])
        self.assertGreater(few["cloud_percent"], 5)
        self.assertAlmostEqual(many["cloud_percent"] / few["cloud_percent"], 1, delta=0.35)

    def test_sequences_are_timed_when_asked(self) -> None:
        for number in range(4):
            (self.folder / f"puff.{number}.u8").write_bytes(bytes([50 * number] * 8))
        (self.folder / "puff.ini").write_text(
            "[cloud]\nfile = puff.0.u8\ncells = 2 2 2\nframe_rate = 30\n")
        [scene] = self.measure("puff.ini", "--quick", "--sequences")["scenes"]
        self.assertGreater(scene["sequences_ms"], 0)
        self.assertGreaterEqual(scene["sequences_p99_ms"], scene["sequences_ms"])

    def test_a_brush_clears_the_deck_over_the_origin(self) -> None:
        (self.folder / "deck.ini").write_text(
            "[camera]\nposition = 1600 0 0\ntarget = 1600 1000 -1\nfov_y = 10\n[sun]\n"
            "[weather]\nresolution = 64\n[layer]\ntype = stratus\n")
        plain, painted = (self.measure("deck.ini", "--quick", "--frames", "1", *flags)
                          for flags in ((), ("--brush",)))
        self.assertEqual((plain["brush"], painted["brush"]), (False, True))
        self.assertGreater(plain["scenes"][0]["cloud_percent"], 90)
        self.assertLess(painted["scenes"][0]["cloud_percent"], 10)

    def test_a_transition_brings_cloud_to_a_clear_sky(self) -> None:
        (self.folder / "clear.ini").write_text(
            "[camera]\ntarget = 0 1000 -1000\n[sun]\n[weather]\npreset = clear\nresolution = 64\n")
        steady, changing = (self.measure("clear.ini", "--quick", "--frames", "1", *flags)
                            for flags in ((), ("--transition", "--frames", "9")))
        self.assertEqual((steady["transition"], changing["transition"]), (False, True))
        self.assertEqual(steady["scenes"][0]["cloud_percent"], 0)
        self.assertGreater(changing["scenes"][0]["cloud_percent"], 10)

    def test_what_an_engine_adds_is_listed_and_takes_memory(self) -> None:
        def measure_with(*names: str) -> tuple[list[str], float]:
            report = self.measure("slab.ini", "--quick", "--frames", "1",
                                  *(f"--with={name}" for name in names))
            return report["with"], report["scenes"][0]["gpu_memory_mb"]

        listed, plain_mb = measure_with()
        self.assertEqual(listed, [])
        for name in "shadow", "environment", "textures", "queries", "samples", "motion":
            listed, megabytes = measure_with(name)
            self.assertEqual(listed, [name])
            self.assertGreater(megabytes, plain_mb, name)
        self.assertEqual(measure_with("samples", "textures", "samples")[0], ["textures", "samples"])

    def test_any_name_and_an_empty_scene_give_valid_json(self) -> None:
        name = os.fsdecode(b'a"b\\c\n\xc3\xa9\xe2\x98\x81\xff\xed\xa0\x80\xc3.ini')
        (self.folder / name).write_text("[scene]\nversion = 1\n[atmosphere]\nenabled = false\n")
        [scene] = self.measure(name)["scenes"]
        self.assertEqual(scene["name"], 'a"b\\c\né☁' + "\ufffd" * 5)
        self.assertEqual((scene["cloud_percent"], scene["psnr_db"]), (0, 100))
        self.assertNotIn(None, scene.values())

    def test_with_no_scene_it_finds_the_standard_three(self) -> None:
        # In a moved tree, where their cells are four times as wide, for speed.
        built = Path(self.program).resolve()
        shipped = Path(__file__).resolve().parents[2] / "examples/scenes"
        moved, moved_scenes = (self.folder / path.relative_to("/") for path in (built, shipped))
        moved.parent.mkdir(parents=True)
        moved_scenes.mkdir(parents=True, exist_ok=True)
        self.program = str(shutil.copy(built, moved))
        (moved.parents[1] / "src").symlink_to(built.parents[1] / "src")
        for name in ("far.ini", "close.ini", "inside.ini"):
            text = (shipped / name).read_text()
            (moved_scenes / name).write_text(text.replace("voxel_size = 12", "voxel_size = 48"))
        scenes = self.measure("--quick", "--frames", "1", "--size", "16x9")["scenes"]
        self.assertEqual([scene["name"] for scene in scenes], ["far", "close", "inside"])
        for scene in scenes:
            self.assertGreater(scene["cloud_percent"], 0, scene["name"])

    def test_a_mesh_is_timed_at_128_cells_a_side(self) -> None:
        mesh = json.loads(self.succeed("--mesh", "1000", "--frames", "1", "--json").stdout)["mesh"]
        self.assertAlmostEqual(mesh["triangles"], 1000, delta=100)
        # A byte of profile for each cell, and four of traits for every eighth.
        self.assertAlmostEqual(mesh["gpu_field_mb"], 1.5e-6 * 132**3, places=3)
        self.assertGreaterEqual(mesh["update_ms"], mesh["cpu_ms"])
        self.assertGreater(mesh["cpu_ms"], 0)

    def test_loading_is_timed_with_the_shaders_from_another_thread(self) -> None:
        printed = self.succeed("--loading", "thread", "--size", "16x9", "--json").stdout
        times = json.loads(printed)["loading"]
        self.assertGreater(times["shaders_ms"], times["shaders_stall_ms"])
        self.assertGreater(times["clouds_ms"], times["clouds_stall_ms"])
        self.assertGreater(times["first_frame_ms"], 0)

    def test_version_is_the_librarys(self) -> None:
        self.assertRegex(self.succeed("--version").stdout, r"^libcumulus 1\.\d+\.\d+\n$")

    def test_help_names_every_flag(self) -> None:
        text = self.succeed("--help").stdout
        for flag in ("--size", "--frames", "--quality", "--moving-sun", "--lamps", "--disturbers",
                     "--violent", "--with", "--quick", "--save", "--mesh", "--loading", "--json"):
            self.assertIn(flag, text)


class Errors(BenchCase):
    def test_a_bad_flag_is_named(self) -> None:
        self.assert_refused("--size is '4'", "--size", "4")
        self.assert_refused("--frames is '0'", "--frames", "0")
        self.assert_refused("--quality is 'best'", "--quality", "best")
        self.assert_refused("--disturbers is '5000'", "--disturbers", "5000")
        self.assert_refused("--lighting is '1'", "--lighting", "1")
        self.assert_refused("--volumes is '0'", "--volumes", "0")
        self.assert_refused("--transition needs", "slab.ini", "--transition", *SMALL)
        self.assert_refused("--brush needs", "slab.ini", "--brush", *SMALL)
        self.assert_refused("--with is 'fog'", "--with", "fog")
        self.assert_refused("--mesh is '0'", "--mesh", "0")
        self.assert_refused("--mesh takes no scene", "--mesh", "9", "cloud.ini")
        self.assert_refused("not --lamps", "--lamps", "3", "--mesh", "9", "--json")
        self.assert_refused("--loading is 'there'", "--loading", "there")
        self.assert_refused("not --quick", "--loading", "here", "--quick")
        self.assert_refused("--fast", "--fast")

    def test_a_bad_scene_after_a_good_one_prints_no_partial_report(self) -> None:
        self.assert_refused("absent.ini", "cloud.ini", "absent.ini", "--json", *SMALL)
        self.write_slab(scene="brightness = 2")
        self.assert_refused("slab.ini:4", "cloud.ini", "slab.ini", "--json", "--quick", *SMALL)

    def test_a_moving_sun_needs_a_sun(self) -> None:
        self.assert_refused("--moving-sun needs", "slab.ini", "--moving-sun", *SMALL)

    def test_saving_needs_a_folder_and_distinct_names(self) -> None:
        self.assert_refused("Not a directory", "slab.ini", "--save", "cloud.ini", *SMALL)
        self.assert_refused("No such file", "slab.ini", "--save", "absent/saved", *SMALL)
        shutil.copy(self.folder / "cloud.ini", self.folder / "slab.scene")
        self.assert_refused("the same names", "slab.ini", "slab.scene", "--save", "saved", *SMALL)

    def test_saving_leaves_the_scenes_own_images_alone(self) -> None:
        self.write_sliced_scene()
        self.assert_refused("[cloud] reads", "puff.ini", "--save", ".", *SMALL)

    def test_a_report_that_cannot_be_written_is_an_error(self) -> None:
        with (self.folder / "cloud.ini").open() as read_only:
            self.assert_refused(
                "cannot write the report", "slab.ini", "--quick", *SMALL, stdout=read_only)


if __name__ == "__main__":
    unittest.main()
