"""The building blocks of the networks, in operators that OpenCV 4.6 runs."""

from pathlib import Path

import torch
from torch import Tensor, nn

START = Path(__file__).with_name("weights")


def started(network: nn.Module, name: str) -> nn.Module:
    """With the weights from which its training starts."""
    network.load_state_dict(torch.load(START / f"{name}.pt"))
    return network.to(memory_format=torch.channels_last)


def convolution(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    weights = nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(weights, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Residual(nn.Module):
    """Two convolutions, whose result is added to what they were given."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.change = nn.Sequential(
            convolution(channels, channels), *convolution(channels, channels)[:2]
        )

    def forward(self, features: Tensor) -> Tensor:
        return (features + self.change(features)).relu()
