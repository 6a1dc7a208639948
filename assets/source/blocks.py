"""Rewrites the art of the blocks example, and the library that names it.

Needs Pillow. The levels are map files, and are edited as such.
"""

from blocks_garden import CELL, floors, goals, hedge
from blocks_pieces import crate, faces, gardener, jellies
from pixels import ASSETS, canvas, save_sheet

HEADER = """\
# The art of the blocks example, written by assets/source/blocks.py.
# A picture's origin lies on the bottom left corner of its cell.
version = 1

[terrains]
wall = { image = "hedge.png" }

[pictures]
"""

IDLE_FRAME_TIME = 0.5
# These differ so that the three colours do not blink in step.
FRAME_TIMES = {"red_face": 0.17, "green_face": 0.2, "blue_face": 0.23}


def entry(name, row, frame_count):
    """The library's line for the picture in one row of the sheet."""
    region = [0, row * CELL, frame_count * CELL, CELL]
    keys = f'image = "pictures.png", region = {region}, origin = [0, {CELL}]'
    if frame_count > 1:
        seconds = FRAME_TIMES.get(name, IDLE_FRAME_TIME)
        keys += f", frames = {frame_count}, frame_time = {seconds}"
    return f"{name} = {{ {keys} }}\n"


def main():
    pictures = floors() | goals() | jellies() | faces() | crate() | gardener()
    columns = max(map(len, pictures.values()))
    blank = canvas(CELL, CELL)
    rows = [strip + [blank] * (columns - len(strip)) for strip in pictures.values()]
    save_sheet("blocks/pictures.png", rows)
    save_sheet("blocks/hedge.png", [[hedge()]])
    lines = (entry(name, row, len(strip)) for row, (name, strip) in enumerate(pictures.items()))
    (ASSETS / "blocks/library.toml").write_text(HEADER + "".join(lines))


if __name__ == "__main__":
    main()
