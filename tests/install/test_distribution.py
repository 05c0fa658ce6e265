"""Builds the last commit as a user would get it, outside the checkout, and hosts against it.

The hosts' build files take their lines from docs/integration.md.
"""
from __future__ import annotations

import re
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from installed_case import (EXAMPLES, HERE, VERSION, HostCase, dynamic_entries, run,
                            system_flags)

ROOT = HERE.parents[1]
COMMON = sorted((EXAMPLES / "common").glob("*.c"))
# Without optimisation, since the suite's own build has had it.
QUICK = ("-Dwerror=true", "-Doptimization=0", "-Ddebug=false")
REQUIRED_ONLY = ("-Dassimp=disabled", "-Dopenvdb=disabled", "-Dtests=false")

MINGW = "x86_64-w64-mingw32"
CROSS_FILE = f"""\
[binaries]
c = '{MINGW}-gcc-posix'
cpp = '{MINGW}-g++-posix'
ar = '{MINGW}-ar'
pkgconfig = 'pkg-config'
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
"""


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
        prefix = self.install(self.unpack_tarball(self.folder / "source"), "gcc", *REQUIRED_ONLY)
        self.assert_shot_draws_a_cloud(prefix / "bin/cumulus-shot")
        self.assert_cmake_host_draws(prefix)
        self.assert_pkg_config_hosts_draw(prefix, "gcc", "g++")

    def test_a_clone_installs_its_core_with_clang(self) -> None:
        prefix = self.install(self.clone(), "clang", "-Dio=false")
        self.assertEqual(list(prefix.glob("lib/*-io*")), [])
        self.assert_pkg_config_hosts_draw(prefix, "clang", "clang++")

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

    def test_mingw_compiles_both_libraries_and_lacks_nothing_that_they_call(self) -> None:
        # Debian has no Windows builds of our dependencies, but their headers are portable.
        headers = self.folder / "headers"
        headers.mkdir()
        for name in "cglm", "libqhull_r", "nanovdb", "stb":
            (headers / name).symlink_to(Path("/usr/include") / name)
        for package, folder in ("cglm", ""), ("qhull_r", ""), ("stb", "stb"):
            (headers / f"{package}.pc").write_text(
                f"Name: {package}\nDescription:\nVersion: 99\nCflags: -I{headers / folder}\n")
        (self.folder / "cross.ini").write_text(CROSS_FILE)
        build = self.folder / "build"
        run("meson", "setup", build, self.clone(), "--cross-file", self.folder / "cross.ini",
            "-Ddefault_library=static", "-Dexamples=false", f"-Dcpp_args=-isystem{headers}",
            *QUICK, *REQUIRED_ONLY, PKG_CONFIG_LIBDIR=str(headers))
        run("meson", "compile", "-C", build)
        link = subprocess.run(
            [f"{MINGW}-g++-posix", "-shared", "-o", build / "both.dll", "-Wl,--whole-archive",
             build / "src/libcumulus.a", build / "src/io/libcumulus-io.a",
             "-Wl,--no-whole-archive"], capture_output=True, text=True, check=False)
        lacking = set(re.findall(r"undefined reference to `(?:__imp_)?(\w+?)_?[_']", link.stderr))
        self.assertEqual(lacking, {"qh"}, link.stderr)


if __name__ == "__main__":
    unittest.main()
