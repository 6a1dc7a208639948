//! The game's side of `proscenium strings`, which runs it with a variable set. Only the game itself
//! knows its tables, codes and fonts.

use super::App;
use super::headless::Headless;
use crate::error::{Result, invalid};
use crate::history::Saves;
use crate::text::Strings;

/// Returns the app, if that is still to be run.
pub(super) fn follow(app: App) -> Result<Option<App>> {
    let command = std::env::var("PROSCENIUM_STRINGS").ok().filter(|_| !crate::IS_BUNDLED);
    match command.as_deref() {
        Some("check") => check(app).map(|()| None),
        Some("pseudo") => Ok(Some(app.setup(|cx| cx.strings_mut().set_language(Strings::PSEUDO)))),
        _ => Ok(Some(app)),
    }
}

fn check(app: App) -> Result<()> {
    let game = Headless::new(app.saves(Saves::in_memory()).record(None))?;
    let cx = &game.session.runner.context;
    let (languages, problems) = (cx.strings().languages(), cx.check_strings());
    if languages.is_empty() {
        return Err(invalid!(
            "the game has added no string table by the time its first screen opens"
        ));
    }
    problems.iter().for_each(|problem| println!("{problem}"));
    if !problems.is_empty() {
        return Err(invalid!("mistakes in the string tables: {}", problems.len()));
    }
    println!("No mistakes in {}.", languages.join(", "));
    Ok(())
}
