"""Oscillators, noise and the ways to shape and mix them. Times are in seconds."""

import numpy as np

RATE = 22_050
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}

# The strength of each harmonic. They fall away faster than a chip's would, to soften the edge.
_N = np.arange(1, 17)
SINE = np.ones(1)
TRIANGLE = np.sin(_N * np.pi / 2) / _N**2
SQUARE = (_N % 2) / _N * 0.86**_N
PULSE = np.sin(_N * np.pi / 4) / _N * 0.87**_N
SAW = 0.88**_N / _N


def key(name):
    """The MIDI number of a note such as C4, F#5 or Bb2."""
    return SEMITONES[name[0]] + name.count("#") - name.count("b") + 12 * (int(name[-1]) + 1)


def hertz(number):
    return 440 * 2 ** ((number - 69) / 12)


def clock(length):
    """The time of each sample."""
    return np.arange(round(length * RATE)) / RATE


def glide(length, *pitches):
    """A frequency for each sample, which slides evenly through `pitches`."""
    return np.exp(np.interp(clock(length), np.linspace(0, length, len(pitches)), np.log(pitches)))


def oscillate(wave, pitch):
    """A wave built from its harmonics, each faded out before it is high enough to alias."""
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return sum(
        strength * np.sin(n * phase) * np.clip((0.42 * RATE - n * pitch) / 1500, 0, 1)
        for n, strength in enumerate(wave / wave[0], 1)
        if abs(strength) > 1e-3
    )


def shaped(samples, attack=0.004, decay=np.inf, release=0.02, sustain=0.0):
    """Faded in and out, so that it cannot click, and dying away to `sustain` in between."""
    time = np.arange(len(samples)) / RATE
    edges = np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)
    level = sustain + (1 - sustain) * np.exp(-time / decay)
    return samples * np.sin(edges * np.pi / 2) ** 2 * level


def sweep(wave, length, *pitches, wobble=(0, 0), **shape):
    """A sliding tone. `wobble` is a rate and a share of the pitch."""
    vibrato = 1 + wobble[1] * np.sin(2 * np.pi * wobble[0] * clock(length))
    return shaped(oscillate(wave, glide(length, *pitches) * vibrato), **shape)


def hiss(length, *centres, width=0.7, **shape):
    """Noise in a band `width` octaves wide, whose centre slides through `centres`."""
    centre = np.log2(glide(length, *centres))
    spectrum = np.fft.rfft(np.random.default_rng(len(centre)).normal(size=len(centre)))
    octaves = np.log2(np.fft.rfftfreq(len(centre), 1 / RATE) + 1)
    samples = np.zeros(len(centre))
    for band in np.arange(centre.min(), centre.max() + 0.5, 0.5):
        part = np.fft.irfft(spectrum * np.exp(-(((octaves - band) / width) ** 2)), len(centre))
        samples += part / part.std() * np.clip(1 - abs(centre - band) * 2, 0, 1)
    return shaped(samples * 0.45, **shape)


def mix(*parts):
    """The sum of sounds, each of which is samples, or a start and samples."""
    timed = [part if isinstance(part, tuple) else (0, part) for part in parts]
    placed = [(round(start * RATE), samples) for start, samples in timed]
    total = np.zeros(max(start + len(samples) for start, samples in placed))
    for start, samples in placed:
        total[start : start + len(samples)] += samples
    return total


def echoed(samples, delay=0.09, feedback=0.3):
    return mix(*((delay * repeat, samples * feedback**repeat) for repeat in range(4)))


def run(voice, notes, step, last=None):
    """Notes one after another, where "." rests. The final one is held for `last`."""
    names = notes.split()
    lengths = [step] * (len(names) - 1) + [last or step]
    sounded = ((index, name) for index, name in enumerate(names) if name != ".")
    return mix(*((at * step, voice(hertz(key(name)), lengths[at])) for at, name in sounded))
