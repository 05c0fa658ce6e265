"""What glslang says of a shader: whether it is valid, what it uses, and where members lie."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .source import DECLARATION, ShaderError, Source, name_in

REFLECTION = [
    "-l", "-q", "--reflect-all-block-variables", "--reflect-strict-array-suffix",
    "--reflect-separate-buffers",
]
VARIABLE = re.compile(r"^(\S+): offset (-?\d+), .*?(?:topLevelArrayStride (\d+))?$", re.MULTILINE)
GROUP_SIDE = re.compile(r"^Local size ([XYZ]): (\d+)$", re.MULTILINE)


@dataclass
class Reflection:
    declared: list[str]  # the resources that survive the preprocessor, in order
    used: set[str]  # those that main can reach
    offsets: dict[str, int]  # of the members of blocks, by paths such as volumes[0].box_min
    strides: dict[str, int]  # of the blocks' arrays of structs
    group_size: tuple[int, ...]


def has_fault(done: subprocess.CompletedProcess[str]) -> bool:
    return done.returncode != 0 or "WARNING" in done.stdout


def run(glslang: str, stage: str, source: Source, options: list[str]) -> str:
    """Any error or warning is a fault."""
    done = subprocess.run([glslang, "--stdin", "-S", stage, *options], input=source.text,
                          capture_output=True, text=True, check=False)
    if has_fault(done):
        messages = [line for line in (done.stdout + done.stderr).splitlines()
                    if line.startswith(("ERROR", "WARNING"))]
        raise ShaderError(re.sub(r": (\d+):(?=\d+:)", lambda at: f": {source.files[int(at[1])]}:",
                                 "\n".join([source.name, *messages])))
    return done.stdout


def run_on_all(glslang: str, sources: list[Source], options: list[str]) -> str:
    """In one process, since glslang takes longer to start than to read a shader."""
    if not sources:
        return ""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{index}.{source.stage}") for index, source in enumerate(sources)]
        for path, source in zip(paths, sources):
            path.write_text(source.text, encoding="ascii")
        done = subprocess.run([glslang, *options, *paths], capture_output=True, text=True,
                              check=False)
    if has_fault(done):
        for source in sources:  # to name the one at fault, and its files
            run(glslang, source.stage, source, options)
        raise ShaderError(done.stdout + done.stderr)
    return done.stdout


def preprocess(glslang: str, sources: list[Source]) -> list[str]:
    texts = re.split(r"(?m)^#version ", run_on_all(glslang, sources, ["-E"]))[1:]
    if len(texts) != len(sources):
        raise ShaderError(f"glslang preprocessed {len(texts)} of {len(sources)} shaders")
    return texts


def reflect(glslang: str, source: Source, preprocessed: str) -> Reflection:
    report = run(glslang, source.stage, source, REFLECTION)
    variables = VARIABLE.findall(report)
    sides = dict(GROUP_SIDE.findall(report))
    return Reflection(
        declared=[name_in(match) for match in DECLARATION.finditer(preprocessed)],
        used={name for name, offset, _ in variables if offset == "-1"},
        offsets={name: int(offset) for name, offset, _ in variables
                 if offset != "-1" and not re.search(r"\[[1-9]", name)},
        strides={name.split("[0].")[0]: int(stride) for name, _, stride in variables
                 if re.match(r"\w+\[0\]\.", name) and stride},
        group_size=tuple(int(sides.get(axis, "1")) for axis in "XYZ"),
    )
