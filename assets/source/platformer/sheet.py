"""Packs every clip into one sprite sheet, described in Aseprite's JSON."""

from pixels import canvas
from platformer import fox, things
from platformer.tiled import write_json

CELL, COLUMNS = 32, 8
PLAYED_ONCE = ("spring_bounce", "beetle_flat", "dust", "sparkle")


def write_sprites(folder):
    clips = fox.clips() | things.clips()
    rows = -(-sum(map(len, clips.values())) // COLUMNS)
    sheet, frames, tags = canvas(COLUMNS * CELL, rows * CELL), [], []
    whole = {"x": 0, "y": 0, "w": CELL, "h": CELL}
    for name, clip in clips.items():
        tag = {"name": name, "from": len(frames), "to": len(frames) + len(clip) - 1}
        repeat = {"repeat": "1"} if name in PLAYED_ONCE else {}
        tags.append(tag | {"direction": "forward"} | repeat)
        for number, (image, duration) in enumerate(clip):
            x, y = len(frames) % COLUMNS * CELL, len(frames) // COLUMNS * CELL
            sheet.paste(image, (x + (CELL - image.width) // 2, y + CELL - image.height))
            frame = {"filename": f"{name} {number}", "frame": whole | {"x": x, "y": y}}
            frame |= {"rotated": False, "trimmed": False, "spriteSourceSize": whole}
            frames.append(frame | {"sourceSize": {"w": CELL, "h": CELL}, "duration": duration})
    sheet.save(folder / "sprites.png", optimize=True)
    feet = {"frame": 0, "bounds": whole, "pivot": {"x": CELL // 2, "y": CELL}}
    meta = {"image": "sprites.png", "format": "RGBA8888", "scale": "1"}
    meta |= {"size": {"w": sheet.width, "h": sheet.height}, "frameTags": tags}
    meta["slices"] = [{"name": "feet", "color": "#0000ffff", "keys": [feet]}]
    write_json(folder / "sprites.json", {"frames": frames, "meta": meta})
