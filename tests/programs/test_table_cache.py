"""The atmosphere's tables, which the programs keep in the user's cache folder."""
from __future__ import annotations

import os
import struct
import unittest
from pathlib import Path

from program_case import SKY_SCENE, ProgramCase

# The last 8 are the checksum of all the other bytes.
HEADER_BYTES = 32


def fnv_1a(data: bytes) -> int:
    value = 0xcbf29ce484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001b3 % 2**64
    return value


class TableCache(ProgramCase):
    program = os.environ["CUMULUS_SHOT"]

    def shoot(self, scene: str = SKY_SCENE, **variables: str) -> bytes:
        (self.folder / "sky.ini").write_text(scene)
        # Mesa's own cache stays where it was, so that no run compiles the shaders again.
        result = self.succeed("sky.ini", "-o", "sky.pfm", "--size", "4x4", "--frames", "1", env={
            "MESA_SHADER_CACHE_DIR": os.environ.get(
                "MESA_SHADER_CACHE_DIR", os.environ["XDG_CACHE_HOME"]),
            "HOME": str(self.folder / "home"),
            "XDG_CACHE_HOME": str(self.folder / "cache"), **variables})
        self.assertNotIn("cumulus-shot", result.stderr)
        return (self.folder / "sky.pfm").read_bytes()

    def cached(self, folder: str = "cache") -> list[Path]:
        return sorted((self.folder / folder).glob("cumulus/*"))

    def test_the_second_run_draws_from_the_file_that_the_first_wrote(self) -> None:
        built = self.shoot()
        [path] = self.cached()
        inode = path.stat().st_ino
        self.assertEqual(self.shoot(), built)
        self.assertEqual(path.stat().st_ino, inode)

        # Sound tables of other values can only show if the file is what is drawn.
        whole = path.read_bytes()
        tables = bytes(len(whole) - HEADER_BYTES)
        header = whole[:HEADER_BYTES - 8]
        path.write_bytes(header + struct.pack("=Q", fnv_1a(header + tables)) + tables)
        self.assertNotEqual(self.shoot(), built)

    def test_a_damaged_file_is_replaced(self) -> None:
        built = self.shoot()
        [path] = self.cached()
        whole = path.read_bytes()
        for damaged in (whole[:1000], whole[:-1] + bytes([whole[-1] ^ 1])):
            path.write_bytes(damaged)
            self.assertEqual(self.shoot(), built)
            self.assertEqual(self.cached(), [path])
            self.assertTrue(path.read_bytes() == whole)

    def test_another_air_does_not_take_the_tables_of_the_first(self) -> None:
        snowy = SKY_SCENE + "ground_albedo = 0.9\n"
        wanted = self.shoot(snowy, XDG_CACHE_HOME="")
        [in_home] = self.cached("home/.cache")
        self.shoot()
        [path] = self.cached()
        path.rename(path.with_name(in_home.name))
        self.assertEqual(self.shoot(snowy), wanted)

    def test_a_folder_that_cannot_be_written_or_none_does_no_harm(self) -> None:
        # A file is in the way, since permissions do not stop root.
        blocked = self.shoot(XDG_CACHE_HOME=str(self.folder / "cloud.ini"))
        self.assertEqual(self.shoot(XDG_CACHE_HOME="", HOME=""), blocked)
        self.assertFalse(list(self.folder.rglob("*.tables*")))
        self.assertEqual(self.shoot(), blocked)


if __name__ == "__main__":
    unittest.main()
