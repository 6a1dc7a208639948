//! Widgets describe themselves, and the harness works them by that.

use proscenium::prelude::*;
use proscenium::ui::Role;

use crate::support::assert_error;

fn form() -> Result<Harness> {
    let mut game = Harness::new(App::new("Form"))?;
    let wares =
        (0..40).map(|it| MenuEntry::new(format!("Ware {it}")).detail("5 G").enabled(it != 1));
    let content = Element::column()
        .child(Element::row().child(Label::new("Volume")).child(Slider::new(0.0..=10.0, 4.0)))
        .child(Checkbox::new(r"\b{Loud}", false))
        .child(Button::new("").around(Label::new("Inside")))
        .child(Button::new("").tooltip("Undo"))
        .child(Menu::new(wares).max_rows(3))
        .child(Tabs::new().tab("One", Label::new("First")).tab("Two", Label::new("Second")));
    game.context().open(Window::new(content).focused())?;
    game.tick()?;
    Ok(game)
}

#[test]
fn a_widget_is_found_by_its_own_words_or_those_in_or_beside_it() -> Result<()> {
    let game = form()?;
    let slider = game.widget("Volume")?;
    assert_eq!((slider.role, slider.value.as_str(), slider.focused), (Role::Slider, "4", true));
    assert_eq!(game.widget("Inside")?.role, Role::Button);
    assert_eq!(game.widget("Undo")?.role, Role::Button);
    assert_eq!(game.widget("Ware 2")?.value, "5 G");
    assert_error(game.widget("Second"), &["no widget says \"Second\"", "\"First\""]);
    Ok(())
}

#[test]
fn pressing_by_label_works_in_sight_and_out_of_it() -> Result<()> {
    let mut game = form()?;
    let events = game.context().inbox::<UiEvent>();
    game.press_widget("Two")?;
    assert!(game.widget("Second").is_ok() && game.widget("Two")?.selected);
    game.press_widget("Ware 30")?;
    assert_eq!(std::iter::from_fn(|| events.pop()).last().as_deref(), Some(&UiEvent::Chosen(30)));
    assert_error(game.press_widget("Ware 1"), &["disabled"]);

    game.context().open(Window::new(Label::new("Wait")).modal())?;
    assert_error(game.press_widget("Undo"), &["modal window"]);
    Ok(())
}

#[test]
fn the_line_and_the_answers_are_told() -> Result<()> {
    let mut game = Harness::new(App::new("Inn").script(async |cx| {
        let answer = cx.ask(Line::new("A bed?").speaker("Mira"), ["Yes", "No"]).await?;
        cx.say(["Sleep well.", "Farewell."][answer]).await
    }))?;
    game.tick()?;
    assert_eq!((game.line().as_deref(), game.answers().len()), (Some("A bed?"), 0));
    assert_eq!(game.widget("A bed?")?.value, "Mira");
    game.run_for(secs(1))?;
    assert_eq!(game.answers(), ["Yes", "No"]);
    game.press_widget("No")?;
    assert_eq!(game.line().as_deref(), Some("Farewell."));
    Ok(())
}
