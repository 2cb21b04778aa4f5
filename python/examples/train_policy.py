#!/usr/bin/env python3
"""Trains a small network to predict the next move, for a minute on the CPU.

    python examples/train_policy.py games.tar.gz

It needs PyTorch. Copies of games are dropped, one game in twenty is held out, and the accuracy is
measured on those.
"""

import argparse
import itertools
import time
from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

import kifu

FEATURES = ["stones:1", "liberties:4", "last:2", "legal"]
PLANES = 9
REPORTS = 6

Batch = dict[str, Tensor]


class Policy(nn.Module):
    """Gives a score for each point, and last one for a pass."""

    def __init__(self, channels: int = 32) -> None:
        super().__init__()
        self.points = nn.Sequential(
            nn.Conv2d(PLANES, channels, 5, padding=2),
            nn.ReLU(),
            nn.Conv2d(channels, channels, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(channels, channels, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(channels, 1, 1),
        )
        self.passing = nn.Parameter(torch.zeros(1, 1))

    def forward(self, planes: Tensor) -> Tensor:
        scores = self.points(planes.to(torch.float32, memory_format=torch.channels_last))
        scores = scores.masked_fill(planes[:, -1:] == 0, -torch.inf).flatten(1)
        return torch.cat([scores, self.passing.expand(len(planes), 1)], dim=1)


def epochs(batches: kifu.Batches) -> Iterator[Batch]:
    for epoch in itertools.count():
        batches.set_epoch(epoch)
        yield from DataLoader(batches, batch_size=None)


@torch.no_grad()
def accuracy(policy: Policy, batches: list[Batch]) -> float:
    hits = [policy(batch["planes"]).argmax(dim=1) == batch["move"] for batch in batches]
    return torch.cat(hits).float().mean().item()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("paths", nargs="+", help="files, folders or archives of 19x19 games")
    parser.add_argument("--seconds", type=float, default=60, help="how long to train")
    args = parser.parse_args()

    games: dict[str, Any] = {"size": 19, "dedupe": "near"}
    training = kifu.batches(args.paths, FEATURES, 128, holdout=0.05, **games)
    testing = kifu.batches(args.paths, FEATURES, augment=False, sample=0.05, **games)
    held_out: list[Any] = list(itertools.islice(DataLoader(testing, batch_size=None), 16))
    if not held_out or next(training, None) is None:
        parser.error("there are too few 19x19 games to hold some out and train on the rest")
    choices = torch.cat([batch["planes"][:, -1].sum(dim=(1, 2)) + 1 for batch in held_out])
    print(f"Chance is {(1 / choices).mean():.1%}, on {len(choices):,} held-out positions.")

    torch.manual_seed(0)
    policy, batches, seen = Policy(), epochs(training), 0
    optimizer = torch.optim.Adam(policy.parameters(), lr=3e-3)
    start = time.monotonic()
    for report in range(REPORTS + 1):
        while time.monotonic() - start < args.seconds * report / REPORTS:
            batch = next(batches)
            optimizer.zero_grad()
            nn.functional.cross_entropy(policy(batch["planes"]), batch["move"]).backward()
            optimizer.step()
            seen += len(batch["move"])
        seconds, share = time.monotonic() - start, accuracy(policy, held_out)
        print(f"{seconds:3.0f} s {seen:9,} positions {share:6.1%} right", flush=True)


if __name__ == "__main__":
    main()
