"""Renders an example scene as a thumbnail, and measures how far two thumbnails differ."""
from __future__ import annotations

import configparser
import functools
import io
import math
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image

SCENES = Path(__file__).resolve().parents[2] / "examples" / "scenes"
THUMBNAILS = Path(__file__).resolve().parent / "thumbnails"

# Each pixel of a thumbnail is the mean of 3x3 that were rendered. Thumbnails are compared in blocks
# of 2x2, so each value is a mean of about 150 rays, and the noise of their jitter averages out.
RENDERED_SIZE = "192x108"
FRAMES = 16
SUPERSAMPLING = 3
BLOCK = 2

# A software renderer takes 10 to 25 s to build and light a scene's clouds, however small the
# picture. So each scene has a second thumbnail with coarser grids, for the usual test run.
COARSE_WEATHER_RESOLUTION = 128
COARSE_BILLBOARD_RESOLUTION = 96
COARSE_VOXEL_SCALE = 2
DEFAULT_VOXEL_SIZE = 8


class Subject(NamedTuple):
    """The text of a scene file, and where its thumbnail is kept."""
    text: str
    path: Path


class Difference(NamedTuple):
    """Over the blocks and the channels, in 8-bit sRGB levels."""
    rms: float
    worst: float


def scene_names() -> list[str]:
    return sorted(path.stem for path in SCENES.glob("*.ini"))


def as_shipped(name: str) -> Subject:
    return Subject((SCENES / f"{name}.ini").read_text(), THUMBNAILS / f"{name}.png")


def coarse(name: str) -> Subject:
    scene = configparser.ConfigParser(interpolation=None)
    scene.read_string(as_shipped(name).text)
    for title in scene.sections():
        kind, keys = title.split()[0], scene[title]
        if kind in ("weather", "layer"):
            scene.read_dict({"weather": {"resolution": COARSE_WEATHER_RESOLUTION}})
        elif kind == "billboards" and "atlas" not in keys:
            keys["resolution"] = str(COARSE_BILLBOARD_RESOLUTION)
        elif kind == "cloud" and ("shape" in keys or {"mesh", "voxel_size"} <= set(keys)):
            size = keys.getfloat("voxel_size", DEFAULT_VOXEL_SIZE)
            keys["voxel_size"] = str(COARSE_VOXEL_SCALE * size)
    text = io.StringIO()
    scene.write(text)
    return Subject(text.getvalue(), THUMBNAILS / "coarse" / f"{name}.png")


def all_subjects(names: list[str]) -> set[Subject]:
    return {subject(name) for name in names for subject in (as_shipped, coarse)}


@functools.cache
def table_folder() -> tempfile.TemporaryDirectory[str]:
    """For this run alone: an earlier run's atmosphere tables would hide a change to their code."""
    return tempfile.TemporaryDirectory()


def render(text: str) -> Image.Image:
    # Mesa's shader cache would otherwise move along with the tables.
    usual_cache = os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache")
    environment = {"MESA_SHADER_CACHE_DIR": usual_cache, **os.environ,
                   "XDG_CACHE_HOME": table_folder().name}
    with tempfile.TemporaryDirectory() as folder:
        # A scene names its models relative to itself.
        shutil.copytree(SCENES, folder, dirs_exist_ok=True)
        scene, picture = Path(folder) / "subject.ini", Path(folder) / "subject.png"
        scene.write_text(text)
        subprocess.run([os.environ["CUMULUS_SHOT"], scene, "-o", picture, "--size", RENDERED_SIZE,
                        "--frames", str(FRAMES)], env=environment, check=True)
        return load(picture).reduce(SUPERSAMPLING)


def load(path: Path) -> Image.Image:
    with Image.open(path) as image:
        return image.convert("RGB")


def block_means(image: Image.Image) -> list[float]:
    return [mean for band in image.split() for mean in band.convert("F").reduce(BLOCK).getdata()]


def difference(left: Image.Image, right: Image.Image) -> Difference:
    if left.size != right.size:
        raise ValueError(f"thumbnails of {left.size} and {right.size} pixels cannot be compared")
    errors = [abs(a - b) for a, b in zip(block_means(left), block_means(right))]
    return Difference(math.sqrt(sum(error ** 2 for error in errors) / len(errors)), max(errors))
