"""Fits a network by gradient descent, on a GPU if PyTorch has one."""

import math
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from model import Design, Network, weights_from
from recording import SKY, SUN, Rays

BATCH_RAYS = 8192
LEARNING_RATE = 0.012
WEIGHT_DECAY = 0.1
JITTER = 0.15  # standard deviations
# Errors are relative to the light plus this share of the case's mean, so lit faces count most.
SHARE_OF_MEAN = 0.4
DARK = {SUN: 0.001, SKY: 0.01}  # is added to that
# A case's weight is one over its deviance plus this, so that the noisiest count less.
USUAL_DEVIANCE = 0.05
# Connections are removed between these shares of the steps.
PRUNING = (0.1, 0.65)
STEPS_PER_PRUNING = 50


@dataclass(frozen=True)
class Samples:
    """The rays of all cases, shuffled, and their points in the same order."""
    cases: Tensor
    light: Tensor
    opacity: Tensor
    owners: Tensor
    shares: Tensor
    values: Tensor


def samples_of(cases: list[Rays]) -> Samples:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    counts = [len(rays.opacity) for rays in cases]
    starts = np.cumsum([0, *counts])
    numbers, light, opacity, owners, shares, values = (
        torch.as_tensor(np.concatenate(parts), device=device) for parts in zip(*(
            (np.full(counts[index], index), rays.light, rays.opacity, rays.owners + starts[index],
             rays.shares, rays.values) for index, rays in enumerate(cases))))
    shuffled = torch.randperm(len(opacity), generator=torch.Generator().manual_seed(0)).to(device)
    owners, order = shuffled.argsort()[owners].sort(stable=True)
    return Samples(numbers[shuffled], light[shuffled], opacity[shuffled], owners, shares[order],
                   values[order])


def served_by(design: Design, samples: Samples) -> Samples:
    is_kept = torch.bincount(samples.owners, (~design.serves(samples.values)).float()) == 0
    points = is_kept[samples.owners]
    return Samples(samples.cases[is_kept], samples.light[is_kept], samples.opacity[is_kept],
                   is_kept.cumsum(0)[samples.owners[points]] - 1, samples.shares[points],
                   samples.values[points])


def case_means(samples: Samples, of_rays: Tensor, weights: Tensor) -> Tensor:
    """For each ray, the mean over its case."""
    sums, totals = (torch.bincount(samples.cases, part) for part in (of_rays * weights, weights))
    return (sums / totals)[samples.cases]


def deviance(light: Tensor, traced: Tensor, offset: Tensor) -> Tensor:
    """The gamma distribution's: about the squared relative error, but not biased by noise."""
    ratio = (traced + offset) / (light + offset)
    return 2 * (ratio - 1 - ratio.log())


def first_layers(design: Design, inputs: Tensor) -> list[tuple[Tensor, Tensor]]:
    sides = [inputs.shape[1], *design.widths]
    layers = [((2 * torch.rand(after, before) - 1) / math.sqrt(before), torch.zeros(after))
              for before, after in zip(sides, sides[1:])]
    layers[-1] = (0.1 * layers[-1][0], layers[-1][1] + design.first_output)
    return [(matrix.to(inputs.device).requires_grad_(), bias.to(inputs.device).requires_grad_())
            for matrix, bias in layers]


def prune(matrices: list[Tensor], optimizer: torch.optim.AdamW, kept: int) -> list[Tensor]:
    """Masks that keep the connections whose loss would cost most (LeCun, Denker and Solla 1989).
    Adam's mean square gradient stands in for the curvature."""
    costs = [matrix.detach().square() * optimizer.state[matrix]["exp_avg_sq"]
             for matrix in matrices]
    least = torch.cat([cost.flatten() for cost in costs]).topk(kept).values[-1]
    return [(cost >= least) & (cost > 0) for cost in costs]


def connections_at(progress: float, first: int, last: int) -> int:
    """Pruning slows down as it goes (Zhu and Gupta 2017)."""
    left = (PRUNING[1] - progress) / (PRUNING[1] - PRUNING[0])
    return min(round(last + (first - last) * min(max(left, 0), 1) ** 3), first)


def fit(design: Design, samples: Samples, steps: int) -> Network:
    torch.manual_seed(0)
    samples = served_by(design, samples)
    inputs = samples.values[:, design.inputs]
    low, high = inputs.amin(0), inputs.amax(0)
    mean, spread = inputs.mean(0), inputs.std(0) + 1e-3
    inputs = (inputs - mean) / spread
    jitter = torch.zeros_like(mean)
    jitter[list(design.jittered)] = JITTER
    layers = first_layers(design, inputs)

    traced = samples.light[:, design.channel]
    weights = samples.opacity / case_means(samples, samples.opacity, torch.ones_like(traced))
    offsets = SHARE_OF_MEAN * case_means(samples, traced, weights) + DARK[design.channel]
    batch = min(BATCH_RAYS, len(traced))
    starts = torch.searchsorted(
        samples.owners, torch.arange(0, len(traced) + 1, batch, device=traced.device)).tolist()

    def deviances(rays: slice, points: slice) -> Tensor:
        noisy = inputs[points] + jitter * torch.randn_like(inputs[points])
        outputs = weights_from(layers, noisy)
        light = design.light(samples.values[points], outputs)
        sums = torch.zeros_like(traced[rays]).index_add(
            0, samples.owners[points] - rays.start, light * samples.shares[points])
        return deviance(sums, traced[rays], offsets[rays])

    parameters = [part for layer in layers for part in layer]
    optimizer = torch.optim.AdamW(parameters, betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, steps, pct_start=0.1,
                                                   cycle_momentum=False)
    matrices = [matrix for matrix, _ in layers]
    masks = [torch.ones_like(matrix) for matrix in matrices]
    dense = sum(matrix.numel() for matrix in matrices)
    for step in range(steps):
        if step == steps // 10:
            with torch.no_grad():
                usual = case_means(samples, deviances(slice(0, None), slice(0, None)), weights)
            weights = weights * 2 * USUAL_DEVIANCE / (usual + USUAL_DEVIANCE)
        index = step % (len(starts) - 1)
        rays = slice(index * batch, (index + 1) * batch)
        optimizer.zero_grad()
        (deviances(rays, slice(*starts[index:index + 2])) * weights[rays]).mean().backward()
        torch.nn.utils.clip_grad_norm_(parameters, 0.3)
        optimizer.step()
        schedule.step()
        for matrix, mask in zip(matrices, masks):
            matrix.data *= mask
        if step % STEPS_PER_PRUNING == 0 and PRUNING[0] < step / steps < PRUNING[1] + 0.05:
            kept = connections_at(step / steps, dense, design.connections)
            masks = prune(matrices, optimizer, kept)

    # The first layer takes over the scaling of the inputs.
    (matrix, bias), *rest = ((matrix.detach(), bias.detach()) for matrix, bias in layers)
    return Network(low, high, [(matrix / spread, bias - matrix @ (mean / spread)), *rest])
