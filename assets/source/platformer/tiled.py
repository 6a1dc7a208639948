"""Cuts the painted layers into tiles, and writes the tileset and the map in Tiled's JSON."""

import json
import re

from palette import RAMPS
from pixels import canvas
from platformer import backdrop, decor, ground
from platformer.layout import HEIGHT, SURFACES, TILE, WIDTH, sign_at, things

COLUMNS = 16
SCREEN = (320, 180)
VERSION = {"version": "1.10", "tiledversion": "1.10.2"}


def _object(number, kind, x, y, **rest):
    plain = {"name": "", "type": kind, "x": x, "y": y, "width": 0, "height": 0, "rotation": 0}
    return {"id": number, **plain, "visible": True, **rest}


def _layer(kind, name, **rest):
    return {"type": kind, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": True, **rest}


def _shape(sign):
    """The collision shape of a cell of the layout."""
    if sign == "=":
        return _object(1, "one_way", 0, 0, width=TILE, height=4)
    if sign == "#":
        return _object(1, "solid", 0, 0, width=TILE, height=TILE)
    left, right = SURFACES[sign]
    corners = dict.fromkeys(((0, left), (TILE, right), (TILE, TILE), (0, TILE)))
    return _object(1, "solid", 0, 0, polygon=[{"x": x, "y": y} for x, y in corners])


class Tileset:
    """Gathers the distinct tiles of the layers that it cuts up."""

    def __init__(self):
        self.ids, self.images, self.shapes = {}, [], []

    def cut(self, name, picture, solid_signs=""):
        """A tile layer. Cells with one of `solid_signs` get a collision shape."""
        data = []
        for y in range(0, picture.height, TILE):
            for x in range(0, picture.width, TILE):
                image = picture.crop((x, y, x + TILE, y + TILE))
                sign = sign_at(x // TILE, y // TILE)
                data.append(self._id(image, sign if sign in solid_signs else None))
        return _layer("tilelayer", name, width=WIDTH, height=HEIGHT, data=data)

    def _id(self, image, sign):
        if not image.getbbox():
            return 0
        key = (image.tobytes(), sign)
        if key not in self.ids:
            if sign:
                group = _layer("objectgroup", "", draworder="index", objects=[_shape(sign)])
                self.shapes.append({"id": len(self.images), "objectgroup": group})
            self.images.append(image)
            self.ids[key] = len(self.images)
        return self.ids[key]

    def write(self, folder):
        rows = -(-len(self.images) // COLUMNS)
        sheet = canvas(COLUMNS * TILE, rows * TILE)
        for index, image in enumerate(self.images):
            sheet.paste(image, (index % COLUMNS * TILE, index // COLUMNS * TILE))
        sheet.save(folder / "tiles.png", optimize=True)
        head = {"type": "tileset", **VERSION, "name": "tiles", "image": "tiles.png"}
        head |= {"imagewidth": sheet.width, "imageheight": sheet.height, "margin": 0, "spacing": 0}
        head |= {"tilewidth": TILE, "tileheight": TILE, "columns": COLUMNS}
        write_json(folder / "tiles.tsj", head | {"tilecount": rows * COLUMNS, "tiles": self.shapes})


def write_json(path, document):
    """Compact JSON with a line for each layer, object, tile, frame and tag."""
    text = json.dumps(document, separators=(",", ":"))
    entry = r'(?<!"objects":\[)(?<!"properties":\[)(?=\{"(id|filename|name)":)'
    path.write_text(re.sub(entry, "\n", text) + "\n")


def _backdrops():
    for name, _, (x, y) in backdrop.LAYERS:
        size = {"imagewidth": backdrop.WIDTH, "imageheight": backdrop.HEIGHT}
        motion = {"parallaxx": x, "parallaxy": y, "repeatx": True}
        yield _layer("imagelayer", name, image=f"{name}.png", **size, **motion)


def _things():
    for number, (kind, x, y, values) in enumerate(things(), 1):
        listed = [{"name": name, "type": "float", "value": value} for name, value in values.items()]
        yield _object(number, kind, x, y, point=True, **({"properties": listed} if listed else {}))


def write_level(folder):
    tileset, points = Tileset(), list(_things())
    earth = tileset.cut("ground", ground.paint(), SURFACES)
    planks = tileset.cut("planks", decor.planks(), "=")
    trees, details = tileset.cut("trees", decor.trees()), tileset.cut("decor", decor.details())
    tileset.write(folder)
    # Unseen walls keep the hero from walking off either end.
    walls = [
        _object(number, "solid", x, -HEIGHT * TILE, width=TILE, height=2 * HEIGHT * TILE)
        for number, x in enumerate((-TILE, WIDTH * TILE), len(points) + 1)
    ]
    layers = [*_backdrops(), trees, earth, details, planks]
    for name, objects in (("walls", walls), ("things", points)):
        layers.append(_layer("objectgroup", name, draworder="topdown", objects=objects))
    level = {"type": "map", **VERSION, "orientation": "orthogonal", "renderorder": "right-down"}
    level |= {"width": WIDTH, "height": HEIGHT, "tilewidth": TILE, "tileheight": TILE}
    level |= {"infinite": False, "backgroundcolor": RAMPS["blue"][3]}
    # The backdrops lie as they were painted when the camera is in the bottom left corner.
    level |= {"parallaxoriginx": SCREEN[0] // 2, "parallaxoriginy": HEIGHT * TILE - SCREEN[1] // 2}
    level |= {"nextlayerid": len(layers) + 1, "nextobjectid": walls[-1]["id"] + 1}
    level["tilesets"] = [{"firstgid": 1, "source": "tiles.tsj"}]
    level["layers"] = [{"id": number, **layer} for number, layer in enumerate(layers, 1)]
    write_json(folder / "level.tmj", level)
