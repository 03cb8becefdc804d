"""Prints mir_eval's measures of seeded beat lists, as tests/core/metrics/mir_eval_cases.json."""

import json
import warnings

import mir_eval
import numpy as np
from numpy.typing import NDArray

type Times = NDArray[np.float64]


def reference_beats(random: np.random.Generator, count: int) -> Times:
    log_periods = random.uniform(-1.2, 0.2) + np.cumsum(random.normal(0, 0.05, count))
    return np.asarray(random.uniform(0, 2) + np.cumsum(np.exp(log_periods)), dtype=np.float64)


def estimates(random: np.random.Generator, beats: Times) -> dict[str, Times]:
    def between(step: float, first: float = 0) -> Times:
        return np.asarray(np.interp(np.arange(first, len(beats) - 1, step), np.arange(len(beats)), beats))

    def jitter(times: Times, sigma: float = 0.02) -> Times:
        return np.asarray(np.abs(times + random.normal(0, sigma, len(times))))

    return {
        "perfect": beats,
        "close": jitter(beats),
        "loose": jitter(beats, 0.07),
        "at the window's edge": beats + 0.07,
        "double": jitter(between(0.5)),
        "triple": jitter(between(1 / 3), 0.01),
        "half": jitter(beats[1::2]),
        "off-beat": jitter(between(1, 0.5)),
        "with gaps": jitter(beats[random.random(len(beats)) < 0.8]),
        "with repeats": np.concatenate([beats, beats[3:9], beats[12:15] + 0.004]),
        "overhanging": np.concatenate(
            [jitter(beats), beats[0] * random.random(3), beats[-1] + [0.4, 0.9, 3]]
        ),
        "random": random.uniform(0, beats[-1], len(beats)),
        "two beats": beats[4:6],
    }


def case(name: str, reference: Times, estimate: Times, trim_seconds: float = 0) -> dict[str, object]:
    """Every third beat of each list is a downbeat."""
    reference, estimate = np.sort(reference).round(4), np.sort(estimate).round(4)
    scores = mir_eval.beat.evaluate(reference, estimate, min_beat_time=trim_seconds)
    downbeats = [mir_eval.beat.trim_beats(times[::3], trim_seconds) for times in (reference, estimate)]
    return {
        "name": name,
        "trim_seconds": trim_seconds,
        "reference": reference.tolist(),
        "estimate": estimate.tolist(),
        "rho": 100 * scores["Cemgil"],
        "f_measure": scores["F-measure"],
        "cmlc": scores["Correct Metric Level Continuous"],
        "cmlt": scores["Correct Metric Level Total"],
        "amlc": scores["Any Metric Level Continuous"],
        "amlt": scores["Any Metric Level Total"],
        "p_score": scores["P-score"],
        "information_gain": scores["Information gain"],
        "downbeat_f": mir_eval.beat.f_measure(*downbeats),
    }


def main() -> None:
    warnings.simplefilter("ignore", RuntimeWarning)  # Repeated beats make mir_eval divide by zero.
    random = np.random.default_rng(1)
    beats = reference_beats(random, 30)
    cases = [case(name, beats, times) for name, times in estimates(random, beats).items()]
    beats = reference_beats(random, 25)
    cases += [case(f"{name}, swapped", times, beats) for name, times in estimates(random, beats).items()]
    beats = reference_beats(random, 40)
    cases.append(case("trimmed", beats, estimates(random, beats)["loose"], trim_seconds=5))
    metronome = np.arange(1, 21) * 0.5
    cases.append(case("metronome, off-beat", metronome, metronome + 0.25))
    cases.append(case("metronome, double", metronome, np.arange(1, 41) * 0.25))
    print("[\n" + ",\n".join(json.dumps(one, separators=(",", ":")) for one in cases) + "\n]")


if __name__ == "__main__":
    main()
