//! Runs the game with a variable set, since only the game knows its string tables, codes and fonts.

use std::process::Command;

use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_enum)]
    action: Action,
    /// Arguments for `cargo run`, such as `--example NAME`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    cargo: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Action {
    /// List missing keys, unequal arguments, broken codes and characters that the game's fonts lack
    Check,
    /// Play with every line lengthened, to see what a translation would not fit into
    Pseudo,
}

pub fn run(Options { action, cargo }: &Options) -> Result<()> {
    let (name, failure) = match action {
        Action::Check => ("check", "the check did not pass"),
        Action::Pseudo => ("pseudo", "the game failed"),
    };
    let mut command = Command::new("cargo");
    command.arg("run").args(cargo).env("PROSCENIUM_STRINGS", name);
    ensure!(command.status().context("cannot run cargo")?.success(), failure);
    Ok(())
}
