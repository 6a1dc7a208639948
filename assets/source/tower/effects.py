"""Six effects of six frames each, centred on the cell where they happen."""

from math import atan2, cos, hypot, sin, tau

from PIL import ImageDraw

from pixels import COLORS, canvas, layered, outlined

from .drawing import painted

SIZE = 32
FRAMES = 6
MIDDLE = SIZE // 2


def field(paint):
    """A frame from `paint(x, y)`, measured from its middle."""
    return painted(SIZE, SIZE, lambda x, y: paint(x - MIDDLE + 0.5, y - MIDDLE + 0.5))


def around(count, reach, turn=0.0):
    """Points spread evenly on a circle."""
    angles = (turn + index * tau / count for index in range(count))
    return [(reach * cos(angle), reach * sin(angle)) for angle in angles]


def star(image, x, y, reach, keys="5lY"):
    """Draws a four-pointed twinkle in place, in `keys` from its heart outwards."""
    x, y = round(x) + MIDDLE, round(y) + MIDDLE
    draw = ImageDraw.Draw(image)
    if reach > 2:
        draw.rectangle((x - 1, y - 1, x + 1, y + 1), COLORS[keys[1]])
    for arm, key in zip((reach, reach * 2 // 3, reach // 3), reversed(keys)):
        draw.line((x - arm, y, x + arm, y), COLORS[key])
        draw.line((x, y - arm, x, y + arm), COLORS[key])


def slash(frame):
    """A crescent that sweeps from the top right, and strikes sparks."""
    tail, head = ((0, 0.45), (0, 0.85), (0.05, 1), (0.4, 1), (0.72, 1), (1, 1))[frame]
    girth = (3, 5, 6, 4, 2, 0)[frame]

    def paint(x, y):
        along = (atan2(y + 16, x + 16) - 0.12) / 1.33
        if not tail < along < head:
            return "."
        width = girth * sin((along - tail) / (head - tail) * tau / 2)
        depth = 26 - hypot(x + 16, y + 16)
        return "." if not 0 < depth < width else "5" if depth < 2.6 else "C" if depth < 4 else "c"

    image = field(paint)
    if frame == 2:
        star(image, 1, 1, 9)
    if frame > 2:
        for x, y in around(6, frame * 3 - 2, 0.3):
            star(image, x, y, 5 - frame)
    return image


def sparkle(frame):
    image = canvas(SIZE, SIZE)
    stars = (
        (0, 1, 0, 7),
        (-8, -3, 1, 4),
        (8, 4, 1, 3),
        (6, -6, 2, 5),
        (-6, 8, 2, 3),
        (-2, -7, 3, 3),
    )
    for x, y, start, reach in stars:
        if 0 <= (age := frame - start) < 4:
            star(image, x, y - age, round(reach * (0.5, 1, 0.6, 0.2)[age]))
    return image


def puffs(centres, radius, keys):
    """Round clouds lit from the top left, in three `keys` from light to dark."""

    def paint(x, y):
        for index, (left, top) in enumerate(sorted(centres, key=lambda centre: -centre[1])):
            size = radius * (1, 0.8, 0.92)[index % 3]
            if hypot(x - left, y - top) < size:
                shade = hypot(x - left + size / 3, y - top + size / 3) / size
                return keys[(shade > 0.65) + (shade > 1.02)]
        return "."

    return field(paint)


def smoke(frame):
    reach, radius = ((2, 3.5), (5, 5.5), (7.5, 5.5), (9.5, 4.2), (11, 2.8), (12, 1.5))[frame]
    centres = [(x, y * 0.85 + 2 - frame) for x, y in around(7, reach, 0.4 + frame * 0.08)]
    if frame < 3:
        centres.append((0, -frame))
    return puffs(centres, radius, "543" if frame < 3 else "432")


def blast(frame):
    if frame < 2:

        def paint(x, y):
            spikes = 1 + 0.25 * cos(8 * atan2(y, x))
            heat = int(hypot(x, y) / ((7, 12)[frame] * spikes) * 6)
            return "555lYR"[heat] if heat < 6 else "."

        return field(paint)
    reach, radius, keys = ((8, 7, "YyR"), (10, 5.5, "yRm"), (11.5, 4, "r1+"), (13, 2, "21+"))[
        frame - 2
    ]
    image = puffs(around(8, reach, 0.3), radius, keys)
    if frame == 2:
        return layered(image, puffs(around(4, 3), 5.5, "5lY"))
    for x, y in around(5, frame * 4 - 7, 0.9):
        star(image, x, y, 5 - frame, "lYy")
    return image


def frost(frame):
    """Crystals that shoot up and shatter."""
    image = canvas(SIZE, SIZE)
    if frame < 4:
        growth = (0.35, 0.75, 1, 1)[frame]
        for foot, lean, height in ((-6, -7, 13), (6, 7, 14), (0, 0, 23), (-3, -3, 10), (4, 2, 8)):
            crystal = canvas(SIZE - 2, SIZE - 2)
            draw, x = ImageDraw.Draw(crystal), MIDDLE - 1 + foot
            tip = (x + lean * growth, 24 - height * growth)
            waist, level = x + lean * growth * 0.6, 24 - height * growth * 0.6
            for side, key in ((3, "C" if frame == 3 else "c"), (-3, "5" if frame == 3 else "C")):
                draw.polygon([(x, 25), (x + side / 2, 24), (waist + side, level), tip], COLORS[key])
            image.alpha_composite(outlined(crystal, "b"))
    if frame > 1:
        for index, (x, y) in enumerate(around(8, 5 + frame * 1.6, 0.5)):
            if frame > 3 or index % 3 == frame % 3:
                star(image, x, y, (3, 2, 3, 1)[frame - 2] - index % 2, "5Cc")
    return image


def light(frame):
    """A shaft from above, and a ring that spreads where it lands."""
    width = (1, 4, 7, 5, 2, 0)[frame]

    def paint(x, y):
        # The shaft frays towards the frame's top, so that it shows no cut edge.
        top = -16 + abs(x) * 0.7 + (5 if int(x + MIDDLE) % 2 else 0)
        if abs(x) < width and top < y < 9 - x * x / 20:
            return "55lY"[int(abs(x) / width * 4)]
        ring = hypot(x, (y - 7) * 2.4) - (4 + frame * 2.2)
        return ("l" if frame < 4 else "y") if abs(ring) < 1.2 - frame * 0.1 else "."

    image = field(paint)
    for x, y in ((-10, 6), (10, 2), (-6, -1), (5, 8))[:frame]:
        star(image, x, y - frame * 2.4, 2 if frame < 5 else 1)
    return image


def effects():
    rows = (slash, sparkle, smoke, blast, frost, light)
    return [[effect(frame) for frame in range(FRAMES)] for effect in rows]
