r"""The level, as stretches of text that are laid end to end. Each teaches one thing.

    #    earth                        S  start        T  oak         *  flowers
    / \  steep slopes                 C  checkpoint   A  fir         ,  tall grass
    a b  the halves of a gentle rise  G  goal         &  bush        m  toadstools
    c d  and of a gentle fall         J  spring       >  signpost    r  rock
    =    one-way plank                ^  spikes       n  fence
    o    coin                         1 to 9  a beetle that strays so many half tiles

Nothing asks for more than two tiles of height or three of distance, which leaves room for error.
"""

TILE = 16
HEIGHT = 17
RUN_SPEED, GRAVITY, JUMP_SPEED = 105, 820, 290

# A hop, a full jump, and a gap that is safe to fall into.
JUMPS = r"""
....................*.&.....,T.m
............,*....######...#####
nTn,S.*>.*.###.,..######.m.#####
################################
################################
################################
################################
"""

SLOPES = r"""
..............*A,...................
............ab####cd................
.......,&*ab########cd..............
....../###############cd............
\..../##################cd..........
#\*,/#####################\&,.*4.,.r
####################################
####################################
####################################
####################################
"""

PLANKS = r"""
.......*.C.,T...
...o.o########\.
......#########\
...===##########
.o.o..##########
====..##########
..*,.m##########
################
################
################
################
"""

SPRING = r"""
...............o......
......................
.............o.,*..2.>
*r............########
##............########
##&,........o.########
####..........########
####.,.^.,*.J.########
######################
######################
######################
######################
"""

PITS = r"""
...,&*.........
...####........
...####..====..
....##.........
...............
...............
...............
...............
...............
"""

# The second spring leads to a reward, and is not needed.
FINISH = r"""
.........o.o.o..................
.........=====..................
................................
.........................*G*,nTn
.,A*...................ab#######
####cd.J...^^..*2.&.2ab#########
################################
################################
################################
################################
################################
"""

STRETCHES = (JUMPS, SLOPES, PLANKS, SPRING, PITS, FINISH)

# Coins that trace a jump: the column and row of its take-off, how much of a full jump's
# speed it has, and the shares of its flight at which they hang.
ARCS = (
    (9.6, 13, 0.75, (0.25, 0.55)),
    (15.7, 13, 1, (0.15, 0.4, 0.7)),
    (23.2, 11, 1, (0.2, 0.5, 0.8)),
    (60.2, 13, 1, (0.2, 0.5, 0.8)),
    (89.2, 13, 1, (0.2, 0.5, 0.8)),
    (105.5, 8, 1, (0.2, 0.5, 0.8)),
    (112.2, 9, 1, (0.25, 0.5, 0.75)),
    (118.2, 10, 1, (0.25, 0.5, 0.75)),
)

# Coins that follow the ground, by column.
TRAIL = (36.3, 37.4, 38.5, 47.0, 51.5, 53.5, 55.5)


def _rows():
    rows = [""] * HEIGHT
    for stretch in STRETCHES:
        lines = stretch.split()
        lines = ["." * len(lines[0])] * (HEIGHT - len(lines)) + lines
        if len(set(map(len, lines))) > 1:
            raise ValueError(f"the rows differ in length:{stretch}")
        rows = [row + line for row, line in zip(rows, lines, strict=True)]
    return rows


ROWS = _rows()
WIDTH = len(ROWS[0])

# How far below a cell's top the ground lies, at the cell's left and right.
SURFACES = {
    "#": (0, 0),
    "/": (16, 0),
    "\\": (0, 16),
    "a": (16, 8),
    "b": (8, 0),
    "c": (0, 8),
    "d": (8, 16),
}


def sign_at(column, row):
    """What is in a cell. The cells at the edges go on for ever."""
    return ROWS[min(max(row, 0), HEIGHT - 1)][min(max(column, 0), WIDTH - 1)]


def cells(signs):
    """The column, row and sign of each cell that holds one of `signs`, from left to right."""
    every = ((column, row) for column in range(WIDTH) for row in range(HEIGHT))
    return [(*cell, sign_at(*cell)) for cell in every if sign_at(*cell) in signs]


def _coins():
    for column, row, _ in cells("o"):
        yield (column + 0.5) * TILE, (row + 1) * TILE
    for column, row, strength, shares in ARCS:
        speed = JUMP_SPEED * strength
        for time in (share * 2 * speed / GRAVITY for share in shares):
            yield column * TILE + RUN_SPEED * time, row * TILE - (speed - GRAVITY * time / 2) * time
    for column in TRAIL:
        row = next(row for row in range(HEIGHT) if sign_at(int(column), row) in SURFACES)
        left, right = SURFACES[sign_at(int(column), row)]
        yield column * TILE, row * TILE + left + (right - left) * (column % 1) - 9


def things():
    """The type, bottom centre and properties of everything that the game brings to life."""
    types = {"S": "start", "C": "checkpoint", "G": "goal", "J": "spring", "^": "spikes"}
    for column, row, sign in cells("SCGJ^123456789"):
        x, y = column * TILE + TILE // 2, (row + 1) * TILE
        if sign.isdigit():
            yield "beetle", x, y, {"range": int(sign) * TILE // 2}
        else:
            yield types[sign], x, y, {}
    for x, y in sorted(_coins()):
        yield "coin", round(x), round(y), {}
