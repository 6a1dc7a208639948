"""Writes the map art as sheets, and the library that names it."""

from pixels import ASSETS, canvas, save_sheet

from .drawing import CELL

FOLDER = "tower/dawn"
HEADER = """\
# The art of the Tower of Dawn, written by assets/source/tower.py.
# A picture's origin lies on the bottom left corner of its cell.
version = 1
"""


def timing(loop):
    count = len(loop.frames)
    return f", frames = {count}, frame_time = {loop.frame_time}" if count > 1 else ""


def origin(size):
    """A picture of three cells is centred on its cell, and a smaller one stands on it."""
    spare = (size - CELL) // 2
    return [spare, size - spare if size == 3 * CELL else size]


def write_pictures(group, loops):
    """Saves a sheet with a row for each picture, and returns their entries."""
    sizes = [loop.frames[0].height for loop in loops.values()]
    width = max(size * len(loop.frames) for size, loop in zip(sizes, loops.values()))
    sheet, top, lines = canvas(width, sum(sizes)), 0, [""]
    for size, (name, loop) in zip(sizes, loops.items()):
        for index, frame in enumerate(loop.frames):
            if frame.size != (size, size):
                raise ValueError(f"{name}: frame {index} is {frame.size}, not {size} square")
            sheet.paste(frame, (index * size, top))
        region = [0, top, size * len(loop.frames), size]
        place = f'image = "art/{group}.png", region = {region}, origin = {origin(size)}'
        lines.append(f"{name} = {{ {place}{timing(loop)} }}")
        top += size
    save_sheet(f"{FOLDER}/art/{group}.png", [[sheet]])
    return lines


def write_library(terrains, groups):
    lines = [HEADER, "[terrains]"]
    for name, loop in terrains.items():
        save_sheet(f"{FOLDER}/art/{name}.png", [loop.frames])
        lines.append(f'{name} = {{ image = "art/{name}.png"{timing(loop)} }}')
    lines.append("\n[pictures]")
    pictures = [line for group in groups.items() for line in write_pictures(*group)]
    (ASSETS / FOLDER / "library.toml").write_text("\n".join(lines + pictures[1:]) + "\n")
