"""Rewrites the test tones in tests/sounds/. Needs numpy, and oggenc and lame on the path."""

import subprocess
import wave
from pathlib import Path

import numpy as np

RATE = 22_050


def main():
    folder = Path(__file__).resolve().parents[2] / "tests" / "sounds"
    wav, ogg, mp3 = (folder / f"tone.{extension}" for extension in ("wav", "ogg", "mp3"))
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(RATE // 2) / RATE)
    with wave.open(str(wav), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(tone * 32767).astype("<i2").tobytes())
    subprocess.run(["oggenc", "--quiet", "--serial", "1", "-q", "4", "-o", ogg, wav], check=True)
    # At a low constant bit rate, lame has no room for the header that records its padding.
    subprocess.run(["lame", "--quiet", "-V", "2", "--resample", "22.05", wav, mp3], check=True)


if __name__ == "__main__":
    main()
