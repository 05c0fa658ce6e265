"""A public header, read as a list of declarations with the comments that belong to each."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

COMMENT = r"/\*(?:(?!\*/).)*\*/"
# Guards, includes, and the choice of how functions are exported.
PLUMBING = re.compile(
    rf"(?:{COMMENT}\n)?#if defined\(CUMULUS_BUILDING.*?#endif\n|#ifdef __cplusplus\n.*?#endif\n|"
    r"#ifndef (\w+)\n#define \1\n|#include [^\n]*\n|#endif\s*\Z", re.DOTALL)
PIECE = re.compile(
    rf"(?P<comment>{COMMENT})(?P<stands_alone>\n\n)?|"
    r"(?P<end>\} ?\w*;)|"
    r"(?P<code>#define(?:\\\n|(?!/\*)[^\n])+|CUMULUS_\w+(?:\s+=[^,}/]+)?(?:,|(?=\s*(?:\}|/\*)))|"
    rf"\w(?:(?!/\*)[^;{{}}])*[;{{]) *(?P<beside>{COMMENT})?|"
    r"(?P<unknown>\S[^\n]*)", re.DOTALL)
# A macro or a constant, a pointer to a function, a function, and anything else.
NAME = re.compile(r"^(?:#define )?(CUMULUS_(?!API)\w+)|\(\*(\w+)\)|(\w+)\(|(\w+)(?:\[\w+\])* ?[;{]")


class HeaderError(Exception):
    """Something that the reference cannot be made from."""


@dataclass
class Declaration:
    name: str
    code: str
    above: str  # the comment on the lines before it
    beside: str  # the comment at the end of its line
    members: list[Declaration | Note] = field(default_factory=list)  # of a struct or an enum
    end: str = ""  # what closes those


@dataclass
class Note:
    """A comment that a blank line follows. It heads the declarations up to the next one."""
    text: str


@dataclass
class Header:
    name: str
    introduction: str
    members: list[Declaration | Note]


def text_of(comment: str | None) -> str:
    lines = (comment or "").removeprefix("/*").removesuffix("*/").split("\n")
    return "\n".join(re.sub(r"^ *\*(?: |$)|^ ", "", line).rstrip() for line in lines).strip()


def declarations_of_glsl(text: str) -> str:
    """As C would have them: with no bodies, no private functions, and block comments."""
    text = re.sub(r"(?ms)^(\w+ \w+\([^)]*\)) \{$.*?^\}$", r"\1;", text)
    text = re.sub(r"(?m)^(?://.*\n)*\w+ cml_\w+\([^)]*\);\n", "", text)
    return re.sub(r"//(.*(?:\n *//.*)*)",
                  lambda found: "/*" + re.sub(r"\n *//", "\n *", found[1]) + " */", text)


def read(path: Path) -> Header:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".glsl":
        text = declarations_of_glsl(text)
    introduction = re.match(COMMENT, text, re.DOTALL)
    if not introduction:
        raise HeaderError(f"{path.name} does not start with a comment")
    header = Header(path.name, text_of(introduction[0]), [])
    owner: Header | Declaration = header
    above = ""
    for piece in PIECE.finditer(PLUMBING.sub("", text[introduction.end():])):
        if piece["stands_alone"]:
            owner.members.append(Note(text_of(piece["comment"])))
        elif piece["comment"]:
            above = f"{above}\n{text_of(piece['comment'])}".strip()
        elif piece["end"] and isinstance(owner, Declaration):
            owner.end = piece["end"]
            owner = header
        elif piece["code"] and (name := NAME.search(piece["code"])):
            code = " ".join(piece["code"].replace("\\\n", "").split())
            found = Declaration("".join(name.groups("")), code, above, text_of(piece["beside"]))
            owner.members.append(found)
            owner, above = found if code.endswith("{") else owner, ""
        else:
            raise HeaderError(f"{path.name}: cannot read `{piece[0].strip()}`")
    return header
