//! Where the benchmarks find a large font.

const DEBIAN_CJK_FONT: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

/// The file named by `CJK_FONT`, or else that of Debian's `fonts-noto-cjk`.
pub fn cjk_font_path() -> String {
    std::env::var("CJK_FONT").unwrap_or(DEBIAN_CJK_FONT.into())
}
