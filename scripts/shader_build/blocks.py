"""The C struct of a GLSL block, and assertions that the two are laid out alike."""

from .glslang import Reflection
from .source import Declaration, ShaderError

# GLSL's types in C, where cglm has the vectors, with their sizes in bytes.
BASIC_TYPES = {
    "int": ("int32_t", 4), "uint": ("uint32_t", 4), "bool": ("uint32_t", 4), "float": ("float", 4),
    "vec2": ("vec2", 8), "vec3": ("vec3", 12), "vec4": ("vec4", 16),
    "ivec2": ("ivec2", 8), "ivec3": ("ivec3", 12), "ivec4": ("ivec4", 16),
    "uvec2": ("ivec2", 8), "uvec3": ("ivec3", 12), "uvec4": ("ivec4", 16),
}
# A driver may round a block's size up to this.
BLOCK_ALIGNMENT = 16


def has_structs(block: Declaration) -> bool:
    return any(member.type not in BASIC_TYPES for member in block.members)


def members_of_records(block: Declaration) -> list[str]:
    """For a block of the structs that C and GLSL share. Those pad themselves."""
    return [
        f"struct {member.type} {member.name}{member.dimension.replace('[]', '[1]')};"
        for member in block.members
    ]


def padded_members(block: Declaration, reflection: Reflection) -> list[str]:
    """For a block of scalars and vectors. Padding is named, so that initializers zero it."""
    lines = []
    end = 0
    for member in block.members:
        if member.dimension:
            raise ShaderError(f"{block.file}: {member.name} must be a scalar or a vector")
        c_type, size = BASIC_TYPES[member.type]
        if reflection.offsets[member.name] > end:
            lines.append(f"char padding_{end}[{reflection.offsets[member.name] - end}];")
        lines.append(f"{c_type} {member.name};")
        end = reflection.offsets[member.name] + size
    if end % BLOCK_ALIGNMENT:
        lines.append(f"char padding_{end}[{-end % BLOCK_ALIGNMENT}];")
    return lines


def members(block: Declaration, reflection: Reflection) -> list[str]:
    return members_of_records(block) if has_structs(block) else padded_members(block, reflection)


def layout_checks(block: Declaration, c_type: str, reflection: Reflection) -> list[str]:
    names = {member.name for member in block.members}
    return [
        f'_Static_assert(offsetof({c_type}, {path}) == {offset}, "in GLSL, {path} is at {offset}");'
        for path, offset in reflection.offsets.items()
        if path.split(".")[0].split("[")[0] in names
    ] + [
        f"_Static_assert(sizeof(((const {c_type} *)0)->{name}[0]) == {stride}, "
        f'"in GLSL, each of {name} takes {stride} bytes");'
        for name, stride in reflection.strides.items()
        if name in names
    ]
