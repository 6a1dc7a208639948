"""Rewrites the art of the tower example, and the ghost of the hello example."""

import tower_ghost
import tower_items
import tower_monsters
import tower_people
import tower_tiles
from pixels import save_sheet


def main():
    save_sheet("tower/art/tiles.png", [tower_tiles.tiles()])
    save_sheet("tower/art/torch.png", [tower_tiles.torch()])
    save_sheet("tower/art/doors.png", tower_tiles.doors())
    save_sheet("tower/art/items.png", [tower_items.items()])
    save_sheet("tower/art/monsters.png", tower_monsters.monsters())
    save_sheet("tower/art/people.png", tower_people.people())
    save_sheet("tower/art/hero.png", tower_people.hero())
    save_sheet("tower/art/slash.png", [tower_people.slash()])
    save_sheet("hello/ghost.png", [[tower_ghost.ghost()]])


if __name__ == "__main__":
    main()
