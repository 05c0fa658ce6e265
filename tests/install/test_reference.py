"""The API reference refuses a name with no comment. scripts/lint makes the reference itself."""
from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def complaints_after(*edits: tuple[str, str, str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        includes = Path(shutil.copytree(ROOT / "include/cumulus", f"{folder}/cumulus"))
        for header, old, new in edits:
            (includes / header).write_text((includes / header).read_text().replace(old, new, 1))
        result = subprocess.run(
            [sys.executable, ROOT / "scripts/make_reference.py", includes, f"{folder}/pages"],
            capture_output=True, text=True, check=False)
    return result.stderr.splitlines() if result.returncode == 1 else []


class Reference(unittest.TestCase):
    def test_a_new_name_does_not_take_its_neighbours_comment(self) -> None:
        complaints = complaints_after(
            ("base.h", "cumulus_version(void);", "cumulus_version(void);\nint cumulus_new(void);"),
            ("cumulus.glsl", "#endif", "float cumulus_new_at(vec2 uv) {\nreturn 0.0;\n}\n#endif"),
            ("light.h", "LIGHTS 128", "LIGHTS 128\n#define CUMULUS_MAX_NEW 1"),
            ("mesh.h", "CUMULUS_INDEX_UINT16", "CUMULUS_INDEX_NEW,\nCUMULUS_INDEX_UINT16"),
            ("pass.h", "} cumulus_frame;", "    double later[2];\n} cumulus_frame;"),
            ("query.h", "cumulus_answers;", "cumulus_answers;\ntypedef struct cumulus_box {\n"
             "    float side; /* metres */\n} cumulus_box;"))
        self.assertEqual([line.partition(" has no comment")[0] for line in complaints], [
            "base.h: cumulus_new", "cumulus.glsl: cumulus_new_at", "light.h: CUMULUS_MAX_NEW",
            "mesh.h: CUMULUS_INDEX_NEW", "pass.h: cumulus_frame.later", "query.h: cumulus_box"])

    def test_what_it_cannot_read_is_not_passed_over(self) -> None:
        self.assertEqual(complaints_after(("mesh.h", "CUMULUS_API", "#if NEW\nCUMULUS_API")),
                         ["mesh.h: cannot read `#if NEW`"])


if __name__ == "__main__":
    unittest.main()
