"""Rewrites the art and the level in assets/platformer/. Needs Pillow and numpy."""

from pixels import ASSETS
from platformer import backdrop
from platformer.sheet import write_sprites
from platformer.tiled import write_level


def main():
    folder = ASSETS / "platformer"
    folder.mkdir(exist_ok=True)
    for name, draw, _ in backdrop.LAYERS:
        draw().save(folder / f"{name}.png", optimize=True)
    write_sprites(folder)
    write_level(folder)


if __name__ == "__main__":
    main()
