"""Today's headers keep all that each release declared, whatever becomes of abidiff's baseline.

abidiff cannot see constants, since no function or field has an enum's type but the result.
"""
from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
TODAY = HERE.parents[1] / "include"
RELEASES = sorted(HERE.glob("[0-9]*.[0-9]*"))


def field_promises(struct: str, body: str) -> Iterator[str]:
    old = f"struct old_{struct}"
    yield f"{old} {{{body}}};"
    for declaration in body.split(";")[:-1]:
        field = re.findall(r"\(\*(\w+)\)|(\w+)(?:\[\w+\])*$", declaration)[0]
        name = "".join(field)
        types = (f"__typeof__(&(({kind} *)0)->{name})" for kind in (old, struct))
        yield (f"_Static_assert(offsetof({old}, {name}) == offsetof({struct}, {name}) && "
               f'__builtin_types_compatible_p({", ".join(types)}), "{struct}.{name}");')
    if "struct_size" not in body:
        yield f'_Static_assert(sizeof({old}) == sizeof({struct}), "the size of {struct}");'


def promises(release: Path) -> Iterator[str]:
    """C that compiles only with headers that are compatible."""
    text = "".join(path.read_text() for path in sorted(release.glob("cumulus/*.h")))
    code = re.sub(r"(?s)/\*.*?\*/", "", text)
    yield "#include <cumulus/io.h>"
    for struct, body in re.findall(r"typedef struct (\w+) \{([^}]*)\}", code):
        yield from field_promises(struct, body)
    for name, value in re.findall(r"(CUMULUS_\w+) =\s+([^,}]+)", code):
        yield f'_Static_assert({name} == ({value}), "{name}");'
    for name, value in re.findall(r"#define (CUMULUS_(?!VERSION)\w+) +(\d[^\n]*)", code):
        may_rise = name.startswith(("CUMULUS_MAX_", "CUMULUS_KEPT_"))
        yield f'_Static_assert({name} {">=" if may_rise else "=="} ({value}), "{name}");'
    for declaration, name in re.findall(r"(?m)^CUMULUS_API ([^(]*?(\w+)\([^;]*;)", code):
        yield f'_Static_assert(sizeof &{name}, "{name}"); {declaration}'


def objections(release: Path, includes: Path) -> str:
    result = subprocess.run(
        [*shlex.split(os.environ["CC"]), f"-I{includes}", "-fsyntax-only", "-x", "c", "-"],
        input="\n".join(promises(release)), capture_output=True, text=True, check=False)
    return result.stderr if result.returncode != 0 else ""


def glsl_declarations(folder: Path) -> set[str]:
    """The structs, and each function's result and the types of its parameters."""
    text = (folder / "cumulus/cumulus.glsl").read_text()
    code = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", text)
    functions = re.findall(r"(?m)^\w+ cumulus_\w+\([^)]*\)", code)
    unnamed = (re.sub(r" \w+(?=(\[\d+\])?[,)])", "", function) for function in functions)
    structs = re.findall(r"struct \w+ \{[^}]*\}", code)
    return {" ".join(declaration.split()) for declaration in (*unnamed, *structs)}


class Headers(unittest.TestCase):
    def objections_after(self, header: str, old: str, new: str) -> str:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(shutil.copytree(RELEASES[-1] / "cumulus", f"{folder}/cumulus")) / header
            self.assertIn(old, path.read_text())
            path.write_text(path.read_text().replace(old, new))
            return objections(RELEASES[-1], Path(folder))

    def test_todays_keep_every_field_constant_and_function(self) -> None:
        for release in RELEASES:
            with self.subTest(release.name):
                self.assertEqual(objections(release, TODAY), "")

    def test_todays_glsl_keeps_every_function_and_struct(self) -> None:
        for release in RELEASES:
            with self.subTest(release.name):
                promised = glsl_declarations(release)
                self.assertIn("float cumulus_shadow_at(sampler2D, sampler2DArray, vec3)", promised)
                self.assertEqual(promised - glsl_declarations(TODAY), set())

    def test_a_struct_may_grow_and_a_limit_rise(self) -> None:
        self.assertEqual(self.objections_after("pass.h", "} cumulus_frame;",
                                               "double later; } cumulus_frame;"), "")
        self.assertEqual(self.objections_after("light.h", "LIGHTS 128", "LIGHTS 256"), "")

    def test_each_kind_of_break_is_named(self) -> None:
        for header, old, new, name in [
            ("pass.h", "double time;", "double first; double time;", "cumulus_frame.time"),
            ("pass.h", "float exposure;", "uint32_t exposure;", "cumulus_frame.exposure"),
            ("pass.h", "QUALITY_HIGH = 2", "QUALITY_HIGH = 4", "CUMULUS_QUALITY_HIGH"),
            ("light.h", "LIGHTS 128", "LIGHTS 64", "CUMULUS_MAX_LIGHTS"),
            ("base.h", "uint32_t cumulus_version", "uint64_t cumulus_version", "cumulus_version"),
            ("pass.h", "cumulus_render(", "cumulus_draw(", "cumulus_render"),
            ("io.h", "} cumulus_io_error;", "int line; } cumulus_io_error;", "cumulus_io_error"),
            ("loading.h", "MOTION = 1 << 20", "MOTION = 1 << 21", "CUMULUS_FEATURE_MOTION"),
            ("storm.h", "STRIKE 0.8", "STRIKE 0.9", "CUMULUS_LONGEST_STRIKE"),
        ]:
            with self.subTest(name):
                self.assertIn(name, self.objections_after(header, old, new))


if __name__ == "__main__":
    unittest.main()
