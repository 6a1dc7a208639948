//! Writes a report as a web page.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::coverage::Coverage;
use super::report::Report;
use super::run::{Game, Run};
use super::symptom::{Fault, Found};
use crate::app::headless::LazyGraphics;
use crate::assets::Pixels;
use crate::error::Result;
use crate::history::write_atomically;

const STYLE: &str = "body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; \
    padding: 0 1rem; background: #14101f; color: #e8e4f0 } h1, h2 { color: #ffcd4a } a { color: #8fc7ff } \
    section { background: #241d38; border-radius: 8px; padding: .2rem 1.2rem 1rem; margin: 1rem 0 } \
    img { max-width: 100%; min-width: min(100%, 30rem); image-rendering: pixelated; background: #000; \
    border-radius: 4px } pre { overflow-x: auto } summary { cursor: pointer }";

pub(super) fn write(
    folder: &Path,
    game: &Game,
    report: &Report,
    found: &[Found],
    coverage: &Coverage,
) -> Result<()> {
    let title = escaped(game.first_take(0)?.setup.game());
    let mut page = format!(
        "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\n\
         <title>Play-test of {title}</title><style>{STYLE}</style>\n<h1>Play-test of {title}</h1>\n<p>{}</p>\n",
        report.summary
    );
    for (number, (finding, found)) in (1..).zip(report.findings().iter().zip(found)) {
        page += &format!("<section><h3>{number}. {}</h3>\n", with_code(&finding.to_string()));
        if finding.fault() != Fault::Unreached {
            if let Some(picture) = picture_of(game, found) {
                picture.save_png(folder.join(format!("{number}.png")))?;
                page += &format!("<img src={number}.png alt='The game at this finding'>\n");
            }
            finding.save_replay(folder.join(format!("{number}.replay")))?;
            let (presses, test) = (finding.presses(), escaped(finding.as_test()));
            page += &format!(
                "<p>Presses: {presses}. <a href={number}.replay download>Its replay</a></p>\n\
                 <details><summary>As a test</summary><pre>{test}</pre></details>\n"
            );
        }
        page += "</section>\n";
    }
    page += "<h2>What was covered</h2>\n";
    page += &list("Screens", coverage.screens.iter().filter(|&&it| it != "()"));
    page += &list("Languages", &coverage.languages);
    page += &list("Goals reached", &coverage.goals_reached);
    page += &list("Places", coverage.places.iter().filter(|it| !it.is_empty()));
    page += &list("Lines and choices that were not reached", report.unreached());
    write_atomically(folder.join("index.html"), page)
}

/// Of a game that fails, it is the last tick before that.
fn picture_of(game: &Game, Found { symptom, take, .. }: &Found) -> Option<Pixels> {
    let fails = matches!(symptom.fault, Fault::Panic | Fault::Error);
    let take = take.until(take.ticks.saturating_sub(fails.into()));
    let mut run = Run::start_with(game, &take, Rc::new(RefCell::new(LazyGraphics::default())));
    run.follow(&take, |_| false);
    if !fails {
        // A window that has only just opened shows little.
        run.wait(20);
    }
    run.look_mut(|runner| runner.context.capture(1.0).ok()).flatten()
}

fn list(heading: &str, items: impl IntoIterator<Item: AsRef<str>>) -> String {
    let items: Vec<_> =
        items.into_iter().map(|it| format!("<li>{}\n", escaped(it.as_ref()))).collect();
    match items.len() {
        0 => String::new(),
        count => format!(
            "<details><summary>{heading}: {count}</summary><ul>\n{}</ul></details>\n",
            items.concat()
        ),
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Messages quote names between backticks.
fn with_code(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => escaped(part),
        _ => format!("<code>{}</code>", escaped(part)),
    };
    text.split('`').enumerate().map(part).collect()
}
