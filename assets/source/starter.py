"""The hedgehog and the orchard of the game that `proscenium new` makes."""

import math
import random

from PIL import ImageDraw

from icons import icon
from pixels import ASSETS, COLORS, canvas, frames, layered, outlined, recolored, sprite, standing

TARGET = ASSETS.parent / "cli" / "template" / "assets"
WIDTH, HEIGHT = 320, 180

HEDGEHOG = sprite("""
    ......x...x...........
    ...x..xW..xW..x.......
    ...xWWWxWWWxWWWW......
    ....xWwWWxwWWxWWw.....
    .xxWWWxxwWWxwWWwww....
    ..xWWwWWWxwWwwsswSS...
    ...WxxwWwWWwwstSSSS...
    xxWwWWWxxwWwwssSSSS...
    .WWWwwwWWWwwwSSS5#SS..
    ..wWxWwwwwWwSSSS##SSS%
    WWwwWWwWWwwqSSSS##SSS#
    .wwwwwqwwwqsSSppSSSSs.
    ..qwWwqwqqssSSSSStss..
    .wwqqqqqtsssssssss....
    ....qqttttssssttt.....
""")

# Together, apart, together and crossed. The far feet are darker.
FEET = frames("""
    .....ts.w...ts.w... ....ts...w..w..ts.. .....w.ts...w.ts... ....w...ts.ts...w..
    .....sSS....sSS.... ...sS..........sSS. .......sSS....sSS.. ........sS.sSS.....
""")

APPLE = sprite("""
    ......w.hH..
    .....wwGhG..
    .....w.gg...
    ..RRRwmRRr..
    .RppRrrRRRr.
    Rp5ppRRRRRrr
    Rp5pRRRRRRrr
    RppRRRRRRRrr
    RRRRRRRRRrrm
    rRRRRRRRrrrm
    .rRRRRrrrrm.
    .mrrrrrrrmm.
    ..mmm..mmm..
""")

CURSOR = sprite("""
    ##..........
    #5##........
    #55l##......
    #5lllY##....
    #5llllYY##..
    #lllllYYYy#.
    #llllYYy##..
    #llYYYy#....
    #lYy#yYy#...
    #Yy#.#yYy#..
    #y#...#yo#..
    .#.....##...
""")

FLOWER = sprite("""
    .5.
    5Y5
    .5.
    .gh
""")

STONE = sprite("""
    ..4443..
    .454433.
    34433322
    g322221g
    .gggggg.
""")

TUFTS = frames("""
    h...h ..h.. .....
    .h.h. h.h.h .g..g
    .ggg. .ggg. ..gg.
""")

LEAVES = sprite("""
    555
    .5.
""")

FRUIT = sprite("""
    .RR.
    RpRr
    RRrr
    .rm.
""")


def hero():
    sheet = canvas(96, 24)
    for index, feet in enumerate(FEET):
        figure = layered(canvas(22, 17), feet, (0, 15))
        figure.alpha_composite(HEDGEHOG, (0, index % 2))
        sheet.paste(standing(figure, 24, 24), (index * 24, 0))
    return sheet


def crown(radius, scatter):
    """A round tree top of leaf clumps, lit from the upper left."""
    image = canvas(2 * radius + 5, 2 * radius + 5)
    draw, middle = ImageDraw.Draw(image), radius + 2
    for key, share, shift in (("f", 1, 0), ("g", 0.86, 1), ("G", 0.58, 3), ("h", 0.28, 5)):
        reach, centre = radius * share, middle - shift
        draw.ellipse((centre - reach, centre - reach, centre + reach, centre + reach), COLORS[key])
        count = round(reach * 1.2)
        for index in range(count):
            angle = (index + scatter.random() / 2) / count * math.tau
            x, y = (round(centre + (reach - 1) * turn(angle)) for turn in (math.cos, math.sin))
            draw.ellipse((x - 2, y - 2, x + 2, y + 2), COLORS[key])
    # Loose leaves, each a step lighter than what it lies on.
    lighter = {COLORS[under]: key for under, key in zip("fgGh", "gGhH")}
    for row, y in enumerate(range(3, image.height - 5, 4)):
        for x in range(3 + row % 2 * 3, image.width - 5, 6):
            key = lighter.get(image.getpixel((x + 1, y)))
            if key and scatter.random() < 0.7:
                image.alpha_composite(recolored(LEAVES, "5", key), (x, y + scatter.randrange(2)))
    return outlined(image)


def grass(image, scatter):
    draw = ImageDraw.Draw(image)
    for y in range(HEIGHT):
        for x in range(WIDTH):
            sun = math.sin(x / 29 + 2 * math.sin(y / 21)) + math.sin(y / 13 + x / 47)
            if sun > 0.9 and scatter.random() < 0.035:
                draw.line((x, y, x, y + 1), COLORS["h"])
    for top in range(30, HEIGHT - 16, 19):
        for left in range(12, WIDTH - 16, 23):
            at = (left + scatter.randrange(18), top + scatter.randrange(14))
            image.alpha_composite(scatter.choice(TUFTS), at)
    beds = ((40, 38), (150, 36), (262, 40), (30, 148), (204, 153), (286, 104), (104, 112))
    for index, (x, y) in enumerate(beds):
        for across, down in ((0, 0), (6, 3), (-3, 6))[: 3 - index % 2]:
            image.alpha_composite(recolored(FLOWER, "5", "5Zl"[index % 3]), (x + across, y + down))
    for at in ((92, 36), (214, 37), (20, 88), (126, 156), (288, 152)):
        image.alpha_composite(STONE, at)


def trees(image, scatter):
    spots = [(x, y) for y, start in ((-3, 0), (11, 12)) for x in range(start, WIDTH + 12, 25)]
    spots += [(x, y) for y in range(28, HEIGHT, 19) for x in (-1, WIDTH)]
    spots += [(x, HEIGHT + 1) for x in range(10, WIDTH + 12, 25)]
    shade, crowns = canvas(WIDTH, HEIGHT), canvas(WIDTH, HEIGHT)
    for x, y in spots:
        top = crown(scatter.randint(12, 14), scatter)
        if y < 20:  # The far trees are dark and partly bare of fruit, so that the score reads over them.
            top = recolored(top, "HhGg", "GGgf")
        if y > 20 or x > 130:
            for across, down in scatter.sample(((4, 12), (19, 7), (11, 19), (22, 17), (11, 5)), 2):
                top.alpha_composite(FRUIT, (across, down))
        x, y = x - top.width // 2 + scatter.randint(-1, 1), y - top.height // 2 + scatter.randint(-1, 1)
        shade.paste(COLORS["g"], (x + 2, y + 4), top)
        crowns.alpha_composite(top, (x, y))
    image.alpha_composite(shade)
    image.alpha_composite(crowns)


def meadow():
    image, scatter = canvas(WIDTH, HEIGHT, "G"), random.Random(4)
    grass(image, scatter)
    trees(image, scatter)
    return image


pictures = {
    "meadow": meadow(),
    "hero": hero(),
    "apple": standing(APPLE, 16, 16),
    "cursor": CURSOR,
    "icon": icon("GhH", (outlined(APPLE), 13, 9), (hero().crop((0, 5, 24, 24)), 16, 19)),
}
TARGET.mkdir(parents=True, exist_ok=True)
for name, picture in pictures.items():
    picture.save(TARGET / f"{name}.png", optimize=True)
