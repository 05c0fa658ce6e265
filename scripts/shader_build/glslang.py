"""What glslang says of a shader: whether it is valid, what it uses, and where members lie."""

import re
import subprocess
from dataclasses import dataclass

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


def run(glslang: str, stage: str, source: Source, options: list[str]) -> str:
    """Any error or warning is a fault."""
    done = subprocess.run([glslang, "--stdin", "-S", stage, *options], input=source.text,
                          capture_output=True, text=True, check=False)
    if done.returncode != 0 or "WARNING" in done.stdout:
        messages = [line for line in (done.stdout + done.stderr).splitlines()
                    if line.startswith(("ERROR", "WARNING"))]
        raise ShaderError(re.sub(r": (\d+):(?=\d+:)", lambda at: f": {source.files[int(at[1])]}:",
                                 "\n".join([source.name, *messages])))
    return done.stdout


def reflect(glslang: str, stage: str, source: Source) -> Reflection:
    report = run(glslang, stage, source, REFLECTION)
    variables = VARIABLE.findall(report)
    sides = dict(GROUP_SIDE.findall(report))
    preprocessed = run(glslang, stage, source, ["-E"])
    return Reflection(
        declared=[name_in(match) for match in DECLARATION.finditer(preprocessed)],
        used={name for name, offset, _ in variables if offset == "-1"},
        offsets={name: int(offset) for name, offset, _ in variables
                 if offset != "-1" and not re.search(r"\[[1-9]", name)},
        strides={name.split("[0].")[0]: int(stride) for name, _, stride in variables
                 if re.match(r"\w+\[0\]\.", name) and stride},
        group_size=tuple(int(sides.get(axis, "1")) for axis in "XYZ"),
    )
