"""Brings sounds to an even loudness and writes them as Ogg Vorbis."""

import subprocess

import numpy as np

from sound.synth import RATE, shaped

# In decibels below full scale. An effect is measured over its loudest tenth of a second.
EFFECT_LEVEL, MUSIC_LEVEL = -16, -25
# Leaves room for the encoder to overshoot, and for sounds to overlap.
MAX_PEAK = 0.7
# Those that are heard all the time are softer by this much.
SOFTER = {"step": 7, "turn": 4, "select": 4, "undo": 3, "push": 3, "jump": 2, "refuse": 2}


def _filtered(samples, low_cut):
    spectrum, pitch = np.fft.rfft(samples), np.fft.rfftfreq(len(samples), 1 / RATE)
    return np.fft.irfft(spectrum * pitch**2 / (pitch**2 + low_cut**2), len(samples))


def _power(samples):
    """Of each sample, with less weight on the bass, as the ear gives it."""
    return _filtered(samples, 90) ** 2


def _write(path, samples, gain, quality):
    samples = samples * min(gain, MAX_PEAK / abs(samples).max())
    raw = ["--raw", "--raw-chan", "1", "--raw-rate", str(RATE)]
    # A fixed serial number makes the same samples give the same file.
    command = ["oggenc", "--quiet", "--serial", "1", *raw, "-q", str(quality), "-o", path, "-"]
    subprocess.run(command, input=np.round(samples * 32767).astype("<i2").tobytes(), check=True)


def save_effect(path, samples):
    last_heard = np.flatnonzero(abs(samples) > abs(samples).max() / 300)[-1]
    # The encoder smears a sudden start backwards, so it gets a moment of silence to smear into.
    samples = np.pad(shaped(samples[:last_heard], 0.001, release=0.01), (RATE // 100, RATE // 100))
    window = RATE // 10
    loudest = np.convolve(_power(samples), np.ones(window) / window).max()
    level = EFFECT_LEVEL - SOFTER.get(path.stem, 0)
    _write(path, samples, 10 ** (level / 20) / np.sqrt(loudest), quality=4)


def save_music(path, samples):
    _write(path, samples, 10 ** (MUSIC_LEVEL / 20) / np.sqrt(_power(samples).mean()), quality=2.5)
