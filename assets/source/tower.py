"""Rewrites the art of the tower example, and the ghost of the hello example.

Needs Pillow and numpy.
"""

import tower_ghost
from pixels import save_sheet
from tower import cellar_monsters, forge_monsters, frost_monsters, hero
from tower.drawing import still
from tower.effects import effects
from tower.ground import decor, ground
from tower.icons import icons
from tower.items import items
from tower.library import write_library
from tower.people import people
from tower.scenery import DAWN, ECLIPSE, view
from tower.terrains import terrains
from tower.things import things
from tower.tools import tools


def main():
    groups = {
        "ground": ground(),
        "decor": decor(),
        "things": things(),
        "items": items() | tools(),
        "people": {"hero": still(hero.portrait())} | people(),
        "cellar_monsters": cellar_monsters.monsters(),
        "frost_monsters": frost_monsters.monsters(),
        "forge_monsters": forge_monsters.monsters(),
    }
    write_library(terrains(), groups)
    hero.write_doll()
    save_sheet("tower/interface/effects.png", effects())
    save_sheet("tower/interface/icons.png", [icons()])
    save_sheet("tower/interface/title.png", [[view(ECLIPSE)]])
    save_sheet("tower/interface/ending.png", [[view(DAWN)]])
    save_sheet("hello/ghost.png", [[tower_ghost.ghost()]])


if __name__ == "__main__":
    main()
