use proscenium::prelude::*;

use crate::cards::{ALTAR, Table};

#[test]
fn a_card_dropped_on_the_altar_stays_and_one_dropped_elsewhere_goes_back() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    game.run_for(secs(0.5))?;
    let card = game.screen::<Table>().unwrap().hand[4];
    let home = game.context().world_position(card)?;
    for (target, end, played) in [(vec2(700.0, 420.0), home, None), (ALTAR, ALTAR, Some(card))] {
        game.drag(home, target)?;
        game.run_for(secs(0.5))?;
        assert!(game.context().world_position(card)?.abs_diff_eq(end, 0.01));
        assert_eq!(game.screen::<Table>().unwrap().played, played);
    }
    Ok(())
}

#[test]
fn tab_reaches_the_widgets_of_every_window_and_comes_round() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    let first = game.context().focus();
    let mut stops = 0;
    while stops == 0 || game.context().focus() != first {
        game.press(Key::Tab)?;
        stops += 1;
        assert!(stops <= 9);
    }
    // The field, the slider, two checkboxes, a button, the tabs, their menu, the scroll area
    // and the languages.
    assert_eq!(stops, 9);
    Ok(())
}

#[test]
fn the_string_tables_have_no_mistake() -> Result<()> {
    assert_eq!(Harness::new(crate::app())?.context().check_strings(), [""; 0]);
    Ok(())
}

#[test]
fn the_menu_switches_language_and_arabic_mirrors_the_windows() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    let cx = game.context();
    let [menu, save] = ["languages", "save"].map(|name| cx.ui_scene().find(name).unwrap());
    cx.set_focus(menu)?;
    for (tag, _) in crate::languages::LANGUAGES {
        game.press(Key::Enter)?;
        game.press(Key::Down)?;
        let cx = game.context();
        assert_eq!(cx.strings().language(), Some(tag));
        assert_eq!(cx.ui_rect_of(save).unwrap().min.x > 520.0, tag == "ar");
    }
    Ok(())
}
