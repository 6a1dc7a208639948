"""What moves in the blocks example: jellies and their faces, the crate and the gardener."""

from PIL import ImageOps

from blocks_garden import CELL, JELLY_KEYS
from pixels import canvas, frames, layered, outlined, recolored, sprite, standing

JELLY = """
..RRRRRRRRRR..
.Rp55ppRpRRRR.
Rp5pRRRRRRRRRR
RppRRRRRRRRRRR
RpRRRRRRRRRRRR
RRRRRRRRRRRRRR
RRRRRRRRRRRRRR
RRRRRRRRRRRRRR
RRRRRRRRRRRRRR
RRRRRRRRRRRRRR
RRRRRRRRRRRRRr
rRRRRRRRRRRRrr
.rrrrrrrrrrrr.
..rrrrrrrrrr..
"""

# Open, half shut and shut.
FACES = {
    "red": """
        .5#....5#. .......... ..........
        .##....##. .##....##. .#......#.
        .##....##. .##....##. #.#....#.#
        pp......pp pp......pp pp......pp
        ...m..m... ...m..m... ...m..m...
        ....mm.... ....mm.... ....mm....
        """,
    "green": """
        .5#....5#. .......... ..........
        .##....##. .##....##. ..........
        .##....##. .##....##. ###....###
        hh......hh hh......hh hh......hh
        ...ffff... ...ffff... ...ffff...
        ....pp.... ....pp.... ....pp....
        """,
    "blue": """
        .5#....5#. .......... ..........
        .##....##. .##....##. #.#....#.#
        .##....##. .##....##. .#......#.
        ZZ......ZZ ZZ......ZZ ZZ......ZZ
        ....nn.... ....nn.... ....nn....
        ....nn.... ....nn.... ....nn....
        """,
}
# A picture's frames all last alike, so the open eyes are repeated to make a blink brief.
OPEN_FRAMES = 14


def faces():
    strips = {}
    for kind, art in FACES.items():
        wide, half, shut = (layered(canvas(CELL, CELL), face, (3, 6)) for face in frames(art))
        strips[f"{kind}_face"] = [wide] * OPEN_FRAMES + [shut, half]
    return strips


def jellies():
    body = outlined(sprite(JELLY), "m")
    return {
        kind: [layered(recolored(body, "mrRp", keys), faces()[f"{kind}_face"][0])]
        for kind, keys in JELLY_KEYS.items()
    }


CRATE = """
SSSSSSSSSSSSSS
xwxxxxxxxxxxwx
xxwwwwwwwwwwxx
xxwWWwWWwWSxxx
xxwWWwWWwSxxWx
xxwWWwWWSxxwxx
xxwWWwWSxxwWxx
xxwWWwSxxwWWxx
xxwWWSxxwwWWxx
xxwWSxxwWwWWxx
xxSSxxSSSSSSxx
xwxxxxxxxxxxwx
WWWWWWWWWWWWWW
wwwwwwwwwwwwww
"""


def crate():
    return {"crate": [outlined(sprite(CRATE), "q")]}


# Facing down, left and up.
HEADS = """
....YllYYY.... ....YllYYY.... ....YllYYY....
...YlYYYYYy... ...YlYYYYYy... ...YlYYYYYy...
...RRRRRRRr... ...RRRRRRRrR.. ...RRRrrRRr...
.YllYYYYYYYYy. YllYYYYYYYYry. .YllYYRRYYYYy.
YYyyyyyyyyyyYy .yyyyyyyyyYYYy YYYYYRYYRYYYyy
..wssssssssw.. ..sssssswww... .oyyyyyyyyyyo.
..wS#SSSS#Sw.. ..S#SSSSwww... ..wwwwwwwwww..
..sS#SSSS#Ss.. .SS#SSSsSww... ..swWWwWWwws..
...pSSttSSp... ..SSpSSSsw.... ...wwwwwwww...
"""

BODIES = """
...5V5555V4... ....55VV4..... ...5V5555V4...
..55VVYYVV44.. ....VV55v..... ..555VVVV444..
..SSVVVVVvSs.. ....VVSSv..... ..SSVVVVVvSs..
....Vv..Vv.... ....VVVvv..... ....Vv..Vv....
...www..www... ...wwwwq...... ...www..www...
"""


def gardener():
    """Two frames for each way he faces. His head nods in the second."""
    poses = []
    for head, body in zip(frames(HEADS), frames(BODIES), strict=True):
        figure = layered(canvas(CELL - 2, CELL - 2), body, (0, head.height))
        poses.append([standing(layered(figure, head, (0, dip)), CELL, CELL) for dip in (0, 1)])
    down, left, up = poses
    right = [ImageOps.mirror(frame) for frame in left]
    return {"player": down, "player_up": up, "player_left": left, "player_right": right}
