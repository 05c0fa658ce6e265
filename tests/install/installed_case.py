"""What the tests of an installed library share. Each has a temporary folder."""
from __future__ import annotations

import atexit
import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXAMPLES = ROOT / "examples"
VERSION = os.environ["CUMULUS_VERSION"]
SANITIZE = os.environ["CUMULUS_SANITIZE"]
SANITIZE_FLAGS = [f"-fsanitize={SANITIZE}"] * (SANITIZE != "none")
C_COMPILER = shlex.split(os.environ["CC"]) + SANITIZE_FLAGS
CPP_COMPILER = shlex.split(os.environ["CXX"])
DRIVER_PATH = os.environ.get("CUMULUS_DRIVER_PATH", "")  # from scripts/with-llvmpipe
LIBRARIES = ("cumulus", "cumulus-io")
# For a build of a test's own. It is without optimisation, since the suite's build has had that.
QUICK = ("-Dwerror=true", "-Doptimization=0", "-Ddebug=false")
IS_FULL_RUN = os.environ.get("CUMULUS_TEST_ALL") == "1"
REQUIRED_ONLY = ("-Dassimp=disabled", "-Dopenvdb=disabled", "-Dtests=false")

SCENE = """\
[scene]
version = 1
[camera]
position = 0 300 3000
target = 0 300 0
[atmosphere]
enabled = false
[sun]
elevation = 45
[cloud heap]
shape = cumulus
voxel_size = 32
"""


def run(*command: str | Path, **variables: str) -> str:
    """Runs it with no help from the build tree, which Meson puts on the library path."""
    environment = {**os.environ, "LD_LIBRARY_PATH": DRIVER_PATH, "LC_ALL": "C", **variables}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise AssertionError(f"{shlex.join(map(str, command))}\n{result.stdout}{result.stderr}")
    return result.stdout


def documented(language: str) -> str:
    [lines] = re.findall(rf"(?s)```{language}\n(.*?)```",
                         (ROOT / "docs/integration.md").read_text())
    return lines


def system_flags(*packages: str) -> list[str]:
    return shlex.split(run("pkg-config", "--cflags", "--libs", *packages))


def dynamic_entries(binary: Path, kind: str) -> list[str]:
    return re.findall(rf"\({kind}\).*\[(.*)\]", run("readelf", "--dynamic", binary))


def declared_functions(includes: Path, library: str) -> set[str]:
    text = "".join(header.read_text() for header in includes.glob("cumulus/*.h")
                   if (header.name == "io.h") == (library == "cumulus-io"))
    return set(re.findall(r"\b(cumulus_\w+)\(", re.sub(r"(?s)/\*.*?\*/", "", text)))


@functools.cache
def installed_tree() -> str:
    """Each test takes a copy, which is quicker than installing again."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    run("meson", "install", "-C", os.environ["CUMULUS_BUILD_DIR"], "--no-rebuild", DESTDIR=folder)
    return folder


class HostCase(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def assert_draws_a_cloud(self, host: Path) -> None:
        """`host` is a build of host.c."""
        report = json.loads(run(host))
        self.assertEqual(report["version"], VERSION)
        centre, corner = report["radiances"]
        self.assertTrue(0.1 < centre < 3.0, centre)
        self.assertEqual(corner, 0.0)
        for source in "transmittances", "lines_of_sight":
            through_cloud, past_cloud = report[source]
            self.assertLess(through_cloud, 0.05, source)
            self.assertEqual(past_cloud, 1.0, source)

    def assert_shot_draws_a_cloud(self, shot: Path) -> None:
        scene, picture = self.folder / "scene.ini", self.folder / "out.pfm"
        scene.write_text(SCENE)
        run(shot, scene, "-o", picture, "--size", "16x16", "--frames", "1")
        self.assertGreater(max(memoryview(picture.read_bytes()[-16 * 16 * 12:]).cast("f")), 0.1)


class InstalledCase(HostCase):
    def setUp(self) -> None:
        super().setUp()
        self.programs, self.libraries, self.includes = (
            Path(str(self.folder) + os.environ[f"CUMULUS_{name}"])
            for name in ("BINDIR", "LIBDIR", "INCLUDEDIR"))
        shutil.copytree(installed_tree(), self.folder, symlinks=True, dirs_exist_ok=True)
        for package in LIBRARIES:
            file = self.libraries / "pkgconfig" / f"{package}.pc"
            file.write_text(re.sub(r"(?m)^(\w+)=/", rf"\1={self.folder}/", file.read_text()))

    def pkg_config(self, *arguments: str) -> list[str]:
        return shlex.split(
            run("pkg-config", *arguments, PKG_CONFIG_PATH=str(self.libraries / "pkgconfig")))

    def headers(self) -> list[Path]:
        headers = sorted((self.includes / "cumulus").glob("*.h"))
        self.assertIn("cumulus.h", [header.name for header in headers])
        return headers
