//! Plays the same game with no window, and prints what it shows.

use proscenium::prelude::*;
use proscenium::story::StoryEvent;

use crate::common::platform::print;

/// It ends with the story, or at a question once the input has ended.
pub fn play(app: App) -> Result<()> {
    let app = app.setup(|cx| {
        cx.set_state(Choices(0));
        cx.listen(print_line);
        cx.configure_dialog(|dialog| dialog.skips_only_read = false);
        Ok(())
    });
    let mut game = Harness::new(app)?;
    while !game.has_quit() {
        let cx = game.context();
        cx.configure_dialog(|dialog| dialog.skipping = true);
        let menu = cx.focus().filter(|&id| cx.widget::<Menu>(id).is_ok());
        let (Some(menu), &Choices(count @ 1..)) = (menu, cx.state()?) else {
            game.tick()?;
            continue;
        };
        let Some(choice) = read_choice(count)? else { break };
        cx.set_state(Choices(0));
        cx.widget_mut::<Menu>(menu)?.set_cursor(choice);
        game.press(Key::Enter)?;
    }
    Ok(())
}

/// How many the question has that waits for its answer.
struct Choices(usize);

fn print_line(cx: &mut Context, event: &mut Message<StoryEvent>) -> Result<()> {
    let StoryEvent::Line { text, tags, choices, .. } = &**event else { return Ok(()) };
    if !text.is_empty() {
        print(text)?;
    }
    if !tags.is_empty() {
        print(&format!("# tags: {}", tags.join(", ")))?;
    }
    for (number, choice) in (1..).zip(choices) {
        print(&format!("{number}: {choice}"))?;
    }
    cx.set_state(Choices(choices.len()));
    Ok(())
}

/// Returns its index.
fn read_choice(count: usize) -> Result<Option<usize>> {
    for line in std::io::stdin().lines() {
        let line = line.map_err(Error::other)?;
        match line.trim_start_matches('\u{feff}').trim() {
            "" => {}
            typed => {
                let number = typed.parse().ok().filter(|number| (1..=count).contains(number));
                let wrong = || {
                    Error::other(format!("`{typed}` is no choice; give a number from 1 to {count}"))
                };
                return number.map(|number: usize| Some(number - 1)).ok_or_else(wrong);
            }
        }
    }
    Ok(None)
}
