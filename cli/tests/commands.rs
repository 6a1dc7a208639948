//! The command, as far as it goes without building a game. `./dev check-release` does the rest.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use zip::ZipArchive;

const PROGRAM: &str = env!("CARGO_BIN_EXE_proscenium");

/// Returns its complaint if it fails.
fn run(program: impl AsRef<Path>, folder: &Path, arguments: &[&str]) -> Result<(), String> {
    let output =
        Command::new(program.as_ref()).current_dir(folder).args(arguments).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr).into_owned();
    if output.status.success() { Ok(()) } else { Err(complaint) }
}

fn write(folder: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
}

fn manifest(folder: &Path) -> toml::Table {
    fs::read_to_string(folder.join("Cargo.toml")).unwrap().parse().unwrap()
}

#[test]
fn a_new_game_has_its_name_its_files_and_this_checkout() {
    let folder = tempfile::tempdir().unwrap();
    run(PROGRAM, folder.path(), &["new", "我的 games/Apple quest"]).unwrap();
    let game = folder.path().join("我的 games/Apple quest");
    let manifest = manifest(&game);
    assert_eq!(manifest["package"]["name"].as_str(), Some("apple-quest"));
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    assert_eq!(manifest["dependencies"]["proscenium"]["path"].as_str(), checkout.to_str());
    let code = fs::read_to_string(game.join("src/main.rs")).unwrap();
    assert!(code.contains(r#"App::new("Apple Quest")"#) && code.contains(r#""apple-quest""#));
    for picture in checkout.join("cli/template/assets").read_dir().unwrap() {
        assert!(game.join("assets").join(picture.unwrap().file_name()).is_file());
    }
}

#[test]
fn a_new_game_never_overwrites_and_needs_a_name_that_cargo_takes() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("mine/notes.txt", "")]);
    for (name, cause) in [("mine", "exists"), ("2048", "start with a letter"), ("test", "reserved")]
    {
        let complaint = run(PROGRAM, folder.path(), &["new", name]).unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_command_installed_from_git_depends_on_that_branch() {
    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let source = "git+https://example.org/engine.git?branch=stable#0123abc";
    let list = format!("[v1]\n\"proscenium-cli 0.1.0 ({source})\" = [\"proscenium\"]");
    write(root.path(), &[(".crates.toml", &list), ("bin/.keep", "")]);
    let installed = root.path().join("bin").join(Path::new(PROGRAM).file_name().unwrap());
    fs::hard_link(PROGRAM, &installed).unwrap();
    run(installed, root.path(), &["new", "game"]).unwrap();
    assert_eq!(
        manifest(&root.path().join("game"))["dependencies"]["proscenium"].to_string(),
        r#"{ branch = "stable", git = "https://example.org/engine.git" }"#
    );
}

/// A game with two dependencies, one of which has no licence file.
fn small_project() -> TempDir {
    let folder = tempfile::Builder::new().prefix("游戏 folder").tempdir().unwrap();
    let package = |name: &str| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    let game = package("quest")
        + "metadata.proscenium.title = 'Quest & Co'\n[dependencies]\n\
           filed.path = '../filed'\nbare.path = '../bare'\n[build-dependencies]\ntool.path = '../tool'";
    let filed = package("filed") + "license = 'MIT'\nmetadata.proscenium.licenses = ['OFL.txt']";
    let bare = package("bare") + "license = 'MIT'\nauthors = ['The Bare Project']";
    write(
        folder.path(),
        &[
            ("game/Cargo.toml", &game),
            ("game/build.rs", "fn main() {}"),
            ("game/src/main.rs", r#"fn main() { print!(env!("PROSCENIUM_BUNDLE")) }"#),
            ("game/assets/地图/first map.toml", "version = 1"),
            ("game/assets/.DS_Store", ""),
            ("filed/Cargo.toml", &filed),
            ("filed/src/lib.rs", ""),
            ("filed/LICENSE-MIT", "The words of its own licence"),
            ("filed/OFL.txt", "The words of its font's licence"),
            ("bare/Cargo.toml", &bare),
            ("bare/src/lib.rs", ""),
            ("tool/Cargo.toml", &(package("tool") + "license = 'GPL-3.0-only'")),
            ("tool/src/lib.rs", ""),
        ],
    );
    folder
}

fn bundle(project: &TempDir, arguments: &[&str]) -> Result<ZipArchive<File>, String> {
    let game = project.path().join("game");
    run(PROGRAM, &game, &[&["bundle", "--out", "out.zip"], arguments].concat())?;
    Ok(ZipArchive::new(File::open(game.join("out.zip")).unwrap()).unwrap())
}

fn read(zip: &mut ZipArchive<File>, name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

#[cfg(target_os = "linux")]
#[test]
fn a_linux_zip_runs_and_has_the_licences_of_what_is_linked() {
    let project = small_project();
    let mut zip = bundle(&project, &["--target", "linux"]).unwrap();
    let out = project.path().join("unpacked");
    zip.extract(&out).unwrap();
    assert_eq!(Command::new(out.join("quest/quest")).output().unwrap().stdout, b"1");
    assert!(out.join("quest/icon.png").is_file() && !out.join("quest/assets/.DS_Store").exists());
    assert_eq!(read(&mut zip, "quest/assets/地图/first map.toml"), b"version = 1");
    let licenses = fs::read_to_string(out.join("quest/LICENSES.txt")).unwrap();
    for words in
        ["its own licence", "its font's licence", "(c) The Bare Project", "standard library"]
    {
        assert!(licenses.contains(words), "{words} is not in\n{licenses}");
    }
    assert!(!licenses.contains("GPL-3.0"));
}

#[cfg(not(target_os = "macos"))]
#[test]
fn a_macos_zip_is_an_app() {
    let project = small_project();
    let complaint = bundle(&project, &["--target", "macos"]).unwrap_err();
    assert!(complaint.contains("only on macos") && complaint.contains("--program"), "{complaint}");

    let mut zip = bundle(&project, &["--target", "macos", "--program", "build.rs"]).unwrap();
    let contents = "Quest & Co.app/Contents";
    let info = read(&mut zip, &format!("{contents}/Info.plist"));
    let info: plist::Dictionary =
        plist::Value::from_reader_xml(&*info).unwrap().into_dictionary().unwrap();
    assert_eq!(info["CFBundleName"].as_string(), Some("Quest & Co"));
    let program = format!("{contents}/MacOS/{}", info["CFBundleExecutable"].as_string().unwrap());
    assert_eq!(zip.by_name(&program).unwrap().unix_mode(), Some(0o100_755));
    let icon = format!("{contents}/Resources/{}", info["CFBundleIconFile"].as_string().unwrap());
    assert_eq!(icns::IconFamily::read(&*read(&mut zip, &icon)).unwrap().available_icons().len(), 5);
    assert!(zip.by_name(&format!("{contents}/Resources/assets/地图/first map.toml")).is_ok());
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_windows_cannot_unpack_are_refused_before_the_build() {
    for (name, cause) in [("地图/First Map.toml", "letter case"), ("what?.png", "`?`")] {
        let project = small_project();
        write(&project.path().join("game/assets"), &[(name, "")]);
        let complaint = bundle(&project, &["--target", "windows"]).unwrap_err();
        assert!(complaint.contains(name) && complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn lines_lists_what_a_translation_lacks_or_has_from_another_text() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/dialog");
    run(PROGRAM, &example, &["lines", "tea.ink.json", "tea.zh.toml"]).unwrap();

    let table = fs::read_to_string(example.join("tea.zh.toml")).unwrap();
    let edited = table
        .replace("# I can count, thank you.", "# I can count.")
        .replace("\nsea3 =", "\nother =");
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("zh.toml", &format!("\u{feff}{}", edited.replace('\n', "\r\n")))]);
    let mut command = Command::new(PROGRAM);
    command.arg("lines").arg(example.join("tea.ink.json")).arg(folder.path().join("zh.toml"));
    let output = command.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "error: 1 missing, and 1 outdated\n");
    let listing: toml::Table = String::from_utf8_lossy(&output.stdout).parse().unwrap();
    let texts: Vec<_> = listing.values().filter_map(toml::Value::as_str).collect();
    assert_eq!(texts, ["No. It is morning.", "I can count, thank you."]);
}
