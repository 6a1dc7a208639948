"""The tea house at night. It is drawn evenly lit, then shaded around its lamps."""

from math import hypot

from PIL import Image, ImageDraw

import dialog_props as props
from dialog_props import prop
from pixels import COLORS, box, canvas, outlined, sprite

WIDTH, HEIGHT = 320, 180
FLOOR = 72
POSTS = (0, 98, 216, 314)
LANTERNS = ((67, 13), (115, 17), (205, 17))  # The middle of each one's top.
FLOOR_LAMPS = ((13, 110), (166, 170))
CUSHIONS = (
    (31, 117, "green"), (60, 131, "green"), (62, 167, "blue"), (122, 167, "blue"),
    (210, 167, "red"), (270, 167, "red"),
)  # fmt: skip

# Centre, half width and half height of each pool of light.
LIGHTS = (
    (67, 30, 44, 44), (115, 32, 48, 48), (205, 32, 48, 48), (160, 36, 50, 44),
    (162, 98, 116, 56), (264, 50, 66, 52), (274, 104, 46, 28), (26, 100, 70, 44), (34, 40, 36, 36),
    (166, 162, 96, 30),
)  # fmt: skip

BLOSSOM = """
..............ZZ..........
....ZZ.......Z5ZV.......Z.
...Z5ZV..ZZ...ZV.......Z5Z
...VZV..Z5ZV..##...#####V.
##..V....ZV.##..###..V....
#####...#####..ZZ...VZV...
#########..V..Z5ZV...V....
..ZZ####......VZV.........
.Z5ZV..###..ZZ............
.VZV..ZZ.##Z5ZV...........
..V..Z5ZV..#ZV##.Z........
......ZV........Z5V.......
.................V........
"""

CREST = """
....5..5...
...5..5....
....5..5...
...........
.55555555..
.5555555555
.55555555.5
.5555555555
..555555...
...........
55555555555
"""

RUG_MOTIF = """
...r..
..r.r.
.r.o.r
..r.r.
...r..
"""


def _tinted(image, key, alpha):
    """The image's silhouette in one translucent colour."""
    result = canvas(*image.size)
    result.paste((*COLORS[key][:3], alpha), mask=image)
    return result


def _oval(image, x, y, half_width, half_height, key, alpha):
    """Washes a translucent ellipse over the image, for shadow or glow."""
    wash = canvas(2 * half_width, 2 * half_height)
    ImageDraw.Draw(wash).ellipse((0, 0, wash.width - 1, wash.height - 1), (*COLORS[key][:3], alpha))
    image.alpha_composite(wash, (x - half_width, y - half_height))


def _wash(image, left, top, width, height, key="#", alpha=96):
    """Washes a translucent rectangle over the image: a shadow, unless told otherwise."""
    wash = Image.new("RGBA", (width, height), (*COLORS[key][:3], alpha))
    image.alpha_composite(wash, (left, top))


def _stand(image, thing, x, y):
    """Stands a thing on its shadow, by its bottom centre."""
    _oval(image, x, y - 2, thing.width // 2, max(3, thing.width // 8), "#", 80)
    image.alpha_composite(thing, (x - thing.width // 2, y - thing.height))


def _hang(image, thing, left, top):
    image.alpha_composite(_tinted(thing, "q", 70), (left + 1, top + 2))
    image.alpha_composite(thing, (left, top))


def _beam(image, left, top, width, keys):
    """Horizontal stripes, one row for each key."""
    for row, key in enumerate(keys):
        box(image, left, top + row, width, 1, key)


def _floor(image):
    for row, y in enumerate(range(FLOOR, HEIGHT, 7)):
        _beam(image, 0, y, WIDTH, "WWWWWWw")
        for board, x in enumerate(range(-(row * 37 % 64), WIDTH, 64)):
            box(image, x, y, 1, 6, "w")
            _wash(image, x + 1, y, 63, 1, "x", 90)
            _wash(image, x + 1, y, 63, 6, "x", (row + board * 2) % 3 * 22)
            grain = x + 8 + (row * 11 + board * 17) % 36
            _wash(image, grain, y + 2 + board % 3, 14, 1, "w", 90)
    _wash(image, 0, FLOOR, WIDTH, 3)


def _wall(image):
    box(image, 0, 0, WIDTH, FLOOR, "s")
    _beam(image, 0, 54, WIDTH, "qxWq" + "w" * 10 + "qWw#")
    for x in range(6, WIDTH, 12):
        box(image, x, 58, 1, 10, "q")
        box(image, x + 1, 59, 1, 9, "W")
    _wash(image, 0, 8, WIDTH, 2)
    for x in POSTS:
        _wash(image, x + 6, 10, 2, FLOOR - 10)
        for column, key in enumerate("#Rrrm#"):
            box(image, x + column, 0, 1, FLOOR, key)
        for y in (10, FLOOR - 7):
            _beam(image, x + 1, y, 4, "Yo")
        _beam(image, x - 1, FLOOR - 3, 8, "#321#")
    _beam(image, 0, 0, WIDTH, "qqqWwww#")
    for x in range(13, WIDTH, 24):
        image.alpha_composite(prop("xxxW\nxWWw\nWwwq"), (x, 1))


def _window():
    view = canvas(58, 58, "n")
    pen = ImageDraw.Draw(view)
    _beam(view, 0, 27, 58, "bnnbnbb" + "b" * 14)
    for radius, alpha in ((16, 40), (12, 60)):
        _oval(view, 36, 20, radius, radius, "B", alpha)
    pen.ellipse((28, 12, 43, 27), COLORS["C"])
    pen.ellipse((28, 12, 41, 25), COLORS["5"])
    for crater in ((31, 15, 34, 17), (37, 19, 40, 22), (33, 22, 34, 23)):
        pen.ellipse(crater, COLORS["C"])
    pen.point([(22, 8), (49, 31), (12, 30), (24, 29), (30, 6)], COLORS["C"])
    pen.polygon([(0, 44), (16, 34), (29, 43), (42, 36), (58, 45), (58, 58), (0, 58)], COLORS["n"])
    pen.line([(16, 34), (22, 38)], COLORS["B"])
    pen.line([(37, 39), (42, 36)], COLORS["B"])
    box(view, 0, 45, 58, 13, "%")
    for y, half in ((46, 6), (48, 4), (50, 2)):
        box(view, 35 - half, y, 2 * half, 1, "c")
    view.alpha_composite(sprite(BLOSSOM), (5, 18))

    window = canvas(58, 58)
    pen = ImageDraw.Draw(window)
    pen.ellipse((0, 0, 57, 57), COLORS["#"])
    pen.ellipse((1, 1, 56, 56), COLORS["w"])
    pen.ellipse((1, 1, 55, 55), COLORS["x"])
    pen.ellipse((2, 2, 55, 55), COLORS["W"])
    pen.ellipse((4, 4, 53, 53), COLORS["q"])
    hole = Image.new("1", window.size)
    ImageDraw.Draw(hole).ellipse((5, 5, 52, 52), 1)
    window.paste(view, mask=hole)
    return window


def _doorway(image, left):
    """The way out, behind a split curtain."""
    box(image, left - 3, 22, 42, FLOOR - 22, "#")
    box(image, left - 2, 23, 40, FLOOR - 23, "W")
    box(image, left - 1, 24, 38, FLOOR - 24, "w")
    _beam(image, left, 25, 36, "#" * 29 + "%#%%%n%nnnbnbb" + "#321")
    _beam(image, left + 1, 26, 34, "nn" + "b" * 21 + "4bn")
    for x in (left + 9, left + 26):
        box(image, x, 30, 1, 22, "n")
        box(image, x, 38, 1, 14, "#")
        box(image, x + 1, 32, 1, 17, "B")
    image.alpha_composite(sprite(CREST), (left + 13, 33))
    _beam(image, left - 5, 22, 46, "#xW#")
    for inset, key in enumerate("qgxox"):
        box(image, left + 2 + inset, FLOOR + 3 + inset, 32 - 2 * inset, 11 - 2 * inset, key)


def _shelves(image, left):
    _wash(image, left + 2, 16, 84, 64)
    box(image, left, 14, 84, 64, "#")
    box(image, left + 1, 15, 82, 62, "W")
    _beam(image, left - 1, 12, 86, "#xWw#")
    glazes = list(props.GLAZES)
    for row, top in enumerate((17, 32, 47)):
        _beam(image, left + 3, top, 78, "##" + "q" * 9 + "wxW#")
        for slot in range(7):
            jar = props.jar((slot * 3 + row * 2) % 5, glazes[(slot * (row + 1) + row) % 4])
            image.alpha_composite(jar, (left + 4 + slot * 11, top + 2))
    for top in (62, 69):
        for x in range(left + 3, left + 80, 13):
            box(image, x, top, 13, 7, "q")
            _beam(image, x + 1, top, 11, "xWWWWw")
            _beam(image, x + 5, top + 2, 3, "Yq")


def _rug():
    rug = canvas(136, 54)
    for y in range(1, rug.height, 2):
        box(rug, 0, y, rug.width, 1, "s")
    for inset, key in enumerate("qrromnnnnnmom"):
        box(rug, 2 + inset, inset, rug.width - 4 - 2 * inset, rug.height - 2 * inset, key)
    stud = sprite(".y.\ny.y\n.y.")
    for x in range(8, 128, 9):
        for y in (6, 45):
            rug.alpha_composite(stud, (x, y))
    for y in range(14, 40, 8):
        for x in (8, 125):
            rug.alpha_composite(stud, (x, y))
    for row, y in enumerate(range(14, 37, 7)):
        for x in range(17 + row % 2 * 8, 114, 16):
            rug.alpha_composite(sprite(RUG_MOTIF), (x, y))
    return rug


def _furnish(image):
    image.alpha_composite(_rug(), (94, 79))
    pot, cup, dumplings = props.TEAPOT, props.CUP, props.DUMPLINGS
    _stand(image, props.table((pot, 11, 6), (cup, 5, 15), (cup, 25, 16)), 162, 114)
    _stand(image, props.table((dumplings, 7, 9), (cup, 23, 14)), 60, 118)
    _stand(image, props.table((props.BONSAI, 8, 2)), 92, 170)
    _stand(image, props.table((pot, 5, 7), (cup, 22, 12), (cup, 17, 17)), 240, 170)
    for x, y, glaze in CUSHIONS:
        _stand(image, props.cushion(glaze), x, y)
    for x, y in ((86, 81), (16, 172), (304, 172)):
        _stand(image, prop(props.BAMBOO), x, y)
    for x, y in ((309, 88), (298, 91), (310, 97)):
        _stand(image, prop(props.SACK), x, y)
    _stand(image, prop(props.STOVE), 276, 110)
    image.alpha_composite(_tinted(sprite(props.STEAM), "5", 170), (266, 85))


def _nightfall(image):
    """Darkens what the lights miss, in a few flat steps that keep the pixel-art look."""
    shade = canvas(WIDTH, HEIGHT)
    for y in range(HEIGHT):
        for x in range(WIDTH):
            reaches = (hypot((x - u) / w, (y - v) / h) for u, v, w, h in LIGHTS)
            light = sum(max(0, 1.25 - reach) ** 2 for reach in reaches)
            steps = sum(light < level for level in (0.08, 0.24, 0.48, 0.8))
            shade.putpixel((x, y), (*COLORS["%"][:3], 20 + steps * 31))
    image.alpha_composite(shade)


def _lamps(image):
    for x, top in LANTERNS:
        for radius in (21, 15):
            _oval(image, x, top + 8, radius, radius, "Y", 40)
        box(image, x, 8, 1, top - 8, "#")
        image.alpha_composite(prop(props.LANTERN), (x - 8, top))
    for x, y in FLOOR_LAMPS:
        for radius in (13, 10):
            _oval(image, x, y - 12, radius, radius, "Y", 28)
        _stand(image, prop(props.FLOOR_LAMP), x, y)


def room():
    image = canvas(WIDTH, HEIGHT)
    _floor(image)
    _wall(image)
    _doorway(image, 16)
    _shelves(image, 226)
    _hang(image, prop(props.SCROLL), 79, 20)
    _furnish(image)
    _nightfall(image)
    _lamps(image)
    _hang(image, _window(), 131, 10)
    return image
