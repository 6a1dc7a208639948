//! Gathers the licences of all that a program links into one text.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::Package;
use walkdir::WalkDir;

use super::compile::Program;
use super::project::{Project, Settings, folder_of};

/// How the name of a licence's file or folder starts, in small letters.
const PREFIXES: [&str; 6] = ["license", "licence", "copying", "copyright", "notice", "unlicense"];

const RULE: &str =
    "--------------------------------------------------------------------------------";

pub fn gather(project: &Project, program: &Program) -> Result<String> {
    let mut list = String::new();
    // Many packages have the very same text, which then stands once.
    let mut holders_by_text = BTreeMap::<String, Vec<String>>::new();

    writeln!(
        list,
        "Rust's standard library (MIT OR Apache-2.0) https://github.com/rust-lang/rust"
    )?;
    for text in standard_texts("MIT OR Apache-2.0") {
        holders_by_text.entry(text).or_default().push("Rust's standard library".into());
    }
    if program.links_mingw {
        writeln!(list, "The MinGW-w64 runtime (ZPL-2.1, and public domain) https://mingw-w64.org")?;
        for text in standard_texts("ZPL-2.1") {
            holders_by_text.entry(text).or_default().push("The MinGW-w64 runtime".into());
        }
    }

    let linked = project.metadata.packages.iter().filter(|it| program.packages.contains(&it.id));
    for package in linked {
        let is_own = project.metadata.workspace_members.contains(&package.id);
        let texts = texts_of(package)?;
        if texts.is_empty() && is_own {
            continue;
        }
        let name = format!("{} {}", package.name, package.version);
        if texts.is_empty() {
            eprintln!("warning: {name} has no licence; make sure that you may ship it");
        }
        let license = package.license.as_deref().unwrap_or("see its text below");
        // Some licences, such as the MPL, ask that players are told where the source is.
        let source = package.repository.as_ref().or(package.homepage.as_ref());
        writeln!(list, "{name} ({license}) {}", source.map_or("", String::as_str))?;
        for text in texts {
            holders_by_text.entry(text).or_default().push(name.clone());
        }
    }

    let mut all = format!("{} is built with this software.\n\n{list}", project.title);
    for (text, holders) in holders_by_text {
        write!(all, "\n{RULE}\n{}\n{RULE}\n\n{text}\n", holders.join("\n"))?;
    }
    Ok(all)
}

/// A package's licence files or, if it has none, the standard texts of the licences that it names.
fn texts_of(package: &Package) -> Result<Vec<String>> {
    let folder = folder_of(package);
    let mut files = license_files(folder);
    files.extend(package.license_file.iter().map(|file| folder.join(file)));
    let mut texts = files.iter().map(|file| read(file)).collect::<Result<Vec<_>>>()?;
    if texts.is_empty() {
        let authors = match package.authors.join(", ") {
            nobody if nobody.is_empty() => format!("the authors of {}", package.name),
            authors => authors,
        };
        let standard = standard_texts(package.license.as_deref().unwrap_or_default());
        let fill_in = |text: &String| text.replace("<year> <copyright holders>", &authors);
        texts.extend(standard.iter().map(fill_in));
    }
    for file in Settings::of(package)?.licenses {
        texts.push(read(&folder.join(file))?);
    }
    texts.sort();
    texts.dedup();
    Ok(texts)
}

fn license_files(folder: &Path) -> Vec<PathBuf> {
    let is_license = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.depth() != 1 || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    };
    let walk = WalkDir::new(folder).max_depth(2).into_iter().filter_entry(is_license);
    walk.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

fn standard_texts(expression: &str) -> Vec<String> {
    let Ok(expression) = spdx::Expression::parse_mode(expression, spdx::ParseMode::LAX) else {
        return Vec::new();
    };
    let ids = expression.requirements().filter_map(|it| it.req.license.id());
    ids.map(|id| id.text().trim().to_owned()).collect()
}

fn read(file: &Path) -> Result<String> {
    let bytes = fs::read(file).with_context(|| file.display().to_string())?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").trim().into())
}
