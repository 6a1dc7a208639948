"""Cuts Noto fonts down to the characters that the examples use, which then need no system font.

Needs fontTools, and Debian's fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji.
"""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ASSETS = Path(__file__).resolve().parent.parent
NOTO = Path("/usr/share/fonts/truetype/noto")
CJK = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
CJK_SERIF = CJK.with_name("NotoSerifCJK-Bold.ttc")
JAPANESE, SIMPLIFIED_CHINESE = 0, 2


def text_of(folder, pattern="*.toml"):
    return "".join(path.read_text(encoding="utf-8") for path in (ASSETS / folder).rglob(pattern))


def cut(source, target, signs, number=-1, **options):
    font = TTFont(source, fontNumber=number, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(name_IDs=["*"], desubroutinize=True, **options))
    subsetter.populate(unicodes=[ord(sign) for sign in signs])
    subsetter.subset(font)
    font.save(ASSETS / target)


def cut_cjk(target, text, number, source=CJK):
    cut(source, target, [sign for sign in text if 0x3000 <= ord(sign) <= 0xFFFF], number, layout_features=[])


cut_cjk("dialog/NotoSansSC-subset.otf", "中文" + text_of("dialog"), SIMPLIFIED_CHINESE)
cut_cjk("tower/interface/NotoSansSC-subset.otf", "中文" + text_of("tower"), SIMPLIFIED_CHINESE)
cut_cjk("editor/NotoSansSC-subset.otf", "中文" + text_of("editor") + text_of("peach"), SIMPLIFIED_CHINESE)
cut_cjk("peach/NotoSerifSC-subset.otf", text_of("peach") + text_of("tower/interface"), SIMPLIFIED_CHINESE, CJK_SERIF)

cut_cjk("widgets/fonts/Chinese.otf", "中文" + text_of("widgets", "zh.toml"), SIMPLIFIED_CHINESE)
cut_cjk("widgets/fonts/Japanese.otf", "日本語" + text_of("widgets", "ja.toml"), JAPANESE)
cut(NOTO / "NotoColorEmoji.ttf", "widgets/fonts/Emoji.ttf", "👍🏽")
for script, tag, name in [("Arabic", "ar", "العربية"), ("Devanagari", "hi", "हिन्दी"), ("Thai", "th", "ไทย")]:
    signs = [sign for sign in name + text_of("widgets", f"{tag}.toml") if not sign.isascii()]
    # Shaping takes Thai's sara am apart, into nikhahit and sara aa.
    signs += "\u0e4d\u0e32"
    for weight in ["Regular", "Bold"]:
        cut(NOTO / f"NotoSans{script}-{weight}.ttf", f"widgets/fonts/{script}-{weight}.ttf", signs, hinting=False)
