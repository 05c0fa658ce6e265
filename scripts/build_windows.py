#!/usr/bin/env python3
"""Builds the core for 64-bit Windows with MinGW, and packs it as a zip file in a new folder.

scripts/windows-archive runs this and then checks the result.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MINGW = "x86_64-w64-mingw32"
# scripts/install-packages puts it there.
QHULL_SOURCE = Path("/usr/local/src/libqhull_r")
# With -static, the DLL needs none of MinGW's beside it.
CROSS_FILE = """\
[binaries]
c = '{mingw}-gcc-posix'
cpp = '{mingw}-g++-posix'
ar = '{mingw}-ar'
pkgconfig = 'pkg-config'
[properties]
pkg_config_libdir = '{dependencies}'
[built-in options]
c_link_args = ['-static']
cpp_link_args = ['-static']
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
"""
# The archive's files that the build does not make. The licences are of all that is in the DLL.
COPIED = {
    "README.txt": ROOT / "docs/windows_archive.txt",
    "CHANGELOG.md": ROOT / "CHANGELOG.md",
    "licences/libcumulus.txt": ROOT / "LICENSE",
    "licences/qhull.txt": QHULL_SOURCE / "COPYING.txt",
    "licences/cglm.txt": Path("/usr/share/doc/libcglm-dev/copyright"),
    "licences/glad.txt": Path("/usr/share/doc/python3-glad/copyright"),
    "licences/Apache-2.0.txt": Path("/usr/share/common-licenses/Apache-2.0"),
    "licences/mingw-w64.txt": Path("/usr/share/doc/mingw-w64-common/copyright"),
    "licences/gcc.txt": Path("/usr/share/doc/gcc-mingw-w64-base/copyright"),
    **{f"example/{path.name}": path for path in ROOT.glob("examples/wgl/*.[ch]")},
    "example/CMakeLists.txt": ROOT / "examples/wgl/CMakeLists.txt",
}


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def provide_dependencies(folder: Path, optimization: str) -> None:
    """Debian has no Windows builds of them. cglm is only headers, which are portable."""
    folder.mkdir()
    (folder / "cglm").symlink_to("/usr/include/cglm")
    (folder / "libqhull_r").symlink_to(QHULL_SOURCE)

    def compile_for_qhull(source: Path) -> Path:
        made = folder / f"{source.stem}.o"
        run(f"{MINGW}-gcc-posix", f"-O{optimization}", "-w", "-c", source, "-o", made)
        return made

    with ThreadPoolExecutor() as pool:
        objects = pool.map(compile_for_qhull, sorted(QHULL_SOURCE.glob("*_r.c")))
    run(f"{MINGW}-ar", "rcs", folder / "libqhull_r.a", *objects)
    for package, libraries in ("cglm", ""), ("qhull_r", '-L"${pcfiledir}" -lqhull_r'):
        (folder / f"{package}.pc").write_text(
            f"Name: {package}\nDescription:\nVersion: 99\n"
            f'Cflags: -I"${{pcfiledir}}"\nLibs: {libraries}\n')


def build(folder: Path, optimization: str) -> str:
    """Returns the version."""
    provide_dependencies(folder / "dependencies", optimization)
    (folder / "cross.ini").write_text(
        CROSS_FILE.format(mingw=MINGW, dependencies=folder / "dependencies"))
    run("meson", "setup", folder / "build", ROOT, "--cross-file", folder / "cross.ini",
        "--prefix=/", "--libdir=lib", "-Dio=false", "-Dwerror=true", "-Ddebug=false",
        f"-Doptimization={optimization}")
    run("meson", "compile", "-C", folder / "build")
    project = json.loads((folder / "build/meson-info/intro-projectinfo.json").read_text())
    return str(project["version"])


def write_microsoft_import_library(dll: Path, library: Path) -> None:
    """MinGW's own has another name and layout than Visual Studio's linker expects."""
    tables = subprocess.check_output([f"{MINGW}-objdump", "--private-headers", dll], text=True)
    names = re.findall(r"(?m)^\t\[ *\d+\] (\w+)$", tables)
    definitions = library.with_suffix(".def")
    definitions.write_text("\n".join([f"LIBRARY {dll.name}", "EXPORTS", *names, ""]))
    run("lld-link", "/machine:x64", f"/def:{definitions}", f"/out:{library}")
    definitions.unlink()


def pack(build_folder: Path, tree: Path) -> None:
    run("meson", "install", "-C", build_folder, "--no-rebuild", "--destdir", tree)
    # The static library would need qhull too, and suits only this MinGW.
    (tree / "lib/libcumulus.a").unlink()
    package = tree / "lib/pkgconfig/cumulus.pc"
    text = re.sub(r"(?m)^\w+\.private:.*\n", "", package.read_text())
    package.write_text(re.sub(r"^prefix=.*", "prefix=${pcfiledir}/../..", text))
    [dll] = tree.glob("bin/*.dll")
    write_microsoft_import_library(dll, tree / "lib/cumulus.lib")
    for name, source in COPIED.items():
        (tree / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(source, tree / name)
    shutil.make_archive(str(tree), "zip", tree.parent, tree.name)
    shutil.rmtree(tree)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--optimization", choices=["0", "2"], default="2")
    arguments = parser.parse_args()
    if not COPIED["licences/qhull.txt"].is_file():
        sys.exit("build_windows.py: first run scripts/install-packages windows")
    folder = arguments.folder.resolve()
    try:
        folder.mkdir(parents=True)
        version = build(folder, arguments.optimization)
        pack(folder / "build", folder / f"cumulus-{version}-windows-x64")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"build_windows.py: {error}")


if __name__ == "__main__":
    main()
