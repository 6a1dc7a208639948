//! Loose ends, and lines that nothing leads to.

#[cfg(any(feature = "story", feature = "events"))]
use super::*;

#[cfg(feature = "story")]
fn story(json: impl Into<Vec<u8>>) -> App {
    App::new("Story").assets(Assets::new().embed("tale.ink.json", json.into())).script(async |cx| {
        let story = proscenium::story::Story::new("tale.ink.json");
        cx.play_story(&story).await.map(|()| cx.quit())
    })
}

/// A question with two answers. The second leads to `knot`.
#[cfg(feature = "story")]
fn crossroads(knot: &str, cave_ends: bool) -> App {
    use serde_json::json;
    let choice = |text: &str, to: &str| {
        [
            json!("ev"),
            json!("str"),
            json!(text),
            json!("/str"),
            json!("/ev"),
            json!({"*": to, "flg": 20}),
        ]
    };
    let mut fork = vec![json!("^Which way?"), json!("\n")];
    fork.extend([choice("^Home", "0.c-0"), choice("^Onward", "0.c-1")].concat());
    fork.push(json!({"c-0": [{"->": "home"}, {"#f": 5}], "c-1": [{"->": knot}, {"#f": 5}]}));
    let cave = json!(["^It is dark.", "\n", if cave_ends { "end" } else { "nop" }, null]);
    let knots =
        json!({"home": ["^Tea is ready.", "#", "^cosy", "/#", "\n", "end", null], "cave": cave});
    story(json!({"inkVersion": 21, "root": [fork, "done", knots], "listDefs": {}}).to_string())
}

#[test]
#[cfg(feature = "story")]
fn a_loose_end_and_a_knot_that_nothing_leads_to_are_found() {
    caught(|is_faulty| crossroads("cave", !is_faulty), Fault::Error, &["loose end", "`cave`"]);
    let game = |is_faulty| crossroads(if is_faulty { "home" } else { "cave" }, true);
    caught_in(
        MANY_TICKS,
        game,
        Fault::Unreached,
        &["\"It is dark.\"", "the knot `cave` of tale.ink.json"],
    );
}

#[test]
#[cfg(feature = "story")]
fn the_loose_end_in_the_intercept_is_found() -> Result<()> {
    let file = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/formats/ink/TheIntercept-loose-end.ink.json"
    );
    let Ok(json) = std::fs::read(file) else {
        eprintln!("skipped: there is no {file}");
        return Ok(());
    };
    let report = Playtest::new(move || Ok(story(json.clone()))).ticks(20_000).run()?;
    let [finding] = report.findings() else { panic!("{report}") };
    assert!(finding.to_string().contains("loose end"), "{finding}");
    assert!(!report.unreached().is_empty(), "so short a play cannot have read all of it");
    Ok(())
}

#[test]
#[cfg(feature = "events")]
fn an_event_that_never_fires_is_found() {
    use proscenium::events::{Runner, Vocabulary};
    fn town(is_faulty: bool) -> App {
        let at = if is_faulty { 12 } else { 2 };
        let events = format!("[[events]]\nat = [{at}, 0]\non.enter = [{{ say = 'A well.' }}]");
        let mut runner = None;
        let mut last = IVec2::ZERO;
        let app = room(move |cx, cell| {
            if runner.is_none() {
                runner
                    .insert(Runner::new(
                        cx,
                        Vocabulary::<()>::new(),
                        Grid::orthogonal((20.0, 20.0)),
                    ))
                    .set_files(cx, &["town.toml"])?;
            }
            if let Some(runner) =
                runner.as_ref().filter(|_| std::mem::replace(&mut last, cell) != cell)
            {
                runner.raise(cx, "enter", Some(cell))?;
            }
            Ok(true)
        });
        app.assets(Assets::new().embed("town.toml", events.into_bytes()))
    }
    caught_in(MANY_TICKS, town, Fault::Unreached, &["\"A well.\"", "line 1 of town.toml"]);
}
