"""Instruments, each a function of a pitch and a length, and the drums."""

import numpy as np

from sound.synth import (
    PULSE, SAW, SINE, SQUARE, TRIANGLE, clock, hiss, mix, oscillate, shaped, sweep,
)  # fmt: skip


def _singing(wave, attack, sustain):
    def voice(pitch, length):
        time = clock(length + 0.03)
        # Vibrato comes late, so only held notes have it.
        vibrato = 0.007 * np.clip((time - 0.16) * 5, 0, 1) * np.sin(2 * np.pi * 5.5 * time)
        return shaped(oscillate(wave, pitch * (1 + vibrato)), attack, 0.18, 0.06, sustain)

    return voice


square = _singing(SQUARE, 0.006, 0.6)
pulse = _singing(PULSE * 0.85 ** np.arange(16), 0.006, 0.55)
brass = _singing(SAW, 0.02, 0.7)
flute = _singing(np.array((1, 0.22, 0.13, 0.03)), 0.035, 0.8)


def _struck(partials, ring):
    def voice(pitch, length):
        time = clock(length + ring * 2)
        tones = (
            strength * np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-time * ratio**0.8 / ring)
            for ratio, strength in partials
            if pitch * ratio < 9000
        )
        return shaped(sum(tones), 0.003, release=ring * 1.5)

    return voice


bell = _struck(((1, 1), (2, 0.3), (3, 0.12), (4.2, 0.14)), 0.42)
chime = _struck(((1, 1), (2, 0.3), (3, 0.2)), 0.12)
marimba = _struck(((1, 1), (2, 0.1), (4, 0.35)), 0.2)
harp = _struck(((1, 1), (2, 0.5), (3, 0.3), (4, 0.14), (5, 0.08)), 0.3)


def pluck(pitch, length):
    return sweep(PULSE, length + 0.04, pitch, decay=0.09, release=0.04)


def pad(pitch, length):
    shape = {"attack": min(0.25, length / 3), "release": 0.3}
    tones = (sweep(TRIANGLE, length + 0.2, pitch * tune, **shape) for tune in (0.998, 1.003))
    return next(tones) * 0.7 + next(tones) * 0.3


def bass(pitch, length):
    # The second harmonic lets small speakers suggest the note.
    wave = np.array((1, 0.35, 0.2, 0.06, 0.05))
    return sweep(wave, length, pitch, attack=0.007, decay=0.25, sustain=0.55, release=0.04)


def growl(pitch, length):
    return sweep(SAW, length, pitch, decay=0.12, sustain=0.45, release=0.03)


DRUMS = {
    "k": sweep(SINE, 0.14, 160, 70, 52, 46, attack=0.002, decay=0.06),
    "s": mix(hiss(0.13, 2200, width=1.2, decay=0.035), sweep(SINE, 0.08, 220, 160, decay=0.03))
    * 0.5,
    "h": hiss(0.05, 6000, width=0.5, attack=0.002, decay=0.012) * 0.25,
    "t": sweep(TRIANGLE, 0.2, 170, 115, 100, decay=0.07) * 0.7,
    "w": sweep(SINE, 0.05, 900, 820, attack=0.002, decay=0.012) * 0.35,
    "j": hiss(0.12, 5600, width=0.15, decay=0.04) * 0.25,
    "a": mix(*(sweep(SINE, 0.4, pitch, decay=0.08) for pitch in (1175, 1790, 2770))) * 0.11,
}
