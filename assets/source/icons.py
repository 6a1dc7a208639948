"""The examples' icons: one rounded tile, with a subject from each game. Run it after their art."""

from PIL import Image, ImageDraw

from pixels import ASSETS, COLORS, canvas, outlined, sprite

SIZE, SCALE = 32, 8

TOWER = sprite("""
    554..5544..332
    544..4443..332
    54444444433332
    44333333322221
    .222222221111.
    .544344443332.
    .54444%%43322.
    .4334%lY%3222.
    .5444%Yy%3332.
    .5444%Yy%3332.
    .544455443232.
    .433443333222.
    .544444344332.
    .544444444332.
    .43343qq33222.
    .5444qxWq3332.
    .544qxWxWq232.
    .434qxWxWq222.
    5444qxWxYq3332
    5434qxWxWq3232
    4333qWwWwq2221
""")

BUBBLE = sprite("""
    ..55555555555555555..
    .5555555555555555554.
    555555555555555555554
    555nnnnnn5nnnnnnnn554
    555555555555555555554
    555555555555555555554
    555nnn5nnnnnn5nnn5554
    555555555555555555554
    555555555555555555554
    555nnnnnnn5555RRRRR54
    555555555555555RRr554
    5555555555555555r5544
    .4555555555555555443.
    ..44455554444444433..
    .....5554............
    ....5544.............
    ...444...............
""")

SWITCH = sprite("""
    ..gggggggggg5555..
    .gGGGGGGGGG555554.
    gGGhhhhhhG55555544
    gGhhhhhhhG55555544
    gGhhhhhhhG55555443
    .GhhhhhhhhG444443.
    ..HHHHHHHHHG4333..
""")

SLIDER = sprite("""
    .......5554.......
    .......5554.......
    .llllly5554+++++%.
    YYYYYYy5554+111111
    .yyyyyo5554+22222.
    .......5544.......
    .......4433.......
""")

COTTAGE = sprite("""
    ...............443....
    ....pppppppppp.332....
    ...pRRRRRRRRRRR321r...
    ...pRRrRRRrRRRRrrrr...
    ..pRrrRrrrRrrrRrrrrm..
    ..pRRRRRrRRRrRRRrRrm..
    .pRrRrrrRrrrRrrrRrrrm.
    .pRRRRrRRRrRRRrRRRrrm.
    pRRRRRRRRRRRRRRRRrrrrm
    rrrrrrrrrrrrrrrrmmmmmm
    ..wttttttttttttttttq..
    ..WSSqqqSSSwwwwwwSsw..
    ..WSqxWWqSSwCcwCwSsw..
    ..WSqxWWqSSwcBwcwSsw..
    ..WSqxWWqSSwwwwwwSsw..
    ..WSqxWYqSShRhGYGSsw..
    ..WSqxWWqSSWWWWWwSsw..
    ..43qxWWq44344343322..
    ..32qWwwq33233232211..
""")

SNOWBALL = sprite("""
    ....55555....
    ..55555555C..
    .5555555555C.
    .555555555CC.
    55555555555Cc
    555555555C5Cc
    555C555555CCc
    C55555555CCCc
    C555555CCCCcc
    .CC55CCCCCcc.
    .cCCCCCCcccB.
    ..ccCCccccB..
    ....ccccB....
""")

PINE = sprite("""
    .....5.....
    ....55C....
    ....55C....
    ...5G5gC...
    ..hGGGggf..
    ....ggf....
    ...55GgC...
    ..55G5ggC..
    .hGGGGgggf.
    ...gggff...
    ..55GGggC..
    .55G55gCgC.
    hGGGGGggggf
    ....Wwq....
    ....Wwq....
""")

STAR = sprite("""
    ........l........
    ........l........
    .......llY.......
    .......llY.......
    .......l5Y.......
    ......ll5YY......
    .....ll55YYY.....
    ..llll5555lYYYY..
    lllll55555lYYYyyy
    ..YYYYl55lYyyyy..
    .....YYllYyy.....
    ......YYYyy......
    .......YYy.......
    .......YYy.......
    .......Yyo.......
    ........y........
    ........o........
""")

SPARK = sprite("""
    ..C..
    ..C..
    CC5cc
    ..c..
    ..c..
""")


def cut(path, left, top, width, height):
    """A part of an example's picture, trimmed to what is drawn in it."""
    part = Image.open(ASSETS / path).convert("RGBA").crop((left, top, left + width, top + height))
    return part.crop(part.getbbox())


def without(image, columns, rows):
    """The image made smaller by leaving out whole lines, which keeps its details sharp."""
    xs = [x for x in range(image.width) if x not in columns]
    ys = [y for y in range(image.height) if y not in rows]
    result = canvas(len(xs), len(ys))
    result.putdata([image.getpixel((x, y)) for y in ys for x in xs])
    return result


def tile(keys):
    """The rounded tile, lit from above, in three colours from dark to light."""
    dark, face, light = keys
    image = canvas(SIZE, SIZE)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, 31, 31), 6, COLORS["#"])
    draw.rounded_rectangle((1, 1, 30, 30), 5, COLORS[dark])
    draw.rounded_rectangle((1, 1, 30, 28), 5, COLORS[light])
    draw.rounded_rectangle((2, 2, 30, 28), 5, COLORS[face])
    return image


def icon(keys, *subjects):
    """The enlarged tile, with each (image, x, y) centred on its point and casting a shadow."""
    image = tile(keys)
    for subject, x, y in subjects:
        left, top = x - subject.width // 2, y - subject.height // 2
        shadow = canvas(SIZE, SIZE)
        shadow.paste(COLORS["~"], (left + 1, top + 1), subject)
        image.paste(Image.alpha_composite(image, shadow), mask=image.getchannel("A"))
        image.alpha_composite(subject, (left, top))
    return image.resize((SIZE * SCALE, SIZE * SCALE), Image.Resampling.NEAREST)


def main():
    red, blue = (cut("blocks/pictures.png", 0, top, 16, 16) for top in (96, 128))
    white, brown = (cut("bunnymark/bunnies.png", left, 0, 13, 18) for left in (0, 13))
    ghost = without(cut("hello/ghost.png", 0, 0, 32, 32), (7, 15, 22, 23), (2, 10, 24, 25, 27))
    spark = outlined(SPARK)
    icons = {
        "hello": icon("mrR", (ghost, 16, 15)),
        "tower": icon("nbB", (outlined(TOWER), 16, 15)),
        "paperdoll": icon("fgG", (cut("paperdoll/body.png", 156, 112, 22, 26), 16, 18)),
        "cutscene": icon("zvV", (cut("cutscene/knight.png", 0, 0, 16, 24), 16, 15)),
        "dialog": icon("wWx", (outlined(BUBBLE), 16, 15)),
        "widgets": icon("123", (outlined(SWITCH), 16, 9), (outlined(SLIDER), 16, 21)),
        "village": icon("gGh", (outlined(COTTAGE), 16, 14)),
        "snowball": icon("BcC", (outlined(PINE), 22, 11), (outlined(SNOWBALL), 11, 19)),
        "platformer": icon("bBc", (cut("platformer/sprites.png", 160, 0, 32, 32), 16, 15)),
        "blocks": icon("tsS", (blue, 21, 11), (red, 11, 19)),
        "bunnymark": icon("GhH", (brown, 21, 12), (white, 11, 17)),
        "effects": icon("%zv", (outlined(STAR), 14, 16), (spark, 24, 7), (spark, 24, 23)),
    }
    for name, image in icons.items():
        (ASSETS / name).mkdir(exist_ok=True)
        image.save(ASSETS / name / "icon.png", optimize=True)


if __name__ == "__main__":
    main()
