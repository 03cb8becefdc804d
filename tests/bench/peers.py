"""The native peers on the work of the bench programs: a line of name and processor seconds for each.

peers.py SAMPLE FIRST.mid SECOND.mid    SAMPLE is a folder of annotated performances; the pair is aligned
"""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import librosa
import mir_eval
import numpy as np
import pretty_midi
from numpy.typing import NDArray

np.int = int  # type: ignore[attr-defined, unused-ignore]  # This pretty_midi predates NumPy 1.24.
pretty_midi.pretty_midi.MAX_TICK = 1e10

ENVELOPE_HZ = 100
CHROMA_HZ = 50


def timed[Item, Result](name: str, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """An untimed first call lets Numba compile."""
    work(items[0])
    start = time.process_time()
    results = [work(item) for item in items]
    print(f"{name}\t{time.process_time() - start:.4f}", flush=True)
    return results


def envelope(midi: pretty_midi.PrettyMIDI) -> NDArray[np.float64]:
    strength = np.zeros(int(midi.get_end_time() * ENVELOPE_HZ) + 2)
    for instrument in midi.instruments:
        for note in instrument.notes:
            strength[round(note.start * ENVELOPE_HZ)] += note.velocity + 300 * (note.end - note.start)
    return strength


def track(strength: NDArray[np.float64]) -> NDArray[np.float64]:
    _, beats = librosa.beat.beat_track(onset_envelope=strength, sr=ENVELOPE_HZ, hop_length=1, units="time")
    return np.asarray(beats)


def main(sample: str, *pair: str) -> None:
    paths = sorted(Path(sample).rglob("*.mid"))
    files = timed("reading", lambda path: pretty_midi.PrettyMIDI(str(path)), paths)
    tracked = timed("tracking", track, [envelope(midi) for midi in files])
    annotated = [np.loadtxt(path.with_name(f"{path.stem}_annotations.txt"), usecols=0) for path in paths]
    timed(
        "measures",
        lambda lists: mir_eval.beat.evaluate(*lists, min_beat_time=0),
        list(zip(annotated, tracked, strict=True)),
    )
    chromas = [pretty_midi.PrettyMIDI(path).get_chroma(fs=CHROMA_HZ) for path in pair]
    timed("align", lambda both: librosa.sequence.dtw(*both)[1], [chromas])


if __name__ == "__main__":
    main(*sys.argv[1:])
