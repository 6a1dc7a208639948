"""Cuts Noto Sans CJK down to the Chinese that the examples use, which then needs no system font.

Needs fontTools, and Debian's fonts-noto-cjk or the path of NotoSansCJK-Regular.ttc as an argument.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ASSETS = Path(__file__).resolve().parent.parent
DEBIAN_FONT = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
SIMPLIFIED_CHINESE = 2

for example, folder in [("dialog", "dialog"), ("tower", "tower/interface")]:
    text = "中文" + "".join(path.read_text(encoding="utf-8") for path in (ASSETS / example).rglob("*.toml"))
    font = TTFont((sys.argv[1:] or [DEBIAN_FONT])[0], fontNumber=SIMPLIFIED_CHINESE, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=[], name_IDs=["*"], desubroutinize=True))
    subsetter.populate(unicodes=[ord(sign) for sign in text if ord(sign) >= 0x3000])
    subsetter.subset(font)
    font.save(ASSETS / folder / "NotoSansSC-subset.otf")
