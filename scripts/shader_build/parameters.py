"""Turns a shader's block of parameters into one plain uniform array, which OpenGL sets by value.

No buffer then has to be uploaded between two dispatches. It is one array with no explicit location,
because Intel's Windows driver misplaces explicit locations that follow an unused uniform.
"""

import re

from .blocks import BASIC_TYPES
from .glslang import Reflection
from .source import DECLARATION, PARAMETERS, Declaration


def unpacked(glsl_type: str, offset: int) -> str:
    """The expression for the member at that offset."""
    first = offset % 16 // 4
    words = f"{PARAMETERS}[{offset // 16}].{'xyzw'[first:first + BASIC_TYPES[glsl_type][1] // 4]}"
    is_float = glsl_type.startswith(("float", "vec"))
    return f"intBitsToFloat({words})" if is_float else f"{glsl_type}({words})"


def as_uniform_array(text: str, block: Declaration, reflection: Reflection) -> str:
    """Each member becomes a global that is read from the array. No line moves."""
    offsets = [reflection.offsets[member.name] for member in block.members]
    statements = [f"uniform ivec4 {PARAMETERS}[{offsets[-1] // 16 + 1}]"] + [
        f"{member.type} {member.name} = {unpacked(member.type, offset)}"
        for member, offset in zip(block.members, offsets)
    ]

    def replaced(match: re.Match[str]) -> str:
        if match["block"] != PARAMETERS:
            return match[0]
        return "; ".join(statements) + "\n" * match[0].count("\n")

    return DECLARATION.sub(replaced, text)
