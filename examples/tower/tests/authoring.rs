//! Starting a tower, checking it and tracing it.

use proscenium::prelude::*;

use super::Draft;
use crate::authoring::{check, new};
use crate::console::trace::Trace;
use crate::console::verify;

pub fn starter() -> Result<Draft> {
    let draft = Draft(tempfile::Builder::new().prefix("我的 tower").tempdir().unwrap());
    new(draft.0.path()).map(|()| draft)
}

#[test]
fn a_new_tower_has_no_problems_is_won_and_is_never_written_over() -> Result<()> {
    let draft = starter()?;
    assert_eq!(check(draft.0.path(), false), Ok(2));
    assert_eq!(verify(draft.0.path(), None)?["won"], true);
    assert!(new(draft.0.path()).unwrap_err().to_string().contains("not empty"));
    Ok(())
}

#[test]
fn an_event_that_can_never_run_is_reported_in_either_language() -> Result<()> {
    let draft = starter()?;
    let event = "\n[[events]]\nat = [2, 4]\non.after_battle = [{ say = \"Well done.\" }]\n";
    draft.edit("floors/gate.toml", |text| text + event);
    let problems = check(draft.0.path(), false).unwrap_err();
    assert!(
        problems[0].contains("gate.toml:") && problems[0].contains("no monster"),
        "{problems:?}"
    );
    assert!(!check(draft.0.path(), true).unwrap_err()[0].contains("no monster"));
    Ok(())
}

#[test]
fn a_trace_gives_works_a_shop_and_answers_a_refused_command() -> Result<()> {
    let tower = starter()?.load()?;
    let mut trace = Trace::start(&tower, "")?;
    for line in ["give gold 7", "step left", "step left", "choose 0", "choose 1"] {
        trace.follow(line)?;
    }
    let before = trace.follow("choose 2")?;
    assert_eq!([&before["atk"], &before["def"], &before["gold"]], [12, 12, 1]);
    assert_eq!(trace.follow("step down")?, before);
    assert!(trace.follow("give glod 1").is_err());
    Ok(())
}

#[test]
fn a_skill_of_formulas_changes_the_fight() -> Result<()> {
    let draft = starter()?;
    let skill = r#"gold = 2
skills = [{ kind = "formula", name = "Envy", atk = "atk + hero.def" }]"#;
    draft.replace("monsters.toml", "gold = 2", skill);
    let tower = draft.load()?;
    let mut trace = Trace::start(&tower, "")?;
    trace.follow("step up")?;
    // Four strikes kill it, and it answers three of them with 16.
    assert_eq!(trace.follow("step up")?["hp"], 400 - 3 * 16);
    Ok(())
}
