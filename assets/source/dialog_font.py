"""Cuts Noto Sans CJK down to the dialog example's Chinese, which then needs no system font.

Needs fontTools, and Debian's fonts-noto-cjk or the path of NotoSansCJK-Regular.ttc as an argument.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FOLDER = Path(__file__).resolve().parent.parent / "dialog"
DEBIAN_FONT = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
SIMPLIFIED_CHINESE = 2

text = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("*.toml"))
font = TTFont((sys.argv[1:] or [DEBIAN_FONT])[0], fontNumber=SIMPLIFIED_CHINESE, recalcTimestamp=False)
subsetter = subset.Subsetter(subset.Options(layout_features=[], name_IDs=["*"], desubroutinize=True))
subsetter.populate(unicodes=[ord(sign) for sign in text if ord(sign) >= 0x3000])
subsetter.subset(font)
font.save(FOLDER / "NotoSansSC-subset.otf")
