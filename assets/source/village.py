"""Rewrites the art of the village example."""

import village_effects
import village_ground
import village_houses
import village_interior
import village_keeper
import village_plants
import village_props
from pixels import save_sheet

PICTURES = {
    "path": village_ground.path,
    "house": village_houses.shop,
    "cottage": village_houses.cottage,
    "interior": village_interior.room,
    "fence": village_props.fence,
    "well": village_props.well,
    "barrel": village_props.barrel,
    "lamp": village_props.lamp,
    "pebbles": village_props.pebbles,
    "oak": village_plants.oak,
    "pine": village_plants.pine,
    "bush": village_plants.bush,
    "flowers": village_plants.flowers,
    "lilies": village_plants.lilies,
    "leaves": village_plants.leaves,
}

STRIPS = {
    "grass": village_ground.grass,
    "water": village_ground.water,
    "smoke": village_effects.smoke,
    "fireball": village_effects.fireball,
    "burst": village_effects.burst,
    "shopkeeper": village_keeper.idle,
}


def main():
    for name, draw in PICTURES.items():
        save_sheet(f"village/{name}.png", [[draw()]])
    for name, draw in STRIPS.items():
        save_sheet(f"village/{name}.png", [draw()])


if __name__ == "__main__":
    main()
