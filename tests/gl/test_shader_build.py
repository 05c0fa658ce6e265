"""The build's generator of binding tables and argument structs, on small shaders of its own."""

import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
START = "layout(local_size_x = 8, local_size_y = 2) in;\n"
RESULT = "layout(rgba8) writeonly uniform image2D result;\n"
RECORD_SHADER = (
    f'#include "record.h"\n{START}{RESULT}'
    "layout(std430) readonly buffer table { pair pairs[]; };\n"
    "void main() { imageStore(result, ivec2(0), vec4(pairs[0].second, pairs[0].first)); }\n"
)


class ShaderBuildTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def generate(self, shader: str) -> subprocess.CompletedProcess[str]:
        (self.folder / "sample.comp").write_text(shader)
        return subprocess.run(
            [sys.executable, ROOT / "scripts/embed_shaders.py", "--root", ".", "--glslang",
             "glslangValidator", "--host-glsl", ROOT / "include/cumulus/cumulus.glsl", "--source",
             "kernels.c", "--header", "kernels.h", "--depfile", "kernels.d", "sample.comp"],
            cwd=self.folder, capture_output=True, text=True, check=False)

    def compile(self, shader: str, main: str = "return 0;") -> subprocess.CompletedProcess[str]:
        self.assertEqual(self.generate(shader).stderr, "")
        (self.folder / "main.c").write_text(
            f'#include "kernels.h"\n#include <stdio.h>\nint main(void) {{ {main} }}\n')
        return subprocess.run(
            [*shlex.split(os.environ["CC"]), "-std=c11", "-DCGLM_ALL_UNALIGNED", f"-I{ROOT}/src",
             f"-I{ROOT}/shaders", "kernels.c", "main.c", "-o", "main"],
            cwd=self.folder, capture_output=True, text=True, check=False)

    def test_parameters_follow_std140_and_only_used_resources_are_bound(self) -> None:
        shader = (
            f"{START}{RESULT}uniform sampler2D unused;\nuniform sampler3D used;\n"
            "layout(std140) uniform parameters { int level; vec3 place; ivec2 texel; };\n"
            "void main() { imageStore(result, texel, textureLod(used, place, float(level))); }\n"
        )
        main = (
            "const cml_kernel *kernel = &cml_kernel_sample;"
            'printf("%zu %zu %zu %d %d\\n%s", offsetof(cml_sample_parameters, place),'
            "offsetof(cml_sample_parameters, texel), sizeof(cml_sample_parameters),"
            "kernel->binding_count, kernel->group_size[1], (const char *)kernel->text);"
        )
        self.assertEqual(self.compile(shader, main).stderr, "")
        printed = subprocess.check_output(self.folder / "main", text=True)
        self.assertEqual(printed.splitlines()[0], "16 32 48 3 2")
        self.assertIn("vec3 place = intBitsToFloat(parameters[1].xyz);", printed)
        self.assertIn("layout(binding = 0) uniform sampler3D used;", printed)
        self.assertIn("layout(binding = 1) uniform sampler2D unused;", printed)

    def test_a_kernel_with_variants_is_listed_once_for_each_value(self) -> None:
        shader = (f"#pragma variants(SHADE, 3)\n{START}{RESULT}"
                  "void main() { imageStore(result, ivec2(0), vec4(SHADE)); }\n")
        main = ("for (int i = 0; cml_kernels_sample[i]; i++) "
                "puts((const char *)cml_kernels_sample[i]->text);")
        self.assertEqual(self.compile(shader, main).stderr, "")
        printed = subprocess.check_output(self.folder / "main", text=True).splitlines()
        self.assertEqual([line for line in printed if line.startswith("#define")],
                         [f"#define SHADE {value}" for value in range(3)])

    def test_a_record_that_c_lays_out_otherwise_stops_the_build(self) -> None:
        for members, complaint in [
            ("vec3 second; float first;", None),
            ("float first; vec3 second;", "pairs[0].second is at 16"),
            ("vec3 second; float first; float last;", "each of pairs takes 32 bytes"),
        ]:
            with self.subTest(members):
                (self.folder / "record.h").write_text(f"struct pair {{ {members} }};\n")
                done = self.compile(RECORD_SHADER)
                self.assertEqual(done.returncode != 0, complaint is not None)
                self.assertIn(complaint or "", done.stderr)

    def test_declarations_that_break_the_rules_are_named(self) -> None:
        for declaration, complaint in [
            ("uniform int loose;", "put this in the block `parameters`: uniform int loose;"),
            ("writeonly uniform image2D plain;", "plain has no format"),
            ("layout(binding = 3) uniform sampler2D fixed_unit;", "fixed_unit has a binding"),
            ("layout(packed) uniform tight { int word; };", "tight must be std140"),
            ("int broken = ;", "sample.comp:2"),
        ]:
            with self.subTest(declaration):
                done = self.generate(f"{START}{declaration}\nvoid main() {{}}\n")
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(complaint, done.stderr)


if __name__ == "__main__":
    unittest.main()
