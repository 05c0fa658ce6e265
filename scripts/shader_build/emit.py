"""The generated C. src/gl/binding.h declares the types that it is made of."""

import hashlib
import re
from collections import defaultdict
from pathlib import Path

from . import blocks
from .command import text_array
from .kernel import CONSTANTS, Kernel
from .source import PARAMETERS, Declaration, ShaderError

NOTICE = "// Generated from the shaders by embed_shaders.py."
RESOURCE_TYPES = {
    "sampler": "cml_sampled", "image": "cml_image",
    "uniform_block": "cml_block", "storage_block": "cml_block",
}


def identifier(file: str) -> str:
    return re.sub(r"\W", "_", str(Path(file).with_suffix("")))


def name_of(kernel: Kernel) -> str:
    suffix = "" if kernel.variant is None else f"_{kernel.variant}"
    return identifier(kernel.source.name) + suffix


def variant_lists(kernels: list[Kernel]) -> dict[str, str]:
    """For each file that has variants: the declaration of their list, and its initializer."""
    lists: dict[str, str] = {}
    for kernel in kernels:
        if kernel.variant is not None:
            name = f"const cml_kernel *const cml_kernels_{identifier(kernel.source.name)}[]"
            lists[name] = lists.get(name, "") + f"&cml_kernel_{name_of(kernel)}, "
    return {name: f"{{{members}NULL}}" for name, members in lists.items()}


def struct(name: str, members: list[str]) -> str:
    body = "".join(f"    {member}\n" for member in members)
    return f"typedef struct {name} {{\n{body}}} {name};\n"


def block_type(block: Declaration) -> str:
    is_parameters = block.kind == PARAMETERS
    return f"cml_{identifier(block.file)}_{PARAMETERS}" if is_parameters else f"cml_{block.name}"


def member_for(resource: Declaration) -> str:
    return f"{RESOURCE_TYPES.get(resource.kind) or block_type(resource)} {resource.resource};"


def add_member(members: dict[str, str], name: str, member: str, owner: str) -> None:
    if members.setdefault(name, member) != member:
        raise ShaderError(f"{owner} has two different things named {name}")


def block_structs(kernels: list[Kernel], kinds: set[str]) -> dict[str, str]:
    """A storage block of plain words or vectors needs none."""
    return {
        block_type(block): struct(block_type(block), blocks.members(block, kernel.reflection))
        for kernel in kernels for block, _ in kernel.bindings
        if block.kind in kinds and (block.kind != "storage_block" or blocks.has_structs(block))
    }


def argument_structs(kernels: list[Kernel]) -> list[str]:
    """One for each resource set, and then one for each family of kernels."""
    sets: dict[str, dict[str, str]] = defaultdict(dict)
    families: dict[str, dict[str, str]] = defaultdict(dict)
    for kernel in kernels:
        arguments = families[kernel.family]
        for resource, _ in kernel.bindings:
            name = resource.resource_set
            if name:
                add_member(sets[name], resource.resource, member_for(resource), f"the set {name}")
                add_member(arguments, name, f"cml_{name}_resources {name};", kernel.family)
            else:
                add_member(arguments, resource.resource, member_for(resource), kernel.family)
    return [
        struct(f"cml_{name}_resources", [*members.values()]) for name, members in sets.items()
    ] + [
        struct(f"cml_{identifier(family)}_arguments", ["CML_DISPATCH_SIZE;", *members.values()])
        for family, members in families.items()
    ]


def header(kernels: list[Kernel]) -> str:
    records = sorted({file for kernel in kernels for file in kernel.source.files
                      if file.endswith(".h")})
    return "\n".join([
        NOTICE,
        "#ifndef CML_KERNELS_H\n#define CML_KERNELS_H\n",
        '#include "gl/binding.h"\n\n#include <cglm/types.h>\n',
        *(f'#include "{record}"' for record in records),
        f"\nenum {{ CML_KERNEL_COUNT = {len(kernels)} }};\n",
        *block_structs(kernels, {"uniform_block", PARAMETERS}).values(),
        *argument_structs(kernels),
        *(f"extern const cml_kernel cml_kernel_{name_of(kernel)};" for kernel in kernels),
        *(f"extern {name};" for name in variant_lists(kernels)),
        "extern const cml_kernel *const cml_all_kernels[CML_KERNEL_COUNT]; // by index",
        "extern const uint64_t cml_shaders_hash; // of all their text",
        "extern const unsigned char cml_host_glsl[];\n\n#endif\n",
    ])


def binding_entry(arguments: str, resource: Declaration, point: int) -> str:
    path = ".".join(filter(None, [resource.resource_set, resource.resource]))
    kind = "sampler_3d" if resource.type.endswith("sampler3D") else resource.kind
    return (f"    {{CML_BINDING_{kind.upper()}, {point}, offsetof({arguments}, {path}), "
            f"sizeof((({arguments} *)0)->{path})}},")


def kernel_definition(index: int, kernel: Kernel) -> list[str]:
    name = name_of(kernel)
    arguments = f"cml_{identifier(kernel.family)}_arguments"
    entries = [binding_entry(arguments, *binding) for binding in kernel.bindings]
    table = [f"static const cml_binding {name}_bindings[] = {{", *entries, "};"] if entries else []
    group_size = ", ".join(map(str, kernel.reflection.group_size))
    constants = [f"CML_{found[2]}" for found in CONSTANTS.finditer(kernel.source.text)]
    return [
        "static " + text_array(f"{name}_text", kernel.source.text),
        *table,
        f"const cml_kernel cml_kernel_{name} = {{",
        f'    .name = "{kernel.source.name}", .text = {name}_text, .index = {index},',
        f"    .stage = CML_SHADER_{kernel.source.stage.upper()}, .group_size = {{{group_size}}},",
        f"    .constants = {' | '.join(constants) or 0},",
        f"    .bindings = {name}_bindings, .binding_count = {len(entries)}}};" if entries else "};",
    ]


def layout_checks(kernels: list[Kernel]) -> list[str]:
    storage = block_structs(kernels, {"storage_block"})
    checks = [
        check for kernel in kernels for block, _ in kernel.bindings
        if block.members and (block.kind != "storage_block" or block_type(block) in storage)
        for check in blocks.layout_checks(block, block_type(block), kernel.reflection)
    ] + [
        f"_Static_assert(sizeof({name}) <= CML_MOST_PARAMETER_BYTES, \"too many parameters\");"
        for name in block_structs(kernels, {PARAMETERS})
    ]
    return [*storage.values(), *dict.fromkeys(checks)]


def definitions(kernels: list[Kernel], host_glsl: str) -> str:
    addresses = ", ".join(f"&cml_kernel_{name_of(kernel)}" for kernel in kernels)
    digest = hashlib.sha256("".join(kernel.source.text for kernel in kernels).encode()).hexdigest()
    return "\n".join([
        *layout_checks(kernels),
        *(line for index, kernel in enumerate(kernels)
          for line in kernel_definition(index, kernel)),
        *(f"{name} = {members};" for name, members in variant_lists(kernels).items()),
        f"const cml_kernel *const cml_all_kernels[CML_KERNEL_COUNT] = {{{addresses}}};",
        f"const uint64_t cml_shaders_hash = UINT64_C(0x{digest[:16]});",
        text_array("cml_host_glsl", host_glsl),
        "",
    ])
