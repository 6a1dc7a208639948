"""Rewrites the art of the cutscene example."""

import cutscene_actors
import cutscene_castle
import cutscene_props
import cutscene_set
from pixels import save_sheet


def main():
    save_sheet("cutscene/set.png", [[cutscene_set.backdrop()]])
    save_sheet("cutscene/gate.png", [[cutscene_castle.portcullis()]])
    save_sheet("cutscene/tree.png", [[cutscene_props.tree()]])
    save_sheet("cutscene/fire.png", [cutscene_props.fire()])
    save_sheet("cutscene/emotes.png", [cutscene_props.emotes()])
    save_sheet("cutscene/knight.png", cutscene_actors.knight())
    save_sheet("cutscene/mage.png", cutscene_actors.mage())
    save_sheet("cutscene/thief.png", cutscene_actors.thief())


if __name__ == "__main__":
    main()
