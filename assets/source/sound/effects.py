"""The effects of the platformer, the snowball, the blocks and the tea house, each in the key of its music."""

from sound.synth import PULSE, SINE, SQUARE, TRIANGLE, echoed, hiss, mix, run, sweep
from sound.voices import bass, bell, chime, flute, marimba, pluck, pulse, square


def thud(pitch, length=0.14):
    return sweep(TRIANGLE, length, pitch, pitch * 0.55, pitch * 0.42, decay=length / 2.5)


def fanfare(voice, tune, harmony, roots, step, last):
    """A tune in two voices, over a bass that moves half as fast."""
    parts = (run(voice, tune, step, last), run(flute, harmony, step, last) * 0.5)
    return mix(echoed(mix(*parts), 0.13, 0.22), run(bass, roots, step * 2, last) * 0.7)


def platformer():
    return {
        "jump": sweep(SQUARE, 0.16, 262, 470, 660, decay=0.12, release=0.05),
        "coin": echoed(run(chime, "G5 C6 G6", 0.04, 0.08), 0.07, 0.2),
        "spring": sweep(
            TRIANGLE, 0.42, 150, 420, 620, 740, wobble=(24, 0.13), decay=0.2, release=0.1
        ),
        "stomp": mix(
            thud(330),
            hiss(0.07, 1500, 600, decay=0.025) * 0.6,
            (0.06, sweep(SQUARE, 0.1, 390, 790, decay=0.05) * 0.5),
        ),
        "hurt": mix(
            sweep(PULSE, 0.38, 640, 400, 150, wobble=(22, 0.09), decay=0.22, release=0.1),
            hiss(0.12, 1800, 700, decay=0.04),
        ),
        "checkpoint": echoed(run(chime, "C5 G5 E5 C6 G5 E6", 0.07, 0.3), 0.11),
        "goal": fanfare(
            square,
            "E5 G5 C6 . A5 C6 F6 . D6 B5 D6 . E6",
            "C5 E5 G5 . F5 A5 C6 . B5 G5 B5 . C6",
            "C3 E3 F3 A3 G3 G2 C3",
            0.105,
            0.7,
        ),
    }


def snowball():
    return {
        "start": mix(
            run(pulse, "D5 F#5 A5 D6", 0.075, 0.22),
            hiss(0.5, 500, 3000, attack=0.2, release=0.25) * 0.3,
        ),
        "turn": hiss(0.17, 1100, 2400, 1500, attack=0.03, decay=0.09, release=0.07),
        "near_miss": mix(
            hiss(0.2, 3200, 900, attack=0.04, release=0.12) * 0.5,
            (0.03, echoed(run(chime, "A5 E6", 0.055), 0.08)),
        ),
        "crash": mix(
            thud(190, 0.3),
            hiss(0.65, 1800, 600, 300, width=1.2, decay=0.16, release=0.2),
            *((0.12 + 0.09 * lump, thud(300 - 40 * lump, 0.07) * 0.3) for lump in range(4)),
        ),
        "best": fanfare(
            pulse, "A5 F#5 A5 D6 B5 C#6 D6", "F#5 D5 F#5 A5 G5 E5 F#5", "D3 F#3 A3 D3", 0.11, 0.55
        ),
    }


def blocks():
    return {
        "step": mix(thud(420, 0.05), hiss(0.035, 1500, decay=0.01) * 0.3),
        "push": mix(thud(220, 0.11), hiss(0.16, 450, 750, attack=0.02, release=0.08) * 0.5),
        "merge": mix(
            sweep(SINE, 0.09, 260, 700, release=0.04) * 0.8,
            (0.06, echoed(run(chime, "F5 C6", 0.06, 0.12))),
        ),
        "refuse": run(pluck, "A3 F3", 0.085, 0.12),
        "undo": sweep(TRIANGLE, 0.12, 700, 600, 350, attack=0.025, release=0.04),
        "solved": mix(
            run(marimba, "F4 A4 C5 F5 G5 A5", 0.085),
            (0.55, mix(*(run(bell, note, 0.4) for note in ("F5", "A5", "C6"))) * 0.45),
            (0.55, run(bass, "F3", 0.5) * 0.4),
        ),
    }


def tea_house():
    bubbles = ((0.08 * drop, sweep(SINE, 0.06, 420 + 45 * drop, 700 + 60 * drop) * 0.25) for drop in range(11))
    return {
        "bell": echoed(run(bell, "A6 E6 A6", 0.09, 0.5), 0.14, 0.2),
        "pour": mix(hiss(1.0, 900, 1500, 2100, attack=0.08, release=0.25) * 0.7, *bubbles),
        "paper": mix(
            hiss(0.14, 3800, 5200, attack=0.03, release=0.06),
            (0.2, hiss(0.26, 4600, 3000, attack=0.05, release=0.14) * 0.8),
        ),
        "thunder": mix(
            hiss(0.3, 2400, 500, decay=0.08),
            (0.1, hiss(2.4, 260, 130, 190, 80, width=1.1, attack=0.1, decay=0.9, release=0.8) * 1.6),
        ),
        "mew": sweep(PULSE, 0.42, 620, 880, 840, 560, wobble=(9, 0.015), attack=0.05, release=0.15),
    }
