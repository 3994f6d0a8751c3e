"""The building block of the networks, in operators that OpenCV 4.6 runs."""

from itertools import pairwise

from torch import nn


def convolutions(*channels: int, stride: int = 2) -> nn.Sequential:
    """A chain of 3 by 3 convolutions, of which only the first has the stride."""
    layers: list[nn.Module] = []
    for before, after in pairwise(channels):
        step = 1 if layers else stride
        layers += [nn.Conv2d(before, after, 3, step, 1, bias=False), nn.BatchNorm2d(after)]
        layers.append(nn.ReLU(inplace=True))
    return nn.Sequential(*layers)
