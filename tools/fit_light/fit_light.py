#!/usr/bin/env python3
"""Fits the shading's networks to the path tracer, or scores the built library against it.

It needs NumPy, PyTorch and, to finish in minutes, a GPU. docs/lighting.md describes the method.
"""

import argparse
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.dont_write_bytecode = True  # The source tree stays clean.

import cases  # noqa: E402
import glsl  # noqa: E402
import model  # noqa: E402
import recording  # noqa: E402
import training  # noqa: E402

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
RAYS_PER_CASE = 8000
# The cases that are fitted have seeds below this, and those that are scored start here.
FIRST_SCORED_SEED = 1_000_000


def recorder_for(program: Path, width: int, height: int, paths: int) -> recording.Recorder:
    return recording.Recorder(program.resolve(), HERE / "record.glsl", width, height, paths)


def gather(recorder: recording.Recorder, seeds: range) -> list[recording.Rays]:
    with tempfile.TemporaryDirectory() as folder:
        scenes = [cases.write(Path(folder), seed).scene for seed in seeds]
        return [recording.rays_of(found, RAYS_PER_CASE)
                for found in recording.record(recorder, scenes) if found.traced.size]


def write_networks(rays: list[recording.Rays], steps: int, folder: Path) -> None:
    samples = training.samples_of(rays)
    print(f"Fitting to {len(samples.opacity)} rays of {len(rays)} cases")
    for design in model.DESIGNS:
        network = training.fit(design, samples, round(steps * design.share_of_steps))
        path = folder / f"{design.name}.glsl"
        path.write_text(glsl.text_of(design, network), encoding="ascii")


def fit(arguments: argparse.Namespace) -> None:
    # Many cases with few paths teach more than the reverse.
    recorder = recorder_for(arguments.program, 640, 360, 6)
    jobs = min(arguments.jobs, arguments.cases)
    with ProcessPoolExecutor(jobs) as pool:
        parts = pool.map(partial(gather, recorder),
                         [range(job, arguments.cases, jobs) for job in range(jobs)])
        rays = [found for part in parts for found in part]
    write_networks(rays, arguments.steps, ROOT / "shaders/light/networks")


def score(arguments: argparse.Namespace) -> None:
    recorder = recorder_for(arguments.program, 480, 272, arguments.paths)
    errors: dict[str, list[tuple[float, float]]] = {}
    with tempfile.TemporaryDirectory() as folder:
        kinds = [kind for kind in cases.SHARES for _ in range(arguments.cases)]
        scored = [cases.Case(scene.stem, scene) for scene in arguments.scenes] or [
            cases.write(Path(folder), FIRST_SCORED_SEED + index, kind)
            for index, kind in enumerate(kinds)]
        for case, found in zip(scored, recording.record(recorder, [case.scene for case in scored])):
            if found.traced.size:
                errors.setdefault(case.kind, []).append(recording.errors_of(found))
    errors["all"] = [pair for pairs in errors.values() for pair in pairs]
    print(f"{'':18}{'cases':>6}{'sun':>8}{'worst':>8}{'sky':>8}{'worst':>8}")
    for kind, pairs in errors.items():
        print(f"{kind:18}{len(pairs):6}" + "".join(
            f"{statistics.mean(channel):8.1%}{max(channel):8.1%}" for channel in zip(*pairs)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path,
                        default=ROOT / "build/tools/fit_light/cumulus-record-light")
    commands = parser.add_subparsers(required=True)
    fitting = commands.add_parser("fit", help="rewrite shaders/light/networks")
    fitting.add_argument("--cases", type=int, default=800)
    fitting.add_argument("--steps", type=int, default=12000)
    fitting.add_argument("--jobs", type=int, default=8, help="processes that share the GPU")
    fitting.set_defaults(run=fit)
    scoring = commands.add_parser("score", help="print the errors on cases that are not fitted")
    scoring.add_argument("scenes", type=Path, nargs="*",
                         help="to score in their place, with the colours of cases.py")
    scoring.add_argument("--cases", type=int, default=4, help="of each kind")
    scoring.add_argument("--paths", type=int, default=64, help="for each pixel")
    scoring.set_defaults(run=score)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
