"""What the two embedding scripts share: their command line, and the files that they write."""

import argparse
import sys
from pathlib import Path
from typing import Callable

from .source import ShaderError, Source

# From the arguments: the shaders that were read, the C header and the C source.
Generator = Callable[[argparse.Namespace], tuple[list[Source], str, str]]


def text_array(name: str, text: str) -> str:
    """Bytes rather than a string literal, whose length C compilers limit."""
    data = [*text.encode("ascii"), 0]
    rows = (",".join(map(str, data[i:i + 32])) for i in range(0, len(data), 32))
    return f"const unsigned char {name}[] = {{\n" + ",\n".join(rows) + "};"


def run(parser: argparse.ArgumentParser, generate: Generator) -> None:
    for option in ("root", "source", "header", "depfile"):
        parser.add_argument(f"--{option}", type=Path, required=True)
    parser.add_argument("--glslang", required=True)
    parser.add_argument("shaders", type=Path, nargs="+")
    arguments = parser.parse_args()
    root = arguments.root = arguments.root.resolve()
    arguments.shaders = [path.resolve().relative_to(root).as_posix() for path in arguments.shaders]
    try:
        shaders, header, definitions = generate(arguments)
    except ShaderError as error:
        sys.exit(str(error))

    arguments.source.write_text(f'#include "{arguments.header.name}"\n\n{definitions}',
                                encoding="ascii")
    # An untouched header spares its users a rebuild.
    if not arguments.header.exists() or arguments.header.read_text(encoding="ascii") != header:
        arguments.header.write_text(header, encoding="ascii")
    inputs = {root / file for shader in shaders for file in shader.files}
    inputs.update(Path(__file__).resolve().parent.glob("*.py"))
    paths = " ".join(path.as_posix().replace(" ", "\\ ") for path in sorted(inputs))
    arguments.depfile.write_text(f"{arguments.source}: {paths}\n", encoding="utf-8")
