"""Draws simple solids as shaded, outlined pixel art, and remembers each pixel's depth.

Models are measured in pixels from the ground point: x is the figure's left, y is ahead
of it and z is up. A yaw of 0 faces south and 90 faces east.
"""

from typing import NamedTuple

import numpy as np

from palette import color

FRAME_SIZE = 80
ORIGIN = (40, 64)
OUTLINE = color("ink", 1)

PITCH = np.radians(30)
# Rows: screen right, screen down, towards the viewer.
CAMERA = np.array([[1, 0, 0], [0, np.sin(PITCH), -np.cos(PITCH)], [0, np.cos(PITCH), np.sin(PITCH)]])
# Rising by this moves a model exactly one row, so that bobbing does not make it shimmer.
ONE_ROW_UP = np.array([0, 0, 1 / np.cos(PITCH)])

# Almost overhead, so that the mirrored directions look lit by the same sun.
LIGHT = np.array([-0.25, -0.75, 0.61])
TONE_THRESHOLDS = (0.22, 0.84)
NEIGHBOURS = ((0, 1), (0, -1), (1, 0), (-1, 0))
CREASE_DEPTH = 0.6

ROWS, COLUMNS = np.mgrid[:FRAME_SIZE, :FRAME_SIZE]
PIXEL_X, PIXEL_Y = COLUMNS + 0.5 - ORIGIN[0], ROWS + 0.5 - ORIGIN[1]


class Material(NamedTuple):
    crease: tuple  # the line it shows where something nearer overlaps it
    tones: tuple  # shade, body and highlight


def material(ramp, crease, *steps):
    return Material(color(ramp, crease), tuple(color(ramp, step) for step in steps))


def flat(rgba):
    """A material that ignores the light."""
    return Material(rgba, (rgba,) * 3)


def vector(*components):
    return np.array(components, float)


def unit(direction):
    return np.asarray(direction) / np.linalg.norm(direction)


def turn(degrees):
    """Rotation about the vertical, towards the figure's left."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


def shifted(grid, rows, columns):
    return np.roll(grid, (rows, columns), (0, 1))


def grown(mask):
    """The mask with one more pixel on every side."""
    return np.any([mask] + [shifted(mask, *step) for step in NEIGHBOURS], axis=0)


class Canvas:
    """One frame of one piece. Solids of one group merge; creases separate the groups."""

    def __init__(self, yaw=0):
        self.view = CAMERA @ turn(yaw)
        self.pixels = np.zeros((FRAME_SIZE, FRAME_SIZE, 4), np.uint8)
        self.depth = np.full((FRAME_SIZE, FRAME_SIZE), -np.inf)
        self._creases = np.zeros_like(self.pixels)
        self._groups = np.zeros((FRAME_SIZE, FRAME_SIZE), int)
        self._group_ids = {}
        self._group = 0

    @property
    def covered(self):
        return self.pixels[..., 3] > 0

    def group(self, name):
        """Puts the solids that follow in this group."""
        self._group = self._group_ids.setdefault(name, len(self._group_ids) + 1)

    def showing(self, *names):
        """Where these groups are the nearest thing."""
        return np.isin(self._groups, [self._group_ids[name] for name in names])

    def project(self, points):
        # Rounding keeps pixels that lie exactly on an edge the same on every platform.
        return np.round(np.asarray(points, float) @ self.view.T, 6)

    def ellipsoid(self, centre, radii, surface):
        x, y, z = self.project(centre)
        to_sphere = self.view.T / np.broadcast_to(radii, 3)[:, None]
        start = np.stack([PIXEL_X - x, PIXEL_Y - y], -1) @ to_sphere[:, :2].T
        ray = to_sphere[:, 2]
        along = start @ ray / (ray @ ray)
        chord = along**2 - ((start**2).sum(-1) - 1) / (ray @ ray)
        height = np.sqrt(np.maximum(chord, 0)) - along
        normals = (start + height[..., None] * ray) @ to_sphere
        light = normals @ LIGHT / np.linalg.norm(normals, axis=-1)
        self._paint(chord > 0, z + height, light, surface)

    def limb(self, start, end, start_radius, end_radius, surface):
        """A tapered capsule, swept out by a sphere."""
        count = int(np.linalg.norm(np.subtract(end, start))) + 2
        centres = self.project(np.linspace(start, end, count))
        radii = np.linspace(start_radius, end_radius, count)
        x, y, z = centres.T[..., None, None]
        squared = radii[:, None, None] ** 2 - (PIXEL_X - x) ** 2 - (PIXEL_Y - y) ** 2
        depths = np.where(squared > 0, z + np.sqrt(np.abs(squared)), -1e3)
        nearest, depth = depths.argmax(0), depths.max(0)
        normals = np.stack([PIXEL_X, PIXEL_Y, depth], -1) - centres[nearest]
        self._paint(depth > -1e3, depth, normals @ LIGHT / radii[nearest], surface)

    def plate(self, corners, rgba, raised=0.0):
        """A flat polygon in one colour. `raised` lifts it clear of a plate under it."""
        corners = self.project(corners)
        inside = np.zeros_like(self.covered)
        for (x0, y0, _), (x1, y1, _) in zip(corners, np.roll(corners, 1, 0)):
            if y0 != y1:
                crossing = x0 + (PIXEL_Y - y0) * (x1 - x0) / (y1 - y0)
                inside ^= ((y0 > PIXEL_Y) != (y1 > PIXEL_Y)) & (PIXEL_X < crossing)
        terms = np.column_stack([corners[:, :2], np.ones(len(corners))])
        per_x, per_y, base = np.linalg.lstsq(terms, corners[:, 2], rcond=None)[0]
        depth = per_x * PIXEL_X + per_y * PIXEL_Y + base + raised
        self._paint(inside, depth, np.zeros_like(depth), flat(rgba))

    def stamp(self, centre, rows, legend, raised=0.0):
        """Pixels given as text, for details too fine to survive projection."""
        x, y, z = self.project(centre)
        left = int(np.floor(ORIGIN[0] + x - len(rows[0]) / 2 + 0.5))
        top = int(np.floor(ORIGIN[1] + y - len(rows) / 2 + 0.5))
        for row, line in enumerate(rows, top):
            for column, symbol in enumerate(line, left):
                if symbol != "." and z + raised > self.depth[row, column]:
                    self.pixels[row, column] = self._creases[row, column] = legend[symbol]
                    self.depth[row, column] = z + raised
                    self._groups[row, column] = self._group

    def ink(self):
        """Draws the creases and the outline, and returns the finished canvas."""
        covered, depth = self.covered, self.depth.copy()
        for step in NEIGHBOURS:
            beside = shifted(depth, *step)
            overlapped = (shifted(self._groups, *step) != self._groups) & (beside > depth + CREASE_DEPTH)
            self.pixels[covered & overlapped] = self._creases[covered & overlapped]
            self.depth = np.where(covered, depth, np.maximum(self.depth, beside))
        self.pixels[grown(covered) & ~covered] = OUTLINE
        return self

    def erase(self, mask):
        self.pixels[mask] = 0
        self.depth[mask] = -np.inf

    def _paint(self, inside, depth, light, surface):
        visible = inside & (depth > self.depth)
        self.pixels[visible] = np.array(surface.tones)[np.digitize(light[visible], TONE_THRESHOLDS)]
        self._creases[visible] = surface.crease
        self.depth[visible] = depth[visible]
        self._groups[visible] = self._group
