#!/usr/bin/env python3
"""Checks the shaders with glslang, and writes them into C source with their binding tables."""

import argparse
import sys
from pathlib import Path

sys.dont_write_bytecode = True  # The source tree may be read-only, and stays clean.

from shader_build import command, emit, glslang, kernel, source  # noqa: E402

# The oldest GLSL in which hosts may use their include, and the newest.
HOST_VERSIONS = ("130", "460")


def read_host_glsl(path: Path, validator: str) -> str:
    text = path.read_text(encoding="ascii")
    for version in HOST_VERSIONS:
        whole = f"#version {version}\n#line 1\n{text}void main() {{}}\n"
        glslang.run(validator, "frag", source.Source(path.name, [path.name], whole), [])
    return text


def generate(arguments: argparse.Namespace) -> tuple[list[source.Source], str, str]:
    kernels = kernel.build_all(arguments.root, arguments.shaders, arguments.glslang)
    host_glsl = read_host_glsl(arguments.host_glsl, arguments.glslang)
    shaders = [built.source for built in kernels]
    return shaders, emit.header(kernels), emit.definitions(kernels, host_glsl)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host-glsl", type=Path, required=True)
    command.run(parser, generate)
