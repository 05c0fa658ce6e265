"""One shader, with a binding point for each of its resources."""

from __future__ import annotations

import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from . import glslang, parameters, source
from .source import PARAMETERS, Declaration, ShaderError, Source

MAIN = re.compile(r"^void main\(", re.MULTILINE)
# What OpenGL 4.3 guarantees one shader, and src/gl/saved_state.h has room for.
MOST_BINDINGS = {"sampler": 16, "image": 8, "uniform_block": 8, "storage_block": 8, PARAMETERS: 1}
# The specialization constants, which src/gl/program.c sets. With them a kernel uses more resources.
CONSTANTS = re.compile(r"^(#define (HAS_CUTS|HAS_TWO_PROFILES)) 0$", re.MULTILINE)
# A file with this is built once for each value of the macro, from 0 up to the count.
VARIANTS = re.compile(r"^#pragma variants\((\w+), (\d+)\)$", re.MULTILINE)


@dataclass
class Kernel:
    source: Source  # with its bindings
    # The file that has its main. Variants of one kernel share that, and so their arguments.
    family: str
    bindings: list[tuple[Declaration, int]]  # what a dispatch must bind, and where
    reflection: glslang.Reflection
    variant: int | None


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


def variants_of(root: Path, name: str) -> list[int | None]:
    found = VARIANTS.search((root / name).read_text(encoding="ascii"))
    return list(range(int(found[2]))) if found else [None]


def read(root: Path, name: str, variant: int | None) -> Source:
    text = source.read(root, name)
    return replace(text, text=VARIANTS.sub(rf"#define \1 {variant}", text.text))


def bind(root: Path, text: Source, variant: int | None, reflection: glslang.Reflection) -> Kernel:
    name = text.name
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
    return Kernel(text, family, list(bindings.values()), reflection, variant)


def build_all(root: Path, names: list[str], validator: str) -> list[Kernel]:
    jobs = [(name, variant) for name in names for variant in variants_of(root, name)]
    texts = [read(root, *job) for job in jobs]
    specialized = [replace(text, text=CONSTANTS.sub(r"\1 1", text.text)) for text in texts]
    # Reflection checks the specialized forms.
    glslang.run_on_all(validator, [text for text in texts if text not in specialized], [])
    with ThreadPoolExecutor() as pool:
        reflections = list(pool.map(partial(glslang.reflect, validator), specialized,
                                    glslang.preprocess(validator, specialized)))
    return [bind(root, text, variant, reflection)
            for text, (_, variant), reflection in zip(texts, jobs, reflections)]
