"""The scripts behind CI's last line and the README's commands."""
from __future__ import annotations

import json
import os
import shutil
import sys
import unittest
from pathlib import Path

from program_case import ProgramCase

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"


class CountTests(ProgramCase):
    program = sys.executable

    def count(self, programs: list[tuple[str, str]], *arguments: str) -> tuple[str, int]:
        lines = [json.dumps({"result": result, "stdout": output}) for result, output in programs]
        (self.folder / "log.json").write_text("\n".join(lines))
        result = self.run_program(str(SCRIPTS / "count_tests.py"), "log.json", *arguments)
        return result.stdout.strip(), result.returncode

    def test_cases_are_counted_rather_than_programs(self) -> None:
        self.assertEqual(self.count([
            ("OK", "Running suite(s): a\n100%: Checks: 7, Failures: 0, Errors: 0\n"),
            ("OK", "Ran 5 tests in 0.1s\n\nOK (skipped=2)\n"),
            ("SKIP", ""),
        ]), ("10 passed, 0 failed, 3 skipped", 0))

    def test_failures_and_errors_fail(self) -> None:
        self.assertEqual(self.count([
            ("FAIL", "57%: Checks: 7, Failures: 2, Errors: 1\n"),
            ("FAIL", "Ran 5 tests in 0.1s\n\nFAILED (failures=1, errors=1)\n"),
        ]), ("7 passed, 5 failed", 1))

    def test_a_crash_fails_whatever_it_printed(self) -> None:
        self.assertEqual(self.count([
            ("FAIL", "100%: Checks: 7, Failures: 0, Errors: 0\n"), ("TIMEOUT", ""),
        ]), ("7 passed, 2 failed", 1))

    def test_no_results_and_other_failures_fail(self) -> None:
        self.assertEqual(self.count([]), ("0 passed, 1 failed", 1))
        self.assertEqual(
            self.count([("OK", "")], "--other-failures", "1"), ("1 passed, 1 failed", 1))


class CheckIncludes(ProgramCase):
    program = str(SCRIPTS / "check_includes.py")

    def write_source(self, folder: str, other: str) -> None:
        for name, text in ((f"{other}/b.h", ""), (f"{folder}/a.c", f'#include "{other}/b.h"\n')):
            (self.folder / name).parent.mkdir()
            (self.folder / name).write_text(text)

    def test_a_folder_may_include_an_earlier_one(self) -> None:
        self.write_source("render", "core")
        self.succeed(".")

    def test_it_may_not_include_a_later_one(self) -> None:
        self.write_source("core", "render")
        self.assert_refused("core/ may not include render/b.h", ".")

    def test_one_outside_the_order_may_include_no_other(self) -> None:
        self.write_source("io", "core")
        self.assert_refused("io/ may not include core/b.h", ".")


class InstallPackages(ProgramCase):
    program = str(SCRIPTS / "install-packages")

    def install(self, user: int, statuses: list[str]) -> list[str]:
        """The commands that it runs, as that user, where dpkg reports those statuses."""
        tools = {"id": f"echo {user}", "dpkg-query": "echo '{}'".format("\n".join(statuses)),
                 "sudo": 'echo "ran sudo $*"', "apt-get": 'echo "ran apt-get $*"'}
        for name, script in tools.items():
            (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / name).chmod(0o755)
        output = self.succeed("lint", env={"PATH": f"{self.folder}:{os.environ['PATH']}"}).stdout
        return [line[4:] for line in output.splitlines() if line.startswith("ran ")]

    def test_it_does_nothing_when_all_is_installed_or_provided(self) -> None:
        self.assertEqual(self.install(1000, [
            "installed clang-format", "installed clang-tidy", "installed flake8",
            "installed bundle mypy (= 1.0), shellcheck", "installed doxygen"]), [])

    def test_root_installs_only_what_is_missing(self) -> None:
        self.assertEqual(self.install(0, [
            "installed clang-format", "installed clang-tidy", "installed flake8-docstrings",
            "config-files mypy", "installed shellcheck", "installed doxygen",
        ]), ["apt-get update", "apt-get install --yes --no-install-recommends flake8 mypy"])

    def test_other_users_go_through_sudo(self) -> None:
        self.assertEqual([command.split()[0] for command in self.install(1000, [])], ["sudo"] * 2)

    def test_an_unknown_group_is_named(self) -> None:
        self.assert_refused("'everything'", "everything")


# It looks for a header and a program that only the tests' packages bring. Meson remembers a missing
# header longer than a missing program, so both are tried.
STAND_IN_PROJECT = """\
project('stand-in', 'c')
has_header = meson.get_compiler('c').has_header('late.h')
has_program = find_program('late-program', required: false).found()
subdir('examples')
if get_option('tests')
  test('found', find_program(has_header and has_program ? 'true' : 'false'))
  test('all', find_program('sh'), args: ['-c', 'echo "$CUMULUS_TEST_ALL" >test-all'])
endif
"""

STAND_IN_APT = """\
[ "$1" = install ] || exit 0
printf 'installed %s\\n' "$@" >>installed
case "$*" in *python3-pil*)
    touch tools/late.h
    cp /bin/true tools/late-program
esac
"""


class ReadmeCommands(ProgramCase):
    """The real scripts and Meson, on a tiny project, with stand-ins for dpkg and apt."""

    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(SCRIPTS, self.folder / "scripts")
        for name, text in {
            "meson.build": STAND_IN_PROJECT,
            "meson_options.txt": "option('tests', type: 'boolean', value: true)",
            "examples/meson.build": "executable('cumulus-shot', 'main.c')\n"
                                    "executable('cumulus-viewer', 'main.c')\n",
            "examples/main.c": "int main(void) { return 0; }\n",
            "installed": "",
            "tools/micromamba": '#!/bin/sh\necho "$*" >>micromamba-calls\n',
            "tools/id": "#!/bin/sh\necho 0\n",
            "tools/dpkg-query": "#!/bin/sh\ncat installed\n",
            "tools/apt-get": f"#!/bin/sh\n{STAND_IN_APT}",
        }.items():
            path = self.folder / name
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
            path.chmod(0o755)

    def run_script(self, name: str, *arguments: str) -> str:
        """The last line of its output."""
        self.program = str(self.folder / "scripts" / name)
        tools = self.folder / "tools"
        environment = {"PATH": f"{tools}:{os.environ['PATH']}", "CPATH": str(tools),
                       "CUMULUS_TEST_ALL": "", "XDG_CACHE_HOME": str(self.folder / "cache")}
        return self.succeed(*arguments, env=environment).stdout.splitlines()[-1]

    def test_the_tests_find_what_was_installed_after_the_first_picture(self) -> None:
        viewer = self.folder / "build/examples/cumulus-viewer"
        test_all = self.folder / "build/test-all"
        self.assertIn("cumulus.png", self.run_script("first-picture"))
        self.assertNotIn("libopenvdb-dev", (self.folder / "installed").read_text())
        self.assertFalse(viewer.exists())

        self.assertEqual(self.run_script("test"), "2 passed, 0 failed")
        self.assertEqual(test_all.read_text(), "\n")
        built = viewer.stat().st_mtime_ns
        self.assertEqual(self.run_script("test", "all", "--all"), "1 passed, 0 failed")
        self.assertEqual(test_all.read_text(), "1\n")
        self.assertEqual(viewer.stat().st_mtime_ns, built)

    def test_llvmpipe_is_installed_once_and_comes_first_on_the_library_path(self) -> None:
        libraries = self.folder / "cache/cumulus-mesa-26.2/lib"
        command = ("with-llvmpipe", "sh", "-c", 'echo "$LD_LIBRARY_PATH"')
        self.assertEqual(self.run_script(*command).split(":")[0], str(libraries))
        libraries.mkdir(parents=True)
        (libraries / "libEGL_mesa.so.0").touch()
        self.run_script(*command)
        self.assertEqual((self.folder / "micromamba-calls").read_text().count("mesalib"), 1)


if __name__ == "__main__":
    unittest.main()
