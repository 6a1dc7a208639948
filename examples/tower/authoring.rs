//! Tools for those who make towers: `check` looks for mistakes, and `new` starts one.

mod chinese;
mod lint;
mod new;

use std::path::Path;

use proscenium::prelude::*;

pub use self::new::new;
use crate::data::Tower;
use crate::rules::Route;

/// The number of floors, or every mistake as `FILE:LINE: what`.
pub fn check(folder: &Path, is_in_chinese: bool) -> Result<usize, Vec<String>> {
    let examine = || {
        let tower = Tower::load(&crate::assets(), folder)?;
        Route::default().check(&tower)?;
        Result::<_>::Ok((tower.floors.len(), lint::lint(&tower)?))
    };
    let problems = match examine() {
        Ok((floors, problems)) if problems.is_empty() => return Ok(floors),
        Ok((_, problems)) => problems,
        Err(error) => error.to_string().lines().map(String::from).collect(),
    };
    Err(problems
        .into_iter()
        .map(|it| if is_in_chinese { chinese::translate(&it) } else { it })
        .collect())
}

/// Nothing is ever written over an author's files.
pub fn expect_empty(folder: &Path) -> Result<()> {
    match folder.read_dir().map(|mut entries| entries.next()) {
        Ok(Some(_)) => Err(Error::file(folder, "this folder is not empty; name a new one")),
        _ => Ok(()),
    }
}
