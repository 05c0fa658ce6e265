"""Runs cumulus-record-light, and pairs the points that it shades with the traced light."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.int64]

SUN, SKY, TRANSMITTANCE = range(3)
# The first columns of a record; see record.glsl.
LENGTH, PIXEL, OPACITY, FIRST_VALUE = range(4)
LEAST_OPACITY = 0.02


@dataclass(frozen=True)
class Recorder:
    program: Path
    glsl: Path
    width: int
    height: int
    paths: int


@dataclass(frozen=True)
class Recording:
    scene: Path
    records: Floats  # a row for each point
    drawn: Floats  # rows, columns and channels
    traced: Floats  # empty if there was too little cloud


@dataclass(frozen=True)
class Rays:
    """Light is over opacity, so that the march's own errors do not count."""
    light: Floats  # the sun's and the sky's
    opacity: Floats
    # The rest have a row for each point.
    owners: Indices
    shares: Floats  # of the ray's opacity
    values: Floats


def read_floats(stream: IO[bytes]) -> Floats:
    count = stream.read(8)
    if not count:
        raise RuntimeError("cumulus-record-light stopped early")
    return np.frombuffer(stream.read(4 * int.from_bytes(count, "little")), np.float32)


def record(recorder: Recorder, scenes: list[Path]) -> Iterator[Recording]:
    command = [recorder.program, recorder.glsl, recorder.width, recorder.height, recorder.paths]
    with subprocess.Popen([*map(str, command + [*scenes])], stdout=subprocess.PIPE) as process:
        assert process.stdout
        for scene in scenes:
            records = read_floats(process.stdout)
            drawn, traced = (read_floats(process.stdout).reshape(-1, recorder.width, 4)[..., :3]
                             for _ in range(2))
            length = int(records[LENGTH]) if records.size else FIRST_VALUE
            yield Recording(scene, records.reshape(-1, length), drawn, traced)


def blurred(picture: Floats) -> Floats:
    """By about as much as the resolve blurs a ray."""
    for _ in range(2):
        padded = np.pad(picture, ((1, 1), (0, 0), (0, 0)), "edge")
        picture = (0.6 * picture + 0.2 * (padded[2:] + padded[:-2])).swapaxes(0, 1)
    return picture


def rays_of(recording: Recording, most: int) -> Rays:
    """Up to `most` of its rays, chosen at random."""
    traced = recording.traced.copy()
    traced[..., TRANSMITTANCE] = 1 - traced[..., TRANSMITTANCE]
    near = blurred(traced).reshape(-1, 3)
    records = recording.records[np.isfinite(recording.records).all(axis=1)]
    pixels = records[:, PIXEL].astype(np.int64)
    opacity = np.bincount(pixels, records[:, OPACITY], len(near))
    common = np.minimum(opacity, near[:, TRANSMITTANCE])
    # Where the two differ much, they have not met the same cloud.
    is_alike = common > np.maximum(0.4 * np.maximum(opacity, near[:, TRANSMITTANCE]), LEAST_OPACITY)
    chosen = np.random.default_rng(0).permutation(np.flatnonzero(is_alike))[:most]
    owners = np.full(len(near), -1)
    owners[chosen] = np.arange(len(chosen))
    is_kept = owners[pixels] >= 0
    light = near[chosen, :TRANSMITTANCE] / near[chosen, TRANSMITTANCE:]
    shares = records[is_kept, OPACITY] / opacity[pixels[is_kept]]
    return Rays(light, common[chosen].astype(np.float32), owners[pixels[is_kept]],
                shares.astype(np.float32), records[is_kept, FIRST_VALUE:])


def errors_of(recording: Recording, block: int = 8) -> tuple[float, float]:
    """In sunlight and skylight: the summed absolute error of blocks, over the traced sum."""
    rows, columns = (side // block for side in recording.traced.shape[:2])
    drawn, traced = (
        picture[:rows * block, :columns * block].reshape(rows, block, columns, block, 3).sum((1, 3))
        for picture in (recording.drawn, recording.traced))
    errors = np.abs(drawn - traced).sum((0, 1)) / np.maximum(traced.sum((0, 1)), 1e-9)
    return float(errors[SUN]), float(errors[SKY])
