"""What the reference says of each name: its comments, and what the API's conventions imply."""

import re

from .header import Declaration, Header, Note

# The headers do not repeat these for each type. docs/api.md has them too.
CONVENTIONS = (
    (r"uint32_t struct_size;", "Set by the struct's `_init` function. Leave it as it is."),
    (r"CUMULUS_API void (\w+)_init\(\1 \*\w+, size_t size\);",
     r"Fills a \1 with the defaults. `size` is its `sizeof`."),
    (r"typedef struct (\w+) \1;", "An opaque handle."),
    (r"typedef struct (\w+)_desc \{", r"The settings of a \1."),
    (r"CUMULUS_API \w+ (\w+)_create\(.*", r"Creates a \1."),
    (r"CUMULUS_API void (\w+)_destroy\(.*", r"Destroys a \1."),
    (r"CUMULUS_API \w+ (\w+)_get\(const \1 \*\w+, \1_desc \*desc\);", "Reads the whole desc."),
    (r"CUMULUS_API \w+ (\w+)_set\(\1 \*\w+, const \1_desc \*desc\);", "Replaces the whole desc."),
)


def implied_by(code: str) -> str:
    for pattern, sentence in CONVENTIONS:
        if found := re.fullmatch(pattern, code):
            return found.expand(sentence)
    return ""


def as_sentence(remark: str) -> str:
    """One beside a declaration is often a fragment. A name in it keeps its case."""
    if re.match(r"[a-z]+(?:[ ,;:']|$)", remark):
        remark = remark[0].upper() + remark[1:]
    return remark + "." if remark and not remark.endswith(".") else remark


def listed(names: list[str]) -> str:
    quoted = [f"`{name}`" for name in names]
    return f"{', '.join(quoted[:-1])} and {quoted[-1]}"


def describe(owner: Header | Declaration, sharers: set[str]) -> dict[str, str]:
    """Gives the text for each name within `owner`, which is empty where there is none.

    `sharers` share the comment above the declaration before them. A field is STRUCT.FIELD.
    """
    runs: list[list[Declaration]] = []
    for member in owner.members:
        if isinstance(member, Note):
            continue
        if key_of(owner, member) in sharers and not member.above and runs and runs[-1][0].above:
            runs[-1].append(member)
        else:
            runs.append([member])
    texts = {}
    for run in runs:
        above = run[0].above
        if len(run) > 1:
            above += f" (Shared by {listed([member.name for member in run])}.)"
        for member in run:
            parts = implied_by(member.code), as_sentence(member.beside), above
            texts[key_of(owner, member)] = " ".join(filter(None, parts))
            texts.update(describe(member, sharers))
    return texts


def key_of(owner: Header | Declaration, member: Declaration) -> str:
    is_field = isinstance(owner, Declaration) and "struct" in owner.code.split()
    return f"{owner.name}.{member.name}" if is_field else member.name
