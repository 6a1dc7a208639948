"""The effects of the tower."""

from sound.effects import fanfare, thud
from sound.synth import PULSE, SAW, SINE, SQUARE, TRIANGLE, echoed, hiss, mix, run, sweep
from sound.voices import bell, brass, chime, flute, harp, pluck, pulse, square


def _footfall(pitch):
    return mix(thud(pitch, 0.06), hiss(0.05, pitch * 4, decay=0.014) * 0.6)


def _clink(pitch):
    return mix(*(sweep(SINE, 0.2, pitch * ratio, decay=0.05) / ratio for ratio in (1, 1.5, 2.7)))


def _roar():
    shape = {"attack": 0.08, "release": 0.5}
    throats = (
        sweep(SAW, 1.2, *(pitch * bend for bend in (0.8, 1.3, 1.2, 1, 0.6)), wobble=wobble, **shape)
        for pitch, wobble in ((98, (31, 0.2)), (139, (23, 0.14)))
    )
    return mix(*throats, hiss(1.2, 400, 950, 700, 280, **shape) * 1.6)


def tower():
    bubbles = (sweep(SINE, 0.08, pitch, pitch * 1.9, decay=0.05) for pitch in (260, 350, 310, 470))
    return {
        "step": _footfall(260),
        "door": mix(
            _clink(900) * 0.35,
            (0.05, sweep(PULSE, 0.26, 130, 190, 160, wobble=(38, 0.16), attack=0.05) * 0.35),
            (0.05, hiss(0.28, 350, 600, attack=0.05, release=0.08) * 0.4),
            (0.29, thud(180, 0.18)),
        ),
        "item": echoed(run(square, "D5 A5 F#5 D6", 0.065, 0.18), 0.1, 0.22),
        "key": mix(_clink(1319), (0.06, _clink(1568) * 0.7), (0.13, _clink(1760))),
        "gem": echoed(run(chime, "A5 E6 C#6 A6", 0.05, 0.15), 0.1, 0.35),
        "potion": mix(
            *((0.07 * index, bubble) for index, bubble in enumerate(bubbles)),
            (0.3, run(chime, "D6", 0.1) * 0.6),
        ),
        "hit": mix(
            hiss(0.12, 3500, 900, width=1, decay=0.045),
            (0.015, thud(340, 0.11)),
            _clink(1250) * 0.2,
        ),
        "hurt": mix(
            sweep(SQUARE, 0.2, 340, 210, 120, wobble=(35, 0.1), decay=0.1),
            hiss(0.1, 1100, 400, decay=0.04),
        ),
        "stairs": echoed(
            mix(*((0.1 * step, _footfall(240 * 1.17**step) * 0.85**step) for step in range(5))),
            0.07,
        ),
        "coin": echoed(run(chime, "D6 A6", 0.055, 0.08), 0.07, 0.2),
        "level": fanfare(
            pulse, "D5 F#5 A5 F#5 A5 C#6 D6", "A4 D5 F#5 D5 E5 A5 F#5", "D3 D3 A2 D3", 0.085, 0.45
        ),
        "magic": echoed(
            mix(
                run(chime, "D5 E5 G#5 A#5 D6 E6 G#6", 0.045),
                sweep(SINE, 0.45, 400, 1500, wobble=(14, 0.05), attack=0.1, release=0.2) * 0.4,
            ),
            0.12,
            0.35,
        ),
        "blast": mix(
            thud(150, 0.45),
            hiss(0.9, 1900, 420, 200, 130, width=1.4, decay=0.24, release=0.3) * 1.6,
        ),
        "rumble": mix(
            hiss(1.5, 90, 140, 80, width=1.1, attack=0.2, release=0.7),
            hiss(1.3, 300, 450, 250, attack=0.3, release=0.7) * 0.3,
            *(
                (start, _footfall(170 + start * 60) * 0.3)
                for start in (0.25, 0.42, 0.71, 0.83, 1.05)
            ),
        ),
        "roar": _roar(),
        "refuse": run(pluck, "G3 D#3", 0.09, 0.13),
        "select": run(chime, "A5", 0.01),
        "undo": sweep(TRIANGLE, 0.14, 880, 740, 392, attack=0.03, release=0.04),
        "win": fanfare(
            brass,
            "D5 . F#5 A5 B5 . G5 B5 A5 . F#5 A5 G5 A5 B5 C#6 D6",
            "A4 . D5 F#5 G5 . D5 G5 F#5 . D5 F#5 E5 F#5 G5 E5 F#5",
            "D3 D3 G2 G3 D3 F#3 A3 A2 D3",
            0.14,
            1.0,
        ),
        "lose": mix(
            echoed(run(flute, "A4 F4 G4 E4 F4 C#4 D4", 0.24, 0.8), 0.18, 0.22),
            run(harp, "D3 Bb2 A2 D3", 0.48, 0.8) * 0.8,
            (1.44, run(bell, "F4", 0.5) * 0.3),
        ),
    }
