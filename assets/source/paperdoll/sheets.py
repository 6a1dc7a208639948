"""Packs a part's frames into a PNG, and describes it in Aseprite's array format."""

import json

from PIL import Image

from .canvas import FRAME_SIZE

SHEET_WIDTH = 256
GUTTER = 1  # keeps a neighbour from bleeding in when the sheet is filtered


def write_sheet(part, folder):
    frames, tags, sprites = [], [], {}
    for piece in part.pieces:
        for (action, direction), images in piece.images.items():
            name = f"{piece.prefix}{action.name}_{direction.name}"
            last = len(frames) + len(images) - 1
            tags.append({"name": name, "from": len(frames), "to": last, "direction": "forward"})
            for pixels, seconds in zip(images, action.frame_times):
                image = Image.fromarray(pixels)
                box = image.getbbox() or (0, 0, 1, 1)
                sprite = image.crop(box)
                key = (sprite.size, sprite.tobytes())
                sprites[key] = sprite
                frames.append((key, box[:2], seconds))

    sheet, places = _pack(sprites)
    sheet.save(folder / f"{part.name}.png", optimize=True)
    records = [
        {
            "filename": str(index),
            "frame": _rectangle(places[key], sprites[key].size),
            "spriteSourceSize": _rectangle(corner, sprites[key].size),
            "sourceSize": {"w": FRAME_SIZE, "h": FRAME_SIZE},
            "duration": round(seconds * 1000),
        }
        for index, (key, corner, seconds) in enumerate(frames)
    ]
    (folder / f"{part.name}.json").write_text(
        f'{{"frames":{_one_a_line(records)},'
        f'"meta":{{"image":"{part.name}.png","frameTags":{_one_a_line(tags)}}}}}\n'
    )


def _pack(sprites):
    """Fills shelves, tallest sprites first. Returns the sheet and each sprite's corner."""
    places = {}
    x = y = bottom = 0
    for key, sprite in sorted(sprites.items(), key=lambda entry: -entry[1].height):
        if x + sprite.width > SHEET_WIDTH:
            x, y = 0, bottom + GUTTER
        places[key] = (x, y)
        x += sprite.width + GUTTER
        bottom = max(bottom, y + sprite.height)
    sheet = Image.new("RGBA", (SHEET_WIDTH, bottom))
    for key, place in places.items():
        sheet.paste(sprites[key], place)
    return sheet, places


def _rectangle(corner, size):
    return dict(zip("xywh", (*corner, *size)))


def _one_a_line(records):
    return "[\n" + ",\n".join(json.dumps(record, separators=(",", ":")) for record in records) + "\n]"
