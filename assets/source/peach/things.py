"""What stands or lies on the map, and the windows' frame."""

from math import atan2, hypot, sin
from random import Random

from PIL import ImageDraw

from pixels import COLORS, box, canvas, centered, layered, outlined
from tower.drawing import painted

from .drawing import CELL, blossom, pieces, stood, whole

KEY, PEACH, BOOK, JADE, LANTERN, LOCK = pieces("""
......lYYy..... .............R.......... .BcBBBBBBBBBBBBBBBBb.. .......YY ...........4 ...lYYYYy...
.....lYyyYy.... ............RRr......... .Bbbbbbbbbbbbbbn5bbn4. .......Y. ..........45 ..lYqqqqyo..
..lYYYy..yYYYy. ..........RpRRr......... .Bb555554bbbbbbn555544 .......YY ..........34 ..Yyq..qyo..
.lYyyy....yyyYo ........RppRRrRrr....... .Bb5SSSS4bbbbbbn4bbn54 ........p .........443 ..Yyq..qyo..
.Yy..........yo ......pppppRRrRRRrr..... .Bb5###S4bbbbbbn4bbn54 .......pS .......44533 llllllYYYYYy
.Yy...lYYy...yo .....ppSSppRrRRRRRrr.... .Bb5S#SS4bbbbbbn4bbn54 ......pS5 4....4455333 lYYYYYYYYYyo
.yYy..Yrmo..Yyo ....pSS5SppRrRpRRRRrr... .Bb5#S#S4bbbbbbn4bbn54 .....pS5p 454445533333 lYYYY##YYYyo
..yYYYYmmoYYyo. ...pSS55SpppRppppRRRrr.. .Bb5SSSS4bbbbbbn555554 ....pS5pR .34444333333 lYYY####YYyo
...ooyYYyyyoo.. ...pS55SSppRppppppRRRr.. .Bb5S#SS4bbbbbbn4bbn54 ...pSSpRr ..2222222222 lYYYY##YYYyo
......lYyo..... ..pSS5SSSppRpppppppRRrr. .Bb5###S4bbbbbbn4bbn54 ..pSSpRrR .....1111111 lYYYY##YYYyo
.....lYYyyo.... ..SSSSSSSppRppppppppRRr. .Bb5S##S4bbbbbbn4bbn54 .pSSpRrRp .....43ooooo Yyyyyyyyyyyo
.....ooyyoo.... ..SSSSSSSSpRpSSpppppRRr. .Bb5#S#S4bbbbbbn4bbn54 pSSpRrRpS .....43oyYYY .oooooooooo.
......lYyo..... ..SSSSSSSSpRpSSSppppRRr. .Bb5SSSS4bbbbbbn4bbn54 RRRRRrRpp .....43oYlll ............
......lYyo..... ..SSlSSSSSpRpSSSppppRRr. .Bb5SRRS4bbbbbbn555554 .RRRRRrRp .....43oYlll ............
......lYyo..... ..sSllSSSSSpRSSSppppRRr. .Bb5SRrS4bbbbbbn4bbn54 ..RRrRRrR .....43oyYll ............
......lYyo..... ...SlllSSSSpRSSspppRRr.. .Bb444444bbBBbbn4bbn54 ...RRrRRp .....43ooyyy ............
......lYyo..... ...sSlllSSSSpssspppRRr.. .BbbnnnnnnBbbBbn4bbn54 ....RRrRR ...455444333 ............
......lYyYYYYy. .hHHhhsSSSSsptssppRhhhG. .BbbbbbbBBbBbBbn4bbn54 .....RRrR ...343333333 ............
......lYyyyyyo. hHHhhhhGsssstttpphhhGGGg .BbbbbbBbbbbBbbn555554 ......RRr ....22222222 ............
......lYyo..... .hhgggGhGsttwtthhGgggGg. .BbbbbbbBBBBbbbn4bbn54 .......Rr .......11111 ............
......lYyYYy... ..GhhGggGGgWwgGGggGGgg.. .bnnnnnnnnnnnnnn4nnn54 ........m ........4433 ............
......lYyyyo... ...GGGGGgg.wq.gGGGggf... ..SSSSSSSSSSSSSS5SSS43 .......YY ........4533 ............
......lYyYYYYy. .....ggg........gff..... ..sssssRRsssssss4sss33 ........o ........4333 ............
......Yyyyyyyo. ........................ ...nnnnRrnnnnnnnnnnnnn .......YY ........4333 ............
.......oo...... ........................ .......Rr............. .......Yy ........4333 ............
............... ........................ ...................... ......Yy. ......455333 ............
............... ........................ ...................... ......... .....4443333 ............
............... ........................ ...................... ......... ...g45443333 ............
............... ........................ ...................... ......... ..Gg33333333 ............
............... ........................ ...................... ......... ..gGg2222222 ............
""")
FRET = """
    ################
    #lYYkYYYYYYYYyyy
    #YkYkYkkkkkkykkk
    #YYYYYkkyyykykkk
    #kkYkkkkykkkykkk
    #YYYkkkkyyyyykkk
""".split()


def stairs_up():
    """Five steps that climb to the east."""
    image = canvas(30, 30)
    for step in range(5):
        left, top = step * 6, 18 - step * 9 // 2
        box(image, left, top, 6, 30 - top, "2")
        box(image, left, top, 6, 9, "3")
        box(image, left, top, 5, 8, "5")
        box(image, left + 1, top + 1, 4, 7, "4")
        box(image, left, top + 9, 6, 1, "1")
    for y in (14, 19, 24, 29):
        box(image, 42 - y * 4 // 3, y, 30, 1, "1")
    return outlined(image)


def stairs_down():
    """Steps that sink into the dark, inside a stone kerb."""
    image = canvas(30, 30, "3")
    box(image, 0, 0, 29, 1, "5")
    box(image, 0, 0, 1, 29, "4")
    box(image, 1, 29, 29, 1, "2")
    box(image, 2, 2, 26, 26, "#")
    for step, (lip, tread, riser) in enumerate(("542", "431", "32+", "21%", "1+%")):
        left, top = 3 + step * 5, 4 + step * 4
        box(image, left, top, 5, 28 - top, riser)
        box(image, left, top, 4, 28 - top, tread)
        box(image, left, top, 4, 1, lip)
    return outlined(image)


def door():
    def paint(x, y):
        if y < 4 or y > 27 or x in (0, 1, 28, 29):
            return "yYo#"[y] if y < 4 else "32"[y - 28] if y > 27 else "wq"[x % 2]
        u, v = (x - 2) % 13, (y - 6) % 6
        if u in (2, 3, 8, 9) and v < 3:
            return ("lY", "yo", "mm")[v][u % 2]
        return "m" if u == 12 or y in (4, 27) else "R" if u == 0 or y == 5 else "r"

    return outlined(layered(painted(30, 30, paint), outlined(LOCK, "q"), (8, 9)))


def fixtures():
    return [stairs_up(), stairs_down(), door(), stood(whole(LANTERN, "45", "23"))]


def tree():
    image, random = canvas(30, 45), Random(4)
    trunk = ((14, 44), (13, 39), (16, 33), (14, 27), (15, 15))
    limbs = (((15, 31), (9, 28), (5, 22)), ((16, 32), (22, 27)), ((9, 44), (14, 41), (19, 44)))
    for key, shift, thinner in (("q", 1, 0), ("w", 0, 0), ("W", -1, 3)):
        for limb in (*limbs, trunk):
            width = max(1, (5 if limb is trunk else 2) - thinner)
            ImageDraw.Draw(image).line([(x + shift, y) for x, y in limb], COLORS[key], width)
    for spray in ((15, 9, 9), (7, 15, 6), (22, 15, 6), (15, 19, 7), (6, 22, 5), (23, 24, 5)):
        blossom(image, random, *spray, "rr VR ZZ 5p")
    return stood(image, 48, 1, 12)


def disc(x, y):
    """A bi: a grooved ring of jade, hung from a cord."""
    reach, light = hypot(x - 10.5, y - 14.5), -sin(atan2(y - 14.5, x - 10.5) + 0.8)
    if (x in (10, 11) and y < 12) or (y < 3 and 8 < x < 13):
        return "Yy"[x > 10] if y % 4 < 3 else "o"
    if not 3 < reach < 11:
        return "."
    slope = 1 if reach > 9 else -1 if 7 < reach < 8.1 or reach < 4 else 0
    return "nbBcC"[round(2.2 + 1.7 * slope * light)]


def jian(x, y):
    """A straight sword on the diagonal."""
    along, across = x - y + 27, x + y - 27
    if 17 < along < 55 - 2 * abs(across) and abs(across) < 3:
        return "55432"[across + 2]
    if 13 < along - abs(across) // 3 < 18 and abs(across) < 7 or hypot(x - 2, y - 25) < 2:
        return "l" if across < -3 else "Y" if across < 1 else "y" if across < 5 else "o"
    if 4 < along < 15 and abs(across) < 2:
        return "R" if along % 4 < 2 else "m"
    return "."


def items():
    jades = whole(JADE, "RpS5Y", "rrRRy"), painted(22, 26, disc)
    shapes = (KEY, PEACH, *jades, BOOK, painted(28, 28, jian))
    return [centered(outlined(shape), CELL) for shape in shapes]


def skin():
    """The fret runs both ways from each corner, and its last column all along the sides."""

    def paint(x, y):
        near, far = sorted((min(x, 47 - x), min(y, 47 - y)))
        return FRET[near][min(far, 15)] if near < len(FRET) else "k"

    return painted(48, 48, paint)
