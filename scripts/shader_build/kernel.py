"""One shader, with a binding point for each of its resources."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from . import glslang, parameters, source
from .source import PARAMETERS, Declaration, ShaderError, Source

MAIN = re.compile(r"^void main\(", re.MULTILINE)
# What OpenGL 4.3 guarantees one shader, and src/gl/saved_state.h has room for.
MOST_BINDINGS = {"sampler": 16, "image": 8, "uniform_block": 8, "storage_block": 8, PARAMETERS: 1}
# The specialization constants, which src/gl/program.c sets. With them a kernel uses more resources.
CONSTANTS = re.compile(r"^(#define (?:HAS_CUTS|HAS_TWO_PROFILES|IS_ON_GLOBE)) 0$", re.MULTILINE)


@dataclass
class Kernel:
    source: Source  # with its bindings
    stage: str
    # The file that has its main. Variants of one kernel share that, and so their arguments.
    family: str
    bindings: list[tuple[Declaration, int]]  # what a dispatch must bind, and where
    reflection: glslang.Reflection


def is_needed(declaration: Declaration, reflection: glslang.Reflection) -> bool:
    """OpenGL wants a buffer behind every block that is declared, used or not."""
    return bool(declaration.members) or declaration.name in reflection.used


def number(declarations: list[Declaration]) -> dict[str, int]:
    """Each kind counts from 0, so that we replace as few of the host's bindings as we can."""
    taken: dict[str, list[str]] = defaultdict(list)
    points = {}
    for declaration in declarations:
        others = taken[declaration.kind]
        if declaration.resource not in others:
            others.append(declaration.resource)
        points[declaration.name] = others.index(declaration.resource)
    return points


def build(root: Path, name: str, validator: str) -> Kernel:
    text = source.read(root, name)
    stage = Path(name).suffix[1:]
    specialized = replace(text, text=CONSTANTS.sub(r"\1 1", text.text))
    if specialized != text:
        glslang.run(validator, stage, text, [])
    reflection = glslang.reflect(validator, stage, specialized)
    known = {found.name: found
             for file in text.files for found in source.declarations_in(root, file)}
    declared = [known[declared_name] for declared_name in reflection.declared]
    needed = [found for found in declared if is_needed(found, reflection)]
    points = number(needed + [found for found in declared if found not in needed])
    bindings = {found.resource: (found, points[found.name]) for found in needed}
    for found, point in bindings.values():
        if point >= MOST_BINDINGS[found.kind]:
            raise ShaderError(f"{name}: with {found.name}, it has too many of that kind")
    if PARAMETERS in bindings and known[PARAMETERS].members[0].name not in reflection.offsets:
        raise ShaderError(f"{name}: it uses none of its {PARAMETERS}")
    text.text = source.with_bindings(text.text, points)
    if PARAMETERS in bindings:
        text.text = parameters.as_uniform_array(text.text, known[PARAMETERS], reflection)
    family = next(file for file in text.files
                  if MAIN.search((root / file).read_text(encoding="ascii")))
    return Kernel(text, stage, family, list(bindings.values()), reflection)
