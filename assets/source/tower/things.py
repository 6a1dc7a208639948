"""What stands in the tower: stairs, doors, weak walls, fires and furniture."""

from pixels import frames, layered, outlined, recolored, sprite, standing

from .drawing import CELL, ZONES, Loop, masonry, placed, still
from .terrains import SIDES, wall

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

DOOR, STEEL_DOOR, GATE = frames("""
################ ################ ################
#43##########32# #44444444444443# #44444444444443#
#3##llllYYYy##2# #45333332433352# #32222222222221#
##llYYYyoYYYyo## #43333332433332# ################
##lYyYyyoYyYyo## #22222221222221# #2#43#~43~#43#1#
##oloooooooolo## #43335555533332# #3#43#.43.#43#1#
##lYyllllllYyo## #433354##423332# #3#5444544443#1#
##lYylo##oYoyo## #433354##423332# #2#2222222221#+#
##lYyl####Yoyo## #453354##423352# #3#43#~43~#43#1#
##lYyl####Yoyo## #4333544#423332# #3#43#.43.#43#1#
##lYylY##YYoyo## #43333222223332# #3#5444544443#1#
##lYylY##YYoyo## #22222221222221# #2#2222222221#+#
##lYyYooooooyo## #43333332433332# #3#43#~43~#43#1#
##oloooooooolo## #45333332433352# #3#43#.43.#43#1#
##YyyYyyoYyyyo## #22222221222221# #2#4#..4#..4##+#
################ ################ ####...#...#.###
""")

FISSURE = """
.......07.......
.......07.......
......007.......
..0...07....07..
...0.0007..07...
....007.0007....
......0..07.....
......00........
.......00.......
......000.......
....00.00.......
...0....000.....
..0.....0..00...
.......00....0..
......0000......
"""

ICE_BLOCK, CRATE, BARREL = frames("""
......55...... xxxxxxxxxxxxxW ....xxxxWW....
.....55Cc..... xWWWwWWWWwWWWw ..xxwwwwwwWW..
.5...5CCcB.... xWWWwWWWWwWWWw ..xwWWwWWwwW..
55C.55CCcB..5. xxxxxxxxxxxxxW ..xxwwwwwwWw..
5CcB5C5CcBb5Cc qqqqqqqqqqqqqq .3WxxxxWWWWw1.
5CcB5C5CcBb5cB 4xxxxxxxxxxx3w .34WxWwWWww21.
CCcB5CCCcBbCcB xWqqqqqqqxxWWw .x4443333221w.
CCcbCCCccBbCcb xWwWwWwxxWqqWw .xWxxWwWWwWww.
.Ccb55CcBBbcBb xWwWwxxWqqWwWw .xWxxWwWWwWww.
.cc55CcBbBbcBb xWwxxWqqWwWwWw .3WxxWwWWwWw1.
5Cc5CCcBb5CcB. xWxWqqWwWwWwWw .34WxWwWWww21.
CCcBCccBbCcBbb 4xxxxxxxxxxx3w ..4443333221..
cccBccBBbcBBbn WWWWWWWWWWWWww ..WWWWwWwwwq..
.BBbBBbbnBbbn. wqqqqqqqqqqqqq ....wwqwqq....
""")

STATUE, PILLAR, PINE = frames("""
.....4443..... .555555555544. ......5C......
....454332.... .544444444433. .....55Cc.....
....41##12.... .322222222221. .....G5gf.....
....431122.... ...11111111... ....55Gg5c....
..4432332232.. ...45343231... ...555C5CCc...
..4324YY3212.. ...45343231... ...GC5gggcf...
..3244543321.. ...45343231... ....Gggfff....
...33253221... ...45343231... ..55CGg55Cc...
...43253221... ...45343231... .5555C555CCc..
...43243121... ...45343231... .GG5GggCgcfff.
.555555444443. ...44343221... 5CGGg55ggffCcc
.322222222221. ..5555444433.. .Gg55CCcfCCcf.
.322111111221. .444444443332. ..ffgfwqffff..
.211111111111. .222222222111. ......Ww......
""")

ANVIL = """
55555555555443
.3444444444432
..223333333221
....12222211..
......2211....
......3221....
....33322211..
...xxxxxxWWww.
...xWWwWWwWwq.
...WWwwWwwwqq.
"""

TORCH_BRACKET = """
YYyo
.Ww.
.Ww.
.32.
"""

BRAZIER = """
lYYoRyyRoyyo
.YlYYYYyyyo.
..yYyyyyoo..
....oooo....
...Yy..yo...
..Yy....yo..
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

BRAZIER_FLAMES = """
...R.... .....R.. ..y...R. ....R...
...RR... ....RR.. ....R... .R..RR..
..RyR..R .R.RyR.. ...RRR.. ...RyR..
.RRyyR.. ..RyYyR. .R.RyyR. ..RyyyR.
.RyYYyR. .RyYYyR. .RRyYyRR .RyYYyRR
RyYllYyR RyYlYYyR RyYYlYyR RyYllYyR
RYl55lyR Ryl55lYR RYl5llyR Ryll5lYR
.yl55ly. .yl55ly. .yl55ly. .yl55ly.
"""


def fire(holder, top, flames, flame_top):
    """Flames that flicker in a holder."""
    holder = outlined(sprite(holder))
    base = placed(holder, (CELL - holder.width) // 2, top)
    lit = [outlined(flame, "m") for flame in frames(flames)]
    return Loop([layered(base, it, ((CELL - it.width) // 2, flame_top)) for it in lit], 0.13)


def cracked(zone):
    fissure = FISSURE.replace("7", "R") if zone == "forge" else FISSURE
    return layered(wall(zone, SIDES), masonry(fissure, zone))


def things():
    pictures = {
        "stairs_up": STAIRS_UP,
        "stairs_down": STAIRS_DOWN,
        "yellow_door": DOOR,
        "blue_door": recolored(DOOR, "oyYl", "nbBc"),
        "red_door": recolored(DOOR, "oyYl", "mrRp"),
        "green_door": recolored(DOOR, "oyYl", "gGhH"),
        "steel_door": STEEL_DOOR,
        "gate": GATE,
        "ice_block": outlined(ICE_BLOCK, "n"),
        "crate": outlined(CRATE),
    }
    pictures |= {f"{zone}_cracked": cracked(zone) for zone in ZONES}
    furniture = {"statue": STATUE, "pillar": PILLAR, "barrel": BARREL, "pine": PINE}
    furniture["anvil"] = sprite(ANVIL)
    pictures |= {name: standing(image, CELL, CELL) for name, image in furniture.items()}
    return {name: still(picture) for name, picture in pictures.items()} | {
        "torch": fire(TORCH_BRACKET, 9, TORCH_FLAMES, 1),
        "brazier": fire(BRAZIER, 8, BRAZIER_FLAMES, 0),
    }
