"""The training loop that the networks share."""

import math
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from tqdm import trange

from vision.reading import Image

Task = Callable[[Callable[[Image], list[Tensor]], Generator], Tensor]
"""Given a way to run the network on a batch of pictures, draws one batch and returns its loss."""


def fit(network: nn.Module, task: Task, steps: int, rate: float, seed: int, checkpoint: Path) -> None:
    """Train with Muon for the convolutions and AdamW for the rest. An interrupted run carries on."""
    network.train().to(memory_format=torch.channels_last)
    inner = [weight for weight in network.parameters() if weight.dim() > 1 and len(weight) > 16]
    rest = [weight for weight in network.parameters() if not any(weight is other for other in inner)]
    adam = torch.optim.AdamW(rest, weight_decay=0, betas=(0.9, 0.98), fused=True)
    momenta = [torch.zeros_like(weight) for weight in inner]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        done = saved["step"]
    half = torch.cpu._is_avx512_bf16_supported()

    def run(pictures: Image) -> list[Tensor]:
        with torch.autocast("cpu", torch.bfloat16, enabled=half):
            outputs = network(torch.from_numpy(pictures).permute(0, 3, 1, 2))
        return [output.float() for output in (outputs if isinstance(outputs, tuple) else (outputs,))]

    mean = 0.0
    for step in (bar := trange(done, steps, desc=checkpoint.stem, mininterval=20, initial=done, total=steps)):
        now = rate * min((step - done + 1) / 60, 1, 0.01 + (1 - step / steps) / 0.7)
        adam.param_groups[0]["lr"] = now
        loss = task(run, np.random.default_rng((seed, step)))
        network.zero_grad()
        loss.backward()
        adam.step()
        with torch.no_grad():
            for weight, momentum in zip(inner, momenta, strict=True):
                momentum.lerp_(weight.grad, 0.08)
                change = _orthogonal(weight.grad.lerp(momentum, 0.92).flatten(1), half)
                weight.mul_(1 - now * 0.06)
                weight.sub_(change.view(weight.shape), alpha=now * 0.2 * math.sqrt(max(change.shape)))
        mean += (loss.item() - mean) / min(step - done + 1, 200)
        bar.set_postfix_str(f"loss {mean:.4f}", refresh=False)
        if (step + 1) % 250 == 0 or step + 1 == steps:
            torch.save({"network": network.state_dict(), "step": step + 1}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


def _orthogonal(matrix: Tensor, half: bool) -> Tensor:
    """The matrix with its singular values pushed to about 1, by Muon's Newton-Schulz steps (Jordan, 2024)."""
    result = (matrix / (matrix.norm() + 1e-9)).to(torch.bfloat16 if half else torch.float32)
    for _ in range(4):
        square = result @ result.T
        result = 3.4445 * result + (2.0315 * square @ square - 4.775 * square) @ result
    return result.float()


def focal_loss(logits: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    """A heat map's loss for each picture, with cells that are already right counting for little."""
    plain = nn.functional.binary_cross_entropy_with_logits(logits, target, reduction="none")
    return (plain * (logits.sigmoid() - target).square() * weight).flatten(1).sum(1)


def recoloured(rng: Generator, picture: Image) -> Image:
    """The same scene in other colours, so that one render teaches many times."""
    order = np.eye(3)[rng.permutation(3)] if rng.random() < 0.35 else np.eye(3)
    grey = rng.uniform(-0.25, 0.4) if rng.random() < 0.95 else 1
    blend = (order * (1 - grey) + grey / 3) * rng.uniform(0.9, 1.1, (3, 1)) * rng.uniform(0.75, 1.2)
    return cv2.transform(picture, blend)
