"""Makes the Windows archive, and runs hosts that are built from it alone under Wine.

The static library and libcumulus-io are not in it, and are tested from the same build.
"""
from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from installed_case import (DRIVER_PATH, EXAMPLES, REQUIRED_ONLY, ROOT, VERSION, declared_functions,
                            documented, run)
from PIL import Image, ImageChops
from window_case import Desktop

SKY = (102, 153, 204)
MINGW = "x86_64-w64-mingw32"
DLL = "libcumulus-1.dll"
BARE_LOADER = """\
#include "loader.h"
#include <windows.h>
cumulus_gl_function load_with_wgl(void *user, const char *name) {
    return (cumulus_gl_function)wglGetProcAddress(name);
}
"""
# With none of Microsoft's headers or runtime at hand, it starts here and reports by its status.
MICROSOFT_HOST = """\
#include <cumulus/cumulus.h>
int _fltused;
int mainCRTStartup(void) {
    cumulus_layer layer;
    cumulus_layer_init(&layer, sizeof layer);
    return cumulus_version() == CUMULUS_VERSION && layer.base == 1200 && layer.wind[0] == 8 &&
           cumulus_layer_set_type(&layer, 99) == CUMULUS_ERROR_INVALID_ARGUMENT ? 42 : 1;
}
"""
# The toolchain that is nearest to Visual Studio's: the same ABI, and the same kind of linker.
MICROSOFT_TOOLS = (
    "-DCMAKE_C_COMPILER=clang", "-DCMAKE_C_COMPILER_TARGET=x86_64-pc-windows-msvc",
    "-DCMAKE_C_COMPILER_FORCED=ON", "-DCMAKE_C_FLAGS=-ffreestanding",
    "-DCMAKE_C_STANDARD_LIBRARIES=", "-DCMAKE_MSVC_RUNTIME_LIBRARY=",
    f"-DCMAKE_RC_COMPILER={MINGW}-windres")


def exported_names(binary: Path) -> set[str]:
    tables = run(f"{MINGW}-objdump", "--private-headers", binary)
    return set(re.findall(r"(?m)^\t\[ *\d+\] (\w+)$", tables))


def imported_libraries(binary: Path) -> set[str]:
    return set(re.findall(r"DLL Name: (\S+)", run(f"{MINGW}-objdump", "--private-headers", binary)))


def add_io(folder: Path) -> None:
    """To a build of build_windows.py's. Debian's headers of stb and NanoVDB are portable."""
    dependencies = folder / "dependencies"
    for name in "nanovdb", "stb":
        (dependencies / name).symlink_to(Path("/usr/include") / name)
    (dependencies / "stb.pc").write_text(
        'Name: stb\nDescription:\nVersion: 99\nCflags: -I"${pcfiledir}/stb"\n')
    run("meson", "setup", "--reconfigure", folder / "build", ROOT, "-Dio=true", *REQUIRED_ONLY,
        "-Dnanovdb=enabled", f"-Dcpp_args={shlex.quote(f'-isystem{dependencies}')}")
    run("meson", "compile", "-C", folder / "build")


class Windows(unittest.TestCase):
    """The tests share one build, one display and one Wine."""

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        # scripts/windows-archive gives the optimised build that it has made.
        made = Path(os.environ.get("CUMULUS_WINDOWS_FOLDER", cls.folder / "made"))
        if "CUMULUS_WINDOWS_FOLDER" not in os.environ:
            run(sys.executable, ROOT / "scripts/build_windows.py", made, "--optimization=0")
        name = f"cumulus-{VERSION}-windows-x64"
        shutil.unpack_archive(made / f"{name}.zip", cls.folder / "Program Files")
        cls.archive = cls.folder / "Program Files" / name
        add_io(made)
        cls.build, cls.dependencies = made / "build", made / "dependencies"
        cls.static_host = cls.build / "examples/wgl/cumulus-wgl-static.exe"
        cls.linux_pixels = subprocess.check_output(os.environ["CUMULUS_WGL_REFERENCE"])
        cls.start_wine()

    @classmethod
    def start_wine(cls) -> None:
        owner = unittest.TestCase()
        cls.addClassCleanup(owner.doCleanups)
        cls.wine_environment = {
            **os.environ, **Desktop(owner, 640, 480).variables, "LD_LIBRARY_PATH": DRIVER_PATH,
            "WINEPREFIX": str(cls.folder / "wine"), "WINEPATH": "",
            # Without these, a new prefix offers to download Mono and Gecko, and adds menu entries.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "WINEDEBUG": "-all"}
        # Wine's services outlive a program, and hold on to the display and to any pipe.
        owner.addCleanup(subprocess.run, ["wineserver", "--kill"], env=cls.wine_environment)
        # They would otherwise stop between two tests, and they are slow to start.
        (cls.folder / "wine").mkdir()
        subprocess.run(["wineserver", "--persistent=120"], env=cls.wine_environment,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)

    def run_in_wine(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        with tempfile.TemporaryFile("w+") as errors:
            result = subprocess.run(["wine", *command], env=self.wine_environment, cwd=self.folder,
                                    stdout=errors, stderr=errors, text=True, check=False)
            errors.seek(0)
            result.stderr = errors.read()
        return result

    def build_with_cmake(self, project: Path, *options: str) -> Path:
        build = self.folder / f"{project.name}-build"
        run("cmake", "-G", "Ninja", "-S", project, "-B", build, "-DCMAKE_SYSTEM_NAME=Windows",
            f"-DCMAKE_PREFIX_PATH={self.archive}", *options)
        run("cmake", "--build", build)
        return build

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
            wanted = Image.frombytes("RGB", got.size, self.linux_pixels, "raw", "RGB", 0, -1)
            difference = ImageChops.difference(got, wanted)
            self.assertLessEqual(max(most for _, most in difference.getextrema()), 1)
            # The opening is in the middle, and shows the sky.
            self.assertEqual(got.getpixel((got.width // 2, got.height // 2)), SKY)
            cloudy = sum(pixel != SKY for pixel in got.getdata())
            self.assertGreater(cloudy, got.width * got.height / 10)

    def test_the_archives_example_draws_through_the_dll(self) -> None:
        host = self.build_with_cmake(
            self.archive / "example", f"-DCMAKE_C_COMPILER={MINGW}-gcc-posix") / "cumulus-wgl.exe"
        self.assertIn(DLL, imported_libraries(host))
        self.assert_draws_as_linux_does(host)

    def test_a_host_with_microsofts_abi_links_the_archives_import_library(self) -> None:
        project = self.folder / "microsoft"
        project.mkdir()
        (project / "host.c").write_text(MICROSOFT_HOST)
        (project / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.16)\nproject(host C)\n"
            f"add_executable(host host.c)\n{documented('cmake')}")
        build = self.build_with_cmake(project, *MICROSOFT_TOOLS)
        self.assertIn("lib/cumulus.lib", (build / "build.ninja").read_text())
        shutil.copy(self.archive / "bin" / DLL, build)
        self.assertEqual(self.run_in_wine(build / "host.exe").returncode, 42)

    def test_pkg_config_finds_the_archive_wherever_it_is(self) -> None:
        flags = run("pkg-config", "--cflags", "--libs", "cumulus", PKG_CONFIG_PATH="",
                    PKG_CONFIG_LIBDIR=str(self.archive / "lib/pkgconfig"))
        plugin = self.folder / "clouds.dll"
        run(f"{MINGW}-gcc-posix", "-shared", "-o", plugin, self.archive / "example/clouds.c",
            *shlex.split(flags))
        self.assertIn(DLL, imported_libraries(plugin))

    def test_the_archives_dll_needs_only_those_of_windows(self) -> None:
        self.assertEqual(imported_libraries(self.archive / "bin" / DLL),
                         {"KERNEL32.dll", "msvcrt.dll"})

    def test_each_import_library_has_every_function(self) -> None:
        for library in "cumulus.lib", "libcumulus.dll.a":
            contents = (self.archive / "lib" / library).read_bytes().decode("latin-1")
            self.assertEqual(set(re.findall(r"__imp_(\w+)", contents, re.ASCII)),
                             declared_functions(ROOT / "include", "cumulus"), library)

    def test_the_archive_has_the_cores_headers_and_the_licences(self) -> None:
        self.assertEqual(
            {path.name for path in self.archive.glob("include/cumulus/*")},
            {path.name for path in ROOT.glob("include/cumulus/*")} - {"io.h", "meson.build"})
        for name, holder in (("libcumulus", "libcumulus"), ("qhull", "Geometry Center"),
                             ("cglm", "cglm"), ("glad", "glad"), ("mingw-w64", "mingw-w64")):
            self.assertIn(holder, (self.archive / f"licences/{name}.txt").read_text())

    def test_a_host_draws_through_the_static_library(self) -> None:
        self.assertNotIn(DLL, imported_libraries(self.static_host))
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
        for name, path in ("cumulus", self.archive / "bin"), ("cumulus-io", self.build / "src/io"):
            self.assertEqual(exported_names(path / f"lib{name}-1.dll"),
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
