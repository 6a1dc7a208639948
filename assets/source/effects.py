"""The pictures of the effects example: a banner, a chain, water, a palette, and cobbles with their normal map."""

from math import hypot

from PIL import Image

from pixels import ASSETS, COLORS, canvas, outlined, sprite

BANNER = """
    yYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYY
    rRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRY.
    rRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRY..
    rRRRRRRRRRRRRlRRRRRRRRRRRRRRRRRRY...
    rRRRRRRlRRRRlYYRRRRlRRRRRRRRRRRY....
    rRRRRRRYYRRRYYYRRRYYRRRRRRRRRRY.....
    rRRRRRRYYYRYYYYYRYYyRRRRRRRRRY......
    rRRRRRRYYYYYYYYYYYYyRRRRRRRRY.......
    rRRRRRRYYcYYYBYYYcYyRRRRRRRY........
    rRRRRRRYYYYYYYYYYYyyRRRRRRRy........
    rRRRRRRyyyyyyyyyyyyoRRRRRRRRy.......
    rRRRRRRrrrrrrrrrrrrrRRRRRRRRRy......
    rRRRRRRYYYYYYYYYYYyyRRRRRRRRRRy.....
    rRRRRRRrrrrrrrrrrrrrRRRRRRRRRRRy....
    rRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRy...
    rRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRy..
    mrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrry.
    oyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy
"""
CHAIN = """
    ..######..
    .#455554#.
    #34####43#
    5554..4555
    #23####32#
    .#233332#.
    ..######..
"""
WATER = """
    bbbbbbbbbbbbbbbb
    bbbBcCcBbbbbbbbb
    bBBBbbbBBBbbbbbB
    Bbbbbnbbbbbbbbbb
    bbbnnbnnbbbbbbbb
    bbbbbbbbbbbbbbbb
    bbbbbbbbbbbBccBb
    BbbbbbbbbBBBbbBB
    bBbbbbbbBbbbbnbb
    bbbbbbbbbbbnnbnn
"""
# The colours of the tower's dragon, and then those of its cousins.
PALETTES = "mrRp\nfgGh\nnbBc\nzvVZ"
# Left, top, width and height of each stone on a tile of 16 px.
STONES = [(0, 0, 9, 8), (9, 0, 7, 8), (12, 8, 8, 8), (4, 8, 8, 8)]


def cobbles():
    colors, normals = canvas(16, 16, "2"), Image.new("RGBA", (16, 16), (128, 128, 255, 255))
    for number, (left, top, width, height) in enumerate(STONES):
        for x in range(width - 1):
            for y in range(height - 1):
                across, up = (2 * x - width + 2) / (width - 1), (height - 2 - 2 * y) / (height - 1)
                if hypot(across, up) < 1.15:
                    at, tilt = ((left + x) % 16, top + y), (across * abs(across) * 0.8, up * abs(up) * 0.8)
                    colors.putpixel(at, COLORS["4" if number % 3 else "3"])
                    normal = (*tilt, max(1 - hypot(*tilt) ** 2, 0) ** 0.5)
                    normals.putpixel(at, (*(round(127.5 + 127 * it) for it in normal), 255))
    return colors, normals


stones, relief = cobbles()
pictures = {"banner": outlined(sprite(BANNER)), "chain": sprite(CHAIN), "water": sprite(WATER)}
pictures |= {"palettes": sprite(PALETTES), "cobbles": stones, "cobbles_normals": relief}
for name, picture in pictures.items():
    picture.save(ASSETS / f"effects/{name}.png", optimize=True)
