"""Projects flat drawings onto the planes of an isometric model, then shades and outlines it.

A tile is 24 units square, so that a unit along a wall or up it is exactly one pixel and
drawings stay crisp. x runs down-right, y down-left and z up.
"""

from math import floor

import numpy as np
from PIL import Image, ImageDraw

from pixels import COLORS, LEGEND, canvas, outlined

# Shade steps down a ramp rather than blending, which keeps every pixel in the palette.
STEPS = {light: dark for keys in LEGEND.values() for dark, light in zip(keys, keys[1:])}
STEPS |= {"1": "+", "q": "%", "t": "W", "m": "q", "o": "w", "f": "%", "n": "%", "z": "%"}
DARKER = {COLORS[light]: COLORS[dark] for light, dark in STEPS.items()}

TO_SUN = np.array((-1.0, 1.0, 1.0))
OUTLINE_GAP = 9  # Surfaces further apart than this in depth get a line between them.


def darker(color):
    return DARKER.get(color, color)


def painted(width, height, paint):
    """An image whose pixel at column x and row y has the colour key `paint(x, y)`."""
    keys = (paint(x, y) for y in range(height) for x in range(width))
    return Image.frombytes("RGBA", (width, height), bytes(c for k in keys for c in COLORS[k]))


def unproject(right, down):
    """The ground under the centre of the pixel at this offset from the origin."""
    return down + 0.5 + (right + 0.5) / 2, down + 0.5 - (right + 0.5) / 2


def pick(options, *cell):
    """One of `options`, fixed by the integers in `cell`, to vary whole bricks or planks."""
    seed = 7
    for number in cell:
        seed = (seed * 31 + int(number) + 101) ** 2 % 65521
    return options[seed % len(options)]


def grounded(figure, size, base, radius, drop=0):
    """The figure outlined over its shadow, with its bottom centre `drop` below `base`."""
    image, figure = canvas(*size), outlined(figure, "%")
    x, y = base
    shadow = (x - radius + 1, y - radius // 2, x + radius, y + radius // 2)
    ImageDraw.Draw(image).ellipse(shadow, COLORS["~"])
    image.alpha_composite(figure, (x - figure.width // 2, y + drop - figure.height))
    return image


def _within(points, corners, normal):
    """Which points of a convex polygon's plane lie inside it."""
    inside = True
    for start, end in zip(corners, np.roll(corners, -1, axis=0)):
        inward = np.cross(normal, end - start)
        inside = inside & (points @ inward >= start @ inward - 1e-6)
    return inside


class Model:
    """A picture with a depth buffer. `origin` is the pixel corner where x = y = z = 0."""

    def __init__(self, width, height, origin):
        self.origin = origin
        rows, columns = np.mgrid[:height, :width]
        x, y = unproject(columns - origin[0], rows - origin[1])
        self.ground = np.dstack((x, y, np.zeros_like(x)))
        self.z = np.full((height, width), -999.0)
        self.colors = np.zeros((height, width, 4), np.uint8)
        self.sunny = np.zeros((height, width), bool)
        self.casters = []

    def project(self, x, y, z=0):
        return self.origin[0] + x - y, self.origin[1] + (x + y) / 2 - z

    def face(self, corners, paint, casts=True, shaded=True):
        """A convex polygon. `paint` is a colour, or a function from x, y and z to one."""
        corners = np.array(corners, float)
        normal = np.cross(corners[1] - corners[0], corners[2] - corners[1])
        if casts:
            self.casters.append((corners, normal))
        if abs(normal.sum()) < 1e-6:
            return
        # The eye looks along (1, 1, 1), so a pixel sees its ground point raised along that.
        z = ((corners[0] - self.ground) @ normal) / normal.sum()
        points = self.ground + z[..., None]
        dim = shaded and normal[0] / normal.sum() > 0.3
        for at in zip(*np.nonzero(_within(points, corners, normal) & (z > self.z - 1e-6))):
            color = paint(*points[at].tolist()) if callable(paint) else paint
            color = COLORS.get(color, color)
            if color[3] == 255:
                self.colors[at] = darker(color) if dim else color
                self.z[at], self.sunny[at] = z[at], shaded and not dim

    def front(self, image, x, y, z, casts=False, shaded=True):
        """A drawing that faces down-left, from its bottom left corner."""
        right, top = x + image.width, z + image.height
        corners = [(x, y, z), (right, y, z), (right, y, top), (x, y, top)]
        self.face(corners, lambda u, _, v: image.getpixel((u - x, top - v)), casts, shaded)

    def side(self, image, x, y, z, casts=False, shaded=True):
        """A drawing that faces down-right, from its bottom left corner."""
        far, top = y - image.width, z + image.height
        corners = [(x, y, z), (x, far, z), (x, far, top), (x, y, top)]
        self.face(corners, lambda _, u, v: image.getpixel((y - u, top - v)), casts, shaded)

    def flat(self, xs, ys, z, paint, casts=False):
        (x0, x1), (y0, y1) = xs, ys
        self.face([(x0, y0, z), (x1, y0, z), (x1, y1, z), (x0, y1, z)], paint, casts)

    def block(self, xs, ys, zs, top="x", sides="W", casts=True):
        (x0, x1), (y0, y1), (z0, z1) = xs, ys, zs
        self.flat(xs, ys, z1, top, casts)
        self.face([(x0, y1, z0), (x1, y1, z0), (x1, y1, z1), (x0, y1, z1)], sides, casts)
        self.face([(x1, y0, z0), (x1, y1, z0), (x1, y1, z1), (x1, y0, z1)], sides, casts)

    def stand(self, picture, image, x, y, z=0):
        """Draws an unprojected sprite on the finished `picture`, by its bottom centre."""
        column, row = self.project(x, y, z)
        at = floor(column) - image.width // 2, floor(row) - image.height
        picture.alpha_composite(image, at)

    def finish(self):
        """The picture, with cast shadows and outlines."""
        colors = self.colors.copy()
        solid = colors[..., 3] > 0
        points = self.ground + self.z[..., None]
        shadow = np.zeros_like(solid)
        shadow[self.sunny] = self._shadowed(points[self.sunny])
        for at in zip(*np.nonzero(shadow)):
            colors[at] = darker(tuple(colors[at]))
        depth = points.sum(axis=2)
        for shift in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            behind = np.roll(depth, shift, (0, 1)) - depth > OUTLINE_GAP
            colors[behind & solid] = COLORS["q"]
        picture = outlined(Image.fromarray(colors), "%")
        return picture.crop((1, 1, picture.width - 1, picture.height - 1))

    def over_shadow(self, xs, ys):
        """The finished picture over a translucent rectangle of ground."""
        x, y = self.ground[..., 0], self.ground[..., 1]
        colors = np.zeros_like(self.colors)
        colors[(xs[0] < x) & (x < xs[1]) & (ys[0] < y) & (y < ys[1])] = COLORS["~"]
        return Image.alpha_composite(Image.fromarray(colors), self.finish())

    def _shadowed(self, points):
        hidden = np.zeros(len(points), bool)
        for corners, normal in self.casters:
            if abs(facing := normal @ TO_SUN) > 1e-6:
                distance = ((corners[0] - points) @ normal) / facing
                hits = points + distance[:, None] * TO_SUN
                hidden |= (distance > 0.1) & _within(hits, corners, normal)
        return hidden
