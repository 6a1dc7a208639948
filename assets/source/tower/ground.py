"""Floors, and the decor that lies on them or hangs on walls."""

from pixels import frames, layered, recolored, sprite

from .drawing import CELL, ZONES, Loop, masonry, painted, placed, still, turned

# Each has a joint along two edges, so that a player can count cells.
FLOORS = {
    "cellar": """
        2333333333333321
        3322222222222221
        3222222222222221
        3222222222332221
        3222222222222221
        3222222222222221
        3222322222222221
        2222222222222221
        3222222222222221
        2222222222222221
        2222222222222221
        2222222223222221
        2222332222222221
        2222222222222221
        1222222222222211
        1111111111111111
    """,
    "frost": """
        3333333333333331
        3222222222222221
        3222223222222221
        3222232232222221
        3222322322222221
        3223223222222221
        3222232222222221
        3222222222222221
        3222222222222221
        3222222222222221
        3222222222223221
        3222222222232221
        3222222222322221
        3222222222222221
        3222222222222221
        1111111111111111
    """,
    "forge": """
        1133333333333111
        1322222222222211
        3222222222222221
        3222222222222221
        3222222332222221
        3222223222222221
        3222232222222221
        3222232222122221
        3222222222122221
        3222222221222221
        3222222112222221
        3222222222222221
        3222222222222221
        1222222222222211
        1122222222222111
        1111111111111111
    """,
}

ARROW = """
....YY....
...YYYy...
..YYYyyy..
.YYYyyyyy.
YYYyyyyyyy
oooYyyyooo
...Yyyy...
...Yyyy...
...oooo...
"""

PLATE = """
.##########.
#4444444443#
#4333333332#
#433yYYy332#
#43y3223y32#
#43y2333y32#
#433yyyy332#
#4333333332#
#3222222222#
#1111111111#
.##########.
"""

MOSS, BONES, PUDDLE = frames("""
.........fg... .............. ..............
........fggf.. ........333... ....%%%%%.....
..f......ff... .......34432.. ..%%nnnnn%%%..
.............. .......3%3%2.. .%nnnnbbnnnn%.
....gg........ .......~332~.. %nnbBbnnnnnnn.
..fgGggf...... .33.....2~2... .nnnnnnnnbbnn.
.fggggGgf..f.. .343.......... .1nnnnnnnnn11.
fgGgfgggf..... ..~33.....3..3 ..111nnnn11...
.fgf.fggff.gf. ...~332...3332 .....1111..nn.
..f...ff..fff. ....32~...2~~2 ...........11.
""")

CRACK = """
.......0....
.......03...
......03....
......003...
.....03.00..
..0003...30.
.0333.0.....
03....03....
.......0....
"""

SNOW = """
.........44...
........4554..
.........44...
....555.......
..5566655.....
.566766665..4.
45666666555...
.445555554444.
...444444.....
"""

FLOWERS = """
...C........
..C5c.......
...c.....Z..
...g....Z5V.
.g.g.....V..
..gg.....g.g
.....c...gg.
....c5B.....
.....B......
.....g......
"""

EMBERS, FORGE_CRACK = frames("""
........r... ............
............ .........mm.
..m......... ........mr..
.mRm....%%.. ...m...mrm..
..m....%rm%. ...mm.mRm...
.......mRr%. mm..mrRrm...
....r...%%.. .mrrRym.....
.%%......... ...mmmrm....
%rR%......m. .......mrm..
.%m...y..... .........m..
""")

GRATE = """
.1111111111.
1##########+
1#2#2#2#2#2+
1#1#1#1#1#1+
1#1#1#1#1#1+
12222222222+
1#1#1#1#1#1+
1#1#1#1#1#1+
1#+#+#+#+#++
.++++++++++.
"""

BANNER, WINDOW, CHAINS = frames("""
lYYYYyyyyyyo ....####.... ............
%#pRRRRRRr#% ..##4443##.. ............
.#RrrYrrrm#. .#44####32#. .##......##.
.#RYrrrYrm#. .#4#znnz#2#. #43#....#43#
.#RrYlYrrm#. .#3#nCnn#2#. #32#....#32#
.#YrYYyrYm#. .#4#nnzv#2#. .#4#....#4#.
.#Rryyorrm#. .#4#zzvv#1#. #3#......#3#
.#RYrrrYrm#. .#3#vvVV#2#. .#4#....#4#.
.#Rrr##rrm#. .#4#VVpp#2#. #3#.....#33#
.#Yy#..#yo#. #4444444332# 4#3#....3##2
..##....##.. .##########. #2#.....#22#
""")

ICICLES = """
C5CCC5CCCC5CCC5C
5CcnC5cn5CCcn5Cc
5cn.5Cn.5Ccn.5cn
Cn..5cn.nCn..Cn.
cn..Cn...cn..cn.
n...Cn...n...n..
....cn..........
....n...........
"""


def slab(mark):
    """A bevelled slab that suits any zone, with a mark on it."""

    def paint(x, y):
        return "%" if max(x, y) == 15 else "1" if min(x, y) == 0 else "+"

    at = ((CELL - mark.width) // 2, (CELL - mark.height) // 2)
    return layered(painted(CELL, CELL, paint), mark, at)


def ice():
    def paint(x, y):
        if max(x, y) == 15:
            return "b"
        is_streak = (x + y in (8, 9, 12) and 1 < x < 10 and y > 1) or (x + y == 21 and 8 < x < 13)
        return "c" if is_streak or (min(x, y) == 0 and x + y < 12) else "B"

    return painted(CELL, CELL, paint)


def ground():
    tiles = {f"{zone}_floor": masonry(FLOORS[zone], zone) for zone in ZONES}
    tiles["ice"] = ice()
    for quarters, way in enumerate(("up", "right", "down", "left")):
        tiles[f"arrow_{way}"] = slab(turned(sprite(ARROW), quarters))
    tiles["plate"] = slab(sprite(PLATE))
    return {name: still(tile) for name, tile in tiles.items()}


def smouldering(image):
    dim = recolored(image, "yRr", "Rrm")
    return Loop([placed(image, 2, 3), placed(dim, 2, 3)], 0.7)


def decor():
    marks = {
        "moss": placed(MOSS, 1, 4),
        "crack": placed(masonry(CRACK, "cellar"), 2, 3),
        "bones": placed(recolored(BONES, "432", "321"), 1, 3),
        "puddle": placed(PUDDLE, 1, 3),
        "snow": placed(masonry(SNOW, "frost"), 1, 5),
        "frost_crack": placed(turned(masonry(CRACK.replace("0", "4"), "frost"), 1), 3, 2),
        "flowers": placed(sprite(FLOWERS), 2, 3),
        "grate": placed(sprite(GRATE), 2, 3),
        "banner": placed(BANNER, 2, 5),
        "icicles": placed(sprite(ICICLES), 0, 8),
        "chains": placed(CHAINS, 2, 5),
        "window": placed(WINDOW, 2, 4),
    }
    glowing = {"embers": smouldering(EMBERS), "forge_crack": smouldering(FORGE_CRACK)}
    return {name: still(mark) for name, mark in marks.items()} | glowing
