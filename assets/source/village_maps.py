"""Lays out village.toml and shop.toml, and works out their blocking masks from what stands in them."""

import math
import random
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "village"
SIDE = 42
WALKERS, GROUND, EVERYONE = 1, 3, 7
# The part that the camera may show, in pixels: left, top, right and bottom.
VIEW = (-480, 250, 480, 730)

HOUSE, COTTAGE, FENCE = (12, 16, 16, 19), (19.5, 12, 22.5, 15), (23, 18, 31, 18)
PROPS = [
    ("well", 18.5, 18.5, 0.7), ("barrel", 16.6, 18.4, 0.4), ("lamp", 16.5, 22.5, 0.3), ("lamp", 25.5, 22.5, 0.3),
    ("oak", 17, 13, 0.5), ("pine", 15.5, 11, 0.5), ("oak", 11, 24.5, 0.5), ("oak", 27.5, 14.5, 0.5),
    ("pine", 9, 17, 0.5), ("pine", 27, 28, 0.5), ("oak", 29.5, 25.5, 0.5), ("pine", 14.5, 30.5, 0.5),
    ("bush", 13.5, 23, 0.5), ("bush", 24, 14, 0.5), ("bush", 26, 25, 0.5), ("bush", 15, 27, 0.5),
]  # fmt: skip
DECALS = [
    ("flowers", 22.5, 16.5), ("flowers", 10.5, 19), ("flowers", 27, 16.5), ("flowers", 14.5, 25), ("leaves", 12.2, 25.4),
    ("leaves", 28.5, 15.8), ("pebbles", 19, 21.2), ("pebbles", 28, 20.6), ("lilies", 19.3, 25.6), ("lilies", 22.4, 27.6),
]  # fmt: skip


def on_map(x, y):
    return [round((x - y) * 24), round((x + y) * 12)]


def in_box(x, y, box, margin=0.0):
    return box[0] - margin <= x <= box[2] + margin and box[1] - margin <= y <= box[3] + margin


def in_polygon(x, y, corners):
    sides = zip(corners, corners[1:] + corners[:1])
    return sum((b > y) != (d > y) and x < a + (y - b) / (d - b) * (c - a) for (a, b), (c, d) in sides) % 2


def terrain(x, y):
    if math.hypot((x - 20.5) / 4.1, (y - 26.5) / 2.9) < 1 and (x, y) != (21, 26):
        return "w"
    return "p" if y in (20, 21) or (x == 20 and 15 <= y < 20) or (y == 19 and x in (12, 13)) else "."


def forest():
    """Trees just outside the view's edges, which show where the village ends."""
    scatter, (left, top, right, bottom) = random.Random(5), VIEW
    spots = [(x, y) for x in range(left, right + 1, 42) for y in (top + 34, bottom + 34)]
    spots += [(x, y) for y in range(top + 64, bottom + 10, 32) for x in (left + 6, right - 6)]
    for x, y in spots:
        if abs(y / 24 - x / 48 - 21) > 1.8:  # not on the road
            yield scatter.choice(["oak", "pine", "pine"]), [x + scatter.randint(-8, 8), y + scatter.randint(-6, 6)]


def village_blocks(x, y):
    across, down = on_map(x, y)
    if in_box(x, y, HOUSE) or in_box(x, y, COTTAGE) or in_box(x, y, FENCE, 0.3):
        return EVERYONE
    if any(math.hypot(x - px, y - py) < radius + 0.1 for _, px, py, radius in PROPS):
        return EVERYONE
    if terrain(int(x), int(y)) == "w":
        return GROUND
    is_by_a_wall = in_box(x, y, HOUSE, 0.3) or in_box(x, y, COTTAGE, 0.3)
    return WALKERS if is_by_a_wall or not in_box(across, down, (VIEW[0] + 30, VIEW[1] + 56, VIEW[2] - 30, VIEW[3] - 24)) else 0


def rows(width, height, sign):
    return 'rows = """\n' + "".join(" ".join(str(sign(x, y) or ".") for x in range(width)) + "\n" for y in range(height)) + '"""'


def layer(kind, name, body):
    return f'\n[[layers]]\ntype = "{kind}"\nname = "{name}"\n{body}\n'


def items(entries):
    return "items = [\n" + "".join(f"    {{ {entry} }},\n" for entry in entries) + "]"


def props(placed):
    return items(f'art = "{art}", at = {at}' for art, at in placed)


def diamond(left, top, right, bottom):
    return [on_map(left, top), on_map(right, top), on_map(right, bottom), on_map(left, bottom)]


def village():
    scatter = random.Random(2)
    grass = lambda x, y: "f" if in_box(x, y, (17, 17, 19, 19)) else scatter.choice("aaaabbbbccccde")
    legend = ", ".join(f'{sign} = "grass:{number}"' for number, sign in enumerate("abcdef"))
    house, (door_x, door_y) = on_map(*HOUSE[:2]), on_map(13, 19)
    buildings = [("house", house), ("cottage", on_map(*COTTAGE[:2])), ("fence", on_map(*FENCE[:2]))]
    door = [[door_x - 12, door_y - 47], [door_x + 14, door_y - 35], [door_x + 14, door_y + 6], [door_x - 12, door_y - 6]]
    regions = [
        f'id = "shop", type = "door", polygon = {diamond(12.4, 19, 13.6, 19.95)}, data = {{ to = "shop.toml", arrive = "inside" }}',
        f'id = "shop door", type = "lure", polygon = {door}, data = {{ to = "shop" }}',
        f'id = "well", type = "well", polygon = {diamond(17.5, 17.5, 19.5, 19.5)}',
        f'id = "start", point = {on_map(18.5, 21)}',
        f'id = "outside", point = {on_map(13, 20.7)}',
    ]
    return "".join([
        f'version = 1\nsize = [{SIDE}, {SIDE}]\nlibraries = ["library.toml"]\n',
        'grid = { shape = "isometric", tile = [48, 24] }\n',
        f"data = {{ view = {{ min = {list(VIEW[:2])}, max = {list(VIEW[2:])} }}, minimap = true }}\n",
        layer("tiles", "grass", f"legend = {{ {legend} }}\n" + rows(SIDE, SIDE, grass)),
        layer("tiles", "roads and water", 'legend = { p = "path", w = "water" }\n' + rows(SIDE, SIDE, terrain)),
        layer("decals", "decals", props((art, on_map(x, y)) for art, x, y in DECALS)),
        layer("objects", "objects", props(buildings + [(art, on_map(x, y)) for art, x, y, _ in PROPS] + list(forest()))),
        layer("cover", "smoke", props([("smoke", [house[0] + 38, house[1] - 61])])),
        layer("regions", "regions", items(regions)),
        layer("mask", "blocking", rows(SIDE * 2, SIDE * 2, lambda x, y: village_blocks((x + 0.5) / 2, (y + 0.5) / 2))),
    ])  # fmt: skip


def shop_blocks(x, y):
    floor = [(246, 90), (392, 171), (252, 244), (90, 164)]
    counter = [(222, 119), (329, 172), (302, 186), (195, 132)]
    crates = [(358, 134), (420, 167), (399, 181), (332, 147)]
    if not in_polygon(x, y, floor) or in_polygon(x, y, crates):
        return EVERYONE
    return GROUND if in_polygon(x, y, counter) or math.hypot(x - 282, (y - 144) * 2) < 12 else 0


def shop():
    regions = [
        'id = "mat", type = "door", polygon = [[162, 190], [198, 208], [180, 217], [144, 199]], data = { to = "village.toml", arrive = "outside" }',
        'id = "counter", type = "talk", polygon = [[244, 152], [284, 172], [264, 182], [224, 162]], data = { speaker = "Hobb", line = "Come round the back if you like. Only, no fireballs near the potions." }',
        'id = "inside", point = [200, 188]',
    ]
    return "".join([
        'version = 1\nsize = [30, 27]\nlibraries = ["library.toml"]\ngrid = { shape = "orthogonal", tile = [16, 10] }\n',
        "data = { view = { min = [0, 0], max = [480, 270] }, minimap = false }\n",
        '\n[pictures.painting]\nimage = "interior.png"\n',
        '\n# Cut from the painting, so that actors can walk behind it.\n[pictures.counter]\nimage = "interior.png"\n',
        "cut = [[205, 111.5], [222, 103], [319, 151.5], [319, 172.5], [302, 181], [205, 132.5]]\n",
        "depth_line = [[206, 132], [302, 180], [318, 172]]\n",
        layer("cover", "painting", props([("painting", [0, 0])])),
        layer("objects", "objects", props([("counter", [0, 0]), ("shopkeeper", [282, 144])])),
        layer("regions", "regions", items(regions)),
        layer("mask", "blocking", rows(60, 54, lambda x, y: shop_blocks(x * 8 + 4, y * 5 + 2.5))),
    ])  # fmt: skip


if __name__ == "__main__":
    (FOLDER / "village.toml").write_text(village())
    (FOLDER / "shop.toml").write_text(shop())
