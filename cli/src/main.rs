//! The `proscenium` command: starts a game, and packages it for its players.

mod bundle;
mod new;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "proscenium", version, about)]
enum Command {
    /// Make a small game to start from
    New(new::Options),
    /// Build the game in this folder, and write a zip for its players
    Bundle(bundle::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::New(options) => new::run(&options),
        Command::Bundle(options) => bundle::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
