//! Which of the system's fonts to try first.

use fontdb::{FaceInfo, Language, Style};
use unicode_script::Script;

use crate::text::language::HanForms;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Emoji,
    Han(HanForms),
    Script(Script),
}

/// The usual sans-serif families of Linux, Windows and macOS. A CJK font's own tables cannot be
/// trusted for its region: Noto's Japanese and Chinese fonts claim the same code pages.
fn usual_families(purpose: Purpose) -> &'static [&'static str] {
    use HanForms::*;
    match purpose {
        Purpose::Emoji => &["Noto Color Emoji", "Segoe UI Emoji", "Apple Color Emoji", "Twemoji"],
        Purpose::Han(Simplified) => &[
            "Noto Sans CJK SC",
            "Noto Sans SC",
            "Source Han Sans SC",
            "Source Han Sans CN",
            "Microsoft YaHei",
            "PingFang SC",
            "Hiragino Sans GB",
            "Heiti SC",
            "WenQuanYi Micro Hei",
            "SimHei",
            "SimSun",
        ],
        Purpose::Han(Traditional) => &[
            "Noto Sans CJK TC",
            "Noto Sans TC",
            "Source Han Sans TC",
            "Source Han Sans TW",
            "Microsoft JhengHei",
            "PingFang TC",
            "Heiti TC",
            "PMingLiU",
        ],
        Purpose::Han(HongKong) => &[
            "Noto Sans CJK HK",
            "Noto Sans HK",
            "Source Han Sans HC",
            "PingFang HK",
            "Noto Sans CJK TC",
            "Microsoft JhengHei",
            "Heiti TC",
        ],
        Purpose::Han(Japanese) => &[
            "Noto Sans CJK JP",
            "Noto Sans JP",
            "Source Han Sans JP",
            "Source Han Sans",
            "Yu Gothic",
            "Meiryo",
            "Hiragino Sans",
            "Hiragino Kaku Gothic ProN",
            "IPAexGothic",
            "MS Gothic",
        ],
        Purpose::Han(Korean) => &[
            "Noto Sans CJK KR",
            "Noto Sans KR",
            "Source Han Sans K",
            "Source Han Sans KR",
            "Malgun Gothic",
            "Apple SD Gothic Neo",
            "NanumGothic",
        ],
        Purpose::Script(_) => &[
            "Segoe UI",
            "Nirmala UI",
            "Leelawadee UI",
            "Geeza Pro",
            "Arial Hebrew",
            "Kohinoor Devanagari",
            "Thonburi",
        ],
    }
}

/// A font that is not listed tells its region by having a name in that language.
fn is_named_for(face: &FaceInfo, purpose: Purpose) -> bool {
    let wanted = match purpose {
        Purpose::Emoji => return face.post_script_name.contains("Emoji"),
        Purpose::Script(script) => return face.post_script_name.contains(script.full_name()),
        Purpose::Han(HanForms::Simplified) => Language::Chinese_PeoplesRepublicOfChina,
        Purpose::Han(HanForms::Traditional | HanForms::HongKong) => Language::Chinese_Taiwan,
        Purpose::Han(HanForms::Japanese) => Language::Japanese_Japan,
        Purpose::Han(HanForms::Korean) => Language::Korean_Korea,
    };
    face.families.iter().any(|(_, language)| *language == wanted)
}

/// Less is better. Plain sans-serif faces sit best beside the bundled font. The name settles ties,
/// so that the choice does not depend on the order of files on the disk.
pub(super) fn rank(face: &FaceInfo, purpose: Purpose) -> impl Ord + use<> {
    let name = &face.post_script_name;
    let is_family = |wanted: &&str| face.families.iter().any(|(name, _)| name == wanted);
    let listed = usual_families(purpose).iter().position(is_family);
    (
        // macOS has one that draws every character as a box.
        name.contains("LastResort"),
        listed.unwrap_or(usize::MAX),
        !is_named_for(face, purpose),
        face.style != Style::Normal,
        face.weight.0.abs_diff(400),
        name.contains("Mono") || name.contains("Emoji"),
        !name.contains("Sans"),
        name.clone(),
    )
}

#[test]
fn each_language_gets_its_own_font_on_windows_and_macos() {
    use HanForms::*;
    let face = |names: &[(&str, Language)]| FaceInfo {
        id: fontdb::ID::dummy(),
        source: fontdb::Source::Binary(std::sync::Arc::new([])),
        index: 0,
        families: names.iter().map(|&(name, language)| (name.into(), language)).collect(),
        post_script_name: names[0].0.replace(' ', ""),
        style: Style::Normal,
        weight: fontdb::Weight::NORMAL,
        stretch: fontdb::Stretch::Normal,
        monospaced: false,
    };
    let english = |name| face(&[(name, Language::English_UnitedStates)]);
    let best = |faces: &[FaceInfo], forms| {
        faces.iter().min_by_key(|face| rank(face, Purpose::Han(forms))).unwrap().families[0]
            .0
            .clone()
    };
    let systems = [
        [
            "Microsoft YaHei",
            "Microsoft JhengHei",
            "Yu Gothic",
            "Malgun Gothic",
            "MS Gothic",
            "Microsoft Sans Serif",
        ],
        [
            "PingFang SC",
            "PingFang TC",
            "Hiragino Sans",
            "Apple SD Gothic Neo",
            "Hiragino Sans GB",
            ".LastResort",
        ],
    ];
    for names in systems {
        let chosen =
            [Simplified, Traditional, Japanese, Korean].map(|it| best(&names.map(english), it));
        assert_eq!(chosen, names[..4]);
    }
    let unlisted = [
        face(&[
            ("A Gothic", Language::English_UnitedStates),
            ("ゴシック", Language::Japanese_Japan),
        ]),
        face(&[
            ("B Hei", Language::English_UnitedStates),
            ("黑体", Language::Chinese_PeoplesRepublicOfChina),
        ]),
    ];
    assert_eq!([Simplified, Japanese].map(|it| best(&unlisted, it)), ["B Hei", "A Gothic"]);
}
