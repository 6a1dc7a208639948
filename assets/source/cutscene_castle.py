"""The castle at the right of the cutscene's set, and the portcullis that closes its gateway."""

from PIL import Image, ImageDraw

from pixels import COLORS, box, canvas, layered, outlined, recolored, sprite

GATE_WIDTH, GATE_HEIGHT = 32, 40
GATE_CENTER, GROUND = 470, 96

# How far each of the gateway's top rows is inset from both sides.
ARCH_INSETS = (11, 8, 6, 4, 3, 2, 1, 1)

MASONRY = """
33222221222222213222222122222221
22222221222222212222222122222221
22222221222222112222222122222211
11111111111111111111111111111111
22212222222133333321222222213322
22212222222132222221222222212222
22112222222122222221222222112222
11111111111111111111111111111111
22222221333222212222222122222221
22222221222222212222222122222221
22222211222222212222221122222221
11111111111111111111111111111111
33212222222122222221332222213333
22212222222122222221222222213222
22212222221122222221222222212222
11111111111111111111111111111111
"""

BATTLEMENT = """
SSSs3...
s3332...
33322...
33322...
32222Ss3
33333333
22222222
++++++++
+32++32+
+21++21+
1++11++1
"""

WINDOW = """
..3333..
.33##22.
33#YY#21
3#YllY#1
3#YlYy#1
3#oooo#1
3#YYyy#1
3#Yyyy#1
44433332
.++++++.
"""

BANNER = """
lYYYYYyyyyyo
.pRRRRRRrrm~
.RYrrrrrrym~
.Rrrrrrrrrm~
.RrYrYYrymm~
.RrYYYYyyrm~
.RrYlYYyyrm~
.Rryyyooorm~
.Rrrrrrrrrm~
.Rrrrrrrrrm~
.RrrrYyrrrm~
.Rrrryorrrm~
.Rrrrrrrrrm~
.Yrrrrrrrro~
.~Yrrrrrro~~
..~Yrrrro~~.
...~Yrro~~..
....~yo~~...
.....~~~....
"""

PENNANT = """
Y.........
#pRR......
#RRRRrRR..
#RrrrmrrRr
#rm..mm...
#.........
#.........
#.........
"""

SCONCE = """
..R..
.RyR.
.RYR.
RyYyR
RYlYR
.y5y.
#####
.#W#.
.#w#.
..#..
"""

IVY = """
......Gg....
..Gg..gf....
..gf.Gf.....
...fGgg.Gg..
Gg.fggf.gf..
ggfGgf.fGg..
.fGggfGgggf.
.Gggf.ggffGg
GgfGgfGgf.gf
ggfggGggfGgf
fGgffggfGggf
fggfGgffggff
"""


def draw_castle(scene):
    """Paints the castle onto the set, from the back to the front."""
    _tower(scene, 526, top=24, width=26, ground=60, roof=18)
    _wall(scene, 392, top=48, width=168, ground=GROUND - 4)
    _tower(scene, 376, top=38, width=26, ground=GROUND - 2, roof=24)
    _wall(scene, 442, top=30, width=56, ground=GROUND)
    for left in (420, 496):
        _tower(scene, left, top=28, width=24, ground=GROUND, roof=20)
        scene.alpha_composite(sprite(BANNER), (left + 6, 58))
    for left in (457, 475):
        scene.alpha_composite(sprite(WINDOW), (left, 41))
    for at in ((378, 82), (403, 80), (524, 80), (534, 80), (529, 70)):
        scene.alpha_composite(sprite(IVY), at)
    _gateway(scene)


def portcullis():
    """An iron grille with spiked feet, cut to the shape of the gateway."""
    gate = canvas(GATE_WIDTH, GATE_HEIGHT)
    for y in range(5, GATE_HEIGHT - 4, 7):
        box(gate, 0, y, GATE_WIDTH, 1, "W")
        box(gate, 0, y + 1, GATE_WIDTH, 1, "w")
    for x in range(0, GATE_WIDTH, 5):
        box(gate, x, 0, 1, GATE_HEIGHT, "2")
        box(gate, x + 1, 0, 1, GATE_HEIGHT - 2, "+")
        for y in range(5, GATE_HEIGHT - 4, 7):
            box(gate, x, y, 1, 1, "4")
    return Image.composite(gate, canvas(*gate.size), _opening())


def _tiled(pattern, width, height):
    image = canvas(width, height)
    for y in range(0, height, pattern.height):
        for x in range(0, width, pattern.width):
            image.paste(pattern, (x, y))
    return image


def _stonework(width, height):
    """Masonry crowned with battlements, and darker along its damp foot."""
    battlements = sprite(BATTLEMENT)
    stone = _tiled(sprite(MASONRY), width, height)
    stone.paste(_tiled(battlements, width, battlements.height))
    _swap_region(stone, (0, height - 5, width, height), "123", "+12")
    return stone


def _swap_region(image, region, old_keys, new_keys):
    image.paste(recolored(image.crop(region), old_keys, new_keys), region)


def _wall(scene, left, top, width, ground):
    scene.alpha_composite(canvas(width, 3, "~"), (left + 2, ground))
    scene.alpha_composite(outlined(_stonework(width, ground - top - 1), "%"), (left - 1, top - 1))


def _tower(scene, left, top, width, ground, roof):
    """A round tower under a conical roof `roof` pixels tall."""
    height = ground - top - 1
    shaft = _tiled(sprite(MASONRY), width, height)
    # The low sun catches the left side, and the right turns away into shade.
    _swap_region(shaft, (0, 0, 8, height), "123", "234")
    _swap_region(shaft, (0, 0, 2, height), "234", "tsS")
    _swap_region(shaft, (width - 7, 0, width, height), "123", "+11")
    shaft.alpha_composite(canvas(width, 4, "~"))
    shaft.alpha_composite(canvas(width, 5, "~"), (0, height - 5))
    shaft.alpha_composite(sprite(WINDOW), (width // 2 - 4, 10))
    scene.alpha_composite(canvas(4, height - 20, "~"), (left + width, top + 22))
    scene.alpha_composite(canvas(width + 2, 3, "~"), (left + 2, ground))
    scene.alpha_composite(outlined(shaft, "%"), (left - 1, top - 1))
    scene.alpha_composite(sprite(PENNANT), (left + width // 2, top - roof - 6))
    scene.alpha_composite(outlined(_cone(width + 6, roof), "%"), (left - 4, top - roof))


def _cone(width, height):
    """A slate roof that flares at the eaves, with a darker line under each course."""
    cone = canvas(width, height)
    shades = "cBBbbbnn"
    for y in range(height):
        half = 1 + round((width / 2 - 1) * (y / (height - 1)) ** 1.2)
        for x in range(2 * half):
            box(cone, width // 2 - half + x, y, 1, 1, shades[x * len(shades) // (2 * half)])
        if y % 4 == 3:
            _swap_region(cone, (0, y, width, y + 1), "cBbn", "Bbn%")
    return cone


def _opening():
    """The gateway's opening as a dark silhouette."""
    opening = canvas(GATE_WIDTH, GATE_HEIGHT)
    for y in range(GATE_HEIGHT):
        inset = ARCH_INSETS[y] if y < len(ARCH_INSETS) else 0
        box(opening, inset, y, GATE_WIDTH - 2 * inset, 1, "#")
    return opening


def _gateway(scene):
    """The dark opening in a surround of pale dressed stone, with a torch on each side."""
    surround = _opening()
    for key in "2334%":
        surround = outlined(surround, key)
    pen = ImageDraw.Draw(surround)
    for y in range(14, GATE_HEIGHT + 5, 6):
        pen.line((1, y, surround.width - 2, y), COLORS["1"])
    for outer, inner in (((6, 6), (9, 9)), ((13, 3), (14, 6))):
        pen.line((outer, inner), COLORS["1"])
        pen.line([(surround.width - 1 - x, y) for x, y in (outer, inner)], COLORS["1"])
    box(surround, surround.width // 2 - 3, 0, 6, 5, "1")
    box(surround, surround.width // 2 - 2, 0, 4, 5, "4")

    passage = _opening()
    for depth, key in ((8, "%"), (3, "q")):
        box(passage, 0, GATE_HEIGHT - depth, GATE_WIDTH, depth, key)
    gateway = layered(surround, passage, (5, 5)).crop((0, 0, surround.width, GATE_HEIGHT + 5))
    scene.alpha_composite(gateway, (GATE_CENTER - gateway.width // 2, GROUND - gateway.height))
    for left in (GATE_CENTER - 26, GATE_CENTER + 21):
        scene.alpha_composite(sprite(SCONCE), (left, 63))
