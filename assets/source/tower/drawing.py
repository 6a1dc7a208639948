"""What the tower's art shares: masonry colours, and ways to make a still figure idle."""

from dataclasses import dataclass

from PIL import Image

from palette import color
from pixels import COLORS, canvas, centered, layered, outlined, recolored, sprite, standing

CELL = 16
ZONES = ("cellar", "frost", "forge")


@dataclass
class Loop:
    """Frames of equal size, and the seconds for which each shows."""

    frames: list
    frame_time: float = 0.0


def still(image):
    return Loop([image])


def painted(width, height, paint, zone=None):
    """An image of the keys that `paint(x, y)` gives. In a zone, digits are steps of its ramp."""
    image = canvas(width, height)
    for y in range(height):
        for x in range(width):
            key = paint(x, y)
            image.putpixel((x, y), color(zone, int(key)) if zone and key.isdigit() else COLORS[key])
    return image


def masonry(text, zone):
    """A map whose digits 0 to 7 are steps of the zone's ramp."""
    rows = text.split()
    return painted(len(rows[0]), len(rows), lambda x, y: rows[y][x], zone)


def placed(image, left, top, size=CELL):
    """The image in an otherwise empty square cell."""
    cell = canvas(size, size)
    cell.paste(image, (left, top))
    return cell


def token(image):
    """The image outlined, in the middle of a cell."""
    return centered(outlined(image), CELL)


def turned(image, quarters):
    """Turned clockwise."""
    return image.rotate(-90 * quarters, Image.Resampling.NEAREST, expand=True)


def sunk(image, waist):
    """Everything above the row `waist` moved down by a pixel."""
    lower = canvas(*image.size)
    lower.paste(image.crop((0, waist, *image.size)), (0, waist))
    return layered(lower, image.crop((0, 0, image.width, waist)), (0, 1))


def posed(poses, frame_time, size=CELL):
    """Each pose outlined and stood on its shadow."""
    return Loop([standing(pose, size, size) for pose in poses], frame_time)


def breathing(text, waist, glow=("", ""), frame_time=0.45, size=CELL):
    """A figure that sinks at the waist, while the colours `glow[0]` turn into `glow[1]`."""
    figure = sprite(text)
    return posed([figure, recolored(sunk(figure, waist), *glow)], frame_time, size)


def hovering(poses, frame_time=0.22):
    """One or two poses, of 13 rows at most, that rise and fall over their shadow."""
    cycle = []
    for index, drop in enumerate((0, 0, 1, 1)):
        pose = poses[index % len(poses)]
        cycle.append(layered(canvas(pose.width, CELL - 2), pose, (0, drop)))
    return posed(cycle, frame_time)
