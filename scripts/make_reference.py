#!/usr/bin/env python3
"""Makes the API reference from the headers with Doxygen. It fails if a name has no comment.

The headers have plain comments, so Doxygen is given copies with its own kind.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True  # The source tree may be read-only, and stays clean.

from reference_build import descriptions, header, markup  # noqa: E402

ROOT = Path(__file__).resolve().parents[1]
SHARERS = "docs/reference/shared_comments.txt"


def read_sharers() -> set[str]:
    sharers: set[str] = set()
    for line in (ROOT / SHARERS).read_text().splitlines():
        struct, _, names = line.partition("#")[0].rpartition(":")
        sharers.update(f"{struct}.{name}" if struct else name for name in names.split())
    return sharers


def convert(includes: Path) -> dict[str, str]:
    """Returns each header's text for Doxygen."""
    sharers = read_sharers()
    headers = [header.read(path) for path in sorted(includes.iterdir())
               if path.suffix in (".h", ".glsl")]
    texts = {each.name: descriptions.describe(each, sharers) for each in headers}
    known = {name for described in texts.values() for name in described}
    faults = [f"{file}: {name} has no comment. Write one, or if it shares the one before, list it "
              f"in {SHARERS}."
              for file, described in texts.items() for name, text in described.items() if not text]
    faults += [f"{SHARERS}: no header has {name}" for name in sorted(sharers - known)]
    if faults:
        raise header.HeaderError("\n".join(faults))
    return {each.name: markup.write(each, texts[each.name], known) for each in headers}


def run_doxygen(converted: dict[str, str], output: Path) -> None:
    version = ".".join(re.findall(r"#define CUMULUS_VERSION_\w+ (\d+)", converted["base.h"]))
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cumulus").mkdir()
        for name, text in converted.items():
            Path(folder, "cumulus", name).write_text(text, encoding="utf-8")
        settings = (ROOT / "docs/reference/Doxyfile").read_text() + (
            f'INPUT = "{folder}/cumulus"\nOUTPUT_DIRECTORY = "{output}"\n'
            f'STRIP_FROM_PATH = "{folder}"\nSTRIP_FROM_INC_PATH = "{folder}"\n'
            f"PROJECT_NUMBER = {version}\n")
        subprocess.run(["doxygen", "-"], input=settings, text=True, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("includes", type=Path, help="the folder of the headers")
    parser.add_argument("output", type=Path, help="the folder for the pages")
    arguments = parser.parse_args()
    try:
        run_doxygen(convert(arguments.includes), arguments.output)
    except (header.HeaderError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
