"""Random scenes to fit to. Red is the sun's light, green the sky's and blue the transmittance."""

import math
from dataclasses import dataclass
from pathlib import Path
from random import Random

import grids

Vector = tuple[float, float, float]
Sections = dict[str, dict[str, object]]


@dataclass(frozen=True)
class Genus:
    share: int  # of the cases
    coverage: tuple[float, float]
    base_m: float
    thickness_m: float


GENERA = {
    "cumulus": Genus(22, (0.15, 0.55), 1200, 1500),
    "towering_cumulus": Genus(11, (0.15, 0.45), 1100, 4500),
    "cumulonimbus": Genus(9, (0.15, 0.6), 1000, 9500),
    "stratocumulus": Genus(10, (0.3, 1.1), 1300, 600),
    "altocumulus": Genus(7, (0.3, 0.9), 3800, 260),
    "stratus": Genus(2, (0.4, 1.4), 500, 500),
    "nimbostratus": Genus(2, (0.8, 1.4), 900, 2400),
    "altostratus": Genus(2, (0.7, 1.4), 3500, 1200),
    "cirrus": Genus(3, (0.25, 0.8), 8500, 900),
    "cirrocumulus": Genus(2, (0.3, 0.8), 7000, 160),
    "cirrostratus": Genus(2, (0.7, 1.4), 8000, 1200),
}
SHARES = {name: genus.share for name, genus in GENERA.items()} | {
    "two_layers": 9, "generated": 9, "grid": 22, "slab": 11}
LOWER_GENERA = ["cumulus", "cumulus", "stratocumulus", "towering_cumulus", "stratus"]
UPPER_GENERA = ["altocumulus", "altostratus", "stratocumulus", "cirrus", "cirrostratus"]


@dataclass(frozen=True)
class Case:
    kind: str
    scene: Path


def log_uniform(random: Random, low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def direction(azimuth: float, elevation: float) -> Vector:
    level = math.cos(math.radians(elevation))
    return (level * math.sin(math.radians(azimuth)), math.sin(math.radians(elevation)),
            level * math.cos(math.radians(azimuth)))


def moved(start: Vector, toward: Vector, distance: float) -> Vector:
    x, y, z = (a + distance * b for a, b in zip(start, toward))
    return x, y, z


def layer(random: Random, name: str) -> tuple[dict[str, object], float, float]:
    """Its keys, and the altitudes of its base and its top."""
    genus = GENERA[name]
    base = genus.base_m * log_uniform(random, 0.75, 1.3)
    thickness = genus.thickness_m * log_uniform(random, 0.65, 1.4)
    is_usual = random.random() < 0.7
    keys: dict[str, object] = {
        "type": name, "coverage": min(random.uniform(*genus.coverage), 1.0), "base": base,
        "thickness": thickness, "density": 1.0 if is_usual else log_uniform(random, 0.25, 3.0),
        "wind": moved((0, 0, 0), direction(random.uniform(0, 360), 0), 10)}
    return keys, base, base + thickness


def weather(random: Random, kind: str, azimuth: float) -> tuple[Sections, float]:
    """Returns the camera's elevation too."""
    sections: Sections = {"weather": {"seed": random.randrange(1000, 1 << 30),
                                      "resolution": random.choice([384, 384, 384, 384, 192])}}
    sections["layer a"], base, top = layer(
        random, random.choice(LOWER_GENERA) if kind == "two_layers" else kind)
    if kind == "two_layers":
        upper, upper_base, upper_top = layer(random, random.choice(UPPER_GENERA))
        upper["base"] = max(upper_base, top + 300)
        sections["layer b"] = upper
        top = random.choice([top, max(upper_base, top + 300) + upper_top - upper_base])
    altitude, elevation = random.choices([
        (2.0, log_uniform(random, 5, 60)),
        (random.uniform(0.8 * base, top), random.uniform(-20, 15)),
        (top + log_uniform(random, 200, 9000), -log_uniform(random, 6, 70))], [60, 16, 24])[0]
    eye = (random.uniform(-2e4, 2e4), altitude, random.uniform(-2e4, 2e4))
    sections["camera"] = {"position": eye, "fov_y": log_uniform(random, 13, 55),
                          "target": moved(eye, direction(azimuth, elevation), 1000)}
    return sections, elevation


def material(random: Random) -> dict[str, object]:
    keys: dict[str, object] = {}
    if random.random() < 0.65:
        keys["anisotropy"] = random.choices(
            [random.uniform(0.8, 0.9), random.uniform(-0.1, 0.8), random.uniform(-0.95, 0.98)],
            [5, 3, 2])[0]
    if random.random() < 0.2:
        keys["albedo"] = 1 - log_uniform(random, 0.005, 0.7)
    return keys


def placed(random: Random, kind: str, azimuth: float, scene: Path) -> tuple[Sections, float]:
    """Returns the camera's elevation too."""
    cloud = material(random)
    if kind != "generated":
        cells = grids.write_random(random, scene.with_suffix(".f32"), kind == "slab")
        x, y, z = (8.0 * count for count in cells)
        centre = (x / 2, y / 2, z / 2)
        depth = log_uniform(random, *random.choice([(0.2, 600), (4, 100)]))
        cloud |= {"file": scene.with_suffix(".f32").name, "cells": cells,
                  "extinction": min(depth / y, 1.0), "detail": random.choice([0, 0, 1])}
    else:
        x = z = log_uniform(random, 400, 2000)
        y = x * random.uniform(0.4, 0.9)
        centre = (0, 0.4 * y, 0)
        cloud |= {"shape": "cumulus", "seed": random.randrange(1000, 1 << 30), "size": (x, y, z),
                  "coverage": random.choice([0, 0.3]), "wispiness": random.random(),
                  "extinction": random.choice([0.1, log_uniform(random, 0.004, 1.0)])}
    elevation = random.uniform(-80, 80)
    fov = log_uniform(random, 12, 40)
    distance = random.uniform(0.2, 0.45) * max(x, y, z) / math.tan(math.radians(fov / 2))
    camera: dict[str, object] = {
        "position": moved(centre, direction(azimuth, elevation), -distance), "target": centre,
        "fov_y": fov}
    return {"cloud a": cloud, "camera": camera}, elevation


def sun(random: Random, azimuth: float, elevation: float, is_weather: bool) -> Vector:
    """Some are near the middle of the view, where the light changes fastest."""
    lowest = -5 if is_weather else -90
    if random.random() < 0.15:
        return direction(azimuth + random.uniform(-35, 35),
                         max(elevation + random.uniform(-15, 25), lowest + 7))
    ranges = [(lowest, 12), (12, 65), (65, 90)]
    heights = random.choices(ranges, [18, 70, 12] if is_weather else [25, 45, 30])[0]
    return direction(random.uniform(0, 360), random.uniform(*heights))


def text_of(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def write(folder: Path, seed: int, kind: str = "") -> Case:
    """With no kind, the seed chooses one."""
    random = Random(seed)
    kind = kind or random.choices(list(SHARES), list(SHARES.values()))[0]
    scene = folder / f"{seed}.ini"
    azimuth = random.uniform(0, 360)
    is_weather = kind not in ("generated", "grid", "slab")
    sections, elevation = (weather(random, kind, azimuth) if is_weather
                           else placed(random, kind, azimuth, scene))
    common: Sections = {
        "scene": {"version": 1, "background": (0, 0, 1)},
        "ambient": {"sky": (0, 1, 0), "ground": (0, 0, 0)},
        "light key": {"type": "directional", "irradiance": (1, 0, 0),
                      "to_light": sun(random, azimuth, elevation, is_weather)}}
    scene.write_text("".join(
        f"[{name}]\n" + "".join(f"{key} = {text_of(value)}\n" for key, value in keys.items())
        for name, keys in (common | sections).items()), encoding="ascii")
    return Case(kind, scene)
