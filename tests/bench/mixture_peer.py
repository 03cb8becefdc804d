"""scikit-learn's Gaussian mixtures on the work of bench_mixture, printed in the same form.

mixture_peer.py speed
mixture_peer.py held-out "$(bench_mixture folds)"
bench_mixture likelihood | mixture_peer.py likelihood    adds a column to the benchmark's lines
"""

import os
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.mixture import GaussianMixture

PHRASE_BEATS = 12
FOLDS = 5


def phrases(name: str) -> NDArray[np.float64]:
    """Mean-normalised tempo of the whole phrases, as [recording by name, phrase, beat]."""
    path = Path(os.environ["AGOGIC_DATA"]) / "mazurkabl" / f"{name}beat_time.csv"
    columns = np.loadtxt(path, delimiter=",", dtype=str).T[3:]
    tempo = 1 / np.diff(columns[np.argsort(columns[:, 0]), 1:].astype(float))
    count = tempo.shape[1] // PHRASE_BEATS
    cut = tempo[:, : count * PHRASE_BEATS].reshape(len(tempo), count, PHRASE_BEATS)
    return np.asarray(cut / cut.mean(axis=2, keepdims=True))


def score(
    training: NDArray[np.float64], test: NDArray[np.float64], clusters: int, starts: int, seed: int
) -> float:
    mixture = GaussianMixture(clusters, reg_covar=1e-3, n_init=starts, random_state=seed)
    return float(mixture.fit(training.reshape(-1, PHRASE_BEATS)).score(test.reshape(-1, PHRASE_BEATS)))


def score_counts(folds: str | None) -> None:
    data = phrases("M24-2")
    fold_of = np.array([int(digit) for digit in folds]) if folds else np.arange(len(data)) % FOLDS
    start = time.process_time()
    for clusters in range(1, 17):
        scores = [
            score(data[fold_of != fold], data[fold_of == fold], clusters, 5, fold) for fold in range(FOLDS)
        ]
        if folds:
            print(f"{clusters}\t{np.average(scores, weights=np.bincount(fold_of)):.3f}")
    print(f"cluster count\t{time.process_time() - start:.3f}")


def add_likelihoods() -> None:
    for line in sys.stdin:
        name, clusters, ours = line.split()
        data = phrases(name)
        theirs = np.median([score(data, data, int(clusters), 30, seed) for seed in range(1, 6)])
        print(f"{name}\t{clusters}\t{ours}\t{theirs:.3f}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["speed"]:
            score_counts(None)
        case ["held-out", folds]:
            score_counts(folds)
        case ["likelihood"]:
            add_likelihoods()
        case _:
            sys.exit(__doc__)
