"""Rewrites the art of the Peach Blossom Tower (桃源塔), whose cells are 32 pixels square.

Needs Pillow and numpy.
"""

from peach import figures, hero, scenery, terrains, things
from peach.drawing import save


def main():
    save("ground", [[tile] for tile in terrains.grounds()])
    save("wall", [[terrains.autotile(terrains.wall)]])
    save("pond", [[terrains.pond(0), terrains.pond(1)]])
    save("things", [[thing] for thing in things.fixtures()])
    save("tree", [[things.tree()]])
    save("items", [[item] for item in things.items()])
    save("skin", [[things.skin()]])
    save("monsters", figures.monsters())
    save("king", [figures.king()])
    save("people", figures.people())
    save("hero", hero.walk_cycles())
    save("title", [[scenery.view(scenery.DUSK)]])
    save("ending", [[scenery.view(scenery.MORNING)]])


if __name__ == "__main__":
    main()
