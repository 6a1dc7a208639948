"""Rewrites the art of the dialog example."""

import dialog_actors
import dialog_icons
import dialog_portraits
import dialog_room
import dialog_skins
from pixels import save_sheet


def main():
    save_sheet("dialog/room.png", [[dialog_room.room()]])
    save_sheet("dialog/keeper.png", [dialog_actors.keeper()])
    save_sheet("dialog/traveller.png", [dialog_actors.traveller()])
    save_sheet("dialog/cat.png", [dialog_actors.cat()])
    save_sheet("dialog/portraits.png", [dialog_portraits.keeper(), dialog_portraits.traveller()])
    save_sheet("dialog/icons.png", [dialog_icons.icons()])
    save_sheet("dialog/parchment.png", [[dialog_skins.parchment()]])
    save_sheet("dialog/windowskin.png", [[dialog_skins.windowskin()]])


if __name__ == "__main__":
    main()
