"""Builds the last commit as a user would get it, outside the checkout, and hosts against it.

The hosts' build files take their lines from docs/integration.md.
"""
from __future__ import annotations

import os
import shlex
import shutil
import unittest
from pathlib import Path

from installed_case import (EXAMPLES, HERE, IS_FULL_RUN, QUICK, REQUIRED_ONLY, ROOT, VERSION,
                            HostCase, documented, dynamic_entries, run, system_flags)

COMMON = sorted((EXAMPLES / "common").glob("*.c"))
in_a_full_run = unittest.skipUnless(IS_FULL_RUN, "each clean build is slow; see scripts/test --all")


def path_without_generators(folder: Path) -> str:
    """A PATH with every program of this one but glad and glslang."""
    folder.mkdir()
    programs = {path.name: path for place in reversed(os.get_exec_path())
                for path in Path(place).resolve().glob("*")}
    for name, path in programs.items():
        if not name.startswith(("glad", "glslang")):
            (folder / name).symlink_to(path)
    return str(folder)


@unittest.skipUnless((ROOT / ".git").exists(), "this is not a git checkout")
class Distribution(HostCase):
    def clone(self) -> Path:
        run("git", "clone", "--quiet", ROOT, self.folder / "clone")
        return self.folder / "clone"

    def unpack_tarball(self, to: Path) -> Path:
        clone = self.clone()
        run("meson", "setup", clone / "build", clone, "-Dio=false")
        run("meson", "dist", "-C", clone / "build", "--no-tests", "--formats", "gztar")
        shutil.unpack_archive(clone / f"build/meson-dist/cumulus-{VERSION}.tar.gz", self.folder)
        shutil.rmtree(clone)
        return Path(shutil.move(self.folder / f"cumulus-{VERSION}", to))

    def install(self, source: Path, compiler: str, *options: str, **variables: str) -> Path:
        prefix = self.folder / "prefix"
        run("meson", "setup", source / "build", source, f"--prefix={prefix}", "--libdir=lib",
            *QUICK, *options, CC=compiler, **variables)
        run("meson", "install", "-C", source / "build", **variables)
        return prefix

    def install_clone(self, compiler: str, *options: str) -> Path:
        """Only the installed files are left."""
        clone = self.clone()
        prefix = self.install(clone, compiler, "-Dio=false", *options)
        shutil.rmtree(clone)
        return prefix

    def assert_pkg_config_hosts_draw(self, prefix: Path, c: str, cpp: str) -> None:
        objects = [self.folder / f"{source.stem}.o" for source in COMMON]
        for source, made in zip(COMMON, objects):
            run(c, "-c", source, "-o", made, f"-I{prefix}/include")
        for static in False, True:
            for library in list(prefix.glob("lib/*.so*")) * static:
                library.unlink()
            flags = shlex.split(run("pkg-config", "--cflags", "--libs", *["--static"] * static,
                                    "cumulus", PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig"))
            for compiler, language in (c, "c"), (cpp, "c++"):
                with self.subTest(static=static, language=language):
                    host = self.folder / "host"
                    run(compiler, "-o", host, f"-I{EXAMPLES}/common", *objects, "-x", language,
                        HERE / "host.c", *flags, *system_flags("epoxy"), "-lm",
                        f"-Wl,-rpath,{prefix}/lib")
                    self.assertEqual("libcumulus.so.1" in dynamic_entries(host, "NEEDED"),
                                     not static)
                    self.assert_draws_a_cloud(host)

    def assert_cmake_host_draws(self, prefix: Path) -> None:
        project = self.folder / "cmake"
        project.mkdir()
        (project / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.16)\nproject(host C)\n"
            f"add_executable(host {HERE / 'host.c'} {' '.join(map(str, COMMON))})\n"
            f"target_include_directories(host PRIVATE {EXAMPLES}/common)\n"
            f"target_link_libraries(host PRIVATE epoxy m)\n{documented('cmake')}")
        run("cmake", "-G", "Ninja", "-S", project, "-B", project / "build",
            f"-DCMAKE_PREFIX_PATH={prefix}")
        run("cmake", "--build", project / "build")
        self.assert_draws_a_cloud(project / "build/host")

    def test_the_tarballs_core_installs_without_glad_or_glslang(self) -> None:
        source = self.unpack_tarball(self.folder / "source")
        path = path_without_generators(self.folder / "programs")
        shader = source / "shaders/field/clear.comp"
        shader.write_bytes(shader.read_bytes().replace(b"\n", b"\r\n"))  # as git may leave it
        prefix = self.install(source, "gcc", "-Dio=false", PATH=path)

        # A user's change to a shader is never passed over.
        shader.write_text(shader.read_text() + "// changed\n")
        with self.assertRaisesRegex(AssertionError, "(?s)field/clear.comp.*'glslangValidator' not"):
            run("ninja", "-C", source / "build", PATH=path)
        shutil.rmtree(source)
        self.assert_cmake_host_draws(prefix)
        self.assert_pkg_config_hosts_draw(prefix, "gcc", "g++")

    @in_a_full_run
    def test_the_tarball_installs_its_programs_with_no_optional_dependency(self) -> None:
        source = self.unpack_tarball(self.folder / "source")
        prefix = self.install(source, "gcc", *REQUIRED_ONLY)
        shutil.rmtree(source)
        self.assert_shot_draws_a_cloud(prefix / "bin/cumulus-shot")

    @in_a_full_run
    def test_a_clone_installs_its_core_with_clang(self) -> None:
        prefix = self.install_clone("clang")
        self.assertEqual(list(prefix.glob("lib/*-io*")), [])
        self.assert_pkg_config_hosts_draw(prefix, "clang", "clang++")

    @in_a_full_run
    def test_cmake_links_a_build_that_is_only_static(self) -> None:
        self.assert_cmake_host_draws(self.install_clone("gcc", "-Ddefault_library=static"))

    @in_a_full_run
    def test_the_tarball_is_a_meson_subproject(self) -> None:
        project = self.folder / "meson"
        (project / "subprojects").mkdir(parents=True)
        self.unpack_tarball(project / "subprojects/cumulus")
        shutil.copytree(EXAMPLES / "common", project / "common")
        shutil.copy(HERE / "host.c", project)
        (project / "meson.build").write_text(
            f"project('host', 'c')\n{documented('meson')}"
            f"executable('host', 'host.c', {[f'common/{path.name}' for path in COMMON]},\n"
            "  include_directories: 'common', link_args: '-lm',\n"
            "  dependencies: [cumulus, dependency('epoxy')])\n")
        path = path_without_generators(self.folder / "programs")
        run("meson", "setup", project / "build", project, "--force-fallback-for=cumulus", *QUICK,
            PATH=path)
        run("meson", "compile", "-C", project / "build", PATH=path)
        self.assert_draws_a_cloud(project / "build/host")


if __name__ == "__main__":
    unittest.main()
