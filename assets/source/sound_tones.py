"""Rewrites the test tones in tests/sounds/. Needs numpy, and oggenc and lame on the path."""

import subprocess
import wave
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "sounds"


def write(name, samples, rate, tags=()):
    """Writes one sound in all three formats, and returns the WAV file."""
    wav, ogg, mp3 = (FOLDER / f"{name}.{extension}" for extension in ("wav", "ogg", "mp3"))
    with wave.open(str(wav), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(np.round(samples * 32767).astype("<i2").tobytes())
    comments = [f"--comment={tag}" for tag in tags]
    subprocess.run(["oggenc", "--quiet", "--serial", "1", "-q", "4", *comments, "-o", ogg, wav], check=True)
    # At a low constant bit rate, lame has no room for the header that records its padding.
    subprocess.run(["lame", "--quiet", "-V", "2", "--resample", str(rate / 1000), wav, mp3], check=True)
    return wav


def main():
    time = np.arange(11_025) / 22_050
    write("tone", 0.5 * np.sin(2 * np.pi * 440 * time), 22_050)

    # Long enough to be streamed, and no two moments of it are alike.
    time = np.arange(9 * 12_000) / 12_000
    sweep = 0.5 * np.sin(2 * np.pi * (200 + 50 * time) * time)
    write("sweep", sweep, 12_000, ["LOOPSTART=60000", "LOOPLENGTH=30001"]).unlink()


if __name__ == "__main__":
    main()
