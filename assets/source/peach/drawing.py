"""What the art shares: ways to put figures together, blossom, and indexed sheets."""

from math import cos, sin, tau

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from palette import color
from pixels import ASSETS, COLORS, canvas, frames, layered, outlined, recolored

CELL = 32
# Beyond the usual legend: the lawn, black lacquer and far peaks.
COLORS.update(d=color("haze", 1), e=color("haze", 2), E=color("haze", 3))
COLORS.update(k=color("forge", 1), u=color("distance", 0), U=color("distance", 1))


def pieces(text):
    """Side-by-side maps, each without the empty pixels that pad it."""
    return [image.crop(image.getbbox()) for image in frames(text)]


def whole(half, lit, shaded):
    """A left half and its mirror image, in which the colours `lit` turn into `shaded`."""
    right = recolored(ImageOps.mirror(half), lit, shaded)
    return joined(half.width * 2, half.height, (half, 0, 0), (right, half.width, 0))


def joined(width, height, *parts):
    """Each (image, left, top) over the one before."""
    result = canvas(width, height)
    for image, left, top in parts:
        result.alpha_composite(image, (left, top))
    return result


def stood(figure, height=CELL, lift=0, shadow=11):
    """The figure outlined, `lift` pixels over a shadow of that radius at the foot of its cell."""
    cell, figure = canvas(CELL, height), outlined(figure)
    ImageDraw.Draw(cell).ellipse((16 - shadow, height - 6, 15 + shadow, height - 1), COLORS["~"])
    return layered(cell, figure, ((CELL - figure.width) // 2, height - figure.height - lift))


def blossom(image, random, x, y, radius, keys):
    """Scatters a spray of flowers. `keys` has their petals and heart, from shade to light."""
    draw, tones = ImageDraw.Draw(image), keys.split()
    for step, (petal, heart) in enumerate(tones):
        reach = radius * (1 - 0.08 * step)
        for _ in range(round(radius**2 * 0.8 / (1 + step * step * 0.55))):
            angle, out = random.uniform(0, tau), reach * random.random() ** 0.5
            left = round(x + (1 - step) * radius * 0.08 + cos(angle) * out)
            top = round(y + (1 - step) * radius * 0.17 + sin(angle) * out * 0.6)
            draw.ellipse((left - 1, top - 1, left + 1, top + 1), COLORS[petal])
            draw.point((left, top), COLORS[heart])


def save(name, rows):
    """Writes rows of equally sized cells as one indexed PNG."""
    sheet = np.vstack([np.hstack([np.asarray(cell) for cell in row]) for row in rows])
    colors, indices = np.unique(sheet.reshape(-1, 4), axis=0, return_inverse=True)
    image = Image.fromarray(indices.reshape(sheet.shape[:2]).astype(np.uint8))
    image.putpalette(colors[:, :3].tobytes())
    target = ASSETS / f"peach/art/{name}.png"
    target.parent.mkdir(parents=True, exist_ok=True)
    image.save(target, optimize=True, transparency=colors[:, 3].tobytes())
