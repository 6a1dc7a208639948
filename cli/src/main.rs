//! The `proscenium` command: starts a game, helps to translate it, and packages it for its players.

mod bundle;
mod lines;
mod new;
mod strings;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "proscenium", version, about)]
enum Command {
    /// Make a small game to start from
    New(new::Options),
    /// Build the game in this folder, and write a zip for its players
    Bundle(bundle::Options),
    /// List the lines of an Ink story for a translator
    Lines(lines::Options),
    /// Check the string tables of the game in this folder
    Strings(strings::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::New(options) => new::run(&options),
        Command::Bundle(options) => bundle::run(&options),
        Command::Lines(options) => lines::run(&options),
        Command::Strings(options) => strings::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
