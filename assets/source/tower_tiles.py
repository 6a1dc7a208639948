"""The tower itself: floors, walls, stairs, torches and doors."""

from pixels import canvas, frames, layered, outlined, recolored, sprite

# Plain, cracked and mossy. Low in contrast, so that sprites stand out.
FLOORS = """
+11111111111+++% +1111111%111+++% +11111111111+++%
1++++++++++++++% 1+++++++%++++++% 1++++++++++++++%
1++++++++++++++% 1++++++%1++++++% 1++++++++++++++%
1++++++++++++++% 1++++++%1++++++% 1++++++++++++++%
1++++++++++++++% 1+++++++%%+++++% 1++++++++++++++%
1++++++++++++++% 1+++++++%1%%+++% 1++++++++++++++%
1++++++++++++++% 1++++++%1++1%++% 1++++++++++++++%
1++++++++++++++% 1++++%%1+++++++% 1++++++++++++++f
1++++++++++++++% 1+++%11++++++++% 1+++++++++++++ff
1++++++++++++++% 1++++++++++++++% 1++++++++++++++f
+++++++++++++++% +++++++++++++++% +++++++++++++gff
1++++++++++++++% 1++++++++++++++% 1+++++++++++ggff
+++++++++++++++% +++++++++++++++% +++++++++gf+fffg
+++++++++++++++% +%+++++++++++++% ++++f+++ggffgggf
++++++++++++++%% %%%+++++++++++%% +++fgf+fffffgfff
%%%%%%%%%%%%%%%% %%%%%%%%%%%%%%%% %%%ff%%%fff%fff%
"""

# Joints lie on the cell's edges, so a wall looks finished whatever is beside it.
WALL_TOP, WALL_FRONT = frames("""
3444444444444432 3444444444444432
4333333333333332 4333333333333332
4333333333333332 4333333333333332
4333333333333332 4333333333333332
4333333333333332 4444444444444443
3333333333333332 1111111+1111111+
3333333333333322 3322222132222221
2222222222222222 2222222122222221
4444443234444444 2222221122222211
3333333243333333 1111111111111111
3333333243333333 2221332222213222
3333333243333333 2221222222212222
3333333243333333 2211222222112222
3333333233333333 1111111111111111
3333332233333333 1221111+1222111+
2222222222222222 %%%%%%%%%%%%%%%%
""")

BANNER = """
lYYYYyyyyyyo
%#pRRRRRRr#%
.#Rrrrrrrm#.
.#RYrYYrym#.
.#RYYYYyym#.
.#RYYyyyom#.
.#Rrrrrrrm#.
.#Rrrrrrrm#.
.#Rrr##rrm#.
.#Yy#..#yo#.
..##....##..
"""

# One rises out of the floor and the other sinks into a pit, so their silhouettes differ.
STAIRS_UP, STAIRS_DOWN = frames("""
...........##### 3444444444444432
...........#555# 4##############2
.......#####555# 4#554##########2
.......#5553554# 4#544##########2
...#####5553444# 4#5441443######2
...#44435543221# 4#4441433######2
####44434442221# 4#4441433+332##2
#44344432222211# 4#4441333+322##2
#44344322222221# 4#4441333+322%12
#44333321111111# 4#4441333+222%12
#43322222122221# 4#4431333+222%12
#33322222122221# 4#2221332+222%12
#22211111111111# 4#1111+++%221%12
#22122221222121# 4#++++%%%%%%%#+2
#11111111111111# 3444444444444432
################ 2222222222222221
""")

TORCH_BRACKET = """
YYyo
.Ww.
.Ww.
.32.
"""

TORCH_FLAMES = """
..R... ...R.. ....R. .R....
..RR.. ...R.. ...... ...R..
.RyR.. ..RyR. ..RR.. ..RR..
.RyyR. .RyYR. .RyyR. .RyyR.
RyYYyR .RYYyR RyYYR. RyYYyR
RYllyR RyllYR RYllyR RyllyR
.yl5y. .y5ly. .yl5y. .y5ly.
"""

# Hollow, so that an opening door reveals the floor it stands on.
DOOR_FRAME = """
3444444444444432
4332########3332
42############22
3##############1
3#~~~~~~~~~~~~#1
2#~~~~~~~~~~~~#+
3#~~~~~~~~~~~~#1
3#~...........#1
3#~...........#1
2#~...........#+
3#~...........#1
3#~...........#1
3#~...........#1
2#~...........#+
3#~...........#1
1#~...........#%
"""

DOOR = """
..llllYYYy..
llYYYyoYYYyo
lYyYyyoYyYyo
434333333231
lYyllllllYyo
lYylo##oYoyo
lYyl####Yoyo
lYyl####Yoyo
lYylY##YYoyo
lYylY##YYoyo
lYyYooooooyo
434333333231
YyyYyyoYyyyo
oooooooooooo
"""


def tiles():
    """Three floors, the shaded floor, three walls, then stairs up and down."""
    floor, cracked, mossy = frames(FLOORS)
    shaded = recolored(floor.crop((0, 0, 16, 4)), "1+%", "+%#")
    return [
        floor,
        cracked,
        mossy,
        layered(floor, shaded),
        WALL_TOP,
        WALL_FRONT,
        layered(WALL_FRONT, sprite(BANNER), (2, 4)),
        layered(floor, STAIRS_UP),
        STAIRS_DOWN,
    ]


def torch():
    """Four frames of a flame flickering in its bracket."""
    bracket = layered(canvas(16, 16), outlined(sprite(TORCH_BRACKET)), (5, 9))
    return [layered(bracket, outlined(flame, "m"), (4, 1)) for flame in frames(TORCH_FLAMES)]


def doors():
    """Yellow, blue and red doors, each closed and then at three stages of opening."""
    yellow = sprite(DOOR)
    leaves = [yellow, recolored(yellow, "oyYl", "nbBc"), recolored(yellow, "oyYl", "mrRp")]
    return [[_door(leaf, slide) for slide in (0, 1, 3, 5)] for leaf in leaves]


def _door(leaves, slide):
    """The two leaves, each slid `slide` pixels into its side of the frame."""
    half = leaves.width // 2
    left = leaves.crop((slide, 0, half, leaves.height))
    right = leaves.crop((half, 0, leaves.width - slide, leaves.height))
    return layered(layered(sprite(DOOR_FRAME), left, (2, 2)), right, (2 + half + slide, 2))
