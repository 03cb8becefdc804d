"""Trains the learned tracker's networks on the examples that train_tracker_examples writes.

src/core/learned/network.cpp runs the same layers, and reads their weights in the order of `weights_of`.
"""

import argparse
import copy
import subprocess
import time
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

NETWORKS = 2  # The tracker averages them. A third would take the site past 3 MB.
WIDTH = 96
CONVOLUTIONS = 2
RECURRENCES = 3
HEADS = [1, 1, 24, 41, 6, 6]  # Beat, downbeat, phase, period, position and metre, as in OnsetEvidence.
LOSS_WEIGHTS = [2.0, 2.0, 0.5, 0.4, 0.3, 0.15]
HINTS = 3  # Inputs after the features that are 0 when tracking; see tracker_augment.hpp.
CHORDS = 256
BATCH = 12
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.15
DROPOUT = 0.13
COOLING_STEPS = 14000
AVERAGED_STEPS = 500
REPORT_STEPS = 1500


class Examples:
    """Batches from the C++ code that also computes the features when tracking."""

    def __init__(self, program: Path, part: str, seed: int) -> None:
        command = [str(program), part, str(CHORDS), str(seed)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=1 << 20)
        self.features = int(self.read(1)) + HINTS

    def read(self, count: int) -> Tensor:
        assert self.process.stdout is not None
        return torch.frombuffer(bytearray(self.process.stdout.read(4 * count)), dtype=torch.float32)

    def batch(self, size: int) -> tuple[Tensor, Tensor]:
        """Features and labels, each indexed by chord, example and column."""
        rows = self.read(size * CHORDS * (self.features + len(HEADS))).view(size, CHORDS, -1).transpose(0, 1)
        return rows[..., : self.features].contiguous(), rows[..., self.features :].contiguous()


def normalised(values: Tensor) -> Tensor:
    return functional.layer_norm(values, (WIDTH,))


class Network(nn.Module):
    """Residual blocks: convolutions over three chords, then bidirectional LSTMs."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.input = nn.Linear(features, WIDTH)
        self.convolutions = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(CONVOLUTIONS))
        self.recurrences = nn.ModuleList(
            nn.LSTM(WIDTH, WIDTH // 2, bidirectional=True) for _ in range(RECURRENCES)
        )
        self.output = nn.Linear(WIDTH, sum(HEADS))
        with torch.no_grad():
            for name, bias in self.recurrences.named_parameters():
                if "bias_ih" in name:
                    bias[WIDTH // 2 : WIDTH] += torch.linspace(0, 3, WIDTH // 2)  # Short to long memories.

    def drop(self, values: Tensor) -> Tensor:
        """Drops the same channels all through an example."""
        return values * functional.dropout(torch.ones_like(values[:1]), DROPOUT, self.training)

    def forward(self, features: Tensor) -> Tensor:
        state = self.input(self.drop(features))
        for layer, convolution in enumerate(self.convolutions):
            reach = 1 << layer
            padded = functional.pad(self.drop(normalised(state)), (0, 0, 0, 0, reach, reach))
            taps = torch.cat([padded[: -2 * reach], padded[reach:-reach], padded[2 * reach :]], dim=-1)
            state = state + functional.relu(convolution(taps))
        for recurrence in self.recurrences:
            state = state + 2 * recurrence(self.drop(normalised(state)))[0]
        logits: Tensor = self.output(normalised(state))
        return logits


def binned_loss(logits: Tensor, bins: Tensor) -> Tensor:
    """Cross entropy against a fractional bin, shared between its two neighbours. Negative is unknown."""
    log_chances = functional.log_softmax(logits, dim=-1)
    below = bins.clamp(min=0).long()
    size = logits.shape[-1]
    picked = log_chances.gather(-1, torch.cat([below % size, (below + 1) % size], dim=-1))
    return -(torch.lerp(picked[..., :1], picked[..., 1:], bins - below) * (bins >= 0)).mean()


def losses(logits: Tensor, labels: Tensor) -> Tensor:
    heads = zip(logits.float().split(HEADS, dim=-1), labels.split(1, dim=-1), strict=True)
    return torch.stack(
        [
            functional.binary_cross_entropy_with_logits(head, label, (label >= 0).float())
            if head.shape[-1] == 1
            else binned_loss(head, label)
            for head, label in heads
        ]
    )


def report(network: nn.Module, features: Tensor, labels: Tensor) -> str:
    """The losses, and the F-measures of beats and downbeats among chords, without a decoder."""
    with torch.no_grad():
        logits = network(features)
    found, true = logits[..., :2] > -0.3, labels[..., :2] > 0
    scores = (2 * (found & true).sum(0) / (found.sum(0) + true.sum(0)).clamp(min=1)).mean(0)
    return f"validation {rounded(losses(logits, labels))} F {rounded(scores)}"


def rounded(values: Tensor) -> str:
    return " ".join(f"{value:.3f}" for value in values.tolist())


def weights_of(network: Network) -> bytes:
    """Each matrix row by row and then its bias, as 16-bit floats."""
    tensors = [network.input.weight[:, :-HINTS], network.input.bias, *network.convolutions.parameters()]
    for recurrence in network.recurrences:
        for input_weights, state_weights, input_bias, state_bias in recurrence.all_weights:
            tensors += [input_weights, input_bias + state_bias, state_weights]
    tensors += network.output.parameters()
    return bytes(torch.cat([tensor.detach().flatten() for tensor in tensors]).half().numpy().tobytes())


class Trainer:
    """Muon for the matrices and Adam for the biases, and a running average of the weights."""

    def __init__(self, features: int) -> None:
        self.network = Network(features)
        self.average = copy.deepcopy(self.network).eval()
        matrices = [tensor for tensor in self.network.parameters() if tensor.dim() == 2]
        biases = [tensor for tensor in self.network.parameters() if tensor.dim() == 1]
        self.optimisers = [
            torch.optim.Muon(matrices, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(biases, weight_decay=0),
        ]
        self.recent_losses = torch.zeros(len(HEADS))
        self.steps = 0

    def step(self, features: Tensor, labels: Tensor, rate: float) -> None:
        with torch.autocast("cpu", dtype=torch.bfloat16):
            logits = self.network(features)
        loss = losses(logits, labels)
        self.network.zero_grad()
        torch.autograd.backward(loss @ torch.tensor(LOSS_WEIGHTS))
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        self.steps += 1
        share = max(1 / AVERAGED_STEPS, 3 / (self.steps + 2))
        with torch.no_grad():
            self.recent_losses.lerp_(loss, share)
            for mean, tensor in zip(self.average.parameters(), self.network.parameters(), strict=True):
                mean.lerp_(tensor, share)

    def run(self, examples: Examples, rates: list[float], validation: tuple[Tensor, Tensor]) -> None:
        for rate in rates:
            self.step(*examples.batch(BATCH), rate)
            if self.steps % REPORT_STEPS == 0:
                progress = f"step {self.steps}, {time.process_time():.0f} s: {rounded(self.recent_losses)}"
                print(f"{progress}, {report(self.average, *validation)}", flush=True)
        examples.process.kill()


def train(arguments: argparse.Namespace, seed: int, validation: tuple[Tensor, Tensor]) -> tuple[bytes, bytes]:
    """One network's weights after each of the two stages. Uses `seed` and the next."""
    torch.manual_seed(seed)
    trainer = Trainer(validation[0].shape[-1])
    rates = [LEARNING_RATE * min((step + 1) / 50, 1) for step in range(arguments.first_steps)]
    trainer.run(Examples(arguments.examples, "kept", seed), rates, validation)
    first = weights_of(trainer.average)

    # From here on the validation works are trained on, so their figures no longer measure anything.
    torch.manual_seed(seed + 1)
    rates = [LEARNING_RATE * min(left / COOLING_STEPS, 1) for left in range(arguments.second_steps, 0, -1)]
    trainer.run(Examples(arguments.examples, "all", seed + 1), rates, validation)
    return first, weights_of(trainer.average)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=Path, required=True, help="the program train_tracker_examples")
    parser.add_argument("--weights", type=Path, required=True, help="the file to write")
    parser.add_argument(
        "--held-out-weights", type=Path, help="where to write the weights after the first stage"
    )
    parser.add_argument(
        "--first-steps", type=int, default=7500, help="at a steady rate, without the held-out works"
    )
    parser.add_argument(
        "--second-steps", type=int, default=24000, help="on all the works; the rate falls to 0"
    )
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    held_out = Examples(arguments.examples, "held-out", 0)
    validation = held_out.batch(300)
    held_out.process.kill()

    seeds = range(arguments.seed, arguments.seed + 2 * NETWORKS, 2)
    first, final = zip(*(train(arguments, seed, validation) for seed in seeds), strict=True)
    if arguments.held_out_weights:
        arguments.held_out_weights.write_bytes(b"".join(first))
    arguments.weights.write_bytes(b"".join(final))


if __name__ == "__main__":
    main()
