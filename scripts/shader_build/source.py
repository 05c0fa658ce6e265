"""A shader's text: its includes, and the resources that it declares."""

import re
from dataclasses import dataclass
from pathlib import Path

INCLUDE = re.compile(r'#include "([^"]+)"')
SET_PRAGMA = re.compile(r"^#pragma resource_set\((\w+)\)$", re.MULTILINE)
DECLARATION = re.compile(
    r"^(?:layout ?\((?P<layout>[^)]*)\) ?)?(?P<qualifiers>(?:\w+ )*?)(?:"
    r"uniform (?P<type>u?(?:sampler|image)\w+) (?P<name>\w+);|"
    r"(?P<storage>uniform|buffer) (?P<block>\w+) ?\{(?P<members>[^}]*)\})",
    re.MULTILINE,
)
LOOSE_UNIFORM = re.compile(r"^[^/\n]*\buniform (?!u?sampler|u?image)\w+ \w+.*;", re.MULTILINE)
MEMBER = re.compile(r"(\w+) (\w+)(\[[^\]]*\])?;")
COMMENT = re.compile(r"//.*")
# The uniform block of this name is passed by value with each dispatch, like push constants.
PARAMETERS = "parameters"


class ShaderError(Exception):
    """A mistake in a shader, which stops the build."""


@dataclass(frozen=True)
class Member:
    type: str
    name: str
    dimension: str  # "[3]", "[]" or ""


@dataclass(frozen=True)
class Declaration:
    kind: str  # sampler, image, uniform_block, storage_block or parameters
    name: str  # in GLSL
    resource: str  # in C. An image that is declared once for each format has one such name.
    type: str  # of a sampler or an image
    members: tuple[Member, ...]  # of a block
    file: str
    resource_set: str  # "" if it belongs to the kernel alone


@dataclass
class Source:
    name: str
    files: list[str]  # a file's place here is its number in #line
    text: str

    @property
    def stage(self) -> str:
        return Path(self.name).suffix[1:]


def expand(root: Path, name: str, files: list[str]) -> list[str]:
    """Returns a file's lines with its includes in place. Each file is included once."""
    number = len(files)
    files.append(name)
    lines = [f"#line 1 {number}"]
    for index, line in enumerate((root / name).read_text(encoding="ascii").splitlines(), 1):
        included = INCLUDE.fullmatch(line)
        if not included:
            lines.append(SET_PRAGMA.sub("", line))
            continue
        if included[1] not in files:
            lines += expand(root, included[1], files)
        lines.append(f"#line {index + 1} {number}")
    return lines


def read(root: Path, name: str) -> Source:
    files: list[str] = []
    lines = expand(root, name, files)
    legend = [f"// source {number}: {file}" for number, file in enumerate(files)]
    return Source(name, files, "\n".join(["#version 430 core", *lines, *legend, ""]))


def name_in(match: re.Match[str]) -> str:
    return match["name"] or match["block"]


def declaration_of(match: re.Match[str], file: str, resource_set: str) -> Declaration:
    name = resource = name_in(match)
    layout = match["layout"] or ""
    if "binding" in layout:
        raise ShaderError(f"{file}: {name} has a binding; the build assigns those")
    if match["block"]:
        kind = PARAMETERS if name == PARAMETERS else f"{match['storage']}_block"
        kind = kind.replace("buffer", "storage")
        if layout != ("std430" if kind == "storage_block" else "std140"):
            raise ShaderError(f"{file}: {name} must be std140 if uniform, and std430 if storage")
    elif "image" in match["type"]:
        kind = "image"
        if not layout:
            raise ShaderError(f"{file}: {name} has no format, which some AMD drivers refuse")
        resource = name.removesuffix(f"_{layout}")
    else:
        kind = "sampler"
    members = tuple(Member(*found) for found in MEMBER.findall(match["members"] or ""))
    resource_set = "" if kind == PARAMETERS else resource_set
    return Declaration(kind, name, resource, match["type"] or "", members, file, resource_set)


def declarations_in(root: Path, file: str) -> list[Declaration]:
    """All that one file declares, in every branch of its #if lines."""
    text = COMMENT.sub("", (root / file).read_text(encoding="ascii"))
    loose = LOOSE_UNIFORM.search(text)
    if loose:
        raise ShaderError(f"{file}: put this in the block `{PARAMETERS}`: {loose[0]}")
    pragma = SET_PRAGMA.search(text)
    return [
        declaration_of(match, file, pragma[1] if pragma else "")
        for match in DECLARATION.finditer(text)
    ]


def with_bindings(text: str, bindings: dict[str, int]) -> str:
    """Writes the binding of each declaration into its layout. No line moves."""

    def bound(match: re.Match[str]) -> str:
        if name_in(match) not in bindings:
            return match[0]
        layout = filter(None, [f"binding = {bindings[name_in(match)]}", match["layout"]])
        return f"layout({', '.join(layout)}) {match[0][match.start('qualifiers') - match.start():]}"

    return DECLARATION.sub(bound, text)
