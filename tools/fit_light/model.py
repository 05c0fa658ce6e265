"""The networks' shapes, and how their outputs become light, as in the shaders."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from recording import SKY, SUN

# The columns of a point's values; see record.glsl.
DIRECT = 0
IN_SCATTERED = slice(1, 5)
AMBIENT = slice(5, 9)
SUN_INPUTS = slice(9, 37)
HEIGHT_IN_LAYER, OPACITY_BEHIND = 19, 35  # two of those
SKY_INPUTS = slice(37, 53)

# No weight exceeds 2 to this power.
MOST_OUTPUT = 5.0


@dataclass(frozen=True)
class Design:
    name: str
    channel: int
    inputs: slice
    light: Callable[[Tensor, Tensor], Tensor]  # from points' values and weights
    serves: Callable[[Tensor], Tensor]  # whether it is fitted to points with these values
    widths: tuple[int, ...]  # of the hidden layers, and then of the output
    connections: int  # that are left after pruning; each is one instruction of a shader
    first_output: float  # before the fit
    share_of_steps: float
    # Inputs that are nearly the same all over a picture. They get noise, or the network would tell
    # the cases apart by them and learn each by heart.
    jittered: tuple[int, ...]
    capped: tuple[int, ...]  # inputs that may go above the range that is fitted
    floored: tuple[int, ...] = ()  # or below it


@dataclass(frozen=True)
class Network:
    """Each layer but the last is rectified. The outputs are the weights' logarithms, to base 2."""
    low: Tensor  # the range of each input
    high: Tensor
    layers: list[tuple[Tensor, Tensor]]  # matrices and biases


def weights_from(layers: list[tuple[Tensor, Tensor]], inputs: Tensor) -> Tensor:
    for matrix, bias in layers[:-1]:
        inputs = torch.nn.functional.linear(inputs, matrix, bias).relu()
    return torch.nn.functional.linear(inputs, *layers[-1]).clamp(max=MOST_OUTPUT).exp2()


def sunlight(values: Tensor, weights: Tensor) -> Tensor:
    return values[:, DIRECT] + (values[:, IN_SCATTERED] * weights).sum(1)


def skylight(values: Tensor, weights: Tensor) -> Tensor:
    sky, ground, floor_reflectance, passed = values[:, AMBIENT].unbind(1)
    weighted = sky * weights[:, 0]
    share = weighted / (weighted + ground).clamp(min=1e-6)
    return (sky + ground) * (share + (1 - share) * floor_reflectance) * passed


def placed_skylight(values: Tensor, weights: Tensor) -> Tensor:
    share = (4 * values[:, OPACITY_BEHIND, None]).clamp(max=1)
    return skylight(values, 1 + share * (weights - 1))


def is_weather(values: Tensor) -> Tensor:
    return values[:, HEIGHT_IN_LAYER] > 0


def is_placed(values: Tensor) -> Tensor:
    return ~is_weather(values)


SUN_CAPPED = (1, 6, *range(12, 20), 24, 25)
# Weather fills the frame, so its networks are the smallest.
DESIGNS = [
    Design("weather_sun", SUN, SUN_INPUTS, sunlight, is_weather, widths=(16, 6, 4), connections=160,
           first_output=-1, share_of_steps=1, jittered=(2, 3, 6, 8, 11), capped=SUN_CAPPED,
           floored=(3, 25)),
    Design("weather_sky", SKY, SKY_INPUTS, skylight, is_weather, widths=(6, 1), connections=28,
           first_output=0, share_of_steps=0.3, jittered=(3, 5, 7, 8), capped=(3, 9)),
    Design("placed_sun", SUN, SUN_INPUTS, sunlight, is_placed, widths=(24, 8, 4), connections=340,
           first_output=-1, share_of_steps=1, jittered=(4, 5, 6), capped=SUN_CAPPED, floored=(25,)),
    Design("placed_sky", SKY, SKY_INPUTS, placed_skylight, is_placed, widths=(12, 1),
           connections=70, first_output=0, share_of_steps=0.3, jittered=(2, 3), capped=(3, 9)),
]
