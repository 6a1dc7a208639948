"""Walls, water, lava and carpet, as autotiles in RPG Maker XP's layout."""

from math import cos, sin, tau

from pixels import canvas

from .drawing import CELL, ZONES, Loop, painted, still

TOPS = {
    "cellar": """
        6666666566666665
        6666666566666665
        6666666566656665
        6656666566666665
        6666666566666665
        6666666566666655
        6666665566666555
        5555555555555555
        6665666666656666
        6665666666656666
        6665666666656666
        6665666666656666
        6665666666656666
        6655666666656666
        6555666666556666
        5555555555555555
    """,
    "frost": """
        6666666666666665
        6666666666666665
        6666766766666665
        6667667666666665
        6676676666667665
        6666666666676665
        6666666666666665
        6666666666666665
        6666666666666665
        6666666666666665
        6666666666666665
        6666666666666665
        6666666666666665
        6666666666666655
        6666666666666555
        5555555555555555
    """,
    "forge": """
        5555555545555555
        5555555545555555
        5556555545555555
        5555555545555655
        5555555444555555
        4455544666445554
        6644466555664446
        5564655555556465
        5554555555555455
        5554555556555455
        5554555555555455
        5554555555555455
        5544455555554445
        4466644555446664
        6655566444665556
        5555555646555555
    """,
}

# A face and its lit lip are half a cell high, which is all that the bottom quarters can hold.
FACES = {
    "cellar": """
        4444444344444443
        5555544355554443
        3333gg3333333333
        5543g55555435555
        4443544444435444
        Gg33444444g34gGG
        0000000000000000
    """,
    "frost": """
        4644444344664443
        5555544355655443
        3333333333333333
        4443565554435554
        4443554444435444
        3332444443324433
        0000000000000000
    """,
    "forge": """
        3333333033333330
        5444444m54444440
        000mmrRyRrm00000
        4440544r44405444
        4430444m44304444
        mrRrm33333mrrm33
        0000000000000000
    """,
}
SIDES = ("north", "south", "west", "east")


def autotile(tile):
    """A sheet from `tile(open_sides, notched)`, where `notched` asks for four inner corners."""
    sheet = canvas(3 * CELL, 4 * CELL)
    sheet.paste(tile(SIDES, False), (0, 0))
    sheet.paste(tile((), False), (CELL, 0))
    sheet.paste(tile((), True), (2 * CELL, 0))
    for row, above in enumerate(("north", None, "south"), start=1):
        for column, beside in enumerate(("west", None, "east")):
            sheet.paste(tile((above, beside), False), (column * CELL, row * CELL))
    return sheet


def margins(x, y, sides, notched):
    """How far a pixel is from the terrain's north border, and from its nearest border."""
    gaps = {"north": y, "south": CELL - 1 - y, "west": x, "east": CELL - 1 - x}
    if notched:
        across = min(x, CELL - 1 - x)
        return y if across == 0 else CELL, max(across, min(y, CELL - 1 - y))
    nearest = min((gaps[side] for side in sides if side), default=CELL)
    return y if "north" in sides else CELL, nearest


def wall(zone, sides, notched=False):
    """One cell of wall, lit from the north-west."""
    top, face = TOPS[zone].split(), FACES[zone].split()
    rim, shade = "7", "4" if zone == "forge" else "5"

    def paint(x, y):
        # Below an inner corner, the top runs on beside the neighbour's face.
        beside_face = notched and y >= 8
        west, east = "west" in sides or beside_face, "east" in sides or beside_face
        if (west and x == 0) or (east and x == 15) or ("north" in sides and y == 0):
            return "0"
        if notched and x in (0, 15) and y == 0:
            return "0"
        if "south" in sides and y >= 8:
            return face[y - 9][x] if y > 8 else rim
        if (west and x == 1) or ("north" in sides and y == 1):
            return rim
        if notched and y < 2 and x in (0, 1, 15):
            return rim
        return shade if east and x == 14 else top[y][x]

    return painted(CELL, CELL, paint, zone)


def pool(surface, bank, edge):
    """Four frames of a sunken liquid, whose north bank is in view."""

    def sheet(phase):
        def tile(sides, notched):
            def paint(x, y):
                north, nearest = margins(x, y, sides, notched)
                if nearest == 0:
                    return "#"
                if north < 4:
                    return bank[north - 1] if (x + north // 3 * 4) % 8 else bank[-1]
                if nearest == 1 or north == 4:
                    return edge[sin((x + y) * tau / 8 + phase) > 0.2]
                return surface(x, y, phase)

            return painted(CELL, CELL, paint)

        return autotile(tile)

    return [sheet(frame * tau / 4) for frame in range(4)]


def ripples(x, y, phase):
    for left, row, lag in ((2, 6, 0), (10, 10, 2.1), (5, 14, 4.2), (12, 2, 3.1)):
        swell = sin(phase + lag)
        along = (x - left - round(cos(phase + lag))) % CELL
        if y == row and along < 3 + swell:
            return "c" if swell > 0.6 and along in (1, 2) else "B"
        if y == row - 1 and along in (4, 5) and swell > -0.3:
            return "B"
    return "b"


def magma(x, y, phase):
    """Plates of crust, with the heat showing between them."""
    plates = ((3, 3), (11, 6), (5, 11), (13, 14))
    reaches = []
    for index, (left, top) in enumerate(plates):
        dx = (x - left - 0.8 * cos(phase + index * 2) + 8) % CELL - 8
        dy = (y - top - 0.6 * sin(phase + index * 2) + 8) % CELL - 8
        reaches.append((dx * dx + 1.6 * dy * dy) ** 0.5)
    nearest, second = sorted(reaches)[:2]
    gap = second - nearest
    return "y" if gap < 0.45 else "R" if gap < 2.2 else "r"


def carpet(sides, notched):
    def paint(x, y):
        _, nearest = margins(x, y, sides, notched)
        if nearest < 3:
            return "qom"[nearest]
        is_motif = abs(x - 7.5) + abs(y - 7.5) == 3
        return "r" if is_motif else "m"

    return painted(CELL, CELL, paint)


def terrains():
    walls = {
        f"{zone}_wall": still(autotile(lambda *shape, zone=zone: wall(zone, *shape)))
        for zone in ZONES
    }
    return walls | {
        "water": Loop(pool(ripples, "1+%", "nB"), 0.28),
        "lava": Loop(pool(magma, "+qm", "rR"), 0.3),
        "carpet": still(autotile(carpet)),
    }
