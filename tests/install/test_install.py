"""Uses the installed library as a host's build would."""
from __future__ import annotations

import json
import os
import re
import unittest
from pathlib import Path

from installed_case import (C_COMPILER, CPP_COMPILER, EXAMPLES, HERE, LIBRARIES, SCENE, VERSION,
                            InstalledCase, declared_functions, dynamic_entries, run, system_flags)

SHADER = """\
#version 330
#extension GL_GOOGLE_include_directive : require
#include "cumulus/cumulus.glsl"
#include "cumulus/cumulus.glsl"
uniform sampler2D cloud;
uniform sampler2DArray depth;
uniform sampler3D haze;
out vec3 colour;
void main() {
    colour = cumulus_veiled(cumulus_veil_at(cloud, depth, haze, vec2(0.5), 100.0), vec3(1.0));
}
"""


class Hosts(InstalledCase):
    def build(self, package: str, static: bool, *arguments: str | Path) -> Path:
        if static:
            for library in list(self.libraries.glob("*.so*")):
                library.unlink()
        program = self.folder / "program"
        run(*C_COMPILER, "-o", program, f"-I{EXAMPLES}/common", *EXAMPLES.glob("common/*.c"),
            *arguments, *self.pkg_config("--cflags", "--libs", *["--static"] * static, package),
            *system_flags("epoxy"), "-lm", f"-Wl,-rpath,{self.libraries}")
        self.assertEqual(f"lib{package}.so.1" in dynamic_entries(program, "NEEDED"), not static)
        return program

    def own_glad(self, *options: str) -> list[str | Path]:
        """For another version of GL than ours, so that using it by mistake could not work."""
        glad = self.folder / "glad"
        run("glad", "--quiet", "--reproducible", "--api", "gl:core=3.3",
            "--extensions", "", "--out-path", glad, "c", *options)
        return [f"-I{glad}/include", glad / "src/gl.c"]

    def assert_host_draws_a_cloud(self, static: bool, *arguments: str | Path) -> None:
        host = self.build("cumulus", static, HERE / "host.c", *arguments)
        self.assert_draws_a_cloud(host)
        self.assertEqual(run(host, "glsl"), (self.includes / "cumulus/cumulus.glsl").read_text())

    def build_shot(self, static: bool) -> Path:
        return self.build(
            "cumulus-io", static, "-D_XOPEN_SOURCE=700", f"-I{EXAMPLES}/program",
            *EXAMPLES.glob("program/*.c"), *EXAMPLES.glob("shot/*.c"), *system_flags("stb"),
            "-ltinyexr")

    def test_a_host_that_exports_its_own_glad_draws_through_the_shared_library(self) -> None:
        self.assert_host_draws_a_cloud(False, "-rdynamic", *self.own_glad("--mx"))

    def test_a_host_with_a_global_glad_links_statically(self) -> None:
        self.assert_host_draws_a_cloud(True, *self.own_glad())

    def test_a_host_with_a_multi_context_glad_links_statically(self) -> None:
        self.assert_host_draws_a_cloud(True, *self.own_glad("--mx"))

    def test_a_host_loads_a_scene_through_the_shared_libraries(self) -> None:
        self.assert_shot_draws_a_cloud(self.build_shot(static=False))

    def test_a_host_loads_a_scene_through_the_static_libraries(self) -> None:
        self.assert_shot_draws_a_cloud(self.build_shot(static=True))

    def test_the_installed_shot_finds_its_libraries(self) -> None:
        self.assert_shot_draws_a_cloud(self.programs / "cumulus-shot")

    def test_the_installed_viewer_finds_its_libraries(self) -> None:
        if os.environ["CUMULUS_HAS_VIEWER"] != "true":
            self.skipTest("the viewer is not built")
        self.assertIn("Usage", run(self.programs / "cumulus-viewer", "--help"))

    def test_the_installed_bench_finds_its_scenes(self) -> None:
        [scenes] = self.folder.glob("**/cumulus/scenes")
        for name in "far", "close", "inside":
            self.assertTrue((scenes / f"{name}.ini").is_file(), name)
            (scenes / f"{name}.ini").write_text(SCENE + "[render]\nquality = low\n")
        report = json.loads(run(
            self.programs / "cumulus-bench", "--size", "8x8", "--frames", "1", "--quick", "--json"))
        self.assertEqual([scene["quality"] for scene in report["scenes"]], ["low"] * 3)


class CMakePackage(InstalledCase):
    def configure(self, lines: str) -> Path:
        """The tree is not where it was configured to be."""
        (self.folder / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.16)\nproject(host C)\n{lines}\n")
        run("cmake", "-G", "Ninja", "-S", self.folder, "-B", self.folder / "build",
            f"-Dcumulus_DIR={self.libraries}/cmake/cumulus", CC=" ".join(C_COMPILER))
        return self.folder / "build"

    def test_io_brings_the_core_and_the_headers_with_it(self) -> None:
        (self.folder / "host.c").write_text(
            "#include <cumulus/cumulus.h>\n#include <cumulus/io.h>\n"
            "int main(void) { cumulus_scene_destroy(0); return !cumulus_version(); }\n")
        build = self.configure("find_package(cumulus REQUIRED COMPONENTS io)\n"
                               f"find_package(cumulus {VERSION} EXACT REQUIRED)\n"
                               "add_executable(host host.c)\n"
                               "target_link_libraries(host PRIVATE cumulus::io)")
        run("cmake", "--build", build)
        run(build / "host")
        self.assertIn("libcumulus-io.so.1", dynamic_entries(build / "host", "NEEDED"))

    def test_it_refuses_what_it_does_not_have(self) -> None:
        for request, cause in (("1.99", "compatible"), ("0.9", "compatible"), ("2", "compatible"),
                               ("COMPONENTS rain", "rain")):
            with self.subTest(request), self.assertRaisesRegex(AssertionError, cause):
                self.configure(f"find_package(cumulus {request} REQUIRED)")


class Libraries(InstalledCase):
    def test_each_has_a_soname_and_a_versioned_package(self) -> None:
        for name in LIBRARIES:
            soname = f"lib{name}.so.{VERSION.split('.')[0]}"
            self.assertEqual(dynamic_entries(self.libraries / f"lib{name}.so", "SONAME"), [soname])
            self.assertTrue((self.libraries / soname).is_file())
            self.assertEqual(self.pkg_config("--modversion", name), [VERSION])

    def test_each_exports_what_its_headers_declare_and_no_more_all_versioned(self) -> None:
        for name in LIBRARIES:
            declared = declared_functions(self.includes, name)
            table = run("nm", "--dynamic", "--defined-only", self.libraries / f"lib{name}.so")
            symbols = [line.split()[2] for line in table.splitlines() if line.split()[1] != "A"]
            self.assertEqual({symbol.split("@")[0] for symbol in symbols}, declared)
            for symbol in symbols:
                self.assertRegex(symbol, r"@@?CUMULUS_")

    def test_the_static_ones_define_only_names_of_ours(self) -> None:
        for name in LIBRARIES:
            table = run("nm", "--defined-only", self.libraries / f"lib{name}.a")
            strong = re.findall(r"(?m)^\w+ [BCDRT] (\S+)$", table)
            self.assertTrue(strong)
            self.assertEqual(
                [symbol for symbol in strong if not re.search("cumulus_|cml_", symbol)], [])

    def test_the_static_ones_export_nothing_from_the_hosts_binary(self) -> None:
        plugin, source = self.folder / "plugin.so", self.folder / "plugin.c"
        source.write_text("#include <cumulus/cumulus.h>\n"
                          "unsigned start(void) { return cumulus_version(); }\n")
        run(*C_COMPILER, "-shared", "-fPIC", "-o", plugin, source, f"-I{self.includes}",
            "-Wl,--whole-archive", *(self.libraries / f"lib{name}.a" for name in LIBRARIES),
            "-Wl,--no-whole-archive")
        exported = run("nm", "--dynamic", "--defined-only", plugin)
        self.assertIn(" T start\n", exported)
        self.assertEqual(re.findall(r"\S*(?:cumulus_|cml_)\S*", exported), [])

    def test_neither_links_a_gl_or_window_library(self) -> None:
        for name in LIBRARIES:
            library = self.libraries / f"lib{name}.so"
            needed = dynamic_entries(library, "NEEDED")
            self.assertIn("libc.so.6", needed)
            self.assertNotRegex(" ".join(needed), "GL|epoxy|glfw|X11|wayland|cglm")
            self.assertNotRegex(run("nm", "--dynamic", "--undefined-only", library), " e?gl[A-Z]")

    def test_the_core_package_asks_only_for_qhull(self) -> None:
        self.assertEqual(
            self.pkg_config("--print-requires", "--print-requires-private", "cumulus"),
            ["qhull_r"])
        self.assertEqual(self.pkg_config("--libs-only-l", "cumulus"), ["-lcumulus"])
        self.assertEqual(
            self.pkg_config("--libs-only-l", "cumulus-io"), ["-lcumulus-io", "-lcumulus"])


class Headers(InstalledCase):
    def compile_each(self, *compiler: str) -> list[str]:
        """Returns the files that they include."""
        included = []
        for header in self.headers():
            source = self.folder / "alone"
            source.write_text(f"#include <cumulus/{header.name}>\n" * 2)
            run(*compiler, "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", source,
                "-MD", "-MF", self.folder / "included", *self.pkg_config("--cflags", "cumulus-io"))
            included += (self.folder / "included").read_text().split()
        return included

    def test_each_compiles_alone_as_c99_with_no_gl_or_cglm_header(self) -> None:
        included = self.compile_each(*C_COMPILER, "-x", "c", "-std=c99")
        self.assertNotRegex(" ".join(included), "/(GL|KHR|glad|epoxy|cglm)/")

    def test_each_compiles_alone_as_cpp(self) -> None:
        self.compile_each(*CPP_COMPILER, "-x", "c++", "-std=c++11")

    def test_every_public_file_is_installed(self) -> None:
        self.assertEqual(
            {path.name for path in (self.includes / "cumulus").iterdir()},
            {path.name for path in (EXAMPLES.parent / "include/cumulus").iterdir()
             if path.suffix in (".h", ".glsl")})

    def test_a_shader_finds_the_glsl_include_by_the_same_flags(self) -> None:
        shader = self.folder / "glass.frag"
        shader.write_text(SHADER)
        run("glslangValidator", "-G", "--auto-map-bindings", "--auto-map-locations", shader,
            "-o", self.folder / "glass.spv", *self.pkg_config("--cflags-only-I", "cumulus"))

    def test_no_struct_has_padding(self) -> None:
        self.compile_each(*C_COMPILER, "-x", "c", "-Wpadded")
        # Pointers take 4 bytes there, and doubles are aligned to 8. Clang finds padding only in the
        # structs that it lays out, and the dump makes it lay out all of them.
        self.compile_each("clang", "--target=i686-pc-windows-gnu", "-ffreestanding", "-x", "c",
                          "-Wpadded", "-Xclang", "-fdump-record-layouts-complete")


if __name__ == "__main__":
    unittest.main()
