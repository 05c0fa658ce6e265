"""Builds for Windows with MinGW, and runs the WGL example under Wine."""
from __future__ import annotations

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from installed_case import EXAMPLES, QUICK, REQUIRED_ONLY, ROOT, declared_functions, run
from PIL import Image, ImageChops
from window_case import Desktop

# scripts/install-packages puts it there.
QHULL_SOURCE = Path("/usr/local/src/libqhull_r")
SKY = (102, 153, 204)
MINGW = "x86_64-w64-mingw32"
CROSS_FILE = f"""\
[binaries]
c = '{MINGW}-gcc-posix'
cpp = '{MINGW}-g++-posix'
ar = '{MINGW}-ar'
pkgconfig = 'pkg-config'
[built-in options]
c_link_args = ['-static']
cpp_link_args = ['-static']
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
"""
BARE_LOADER = """\
#include "loader.h"
#include <windows.h>
cumulus_gl_function load_with_wgl(void *user, const char *name) {
    return (cumulus_gl_function)wglGetProcAddress(name);
}
"""


def provide_dependencies(folder: Path) -> None:
    """Debian has no Windows builds of them. All but qhull are headers, which are portable."""
    folder.mkdir()
    for name in "cglm", "nanovdb", "stb":
        (folder / name).symlink_to(Path("/usr/include") / name)
    (folder / "libqhull_r").symlink_to(QHULL_SOURCE)
    objects = [folder / f"{source.stem}.o" for source in QHULL_SOURCE.glob("*_r.c")]
    for made in objects:
        run(f"{MINGW}-gcc-posix", "-w", "-c", QHULL_SOURCE / f"{made.stem}.c", "-o", made)
    run(f"{MINGW}-ar", "rcs", folder / "libqhull_r.a", *objects)
    for package, headers, libraries in (
            ("cglm", "", ""), ("stb", "stb", ""), ("qhull_r", "", f"-L{folder} -lqhull_r")):
        (folder / f"{package}.pc").write_text(
            f"Name: {package}\nDescription:\nVersion: 99\nCflags: -I{folder / headers}\n"
            f"Libs: {libraries}\n")


def exported_names(binary: Path) -> set[str]:
    tables = run(f"{MINGW}-objdump", "--private-headers", binary)
    return set(re.findall(r"(?m)^\t\[ *\d+\] (\w+)$", tables))


def imported_libraries(binary: Path) -> set[str]:
    return set(re.findall(r"DLL Name: (\S+)", run(f"{MINGW}-objdump", "--private-headers", binary)))


class Windows(unittest.TestCase):
    """The tests share one build and one Wine prefix."""

    @classmethod
    def setUpClass(cls) -> None:
        if not QHULL_SOURCE.is_dir():
            raise AssertionError("first run scripts/install-packages windows")
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.build, cls.dependencies = cls.folder / "build", cls.folder / "dependencies"
        provide_dependencies(cls.dependencies)
        (cls.folder / "cross.ini").write_text(CROSS_FILE)
        run("meson", "setup", cls.build, ROOT, "--cross-file", cls.folder / "cross.ini",
            f"-Dcpp_args=-isystem{cls.dependencies}", *QUICK, *REQUIRED_ONLY,
            PKG_CONFIG_LIBDIR=str(cls.dependencies))
        run("meson", "compile", "-C", cls.build)
        cls.dll_host = cls.build / "examples/wgl/cumulus-wgl.exe"
        cls.static_host = cls.build / "examples/wgl/cumulus-wgl-static.exe"

    def run_in_wine(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        environment = {
            **os.environ, **Desktop(self, 640, 480).variables, "LD_LIBRARY_PATH": "",
            "WINEPREFIX": str(self.folder / "wine"), "WINEPATH": str(self.build / "src"),
            # Without these, a new prefix offers to download Mono and Gecko, and adds menu entries.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "WINEDEBUG": "-all"}
        # Wine's services outlive the program, and hold on to the display and to any pipe.
        self.addCleanup(subprocess.run, ["wineserver", "--kill"], env=environment)
        with tempfile.TemporaryFile("w+") as errors:
            result = subprocess.run(["wine", *command], env=environment, cwd=self.folder,
                                    stdout=errors, stderr=errors, text=True, check=False)
            errors.seek(0)
            result.stderr = errors.read()
        return result

    def link(self, output: str, *arguments: str | Path) -> Path:
        run(f"{MINGW}-gcc-posix", "-static", "-o", self.folder / output, f"-I{ROOT}/include",
            f"-I{EXAMPLES}/wgl", *arguments, self.build / "src/libcumulus.a",
            self.dependencies / "libqhull_r.a", "-lstdc++", "-lopengl32", "-lgdi32")
        return self.folder / output

    def assert_draws_as_linux_does(self, host: Path) -> None:
        result = self.run_in_wine(host, f"{host.stem}.ppm")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn("libcumulus", result.stderr)
        with Image.open(self.folder / f"{host.stem}.ppm") as got:
            pixels = subprocess.check_output(os.environ["CUMULUS_WGL_REFERENCE"])
            wanted = Image.frombytes("RGB", got.size, pixels, "raw", "RGB", 0, -1)
            difference = ImageChops.difference(got, wanted)
            self.assertLessEqual(max(most for _, most in difference.getextrema()), 1)
            # The opening is in the middle, and shows the sky.
            self.assertEqual(got.getpixel((got.width // 2, got.height // 2)), SKY)
            cloudy = sum(pixel != SKY for pixel in got.getdata())
            self.assertGreater(cloudy, got.width * got.height / 10)

    def test_a_host_draws_through_the_dll(self) -> None:
        self.assertIn("libcumulus-1.dll", imported_libraries(self.dll_host))
        self.assert_draws_as_linux_does(self.dll_host)

    def test_a_host_draws_through_the_static_library(self) -> None:
        self.assertNotIn("libcumulus-1.dll", imported_libraries(self.static_host))
        self.assert_draws_as_linux_does(self.static_host)

    def test_a_bare_wgl_get_proc_address_is_told_what_to_do(self) -> None:
        (self.folder / "bare.c").write_text(BARE_LOADER)
        result = self.run_in_wine(self.link(
            "bare.exe", self.folder / "bare.c", EXAMPLES / "wgl/main.c", EXAMPLES / "wgl/clouds.c"),
            "bare.ppm")
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn('GetProcAddress(GetModuleHandleA("opengl32.dll"), name)', result.stderr)

    def test_the_guide_gives_the_examples_loader(self) -> None:
        loader = (EXAMPLES / "wgl/loader.c").read_text()
        self.assertIn(loader[loader.index("#ifdef"):], (ROOT / "docs/integration.md").read_text())

    def test_each_dll_exports_what_its_headers_declare(self) -> None:
        for name, path in ("cumulus", "src"), ("cumulus-io", "src/io"):
            self.assertEqual(exported_names(self.build / path / f"lib{name}-1.dll"),
                             declared_functions(ROOT / "include", name))

    def test_the_static_libraries_export_nothing_from_the_hosts_binary(self) -> None:
        self.assertEqual(exported_names(self.static_host), set())
        (self.folder / "plugin.c").write_text("__declspec(dllexport) void start(void) {}\n")
        plugin = self.link(
            "plugin.dll", self.folder / "plugin.c", "-shared", "-Wl,--whole-archive",
            self.build / "src/io/libcumulus-io.a", self.build / "src/libcumulus.a",
            "-Wl,--no-whole-archive")
        self.assertEqual(exported_names(plugin), {"start"})


if __name__ == "__main__":
    unittest.main()
