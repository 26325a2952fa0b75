"""The network as it learns, in PyTorch. `bots/learned/network.py` is the same network as it plays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spieltisch.bots.learned.network import CEILING, Numbers, results_for
from spieltisch.bots.learned.noise import ONE
from spieltisch.bots.learned.weights import About, Weights
from spieltisch.core.extras import requires_extra
from spieltisch.training.self_play import Step

with requires_extra("train"):
    import torch
    from torch import Tensor
    from torch.nn import functional

# Each weight must fit in a byte.
LARGEST_WEIGHT = 127 / ONE
HIGHEST = CEILING / ONE
# The scatter of the first weights.
SPREADS = {"seen": 0.02, "hidden": 0.02, "actions": 0.05, "clues": 0.01, "beliefs": 0.05, "result": 0.02}
LAYER_SPREAD = 0.1
TABLES = ("seen", "hidden", "actions", "clues", "beliefs")
VALUE_WEIGHT = 2.0
DECAY = 0.02


class SumOfRows(torch.autograd.Function):  # type: ignore[misc]
    """`embedding_bag`, whose own gradient takes three times as long as this on a processor."""

    @staticmethod
    def forward(context: Any, table: Tensor, on: Numbers) -> Tensor:
        context.on, context.inputs = on, len(table)
        return functional.embedding_bag(torch.from_numpy(on.astype(np.int32)), table, mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        numbers = context.on.ravel()
        counts = np.bincount(numbers, minlength=context.inputs)
        # Input 0 only pads the rows, so its weights stay 0.
        rows = np.argsort(numbers, kind="stable")[counts[0] :] // context.on.shape[1]
        counts[0] = 0
        starts = torch.from_numpy(counts.cumsum() - counts)
        return functional.embedding_bag(
            torch.from_numpy(rows), gradient.contiguous(), starts, mode="sum"
        ), None


def first_weights(shapes: dict[str, tuple[int, int]], about: About, rng: np.random.Generator) -> Weights:
    arrays = {name: rng.normal(0, SPREADS.get(name, LAYER_SPREAD), shape) for name, shape in shapes.items()}
    # With a query that is not 0, the policy begins as a linear function of the actions' inputs.
    arrays["query"][-1] = rng.choice([-0.3, 0.3], arrays["query"].shape[1])
    for name in TABLES:
        arrays[name][0] = 0
    # Only a fixed opponent turns these on, and must not upset what self-play has taught.
    arrays["seen"][-max(about.players) :] = arrays["clues"][-max(about.players) :] = 0
    return Weights(about, {name: in_bytes(array) for name, array in arrays.items()})


def in_bytes(array: NDArray[Any]) -> NDArray[np.int8]:
    whole: NDArray[np.int8] = np.rint(array * ONE).clip(-127, 127).astype(np.int8)
    return whole


class Model:
    def __init__(self, weights: Weights) -> None:
        torch.set_num_threads(1)
        self.arrays = {
            name: torch.from_numpy(array.astype(np.float32) / ONE).requires_grad_()
            for name, array in weights.arrays.items()
        }
        # The large epsilon keeps the inputs that are seldom on from learning noise.
        self.optimizer = torch.optim.AdamW(
            self.arrays.values(), betas=(0.9, 0.995), eps=1e-6, weight_decay=DECAY, fused=True
        )

    def weights(self, about: About) -> Weights:
        return Weights(about, {name: in_bytes(array.detach().numpy()) for name, array in self.arrays.items()})

    def learn(self, step: Step, rate: float, entropy_weight: float) -> None:
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.zero_grad()
        self.loss(step, entropy_weight).backward()
        self.optimizer.step()
        for array in self.arrays.values():
            array.detach().clamp_(-LARGEST_WEIGHT, LARGEST_WEIGHT)

    def loss(self, step: Step, entropy_weight: float) -> Tensor:
        seen = self.summed("seen", step.seen)
        log_odds = self.log_odds(active(self.layer("policy", active(seen))), step)
        entropies = torch.from_numpy(step.exploration[step.rows]) * log_odds.exp() * -log_odds
        gain = (torch.from_numpy(step.advantages) * log_odds + entropy_weight * entropies).sum()
        value = self.layer("value", active(seen + self.summed("hidden", step.hidden)))
        results = results_for(step.targets.shape[1] - 1)
        log_shares = self.layer("result", active(value))[:, results].log_softmax(1)
        loss = -(gain + VALUE_WEIGHT * (torch.from_numpy(step.targets) * log_shares).sum()) / len(seen)
        if not len(step.watched):
            return loss
        # The true deal must stand out from others that fit what the seat has seen.
        clues = bounded(self.summed("clues", step.seen[step.watched]))
        deals = self.summed("beliefs", step.deals.reshape(-1, step.deals.shape[2]))
        logits = (deals.view(*step.deals.shape[:2], -1) * clues[:, None]).sum(2)
        return loss - logits.log_softmax(1)[:, 0].mean()

    def log_odds(self, policy: Tensor, step: Step) -> Tensor:
        """A softmax over each decision's own options."""
        rows = torch.from_numpy(step.rows)
        query = bounded(self.layer("query", policy)).index_select(0, rows)
        logits = (active(self.summed("actions", step.actions)) * query).sum(1)
        highest = np.maximum.reduceat(logits.detach().numpy(), step.starts)
        logits = logits - torch.from_numpy(highest[step.rows])
        totals = torch.zeros(len(policy)).index_add(0, rows, logits.exp())
        return logits - totals.log().index_select(0, rows)

    def summed(self, name: str, on: Numbers) -> Tensor:
        return SumOfRows.apply(self.arrays[name], on)

    def layer(self, name: str, values: Tensor) -> Tensor:
        return torch.addmm(self.arrays[name][-1], values, self.arrays[name][:-1])


def active(sums: Tensor) -> Tensor:
    return functional.hardtanh(sums, 0, HIGHEST)


def bounded(sums: Tensor) -> Tensor:
    return functional.hardtanh(sums, -HIGHEST, HIGHEST)
