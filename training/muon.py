"""Muon (Jordan and others, 2024), which learns inner layers in fewer steps than AdamW does.

PyTorch's own always works in bfloat16, which most processors only emulate.
"""

from collections.abc import Sequence

import torch

_MOMENTUM, _DECAY = 0.95, 0.06
FAST_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    """By five Newton-Schulz steps. No layer here has more rows than columns."""
    matrix = matrix / (matrix.norm() + 1e-7)
    if FAST_BFLOAT16:
        matrix = matrix.bfloat16()
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.float()


class Muon(torch.optim.Optimizer):
    """With `relative`, each row moves by a share of its own length.

    That suits a network with no normalisation, whose rows differ widely in length.
    """

    def __init__(self, matrices: Sequence[torch.Tensor], relative: bool) -> None:
        super().__init__(matrices, {"lr": 0.0})
        self._relative = relative

    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for matrix in self.param_groups[0]["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            update = _orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM))
            if self._relative:
                lengths = matrix.norm(dim=1, keepdim=True)
                # A row of zeros, such as a new output's, must be able to move too.
                matrix.sub_(update * lengths.clamp(min=lengths.median() / 10), alpha=rate)
            else:  # scaled to the size of AdamW's steps, so that the two share a rate
                scale = 0.2 * max(matrix.shape) ** 0.5
                matrix.mul_(1 - rate * _DECAY).sub_(update, alpha=rate * scale)
