"""Turns written music into a loop.

A line is bars between "|". A bar is shared evenly among its words: a note, "-" to hold the
last one, or "." to rest. A figure is a bar that is played over every chord, with digits that
count up the chord's notes from its root; "012" sounds three together.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from sound.synth import RATE, hertz, key, mix
from sound.voices import DRUMS

QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "dim": (0, 3, 6),
    "sus": (0, 5, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "M7": (0, 4, 7, 11),
}


def _words(bars):
    """The start and length, in bars, of each word that sounds."""
    events = []
    for number, bar in enumerate(bars):
        words = bar.split()
        for index, word in enumerate(words):
            if word == "-":
                events[-1][1] += 1 / len(words)
            else:
                events.append([number + index / len(words), 1 / len(words), word])
    return [event for event in events if event[2] != "."]


def _chord(name):
    """The root's pitch class, and the intervals above it."""
    split = 2 if name[1:2] in ("#", "b") else 1
    return key(name[:split] + "0") % 12, QUALITIES[name[split:]]


@dataclass
class Melody:
    voice: object
    gain: float
    line: str
    echo: float = 0.22

    def notes(self, chords):
        bars = self.line.split("|")
        if len(bars) != len(chords):
            raise ValueError(f"{len(bars)} bars of melody over {len(chords)} of chords")
        return [(start, length, key(word)) for start, length, word in _words(bars)]


@dataclass
class Figure:
    voice: object
    gain: float
    lowest: str
    bar: str
    # Whether the chord is inverted to lie within an octave, rather than stood on its root.
    close: bool = True
    echo: float = 0.0

    def notes(self, chords):
        floor = key(self.lowest)
        for start, length, word in _words([self.bar] * len(chords)):
            names = chords[int(start)].split(",")
            root, intervals = _chord(names[int(start % 1 * len(names))])
            if self.close:
                tones = sorted(floor + (root + step - floor) % 12 for step in intervals)
            else:
                tones = [floor + (root - floor) % 12 + step for step in intervals[:3]]
            for digit in word:
                octave, index = divmod(int(digit), len(tones))
                yield start, length, tones[index] + 12 * octave


@dataclass
class Song:
    bar_time: float
    # A word for each bar; a comma parts two chords in one.
    chords: str
    parts: tuple
    # Bars of the letters in DRUMS, which repeat.
    drums: str = "."
    drum_gain: float = 0.5

    def render(self):
        """One turn of the loop. What rings on past its end is heard at its start."""
        chords = self.chords.split()
        size = round(len(chords) * self.bar_time * RATE)
        loop = self._drums(len(chords), size) * self.drum_gain
        for part in self.parts:
            play = cache(part.voice)
            notes = (
                (start * self.bar_time, play(hertz(number), length * self.bar_time))
                for start, length, number in part.notes(chords)
            )
            dry = _wrapped(mix(*notes), size) * part.gain
            delay = round(self.bar_time * RATE / 4)
            loop += sum(np.roll(dry, delay * repeat) * part.echo**repeat for repeat in range(4))
        return loop

    def _drums(self, bars, size):
        words = _words((self.drums.split("|") * bars)[:bars])
        hits = [(start * self.bar_time, DRUMS[drum]) for start, _, word in words for drum in word]
        return _wrapped(mix(np.zeros(1), *hits), size)


def _wrapped(samples, size):
    return np.pad(samples, (0, -len(samples) % size)).reshape(-1, size).sum(axis=0)
