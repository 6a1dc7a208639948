"""Rewrites everything in assets/paperdoll/. Needs Pillow and numpy."""

from pathlib import Path

from paperdoll.manifests import write_part, write_rig
from paperdoll.parts import draw_parts
from paperdoll.props import draw_dummy, draw_shadow
from paperdoll.sheets import write_sheet
from paperdoll.yard import draw_ground


def main():
    folder = Path(__file__).resolve().parent.parent / "paperdoll"
    folder.mkdir(exist_ok=True)
    write_rig(folder)
    for part in draw_parts():
        write_sheet(part, folder)
        write_part(part, folder)
    for name, draw in (("ground", draw_ground), ("dummy", draw_dummy), ("shadow", draw_shadow)):
        draw().save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
