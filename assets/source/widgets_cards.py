"""Five spell cards: flame, frost, thorn, bolt and moon. The program writes their names."""

from math import hypot

from PIL import ImageDraw, ImageOps

from pixels import COLORS, box, canvas, layered, outlined, recolored, sprite

WIDTH, HEIGHT = 40, 56
PICTURE = (34, 31)
BAND_TOP, BAND_HEIGHT = 40, 13

FLAME = """
............R........
...........RR........
..........RRr.....Y..
.........RpRr........
..Y......RpRr........
........RppRRr.......
........RpypRr...R...
....R...RpyypRr..RR..
....RR.RRpyYypRr.RRr.
...RpR.RpyyYypRrRpRr.
...RpRRRpyYYyypRRpRr.
..RppRRpyyYYYypRppRr.
..RpypRpyYYlYyppypRr.
.RRpyyppyYllYYyyypRrr
.RpyyYyyYYlllYyYyypRr
RRpyYYYYYllllYYYYypRr
RppyYYlYlll5llYYYypRr
RpyyYYllll55lllYYypRr
RpyyYYlll5555llYYypRr
rRpyYYll55555llYyypRr
.RpyyYll55555llYypRr.
.rRpyYYll555llYyypRr.
..rRpyYYlllllYyypRr..
...rrRpyyYYYyypRrr...
.....rrRRRRRRrrr.....
"""

# The top left quarter, with the middle row and column.
FROST = """
............5
...........C5
.........5..5
..........5C5
....5C.....C5
....C5..C...5
......5.C.5.5
.......5C..55
.....CCC5...5
.........5.C5
..5...5...CcB
.C.5...5.CcB5
5555555555B55
"""

ROSE = """
.....ppRRr......
..pp.RmmmRr.Rr..
.pRRpmRRrmrRRrm.
.RRRpmrmmRmRrrm.
.rRRRpmrRrmRrrm.
pmRRRRpmmmRRrmRr
RpmRRRRppmRrrmRr
RRpmRRRRrpmrmRrm
.RRpmRRRrrmmRrrm
.rRRRmrrrmRRrrm.
..rRRrmmmrrrrm..
...mrrrrmrrmm...
.....mmmmmm.....
"""

# One briar; its mirror image crosses it under the rose.
BRIAR = """
......hG...........
....hhGg...........
.H.hGg.............
.HHhG..............
..hGg.H............
..hGHH.............
..hGg..............
H.hG...............
HHhG...............
.HhG...............
..hG...............
..hGg..............
..hGg.H............
...hGHH............
...hGgH............
..HhGGg............
.HHHhGGg...........
H....hGGg..........
......hGGgg........
.......hhGGg.......
.......HHhGGgg.....
.......H..hGGGg....
......H....hhGGgg..
.............hGGGg.
...............hGGg
"""

LEAF = """
...hhhG
.hHHhgG
hHhhgGg
hhhgGGg
hhgGGg.
Gggg...
"""

BOLT = """
..........5555555llY
.........55llllllYy.
.........5llllllYy..
........55lllllYy...
........5lllllYy....
.......55llllYy.....
.......5llllYy......
......55lllYy.......
......5llll555555llY
.....55llllllllllYy.
.....5llllllllllYy..
....lYYYYYlllllYy...
....yyyyyy5lllYy....
.........55llYy.....
.........5llYy......
........55lYy.......
........5lYy........
.......55Yy.........
.......5Yy..........
......5Yy...........
......ly............
.....ly.............
"""

CLOUD = """
......4444.......
.....455443......
..44.4544333.44..
.4554344333345433
44443333333443332
43333332233333322
.2332221122332221
..1111....11111..
"""

GEM = """
..cB..
.cCBb.
cCBBbn
BBBbbn
.Bbbn.
..bn..
"""

SPARKLE = """
..C..
..5..
C555C
..5..
..C..
"""


def _glow(keys):
    """Rings of three colours, dark to light, that meet in a chequered seam."""
    image = canvas(*PICTURE)
    for y in range(image.height):
        for x in range(image.width):
            reach = hypot(x - 16.5, y - 15) + (x + y) % 2 * 1.2
            image.putpixel((x, y), COLORS[keys[(reach < 18) + (reach < 13.5)]])
    return image


def _centered(picture, image):
    at = ((picture.width - image.width + 1) // 2, (picture.height - image.height) // 2)
    return layered(picture, image, at)


def _flame():
    return _centered(_glow("%qm"), outlined(sprite(FLAME)))


def _frost():
    flake = layered(canvas(25, 25), sprite(FROST))
    flake.alpha_composite(ImageOps.mirror(flake))
    flake.alpha_composite(ImageOps.flip(flake))
    return _centered(_glow("%nb"), outlined(flake, "n"))


def _thorn():
    picture = _glow("%fg")
    briar, leaf = outlined(sprite(BRIAR)), outlined(sprite(LEAF))
    picture.alpha_composite(briar, (1, 2))
    picture.alpha_composite(ImageOps.mirror(briar), (12, 2))
    box(picture, 15, 17, 4, 8, "#")
    box(picture, 16, 17, 2, 8, "G")
    picture.alpha_composite(leaf, (17, 15))
    picture.alpha_composite(ImageOps.mirror(leaf), (8, 15))
    return layered(picture, outlined(sprite(ROSE)), (8, 4))


def _bolt():
    picture = _glow("%+1")
    cloud = outlined(sprite(CLOUD))
    picture.alpha_composite(cloud, (-2, 2))
    picture.alpha_composite(cloud, (17, 5))
    picture.alpha_composite(outlined(sprite(BOLT)), (4, 3))
    for at in ((2, 20), (25, 21)):
        picture.alpha_composite(recolored(sprite(SPARKLE), "C5", "yl"), at)
    return picture


def _moon():
    moon = canvas(23, 23)
    pen = ImageDraw.Draw(moon)
    pen.ellipse((0, 0, 22, 22), COLORS["Z"])
    pen.ellipse((0, 0, 21, 20), COLORS["5"])
    pen.ellipse((6, -2, 24, 17), COLORS["4"])
    pen.ellipse((7, -2, 25, 16), COLORS["."])
    for crater in ((2, 10, 5, 13), (7, 17, 9, 18), (3, 6, 4, 7)):
        pen.ellipse(crater, COLORS["4"])
    picture = _centered(_glow("%zv"), outlined(moon))
    picture.alpha_composite(recolored(sprite(SPARKLE), "C5", "Yl"), (19, 8))
    ImageDraw.Draw(picture).point([(3, 4), (29, 4), (31, 21), (3, 26), (27, 28)], COLORS["l"])
    return picture


def _card(picture, ramp):
    """Frames a picture in a ramp of five colours, dark to light."""
    dark, shade, body, light, _ = ramp
    card = canvas(WIDTH, HEIGHT)
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 4, COLORS["#"])
    pen.rounded_rectangle((1, 1, WIDTH - 2, HEIGHT - 2), 3, COLORS[shade])
    pen.rounded_rectangle((1, 1, WIDTH - 3, HEIGHT - 3), 3, COLORS[body], COLORS[light])
    box(card, WIDTH - 3, 3, 1, HEIGHT - 6, body)
    card.paste(picture, (3, 3))
    pen.point([(3, 3), (WIDTH - 4, 3)], COLORS[body])
    for y, key in enumerate("#Yo" + body + shade + dark, start=34):
        box(card, 2, y, WIDTH - 4, 1, key)
    box(card, 2, BAND_TOP, WIDTH - 4, BAND_HEIGHT, "S")
    box(card, 3, BAND_TOP + BAND_HEIGHT, WIDTH - 6, 1, body)
    card.alpha_composite(outlined(recolored(sprite(GEM), "nbBcC", ramp)), (16, 32))
    return card


def cards():
    return [
        _card(_flame(), "mrRp5"),
        _card(_frost(), "nbBc5"),
        _card(_thorn(), "fgGh5"),
        _card(_bolt(), "woyY5"),
        _card(_moon(), "zvVZ5"),
    ]
