"""Random density grids: heaps of lobes, fields of small clouds, slabs and ellipsoids."""

from pathlib import Path
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Grid: TypeAlias = NDArray[np.float32]
Shape = tuple[int, int, int]  # z, y, x


def fractal_noise(random: Random, shape: Shape, longest_cells: float) -> Grid:
    """Kolmogorov's spectrum, with a standard deviation of 1."""
    white = np.random.default_rng(random.randrange(1 << 30)).standard_normal(shape)
    z, y, x = np.meshgrid(np.fft.fftfreq(shape[0], 1), np.fft.fftfreq(shape[1], 1),
                          np.fft.rfftfreq(shape[2], 1), indexing="ij", sparse=True)
    amplitude = (x * x + y * y + z * z + longest_cells**-2) ** (-11 / 12)
    noise = np.fft.irfftn(np.fft.rfftn(white) * amplitude, shape, (0, 1, 2))
    return np.asarray((noise - noise.mean()) / noise.std(), np.float32)


def depth_in_ellipsoid(shape: Shape, centre: list[float], radii: list[float]) -> Grid:
    """In cells, roughly."""
    axes = np.meshgrid(*(np.arange(count, dtype=np.float32) + 0.5 for count in shape),
                       indexing="ij", sparse=True)
    square = sum(((axis - at) / radius) ** 2 for axis, at, radius in zip(axes, centre, radii))
    return np.asarray((1 - np.sqrt(square)) * min(radii), np.float32)


def heap(random: Random, shape: Shape) -> Grid:
    lobes = []
    for _ in range(random.randint(5, 24)):
        radius = random.uniform(0.1, 0.3) * shape[1]
        spare = [0.5 * count - radius - 3 for count in shape]
        centre = [0.5 * count + random.triangular(-room, room) for count, room in zip(shape, spare)]
        lobes.append(depth_in_ellipsoid(shape, centre, [radius] * 3))
    rough = random.uniform(0.5, 3) * fractal_noise(random, shape, 16)
    return np.asarray(np.max(lobes, axis=0) + rough, np.float32)


def field(random: Random, shape: Shape) -> Grid:
    height = np.linspace(0, 1, shape[1])[None, :, None]
    noise = fractal_noise(random, shape, 40) - random.uniform(-0.5, 0.8) - 1.5 * height
    return np.asarray(np.minimum(5 * noise, (height - 0.1) * shape[1]), np.float32)


def write_random(random: Random, path: Path, is_slab: bool) -> Shape:
    """Returns the cells along x, y and z."""
    form = "slab" if is_slab else random.choices(["heap", "field", "ellipsoid"], [5, 2, 3])[0]
    height = random.choice([32, 48, 64, 80] if form == "heap" else [12, 16, 24, 40])
    width = {"heap": height * 3 // 2, "ellipsoid": height, "slab": 6 * height}.get(form, 128)
    shape = (width, height, width)
    if form == "slab":
        density = np.ones(shape, np.float32)
    elif form == "ellipsoid":
        radii = [0.5 * count * random.uniform(0.7, 1) for count in shape]
        density = np.clip(depth_in_ellipsoid(shape, [0.5 * count for count in shape], radii), 0, 1)
    else:
        depth = heap(random, shape) if form == "heap" else field(random, shape)
        density = np.clip(depth / random.choice([1, 2, 4, 8]), 0, 1)
        density *= np.exp(random.uniform(0, 0.4) * fractal_noise(random, shape, 24))
    density.astype("<f4").tofile(path)
    return shape
