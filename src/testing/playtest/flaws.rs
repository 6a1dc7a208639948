//! Looks over the screen for what a player could not read or see.

use unicode_script::{Script, UnicodeScript};

use super::run::Run;
use super::sight::digest;
use super::symptom::{Fault, Symptom, in_language, quoted};
use crate::game::runner::Runner;
use crate::scene::EntityId;
use crate::ui::{Flaw, ShownWindow};

/// What is gone after this many ticks was only passing, as a title that slides in is.
const LINGERING: u64 = 60;

/// Notes the flaws that stay, but for those whose causes are `known`.
pub(super) fn examine(run: &mut Run, is_known: impl Fn(&Symptom) -> bool) {
    let mut first = flaws(run);
    first.retain(|(symptom, _)| !is_known(symptom));
    if first.is_empty() {
        return;
    }
    run.wait(LINGERING);
    for (symptom, position) in flaws(run) {
        if first
            .iter()
            .any(|(earlier, was_at)| earlier.cause == symptom.cause && *was_at == position)
        {
            run.note(symptom);
        }
    }
}

/// Each with where its entity is.
fn flaws(run: &mut Run) -> Vec<(Symptom, u64)> {
    let has_dragged = run.pointers.has_dragged;
    let look = |runner: &mut Runner| {
        // Drawing code can panic too.
        if runner.context.host.graphics.as_ref().is_some_and(|it| !it.borrow().draws()) {
            runner.context.renderer.leave_out_glyphs();
        }
        let stats = runner.context.renderer.stats();
        runner.context.prepare_frame(1.0);
        // A game that shows its frame rate must not notice, or it would not replay.
        runner.context.renderer.set_stats(stats);
        let cx = &runner.context;
        let windows = cx.shown_windows();
        let with_position = |(id, flaw)| {
            let position = cx.to_screen(id).map(|it| it.translation.round().as_ivec2().to_array());
            (symptom_of(runner, &windows, id, flaw), digest(position))
        };
        cx.flaws(&windows, has_dragged).into_iter().map(with_position).collect()
    };
    run.look_mut(look).unwrap_or_default()
}

fn symptom_of(runner: &Runner, windows: &[ShownWindow], id: EntityId, flaw: Flaw) -> Symptom {
    let language = in_language(runner.context.strings().language());
    let site = site_of(runner, windows, id);
    match flaw {
        Flaw::Misplaced(text, problem) => Symptom::new(
            Fault::Layout,
            site,
            format!("the text {}{language} {problem}", quoted(&text)),
        ),
        Flaw::NoGlyph(text, character) => {
            // One font would mend a whole script.
            let script = Some(character.script())
                .filter(|it| !matches!(it, Script::Common | Script::Unknown));
            let cause = script.map(Script::short_name).ok_or(character);
            let (code, text) = (u32::from(character), quoted(&text));
            let message = format!(
                "no glyph for `{character}` (U+{code:04X}) in the game's fonts: {text}{language}"
            );
            Symptom::new(Fault::Text, cause, message)
        }
        Flaw::HiddenFocus(why) => {
            let mut focused =
                windows.iter().flat_map(ShownWindow::targets).filter(|it| it.1.focused);
            let label = focused.find(|it| !it.1.label.is_empty()).map_or("", |it| &it.1.label);
            let window = runner.context.window_around(id).unwrap_or(id);
            let cause = (site_of(runner, windows, window), why);
            Symptom::new(
                Fault::Focus,
                cause,
                format!("the focus is out of sight: {} {why}", quoted(label)),
            )
        }
    }
}

/// Tells an entity from others in a way that holds in every run and language.
pub(super) fn site_of(runner: &Runner, windows: &[ShownWindow], id: EntityId) -> u64 {
    let cx = &runner.context;
    let Ok(scene) = cx.stage().scene(id) else { return 0 };
    let step = |id| {
        let index =
            scene.parent(id).and_then(|parent| scene.children(parent).position(|it| it == id));
        (index, scene.entity(id).ok().and_then(|it| it.name()))
    };
    let path: Vec<_> = scene.lineage(id).map(step).collect();
    let window = windows.iter().find(|it| Some(it.id) == cx.window_around(id));
    let roles =
        window.map(|it| it.widgets.iter().map(|it| it.description.role).collect::<Vec<_>>());
    let position = scene
        .entity(id)
        .ok()
        .filter(|_| window.is_none())
        .map(|it| it.position.as_ivec2().to_array());
    digest((runner.screen_names().last(), path, roles, position))
}
