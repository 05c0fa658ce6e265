"""Builds the last commit as a user would get it, outside the checkout, and hosts against it.

The hosts' build files take their lines from docs/integration.md.
"""
from __future__ import annotations

import re
import shlex
import shutil
import unittest
from pathlib import Path

from installed_case import (EXAMPLES, HERE, IS_FULL_RUN, QUICK, REQUIRED_ONLY, ROOT, VERSION,
                            HostCase, dynamic_entries, run, system_flags)

COMMON = sorted((EXAMPLES / "common").glob("*.c"))
in_a_full_run = unittest.skipUnless(IS_FULL_RUN, "each clean build is slow; see scripts/test --all")


def documented(language: str) -> str:
    [lines] = re.findall(rf"(?s)```{language}\n(.*?)```",
                         (ROOT / "docs/integration.md").read_text())
    return lines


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

    def install(self, source: Path, compiler: str, *options: str) -> Path:
        """Only the installed files are left."""
        prefix = self.folder / "prefix"
        run("meson", "setup", source / "build", source, f"--prefix={prefix}", "--libdir=lib",
            *QUICK, *options, CC=compiler)
        run("meson", "install", "-C", source / "build")
        shutil.rmtree(source)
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

    def test_the_tarball_installs_with_gcc_and_no_optional_dependency(self) -> None:
        # The readers and the examples take longer to compile than the core.
        options = REQUIRED_ONLY if IS_FULL_RUN else ("-Dio=false",)
        prefix = self.install(self.unpack_tarball(self.folder / "source"), "gcc", *options)
        if IS_FULL_RUN:
            self.assert_shot_draws_a_cloud(prefix / "bin/cumulus-shot")
        self.assert_cmake_host_draws(prefix)
        self.assert_pkg_config_hosts_draw(prefix, "gcc", "g++")

    @in_a_full_run
    def test_a_clone_installs_its_core_with_clang(self) -> None:
        prefix = self.install(self.clone(), "clang", "-Dio=false")
        self.assertEqual(list(prefix.glob("lib/*-io*")), [])
        self.assert_pkg_config_hosts_draw(prefix, "clang", "clang++")

    @in_a_full_run
    def test_cmake_links_a_build_that_is_only_static(self) -> None:
        self.assert_cmake_host_draws(
            self.install(self.clone(), "gcc", "-Dio=false", "-Ddefault_library=static"))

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
        run("meson", "setup", project / "build", project, "--force-fallback-for=cumulus", *QUICK)
        run("meson", "compile", "-C", project / "build")
        self.assert_draws_a_cloud(project / "build/host")


if __name__ == "__main__":
    unittest.main()
