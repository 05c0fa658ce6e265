#!/usr/bin/env python3
"""Prints examples/scenes/whale.obj: closed tubes that overlap, heading toward +X."""
import math

# A ring's centre and its two radii.
Ring = tuple[float, float, float, float, float]

BODY: list[Ring] = [
    (8.0, 0.1, 0, 0.2, 0.3), (7.5, 0.1, 0, 0.9, 1.0), (6.3, 0.1, 0, 1.5, 1.6),
    (4.2, 0.1, 0, 2.0, 2.0), (1.8, 0.1, 0, 2.05, 2.0), (-0.8, 0.0, 0, 1.65, 1.6),
    (-3.0, 0.1, 0, 1.1, 1.0), (-4.8, 0.6, 0, 0.65, 0.55), (-6.1, 1.5, 0, 0.4, 0.35),
    (-6.9, 2.6, 0, 0.2, 0.25)]
SPOUT: list[Ring] = [
    (4.2, 1.8, 0, 0.06, 0.06), (4.1, 3.1, 0, 0.06, 0.06), (3.9, 3.9, 0, 0.25, 0.25),
    (3.7, 4.3, 0, 1.0, 1.0), (3.65, 4.6, 0, 0.6, 0.6)]
FLUKE: list[Ring] = [
    (-6.6, 2.1, 0, 0.4, 0.2), (-7.0, 2.8, 1.0, 0.75, 0.25), (-7.5, 3.5, 2.1, 0.55, 0.2),
    (-8.2, 4.2, 3.1, 0.05, 0.05)]
FLIPPER: list[Ring] = [
    (3.4, -0.9, 1.3, 0.6, 0.3), (2.7, -2.0, 2.4, 0.7, 0.25), (1.7, -3.0, 3.3, 0.5, 0.18),
    (0.4, -3.7, 3.9, 0.05, 0.05)]
SIDES = 10


def mirrored(tube: list[Ring]) -> list[Ring]:
    return [(x, y, -z, first, second) for x, y, z, first, second in tube]


def cross(a: list[float], b: list[float]) -> list[float]:
    """Of length 1."""
    product = [a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3] for i in range(3)]
    return [part / math.hypot(*product) for part in product]


def print_tube(tube: list[Ring], first_toward: list[float]) -> None:
    for index, ring in enumerate(tube):
        before, after = tube[max(index - 1, 0)], tube[min(index + 1, len(tube) - 1)]
        along = [after[i] - before[i] for i in range(3)]
        second = cross(along, first_toward)
        first = cross(second, along)
        for side in range(SIDES):
            u = ring[3] * math.cos(math.tau * side / SIDES)
            v = ring[4] * math.sin(math.tau * side / SIDES)
            print("v", *(f"{ring[i] + u * first[i] + v * second[i]:.2f}" for i in range(3)))
    start = -SIDES * len(tube)
    print("f", *reversed(range(start, start + SIDES)))
    for row in range(start, -SIDES, SIDES):
        for side in range(SIDES):
            here, beside = row + side, row + (side + 1) % SIDES
            print("f", here, beside, beside + SIDES, here + SIDES)
    print("f", *range(-SIDES, 0))


if __name__ == "__main__":
    print("# Made by scripts/make_whale.py.")
    print_tube(BODY, [0, 1, 0])
    for part in SPOUT, FLUKE, mirrored(FLUKE), FLIPPER, mirrored(FLIPPER):
        print_tube(part, [1, 0, 0])
