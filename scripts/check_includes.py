#!/usr/bin/env python3
"""Fails if a folder of the source includes a header of one that comes after it, or if any but
gl/ speaks OpenGL."""

import re
import sys
from pathlib import Path

ORDER = "core schedule gl field edit light sky weather billboard output trace render api".split()
# All inline, and libcumulus-io uses it too.
SHARED = "core/struct_size.h"
INCLUDE = re.compile(r'^#include "(([^"/]+)/[^"]+)"', re.MULTILINE)
OPENGL = re.compile(r"\b(?:GL_[A-Z]\w*|GL[a-z]+|gl(?:->|\.)call)\b")
STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|//.*')


def may_include(folder: str, other: str) -> bool:
    """A folder that is not in the order stands alone."""
    return other == folder or (folder in ORDER and other in ORDER[:ORDER.index(folder)])


def main() -> None:
    root = Path(sys.argv[1])
    faults = [
        f"{path}: {folder}/ may not include {header}"
        for path in sorted(root.glob("*/**/*.[ch]*"))
        for folder in path.relative_to(root).parts[:1]
        for header, other in INCLUDE.findall(path.read_text(encoding="utf-8"))
        # Any other is shared with the shaders, and includes nothing.
        if (root / header).exists() and header != SHARED and not may_include(folder, other)
    ] + [
        f"{path}: only gl/ may use {name}"
        for path in sorted(root.glob("*/**/*.[ch]*")) if path.parent.name != "gl"
        for name in OPENGL.findall(STRING_OR_COMMENT.sub("", path.read_text(encoding="utf-8")))
    ]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
