#!/usr/bin/env python3
"""Keeps generated/, the folder with which a release tarball builds without glad and glslang.

Usage: pregenerate.py make             fills it, as the script of `meson dist`
       pregenerate.py changed          lists the files that have changed since
       pregenerate.py copy OUTPUT...   copies its files of those names into a build
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

OUTPUTS = ("src/glad.c", "src/glad.h", "shaders/kernels.c", "shaders/kernels.h")
INPUTS = ("shaders/**/*.*", "include/cumulus/cumulus.glsl", "scripts/embed_shaders.py",
          "scripts/generate_loader.py", "scripts/shader_build/*.py")
# A line for each input: its digest and its path. meson.build reads it too.
RECORD = "generated/inputs.txt"


def digest(path: Path) -> str:
    """Line ends do not count: git may convert them in a host's copy of the tarball."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def make(root: Path) -> None:
    """It has a build of its own, since the checkout may differ from the commit that is packed."""
    with tempfile.TemporaryDirectory() as build:
        subprocess.run(["meson", "setup", build, root, "-Dio=false"], check=True)
        subprocess.run(["meson", "compile", "-C", build, "glad", "embedded_shaders"], check=True)
        (root / "generated").mkdir(exist_ok=True)
        for output in OUTPUTS:
            shutil.copy(Path(build, output), root / "generated")
    inputs = sorted(path for pattern in INPUTS for path in root.glob(pattern))
    (root / RECORD).write_text(
        "".join(f"{digest(path)} {path.relative_to(root).as_posix()}\n" for path in inputs))


def changed(root: Path) -> list[str]:
    entries = (line.split() for line in (root / RECORD).read_text().splitlines())
    return [name for old, name in entries
            if not (root / name).is_file() or digest(root / name) != old]


def main() -> None:
    root = Path(__file__).resolve().parents[1]
    arguments = sys.argv[1:]
    if arguments == ["make"] and "MESON_PROJECT_DIST_ROOT" in os.environ:
        make(Path(os.environ["MESON_PROJECT_DIST_ROOT"]))
    elif arguments == ["changed"]:
        print(", ".join(changed(root)), end="")
    elif arguments[:1] == ["copy"]:
        for output in map(Path, arguments[1:]):
            shutil.copyfile(root / "generated" / output.name, output)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
