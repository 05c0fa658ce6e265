"""What the two embedding scripts share: their command line, and the files that they write."""

import argparse
import sys
from pathlib import Path
from typing import Callable

from .source import ShaderError, Source

# From the arguments: the shaders that were read, the C header and the C source.
Generator = Callable[[argparse.Namespace], tuple[list[Source], str, str]]
# C promises only 4095 characters in a string. gcc, clang and Visual Studio 2022 have no limit, and
# a string compiles much faster than a list of its bytes.
LONG_STRINGS = '#ifdef __GNUC__\n#pragma GCC diagnostic ignored "-Woverlength-strings"\n#endif\n'


def text_array(name: str, text: str) -> str:
    """A literal for each line. Question marks are escaped, as they could make a trigraph."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("?", "\\?")
    literals = escaped.replace("\n", '\\n"\n"')
    return f'const unsigned char {name}[] =\n"{literals}";'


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

    arguments.source.write_text(
        f'#include "{arguments.header.name}"\n\n{LONG_STRINGS}\n{definitions}', encoding="ascii")
    # An untouched header spares its users a rebuild.
    if not arguments.header.exists() or arguments.header.read_text(encoding="ascii") != header:
        arguments.header.write_text(header, encoding="ascii")
    inputs = {root / file for shader in shaders for file in shader.files}
    inputs.update(Path(__file__).resolve().parent.glob("*.py"))
    paths = " ".join(path.as_posix().replace(" ", "\\ ") for path in sorted(inputs))
    arguments.depfile.write_text(f"{arguments.source}: {paths}\n", encoding="utf-8")
