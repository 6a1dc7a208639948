"""The pictures of the little RPG in docs/rpg. Many are cut from the examples' art, so run it after theirs."""

from math import cos, hypot, sin, tau

from PIL import Image, ImageDraw

from icons import icon
from pixels import ASSETS, COLORS, box, canvas, frames, layered, outlined, recolored, sprite, standing
from village_ground import BLADES, DAISY, SPRIG, TUFT
from village_iso import darker, painted, pick
from village_joinery import BLOOMS, masonry, porthole, shuttered, timbered, window

TARGET = ASSETS.parent / "docs" / "rpg" / "assets"

FISHER = sprite("""
    ......ll......
    ....llYYYy....
    ..llYYYYYyyo..
    llYYYYYYYyyyoo
    .oooooooooooo.
    ..43ttttttt3..
    ..4SS#SS#SS3..
    ..3SS#SS#Ss3..
    ...4SSttSS3...
    ...45555443...
    ..cB455443Bb..
    .cBBB4443BBbb.
    .cBbBB43BBbbn.
    .BBbBBBBBBbbn.
    .SswwwYywwwst.
    ...BBBBBBbb...
    ...bbbnnbbn...
    ...Ww....wq...
    ..WWw....wwq..
""")

STONE, MUSHROOM = frames("""
    ..4443.. ..pRRr..
    .454433. .p5RR5r.
    34433322 .RRRrrm.
    g322221g ...Ss...
    .gggggg. ..gSsg..
""")

DOOR = sprite("""
    ....44444433....
    ..443%%%%%%332..
    .43%%nnnnnn%%32.
    .4%nnBbbBbbBn%2.
    43%nBbbxxxxbb%32
    4%nbBbxbcCBxBb%2
    3%nbBbxBcBBxBb%2
    2%nbBbbxxxxbBb%1
    4%nbBbbBbbBbBb%2
    4%+3+++BbbBbBb%2
    3%nbBbbBbbBbBb%2
    2%nbBbbBbbBlYb%1
    4%nbBbbBbbBYyb%2
    4%nbBbbBbbBbBb%2
    3%nbBbbBbbBbBb%2
    2%nbBbbBbbBbBb%1
    4%+3+++BbbBbBb%2
    4%nbBbbBbbBbBb%2
    3%nnbnnbnnbnbn%2
    5544444444444433
    3333333333333222
""")


def borrowed(path):
    return Image.open(ASSETS / path).convert("RGBA")


def strip(cells):
    """The cells side by side."""
    width, height = cells[0].size
    sheet = canvas(width * len(cells), height)
    for index, cell in enumerate(cells):
        sheet.paste(cell, (index * width, 0))
    return sheet


def ground():
    """Grass, and then what may lie on it: tufts, two beds of flowers, a stone and a mushroom."""
    pink, gold = recolored(DAISY, "5Y", "Zl"), recolored(DAISY, "5Y", "Yo")
    tiles = [canvas(16, 16, "G")]
    for marks in (
        [(TUFT, 2, 2), (SPRIG, 9, 6), (BLADES, 4, 11)],
        [(DAISY, 2, 3), (DAISY, 10, 7), (SPRIG, 8, 1), (TUFT, 3, 11)],
        [(pink, 9, 1), (gold, 2, 6), (pink, 10, 10), (SPRIG, 3, 12)],
        [(STONE, 5, 7), (SPRIG, 1, 2)],
        [(MUSHROOM, 2, 4), (TUFT, 9, 10)],
    ):
        tiles.append(canvas(16, 16))
        for mark, x, y in marks:
            tiles[-1].alpha_composite(mark, (x, y))
    return strip(tiles)


def autotile(paint):
    """An autotile from `paint(depth, is_far_side, x, y)`, where depth counts inwards from its edge."""

    def pixel(column, row):
        x, y = column % 16, row % 16
        if row < 16 and column >= 32:  # The four inner corners.
            across, down = min(x, 15 - x) + 0.5, min(y, 15 - y) + 0.5
            return paint(hypot(across, down), y < 8 and down > across / 2, x, y)
        if row < 16:  # A cell on its own.
            across, down, is_top = min(x, 15 - x), min(y, 15 - y), y < 8
        else:
            across, down, is_top = min(column, 47 - column), min(row - 16, 63 - row), row < 40
        u, v = max(0, 7.5 - across), max(0, 7.5 - down)
        return paint(8 - hypot(u, v), is_top and v > u / 2, x, y)

    return painted(48, 64, pixel)


def wobble(x, y, waves):
    """Repeats from tile to tile, so that it cannot open a seam."""
    return (sin(x * tau * waves / 16) + cos(y * tau * waves / 16)) / 2


def path():
    specks = {(4, 6): "s", (5, 6): "s", (10, 9): "W", (11, 9): "W", (7, 13): "s", (13, 3): "W"}

    def paint(depth, is_far_side, x, y):
        depth += 0.6 * wobble(x, y, 1) + 0.9 * wobble(x, y, 3) - 1.4
        if depth < 0:
            return "h" if depth > -0.8 and not is_far_side else "."
        if depth < 1.8 and is_far_side:
            return "g" if depth < 0.8 else "W"
        return specks.get((x, y), "x")

    return autotile(paint)


def water(frame):
    glints = {(x + frame, 5) for x in range(4, 7)[: (3, 2, 1, 2)[frame]]}
    glints |= {(x - frame, 12) for x in range(10, 13)[: (1, 2, 3, 2)[frame]]}

    def paint(depth, is_far_side, x, y):
        depth += 0.6 * wobble(x, y, 1) - 1
        bank = 3.4 if is_far_side else 1.7
        if depth < 0:
            return "h" if depth > -0.9 else "."
        if depth < bank:
            return "g" if depth < 0.9 else "W" if depth < bank - 1 else "w"
        swell = sin(frame * tau / 4 + (x + y) * tau / 16)
        if depth < bank + 1.1 + 0.5 * swell:
            return "C" if swell > 0 else "c"
        return "c" if (x, y) in glints else "B"

    return autotile(paint)


def hedge():
    """The puzzle's hedge, with shade on grass where that has shade on paving."""
    image = borrowed("blocks/hedge.png")
    greens = {COLORS[key] for key in "fgGh"}
    blooms = {COLORS[key] for key in "5YlZ."}
    image.putdata([it if it in greens | blooms else COLORS["g"] for it in image.getdata()])
    return image


def bridge():
    deck = painted(40, 18, lambda x, y: "w" if y > 15 else "sxxxW"[x % 5])
    rail = canvas(40, 8)
    box(rail, 0, 2, 40, 1, "R")
    box(rail, 0, 3, 40, 1, "r")
    for left in (0, 18, 37):
        rail.alpha_composite(sprite("lYy\n" + "pRr\n" * 6 + "Rrm"), (left, 0))
    image = canvas(42, 30)
    box(image, 8, 26, 26, 3, "~")
    image.alpha_composite(outlined(deck), (0, 6))
    for top in (0, 16):
        image.alpha_composite(outlined(rail), (0, top))
    return image


def cottage():
    def shingle(x, y):
        inset = max(0, (30 - y) // 4)
        if not inset <= x < 84 - inset:
            return "."
        if y < 3:
            return "pRm"[y]
        course, v = divmod(y - 3, 5)
        tile, u = divmod(x + course % 2 * 3, 6)
        if x > 81 - inset or v == 4 or (v == 3 and u in (0, 5)):
            return "m" if v == 4 and (u in (0, 5) or course == 5) else "r"
        return "p" if x == inset or (v == 0 and u in (1, 2) and pick((0, 1), tile, course)) else "R"

    wall = timbered(76, 32, (0, 73), (29,), plinth=6)
    for left in (5, 50):
        wall.alpha_composite(shuttered(window(11, 12), "fgG"), (left, 9))
        wall.alpha_composite(BLOOMS, (left, 20))
    wall.alpha_composite(DOOR, (30, 11))
    for y in range(5):  # The shade of the eaves.
        for x in range(wall.width):
            wall.putpixel((x, y), darker(wall.getpixel((x, y))))
    chimney = painted(10, 14, lambda x, y: "543"[y] if y < 3 else "2" if x > 7 else masonry(x + 2, 14 - y))

    image = canvas(88, 74)
    box(image, 8, 46, 79, 28, "~")
    image.alpha_composite(outlined(wall), (5, 38))
    image.alpha_composite(outlined(painted(84, 33, shingle)), (1, 6))
    image.alpha_composite(outlined(chimney), (60, 0))
    image.alpha_composite(outlined(porthole(5)), (37, 19))
    return image


def idling(figure, waist):
    """Two frames of 24x24, in the second of which all above the waist has sunk by a pixel."""
    sunk = figure.copy()
    box(sunk, 0, 0, figure.width, waist, ".")
    sunk.alpha_composite(figure.crop((0, 0, figure.width, waist)), (0, 1))
    return strip([layered(canvas(24, 24), pose, (4, 0)) for pose in (figure, sunk)])


def cat():
    image = canvas(48, 24)
    for left in (0, 24):
        ImageDraw.Draw(image).ellipse((left + 1, 19, left + 22, 23), COLORS["~"])
    return layered(image, borrowed("dialog/cat.png"), (0, 7))


pictures = {
    "ground": ground(),
    "path": path(),
    "water": strip([water(frame) for frame in range(4)]),
    "hedge": hedge(),
    "bridge": bridge(),
    "cottage": cottage(),
    "tree": borrowed("cutscene/tree.png"),
    "hero": borrowed("cutscene/knight.png"),
    "witch": idling(borrowed("cutscene/mage.png").crop((0, 0, 16, 24)), 15),
    "fisher": idling(standing(FISHER, 16, 24), 14),
    "cat": cat(),
    "window": borrowed("dialog/windowskin.png"),
    "icon": icon("GhH", (borrowed("dialog/cat.png").crop((0, 0, 24, 16)), 16, 15)),
}
TARGET.mkdir(parents=True, exist_ok=True)
for name, picture in pictures.items():
    picture.save(TARGET / f"{name}.png", optimize=True)
