"""The music of the platformer, the snowball, the blocks and the tea house."""

from sound.score import Figure, Melody, Song
from sound.voices import bass, chime, flute, harp, marimba, pad, pluck, pulse, square

# C major, with a spring in its step.
MEADOW = Song(
    bar_time=1.76,
    chords="C Em F G  C Am Dm,G C  F G Em Am  Dm Em F G",
    parts=(
        Melody(square, 0.5, """
            E5 - G5 E5 . C5 D5 E5 | G5 - - E5 B4 - . . |
            A4 C5 F5 - E5 F5 A5 - | G5 - - D5 - - . . |
            E5 - G5 E5 . C5 E5 G5 | C6 - B5 A5 E5 - . E5 |
            F5 A5 F5 D5 B4 - D5 - | C5 - - - . . C5 E5 |
            A5 - - F5 . A5 C6 A5 | B5 - - G5 D5 - . . |
            G5 - - E5 . G5 B5 G5 | A5 - - E5 C5 - . . |
            D5 E5 F5 - A5 - F5 - | E5 F5 G5 - B5 - G5 - |
            A5 - C6 - A5 G5 F5 E5 | D5 - G5 - . G4 B4 D5
        """, echo=0.15),
        Figure(pluck, 0.16, "G3", ". 012 . 012 . 012 . 012"),
        Figure(chime, 0.08, "G4", "0 . . 1 . . 2 . 3 . . 2 . . 1 ."),
        Figure(bass, 0.55, "E2", "0 - . 0 2 - 3 2", close=False),
    ),
    drums="k h s h k kh s h |" * 3 + "k . h . s . h . k . s . s . s s",
)  # fmt: skip

# D major, at a gallop, with sleigh bells.
DOWNHILL = Song(
    bar_time=1.52,
    chords="D D G A  D Bm Em,A D  Bm F#m G D  Em F#m G A",
    parts=(
        Melody(pulse, 0.45, """
            A5 - F#5 A5 D6 - A5 F#5 | E5 F#5 D5 - A4 - . . |
            B4 D5 G5 - B5 - A5 G5 | A5 - E5 - C#5 - . . |
            A5 - F#5 A5 D6 - A5 F#5 | B5 - F#5 - D5 - F#5 - |
            G5 F#5 E5 G5 A5 G5 E5 C#5 | D5 - - - . . D5 E5 |
            F#5 - - B5 - - F#5 - | A5 - - F#5 - - C#5 - |
            D5 - - G5 - - B5 - | A5 - - - F#5 - . . |
            G5 - E5 G5 B5 - G5 - | A5 - F#5 A5 C#6 - A5 - |
            D6 - B5 G5 D6 - B5 G5 | C#6 - A5 - E5 F#5 G5 E5
        """, echo=0.15),
        Figure(chime, 0.12, "A3", "0 1 2 3 4 3 2 1 0 1 2 3 4 3 2 1"),
        Figure(pad, 0.07, "F#3", "012 012"),
        Figure(bass, 0.55, "E2", "0 . 3 0 2 . 3 2", close=False),
    ),
    drums="kj j sj j kj j sj j |" * 3 + "kj j sj j kj kj sj sj",
)  # fmt: skip

# F major, unhurried, with room to think.
PONDERING = Song(
    bar_time=2.4,
    chords="FM7 Dm7 Gm7 C7  FM7 Am7 BbM7 Csus,C  BbM7 Am7 Gm7 FM7  Dm7 Gm7 Csus C7",
    parts=(
        Melody(marimba, 0.6, """
            A4 . C5 E5 . . C5 . | D5 . . A4 . . . . |
            Bb4 . D5 F5 . . D5 . | E5 . . G4 . . . . |
            A4 . C5 E5 . . G5 . | E5 . . C5 . . A4 C5 |
            D5 . F5 . A5 . F5 D5 | F5 . . . E5 . . . |
            . . F5 G5 A5 . D5 . | . . E5 F5 G5 . C5 . |
            . . D5 E5 F5 . Bb4 D5 | C5 . . A4 . . . . |
            F4 . A4 C5 . . D5 . | F5 . . D5 . . Bb4 . |
            C5 . F5 . G5 . . F5 | E5 . . C5 . . G4 .
        """, echo=0.28),
        Figure(pad, 0.07, "G3", "0123 0123"),
        Figure(harp, 0.12, "G3", ". 0 . 2 . 1 . 3"),
        Figure(bass, 0.33, "E2", "0 - - . 2 - . 0", close=False),
    ),
    drums="k . w h . h w .",
    drum_gain=0.25,
)  # fmt: skip

# A minor, on five notes, as slow as rain on a roof.
LANTERN = Song(
    bar_time=3.0,
    chords="Am7 Am7 Dm7 G  C Am7 Dm7 Em7  FM7 C Dm7 Am7",
    parts=(
        Melody(flute, 0.5, """
            E5 - - G5 A5 - - - | G5 - E5 - . . . . |
            D5 - - E5 A4 - C5 - | D5 - - - . . . . |
            E5 - G5 - C6 - A5 G5 | E5 - - - . . C5 D5 |
            E5 - D5 - C5 - A4 - | G4 - - - . . . . |
            A4 - C5 - E5 - - D5 | E5 - G5 - . . E5 - |
            D5 - - C5 A4 - G4 - | A4 - - - . . . .
        """, echo=0.3),
        Figure(pad, 0.06, "G3", "0123 0123"),
        Figure(harp, 0.2, "G3", "0 2 1 . 2 . 1 ."),
        Figure(bass, 0.28, "E2", "0 - - - . . 2 .", close=False),
    ),
    drums=". . . . w . . .",
    drum_gain=0.15,
)  # fmt: skip
