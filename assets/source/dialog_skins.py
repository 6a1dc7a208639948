"""The two window skins: a parchment nine-slice and a blue skin in RPG Maker XP's layout."""

from PIL import Image, ImageDraw, ImageOps

from pixels import COLORS, box, canvas, frames, layered, outlined, recolored, sprite

PARCHMENT_CORNER = """
.#######
#llYYYy#
#lYyyYo#
#YyRro#q
#Yyrmo#s
#YYooo#S
#yo###sS
###qsSSS
"""

# One repeat of the top edge, carved like a twisted rope.
PARCHMENT_EDGE = """
########
xxxWxxxW
xWWwxWWw
WWwWWWwW
qqqqqqqq
ssssssss
SSSSSSSS
SSSSSSSS
"""

FRAME_CORNER = """
..######........
.#llYYYy########
#llyyyYYllYYYy#5
#lyCcboYyyyoo#43
#Yycbboy#####222
#YybbnoY#yyyyyyy
#YYoooYo########
#yYYyYo#........
.#ly###.........
.#ly#y#.........
.#Yy#y#.........
.#Yo#y#.........
.#Yo#y#.........
.#y#2y#.........
.##42y#.........
.#532y#.........
"""
FRAME_PROFILE = ".#532y#"  # From the outside in.

SCROLL_ARROW = """
....55....
...5544...
..554443..
.55444433.
4433333322
"""

MARKERS = """
llllllYYYy .lllllYYy. ...llYy... .YYYYYyyo.
lYYYYYYyyo .lYYYYyyo. ...lYyo... .YYYyyyyo.
.lYYYYyyo. ..lYYYyo.. ...lYyo... ..YYyyyo..
..lYYyyo.. ..lYYyyo.. ...lYyo... ..YYyyyo..
...YYyo... ...YYyo... ....Yo.... ...Yyyo...
....yo.... ....yo.... ....yo.... ....yo....
"""

TARGET_ARROW = """
........lY........
.......llYy.......
......lllYyy......
.....llllYyyy.....
....lllYYYyyyy....
...lllYYCcbyyyy...
..lllYYYcBbyyyyy..
.lllYYYYbbnyyyyyy.
llYYYYYYYYyyyyyyoo
yyyyoYYYYYyyyooooo
.....lYYYYyyo.....
.....lYYYYyyo.....
.....lYYYYyyo.....
.....lYYyoyyo.....
.....lYy..oyo.....
.....Yy....oo.....
"""


def _frame(size, corner, edge):
    """A square frame from its top left corner and one repeat of its top edge."""
    frame = canvas(size, size)
    for x in range(corner.width, size - corner.width, edge.width):
        frame.paste(edge, (x, 0))
        frame.paste(ImageOps.flip(edge), (x, size - edge.height))
    frame.alpha_composite(frame.transpose(Image.Transpose.TRANSPOSE))
    for _ in range(4):
        frame.paste(corner, (0, 0))
        frame = frame.transpose(Image.Transpose.ROTATE_90)
    return frame


def parchment():
    skin = _frame(24, sprite(PARCHMENT_CORNER), sprite(PARCHMENT_EDGE))
    box(skin, 8, 8, 8, 8, "S")
    return skin


def _background():
    image = canvas(128, 128)
    for y in range(128):
        # Leaves the lighter blue early, so that even the first line of white text stands out.
        share = 0.6 * (1 - y / 127) ** 1.5
        shade = [round(low + (high - low) * share) for low, high in zip(COLORS["n"], COLORS["b"])]
        image.paste(tuple(shade), (0, y, 128, y + 1))
    return image


def _cursor():
    image = canvas(32, 32)
    pen = ImageDraw.Draw(image)
    for inset, key, alpha in ((0, "C", 235), (1, "B", 200), (2, "c", 64)):
        pen.rectangle((inset, inset, 31 - inset, 31 - inset), (*COLORS[key][:3], alpha))
    pen.point([(0, 0), (31, 0), (0, 31), (31, 31)], COLORS["."])
    return image


def _cell(image, width, height, drop=0):
    image = outlined(image)
    at = ((width - image.width) // 2, (height - image.height) // 2 + drop)
    return layered(canvas(width, height), image, at)


def windowskin():
    skin = canvas(192, 128)
    skin.paste(_background(), (0, 0))
    edge = sprite("\n".join(FRAME_PROFILE))
    skin.paste(_frame(64, sprite(FRAME_CORNER), edge), (128, 0))

    up = _cell(sprite(SCROLL_ARROW), 16, 8)
    left = up.transpose(Image.Transpose.TRANSPOSE)
    skin.paste(up, (152, 16))
    skin.paste(left, (144, 24))
    skin.paste(ImageOps.mirror(left), (168, 24))
    skin.paste(ImageOps.flip(up), (152, 40))

    skin.paste(_cursor(), (128, 64))
    for index, (marker, drop) in enumerate(zip(frames(MARKERS), (-1, 0, 1, 0), strict=True)):
        skin.paste(_cell(marker, 16, 16, drop), (160 + index % 2 * 16, 64 + index // 2 * 16))
    target = sprite(TARGET_ARROW)
    skin.paste(_cell(target, 32, 32), (128, 96))
    skin.paste(_cell(recolored(target, "oyYl", "yYl5"), 32, 32, drop=-1), (160, 96))
    return skin
