//! Prints the public API from rustdoc's JSON. `./dev api` runs this.

use std::collections::BTreeSet;

use regex::Regex;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args().nth(1).ok_or("give the path of rustdoc's JSON")?;
    let builder = public_api::Builder::from_rustdoc_json(json);
    let api = builder.omit_blanket_impls(true).omit_auto_trait_impls(true).build()?;
    // Only a declaration keeps its path. So the prelude repeats no members, and the listing does
    // not change when another crate moves a type.
    let declaration = Regex::new(r"\bpub (mod|use|struct|enum|trait) proscenium")?;
    let path = Regex::new(r"\b(?:[a-z_0-9]+::)+([A-Z])")?;
    // These follow from an `impl` line, and differ between compilers.
    let derived = Regex::new(
        r"::(fmt|clone|eq|hash|cmp|partial_cmp|(de)?serialize|assert_\w+)[(<]|StructuralPartialEq|TrivialClone",
    )?;
    let lines = api.items().map(ToString::to_string).filter(|line| !derived.is_match(line));
    let lines = lines
        .map(|it| if declaration.is_match(&it) { it } else { path.replace_all(&it, "$1").into() });
    lines.collect::<BTreeSet<_>>().iter().for_each(|line| println!("{line}"));
    Ok(())
}
