"""The music of the tower. The boss's theme is the title's opening, turned to menace."""

from sound.score import Figure, Melody, Song
from sound.voices import bass, bell, brass, chime, flute, growl, harp, pad, pluck, pulse, square

# D minor, a stately call that climbs.
TITLE = Song(
    bar_time=2.5,
    chords="Dm C Bb F  Gm Dm Bb,C Dm  Bb F Gm Asus,A",
    parts=(
        Melody(flute, 0.42, """
            A4 - D5 - - F5 E5 D5 | G5 - - - E5 - C5 - |
            Bb4 - D5 - - F5 G5 Bb5 | A5 - - - - - F5 - |
            G5 - - A5 Bb5 - G5 - | A5 - - F5 D5 - E5 F5 |
            F5 - D5 - G5 - E5 - | D5 - - - - - . . |
            F5 - - G5 Bb5 - D6 - | C6 - - A5 F5 - A5 - |
            Bb5 - A5 G5 D5 - G5 - | E5 - D5 - C#5 - A4 -
        """),
        Figure(harp, 0.19, "F3", "0 1 2 3 4 3 2 1"),
        Figure(pad, 0.08, "A3", "012 012"),
        Figure(bass, 0.4, "E2", "0 - - - 0 - - 0", close=False),
    ),
    drums="k . . . t . . . | k . . . t . t t",
    drum_gain=0.3,
)  # fmt: skip

# A minor, on tiptoe.
CELLAR = Song(
    bar_time=2.3,
    chords="Am Am F E  Am Dm Bdim,E Am  Dm Am F E",
    parts=(
        Melody(square, 0.36, """
            A4 . C5 . E5 - D#5 E5 | C5 . A4 . . . E4 . |
            F4 . A4 . C5 - D5 C5 | B4 - - - G#4 . . . |
            A4 . C5 . E5 - A5 - | F5 - E5 D5 A4 . D5 . |
            F5 . D5 . B4 . G#4 . | A4 - - - . . . . |
            F5 - - E5 D5 . F5 . | E5 - - D5 C5 . E5 . |
            C5 - - B4 A4 . C5 . | B4 - E5 . G#4 . E4 .
        """, echo=0.3),
        Figure(harp, 0.14, "G3", ". . 01 . . . 12 ."),
        Figure(pad, 0.06, "E3", "012 012"),
        Figure(chime, 0.05, "E5", ". . . . . . . 2", echo=0.45),
        Figure(bass, 0.45, "E2", "0 . 2 . 3 . 2 .", close=False),
    ),
    drums="k . h . w . h . | k . h . w . h w",
    drum_gain=0.3,
)  # fmt: skip

# E minor, a slow waltz on glass.
FROST = Song(
    bar_time=1.85,
    chords="Em CM7 G D  Em Am Bsus B  CM7 D Bm Em  Am CM7 Bsus B",
    parts=(
        Melody(bell, 0.45, """
            B5 - - G5 E5 - | G5 - - - B5 - |
            D6 - - B5 G5 - | A5 - - - - - |
            B5 - - G5 E5 - | C6 - - B5 A5 - |
            F#5 - - - E5 - | D#5 - - - - - |
            E5 - G5 - E6 - | D6 - - A5 F#5 - |
            D5 - F#5 - D6 - | B5 - - - G5 - |
            A5 - - B5 C6 - | B5 - G5 - E5 - |
            F#5 - - - B5 - | F#5 - - - D#5 -
        """, echo=0.0),
        Figure(chime, 0.14, "B3", "0 2 3 4 3 2"),
        Figure(pad, 0.09, "G3", "012"),
        Figure(bass, 0.27, "E2", "0", close=False),
    ),
    drums=". . j . j . | . . j . . .",
    drum_gain=0.15,
)  # fmt: skip

# C minor, to the beat of hammers.
FORGE = Song(
    bar_time=2.1,
    chords="Cm Cm Db Cm  Fm Cm Ab G  Ab Bb Fm G",
    parts=(
        Melody(brass, 0.42, """
            C4 - - G4 - - F4 G4 | Eb4 - C4 - . . G3 Bb3 |
            Db4 - - Ab4 - - F4 Ab4 | G4 - - - - - . . |
            F4 - - C5 - - Bb4 C5 | G4 - Eb4 - . . Eb4 G4 |
            Ab4 - C5 - Eb5 - C5 - | D5 - - - B4 - G4 - |
            C5 - - Eb5 - - C5 - | D5 - - F5 - - D5 - |
            F5 - Eb5 C5 Ab4 - C5 - | B4 - G4 - D4 - B3 -
        """, echo=0.15),
        Figure(pluck, 0.13, "G3", ". . 012 . . . 012 012 . . 012 . . . 012 ."),
        Figure(growl, 0.45, "F2", "0 0 . 0 0 . 2 0", close=False),
    ),
    drums="k h a k k h sa h | k h a k k t sa t",
)  # fmt: skip

BOSS = Song(
    bar_time=1.45,
    chords="Dm Dm Eb Dm  Gm Dm Bb A  Gm Dm Eb Bb  Gm Edim A A7",
    parts=(
        Melody(pulse, 0.45, """
            A4 - D5 - - F5 E5 D5 | A5 - G#5 A5 F5 - D5 - |
            Bb4 - Eb5 - - G5 F5 Eb5 | F5 Eb5 D5 - - - . . |
            D5 - G5 - - Bb5 A5 G5 | A5 - F5 A5 D6 - A5 - |
            Bb5 A5 F5 D5 Bb5 A5 F5 D5 | E5 - C#5 - A4 - . . |
            Bb5 - - - - - A5 G5 | A5 - - - F5 - D5 - |
            G5 - - - Bb5 - G5 Eb5 | F5 - - - D5 - F5 - |
            G5 G5 . G5 Bb5 - G5 - | Bb5 Bb5 . Bb5 G5 - E5 - |
            A5 - - - C#6 - - - | A5 G5 F5 E5 G5 F5 E5 C#5
        """, echo=0.15),
        Figure(pluck, 0.13, "A3", "0 1 2 1 3 1 2 1 0 1 2 1 3 2 1 2"),
        Figure(brass, 0.07, "F3", "012 - . 012 - . 012 ."),
        Figure(growl, 0.5, "E2", "0 0 3 0 0 3 0 2", close=False),
    ),
    drums="k h s k k h s h |" * 3 + "k . h . s . k . s s t . t . t t",
    drum_gain=0.6,
)  # fmt: skip

SONGS = {"title": TITLE, "cellar": CELLAR, "frost": FROST, "forge": FORGE, "boss": BOSS}
