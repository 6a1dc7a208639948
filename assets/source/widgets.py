"""Rewrites the art of the widgets example."""

import widgets_cards
from pixels import save_sheet


def main():
    save_sheet("widgets/cards.png", [widgets_cards.cards()])


if __name__ == "__main__":
    main()
