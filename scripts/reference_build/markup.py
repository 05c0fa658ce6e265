"""A header, written again with Doxygen's comments."""

import re

from .descriptions import key_of
from .header import Declaration, Header, Note

# Code in backquotes, a public name with perhaps a field, and what Doxygen would take for markup.
SPECIAL = re.compile(r"`[^`]*`|\b(?:cumulus|CUMULUS)_\w+(?:\.[a-z_]+)?|[#<>@\\&%]")


def inline(text: str, known: set[str]) -> str:
    def converted(found: re.Match[str]) -> str:
        if found[0] in known:
            return f'@ref {found[0].replace(".", "::")} "{found[0]}"'
        return "\\" + found[0] if len(found[0]) == 1 else found[0]

    return SPECIAL.sub(converted, text)


def comment(command: str, text: str, known: set[str]) -> str:
    paragraphs = []
    for paragraph in text.split("\n\n"):
        if paragraph.startswith("    "):
            paragraphs.append(f"@code\n{paragraph}\n@endcode")
        else:
            # A line that happened to start with "1." would begin a list.
            unwrapped = re.sub(r"\n(?!  - ) *", " ", paragraph)
            paragraphs.append(inline(unwrapped, known))
    return f"/** {command}" + "\n\n".join(paragraphs) + "\n*/"


def members(owner: Header | Declaration, texts: dict[str, str], known: set[str]) -> list[str]:
    lines = []
    section_end: list[str] = []
    for member in owner.members:
        if isinstance(member, Note):
            lines += [*section_end, comment("@name ", member.text, set()), "/** @{ */"]
            section_end = ["/** @} */"]
        else:
            lines += [comment("@brief ", texts[key_of(owner, member)], known),
                      member.code.removeprefix("CUMULUS_API "),
                      *members(member, texts, known), member.end]
    return lines + section_end


def write(header: Header, texts: dict[str, str], known: set[str]) -> str:
    """cumulus.h has the rules that all calls share, so it is also the front page."""
    lines = [comment("@file\n@brief ", header.introduction, known), *members(header, texts, known)]
    if header.name == "cumulus.h":
        links = "Look a name up by [header](files.html) or in the [index](globals.html)."
        page = f"{header.introduction}\n\n{links}"
        lines.append(comment("@mainpage API reference\n", page, known))
    return "\n".join(lines) + "\n"
