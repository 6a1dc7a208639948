"""Turns ASCII maps into sprites and sprite sheets.

A map is a block of text with one character a pixel: "." is transparent and every other
character is a palette colour from LEGEND. Frames sit side by side, separated by spaces.
Most maps leave out their outer outline, which `outlined` adds.
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from palette import color

ASSETS = Path(__file__).resolve().parent.parent

# One character for each step of a ramp, dark to light.
LEGEND = {
    "ink": "#%+",
    "stone": "12345",
    "wood": "qwWx",
    "skin": "tsS",
    "red": "mrRp",
    "gold": "oyYl",
    "green": "fgGhH",
    "blue": "nbBcC",
    "violet": "zvVZ",
}

COLORS = {key: color(ramp, step) for ramp, keys in LEGEND.items() for step, key in enumerate(keys)}
COLORS["."] = (0, 0, 0, 0)
COLORS["~"] = (*COLORS["#"][:3], 96)  # Cast shadows are translucent, to suit any ground.


def canvas(width, height, key="."):
    """An image filled with one colour."""
    return Image.new("RGBA", (width, height), COLORS[key])


def box(image, left, top, width, height, key):
    """Fills a rectangle in place."""
    image.paste(COLORS[key], (left, top, left + width, top + height))


def frames(text):
    """One image for each of the side-by-side maps in `text`."""
    lines = [line.split() for line in text.strip().splitlines()]
    return [_from_rows(rows) for rows in zip(*lines, strict=True)]


def sprite(text):
    """The image of a single map."""
    (image,) = frames(text)
    return image


def _from_rows(rows):
    width = len(rows[0])
    for row in rows:
        if len(row) != width:
            raise ValueError(f"row {row!r} is {len(row)} pixels wide, expected {width}")
    pixels = bytes(channel for row in rows for key in row for channel in COLORS[key])
    return Image.frombytes("RGBA", (width, len(rows)), pixels)


def recolored(image, old_keys, new_keys):
    """A palette swap: each colour in `old_keys` becomes its counterpart in `new_keys`."""
    swaps = {COLORS[old]: COLORS[new] for old, new in zip(old_keys, new_keys, strict=True)}
    result = image.copy()
    for y in range(image.height):
        for x in range(image.width):
            pixel = image.getpixel((x, y))
            result.putpixel((x, y), swaps.get(pixel, pixel))
    return result


def outlined(image, key="#"):
    """The image with an outline, one pixel larger on every side."""
    result = canvas(image.width + 2, image.height + 2)
    for offset in ((1, 0), (0, 1), (2, 1), (1, 2)):
        result.paste(COLORS[key], offset, image)
    result.alpha_composite(image, (1, 1))
    return result


def layered(base, image, at=(0, 0)):
    """A copy of `base` with `image` drawn over it."""
    result = base.copy()
    result.alpha_composite(image, at)
    return result


def centered(image, size):
    """The image in the middle of a square cell."""
    at = ((size - image.width) // 2, (size - image.height) // 2)
    return layered(canvas(size, size), image, at)


def standing(image, width, height):
    """The image outlined and stood on its shadow, at the bottom centre of a cell."""
    figure = outlined(image)
    cell = canvas(width, height)
    ImageDraw.Draw(cell).ellipse((2, height - 4, width - 3, height - 1), COLORS["~"])
    return layered(cell, figure, ((width - figure.width) // 2, height - figure.height))


def walk_cycles(heads, down, left, up, height):
    """Rows facing down, left, right and up, each of stand, left step, stand, right step.

    `heads` has a map for each of down, left and up, with anything held still while walking.
    The other three each have the body standing, on its left foot and on its right foot.
    """
    rows = []
    for head, bodies in zip(frames(heads), (down, left, up), strict=True):
        poses = []
        for body, dip in zip(frames(bodies), (0, 1, 1), strict=True):
            figure = canvas(body.width, height - 2)
            figure.alpha_composite(body, (0, figure.height - body.height))
            figure.alpha_composite(head, (0, dip))
            poses.append(standing(figure, body.width + 2, height))
        stand, left_step, right_step = poses
        rows.append([stand, left_step, stand, right_step])
    rows.insert(2, [ImageOps.mirror(cell) for cell in rows[1]])
    return rows


def save_sheet(path, rows):
    """Writes rows of equally sized cells as one PNG, at `path` under assets/."""
    width, height = rows[0][0].size
    sheet = canvas(width * len(rows[0]), height * len(rows))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if cell.size != (width, height):
                raise ValueError(f"{path}: cell {x},{y} is {cell.size}, expected {(width, height)}")
            sheet.paste(cell, (x * width, y * height))
    target = ASSETS / path
    target.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(target, optimize=True)
