//! The manual's pages agree with the files that they show, and with each other.

use std::path::Path;

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn written_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.is_empty()).collect()
}

#[test]
fn the_second_tutorial_shows_all_of_its_game() {
    let page = read("docs/rpg.md");
    let blocks = page.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next());
    let code: String = blocks.collect();
    assert_eq!(written_lines(&code), written_lines(&read("docs/rpg/src/main.rs")));

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/rpg/assets");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let typed: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "toml")).collect();
    assert!(!typed.is_empty());
    for path in typed {
        assert!(page.contains(&read(&path)), "{}", path.display());
    }
}

#[test]
fn every_link_leads_to_a_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root.to_owned(), root.join("docs")].map(|folder| folder.read_dir().unwrap());
    let pages = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = read(&page);
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|it| !it.is_empty() && !it.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{target} in {}", page.display());
        }
    }
}
