"""Coins, springs, beetles, spikes, flags and puffs."""

from math import sin, tau

from PIL import ImageDraw, ImageOps

from pixels import COLORS, box, canvas, frames, layered, outlined, recolored, sprite

COIN_FACE, COIN_TURNED, COIN_EDGE = frames("""
..llYY.. ...lY... ...lY...
.lYYYYy. ..lYYy.. ...lY...
lYYloYYy .lYloYy. ...ly...
lYYloYYy .lYloYy. ...5y...
lYYloYYy .lYloYy. ...ly...
YYYloYYy .YYloYy. ...Yy...
YYYloYYy .YYloYy. ...Yy...
YYYYYYyy .YYYYyy. ...Yy...
.YYYYyy. ..YYyy.. ...Yy...
..yyyy.. ...yy... ...yy...
""")

SPRING_CAP = """
.pppp55ppppRR.
pRRRRRRRRRRRRr
rrrrrrrrrrrrrm
"""
SPRING_BASE = """
.333333333322.
22222222222211
"""

SHELL = """
...VVVVv.......Y
..VZZVVVvv....Y.
.VZ5ZVzVVvv...Yy
.VZZVVVVVvv111y.
VVVVzVVVzvz1551.
VvVVVVVvvvz15#1.
vvvvvvzvvvz1111.
.zzzzzzzzz.+++..
"""
BEETLE_LEGS = frames("""
..#...#...#....... ...#...#...#...... ....#...#...#..... ...#...#...#......
.##..##..##....... ...##......##..... ....##..##..##.... .......##.........
""")
FLAT_BEETLE = """
....VZZVVVv.......
.VVZZVVzVVVvv1111Y
vvVzVVVVVzvvz1551y
+.zzz+zzzz+zz+++..
"""

SPIKES = """
...#.......#....
..#5#.....#5#...
..#5#.....#5#...
.#553#...#553#..
.#543#...#543#..
.#543#...#543#..
#55432#.#55432#.
#54432#.#54432#.
#44322###44322##
#11111111111111#
"""

LANTERN = """
...++...
..1221..
.122221.
12222211
.+abba+.
.+bccb+.
.+bccb+.
.+abba+.
.122211.
"""
LANTERN_FOOT = """
.444433.
44333322
33332222
"""

SPARKLES = frames("""
........... ........... .....l..... .....Y..... ...........
........... ........... .....5..... .l.......l. Y.........Y
........... .....l..... ..l..5..l.. ........... ...........
........... .....5..... .....5..... ........... ...........
.....5..... ....555.... ....l5l.... ........... ...........
....555.... ..l55555l.. l5555.5555l Yl.......lY ...........
.....5..... ....555.... ....l5l.... ........... ...........
........... .....5..... .....5..... ........... ...........
........... .....l..... ..l..5..l.. ........... ...........
........... ........... .....5..... .l.......l. Y.........Y
........... ........... .....l..... .....Y..... ...........
""")


def _spring(turns, pitch):
    image = canvas(14, 5 + turns * pitch)
    for turn in range(turns):
        top = 3 + turn * pitch
        ImageDraw.Draw(image).line((9, top, 4, top + pitch - 1), COLORS["2"])
        box(image, 3, top + pitch // 2, 8, 1, "4")
        box(image, 4, top + pitch // 2, 3, 1, "5")
    image.paste(sprite(SPRING_BASE), (0, image.height - 2))
    return outlined(layered(image, sprite(SPRING_CAP)))


def _beetle(step):
    image = layered(canvas(18, 12), BEETLE_LEGS[step], (1, 10))
    return layered(image, outlined(sprite(SHELL)), (0, step % 2))


def _lantern(glass, glow=0):
    post = canvas(8, 24)
    box(post, 3, 9, 1, 12, "x")
    box(post, 4, 9, 1, 12, "W")
    post.paste(sprite(LANTERN.translate(str.maketrans("abc", glass))))
    post.paste(sprite(LANTERN_FOOT), (0, 21))
    image = canvas(24, 32)
    for radius, alpha in ((glow, 70), (glow - 3, 130)) if glow else ():
        halo = (12 - radius, 12 - radius, 11 + radius, 11 + radius)
        ImageDraw.Draw(image).ellipse(halo, (*COLORS["l"][:3], alpha))
    return layered(image, outlined(post), (7, 6))


def _goal(phase):
    image = canvas(30, 30)
    for x in range(14):
        angle = x * 0.55 - phase * tau
        top = 4 + round(sin(angle) * min(x / 4, 1.3))
        dark, light = "rR", "45"
        is_lit = sin(angle + tau / 4) < 0.55
        for y in range(9):
            keys = light if (x * 2 // 7 + y // 3) % 2 else dark
            box(image, 16 + x, top + y, 1, 1, keys[is_lit])
    box(image, 14, 3, 1, 24, "5")
    box(image, 15, 3, 1, 24, "3")
    image.paste(sprite(".lY.\nlYYy\n.yy."), (13, 0))
    image.paste(recolored(sprite(LANTERN_FOOT), "432", "Yyo"), (11, 27))
    return outlined(image)


def _dust(spread, rise, size):
    image = canvas(24, 12)
    draw, left, top = ImageDraw.Draw(image), 12 + spread, 11 - rise - size
    draw.ellipse((left, top, left + size, top + size), COLORS["4"])
    draw.ellipse((left, top, left + size - 1, top + size - 1), COLORS["5"])
    return layered(image, ImageOps.mirror(image))


def clips():
    """For each tag, its frames and their times in milliseconds."""
    turns = (COIN_FACE, COIN_TURNED, COIN_EDGE, ImageOps.mirror(COIN_TURNED))
    coin = [outlined(turn, "w") for turn in turns]
    puffs = ((0, 0, 3), (1, 0, 5), (4, 1, 4), (7, 2, 3), (9, 4, 1))
    return {
        "coin": list(zip(coin, (220, 100, 80, 100), strict=True)),
        "spring": [(_spring(2, 2), 100)],
        "spring_bounce": [
            (_spring(*coil), 50) for coil in ((1, 1), (3, 4), (3, 3), (1, 2), (3, 2), (2, 2))
        ],
        "beetle": [(_beetle(step), 120) for step in range(4)],
        "beetle_flat": [(outlined(sprite(FLAT_BEETLE)), 400)],
        "spikes": [(sprite(SPIKES), 100)],
        "checkpoint": [(_lantern("123"), 100)],
        "checkpoint_lit": [
            (_lantern(glass, glow), 140)
            for glass, glow in (("yYl", 9), ("Yl5", 10), ("Yl5", 11), ("yY5", 10))
        ],
        "goal": [(_goal(step / 6), 100) for step in range(6)],
        "dust": [(_dust(*puff), 55) for puff in puffs],
        "sparkle": [(sparkle, 60) for sparkle in SPARKLES],
    }
