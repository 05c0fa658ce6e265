"""What the tests of the programs share: a folder to work in, and a scene with a known answer."""
from __future__ import annotations

import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from PIL import Image

# Looks north through a slab that absorbs all it stops, 100 m deep with an optical depth of 1. The
# slab fills the top right quarter of the picture.
SLAB_SCENE = """\
[scene]
version = 1
background = 0.1 0.2 0.4
{scene}
[camera]
position = 0 0 4000
target = 0 0 0
fov_y = 2
[atmosphere]
enabled = false
[cloud slab]
file = slab.f32
cells = 40 40 20
voxel_size = 5
extinction = 0.01
albedo = 0
detail = 0
{rest}
"""
BACKGROUND = (0.1, 0.2, 0.4)

CLOUD_SCENE = """\
[scene]
version = 1
background = 0.1 0.2 0.4
[camera]
position = 0 100 700
target = 0 100 0
fov_y = 35
[atmosphere]
enabled = false
[ambient]
sky = 0.1 0.16 0.28
[sun]
elevation = 40
azimuth = 120
[cloud heap]
shape = cumulus
size = 384 256 384
voxel_size = 12
"""

# Two orders of scattering are quick to build.
SKY_SCENE = """\
[camera]
position = 0 100 0
[atmosphere]
scattering_orders = 2
"""


class ProgramCase(unittest.TestCase):
    program: str

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "slab.f32").write_bytes(struct.pack("<f", 1.0) * (40 * 40 * 20))
        (self.folder / "cloud.ini").write_text(CLOUD_SCENE)
        self.write_slab()

    def write_slab(self, scene: str = "", rest: str = "") -> None:
        (self.folder / "slab.ini").write_text(SLAB_SCENE.format(scene=scene, rest=rest))

    def write_sliced_scene(self) -> None:
        """puff.ini, whose cloud is in puff_0000.png and puff_0001.png."""
        (self.folder / "puff.ini").write_text("[cloud]\nfile = puff_0000.png\n")
        for index in range(2):
            Image.new("L", (2, 2), 200).save(self.folder / f"puff_{index:04}.png")

    def run_program(self, *arguments: str, **options: Any) -> subprocess.CompletedProcess[str]:
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        environment.update(options.pop("env", {}))
        options.setdefault("stdout", subprocess.PIPE)
        return subprocess.run(
            [self.program, *arguments], cwd=self.folder, env=environment, stderr=subprocess.PIPE,
            encoding="utf-8", check=False, **options)

    def succeed(self, *arguments: str, **options: Any) -> subprocess.CompletedProcess[str]:
        result = self.run_program(*arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_refused(self, cause: str, *arguments: str, **options: Any) -> None:
        """The program fails by itself, names the cause, and leaves every file as it was."""
        before = self.files()
        result = self.run_program(*arguments, **options)
        self.assertIn(result.returncode, (1, 2), result.stderr)
        self.assertIn(cause, result.stderr)
        self.assertFalse(result.stdout)
        self.assertEqual(self.files(), before)
