"""Rewrites the sounds and music of every example. Needs numpy, and oggenc on the path."""

from pathlib import Path

from sound import effects, songs, tower_effects, tower_songs
from sound.master import save_effect, save_music

ASSETS = Path(__file__).resolve().parent.parent

GAMES = (
    ("platformer/sounds", effects.platformer, {"music": songs.MEADOW}),
    ("snowball", effects.snowball, {"music": songs.DOWNHILL}),
    ("blocks/sounds", effects.blocks, {"music": songs.PONDERING}),
    ("dialog/sounds", effects.tea_house, {"music": songs.LANTERN}),
    ("tower/sounds", tower_effects.tower, tower_songs.SONGS),
)


def main():
    for folder, make_effects, music in GAMES:
        (ASSETS / folder).mkdir(parents=True, exist_ok=True)
        for name, samples in make_effects().items():
            save_effect(ASSETS / folder / f"{name}.ogg", samples)
        for name, song in music.items():
            save_music(ASSETS / folder / f"{name}.ogg", song.render())


if __name__ == "__main__":
    main()
