//! The focus is always on something visible and enabled, near where it was. And who gets the keys.

use proscenium::prelude::*;

use crate::support::*;

fn row(index: usize) -> Element {
    Button::new(format!("Item {index}")).named(index.to_string())
}

/// A modal window with a list of 40, whose rows are all there or are made as they are needed.
fn shop(is_lazy: bool) -> Result<(Harness, EntityId)> {
    let mut game = game(400, 400);
    let list = match is_lazy {
        true => ScrollArea::rows(40, 30.0, row),
        false => ScrollArea::new(Element::column().children((0..40).map(row))),
    };
    let window =
        open_now(&mut game, Window::new(list.width(200.0).height(150.0).named("list")).modal())?;
    Ok((game, window))
}

fn focused_row(game: &mut Harness) -> usize {
    let cx = game.context();
    cx.entity(cx.focus().unwrap()).unwrap().name().unwrap().parse().unwrap()
}

fn is_focus_in_sight(game: &mut Harness, window: EntityId) -> Result<bool> {
    let view = rect_in(game, window, "list")?;
    let cx = game.context();
    let Some(focus) = cx.focus() else { return Ok(false) };
    Ok(cx.look(focus)?.enabled
        && view.expanded(0.5).contains(cx.ui_rect_of(focus).unwrap().center()))
}

fn press_times(game: &mut Harness, key: Key, times: usize) -> Result<()> {
    (0..times).try_for_each(|_| game.press(key))
}

#[test]
fn the_focus_goes_to_a_neighbour_of_a_row_that_is_disabled_hidden_or_removed() -> Result<()> {
    let changes: [fn(&mut Context, EntityId) -> Result<()>; 3] = [
        |cx, row| cx.set_enabled(row, false),
        |cx, row| cx.entity_mut(row).map(|row| row.visible = false),
        |cx, row| cx.remove(row).then_some(()).ok_or(Error::StaleId),
    ];
    for (is_lazy, change) in
        [false, true].into_iter().flat_map(|it| changes.map(|change| (it, change)))
    {
        let (mut game, window) = shop(is_lazy)?;
        press_times(&mut game, Key::Down, 15)?;
        let sold_out = game.context().focus().unwrap();
        change(game.context(), sold_out)?;
        game.ticks(3)?;
        assert!((14..=16).contains(&focused_row(&mut game)));
        assert!(is_focus_in_sight(&mut game, window)?);
    }
    Ok(())
}

#[test]
fn refreshing_rows_keeps_the_focus_and_fewer_rows_leave_it_on_the_last() -> Result<()> {
    let (mut game, window) = shop(true)?;
    let list = game.context().find_in(window, "list")?;
    press_times(&mut game, Key::Down, 20)?;
    for (count, expected) in [(40, 20), (12, 11)] {
        game.context().widget_mut::<ScrollArea>(list)?.set_row_count(count);
        game.ticks(3)?;
        assert_eq!(focused_row(&mut game), expected);
    }
    Ok(())
}

#[test]
fn paging_keys_take_the_focus_along() -> Result<()> {
    for is_lazy in [false, true] {
        let (mut game, window) = shop(is_lazy)?;
        for (key, rows) in [(Key::PageDown, 2..=6), (Key::End, 39..=39), (Key::Home, 0..=0)] {
            game.press(key)?;
            game.ticks(3)?;
            assert!(rows.contains(&focused_row(&mut game)), "{key:?}");
            assert!(is_focus_in_sight(&mut game, window)?, "{key:?}");
        }
    }
    Ok(())
}

#[test]
fn whatever_happens_to_a_list_its_focus_is_visible_and_enabled() -> Result<()> {
    const KEYS: [Key; 8] =
        [Key::Down, Key::Down, Key::Up, Key::PageDown, Key::PageUp, Key::Home, Key::End, Key::Tab];
    for seed in 0..30 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let is_lazy = seed % 2 == 0;
        let (mut game, window) = shop(is_lazy)?;
        let list = game.context().find_in(window, "list")?;
        let middle = rect_in(&mut game, window, "list")?.center();
        for step in 0..25 {
            let focus = game.context().focus().unwrap();
            // Every other row stays, so that some row in view can always take the focus.
            let is_spare = focused_row(&mut game) % 2 == 1;
            let action = dice.u8(0..8);
            match action {
                0 if is_spare => game.context().set_enabled(focus, false)?,
                1 if is_spare => _ = game.context().remove(focus),
                2 if is_lazy => {
                    game.context().widget_mut::<ScrollArea>(list)?.set_row_count(dice.usize(1..60))
                }
                3 => game.context().widget_mut::<ScrollArea>(list)?.scroll_to(dice.f32() * 1200.0),
                4 => {
                    game.hover(middle)?;
                    game.send(InputEvent::Wheel(vec2(0.0, dice.i8(-5..5).into())));
                }
                _ => game.press(KEYS[dice.usize(..KEYS.len())])?,
            }
            game.ticks(3)?;
            assert!(
                is_focus_in_sight(&mut game, window)?,
                "seed {seed}, step {step}, action {action}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_menu_of_any_length_fits_the_screen_and_reaches_its_last_entry() -> Result<()> {
    for count in [3, 30, 300] {
        let mut game = game(640, 360);
        let menu = Menu::new((0..count).map(|index| format!("Spell {index}")));
        let choice = game.context().choose(menu, Place::CENTER);
        game.run_for(secs(0.5))?;
        game.press(Key::End)?;
        let cx = game.context();
        let rect = cx.ui_rect_of(cx.focus().unwrap()).unwrap();
        assert!(Rect::new(0.0, 0.0, 640.0, 360.0).encloses(rect), "{rect:?}");
        game.press(Key::Enter)?;
        assert_eq!(choice.result(), Some(&Some(count - 1)));
    }
    Ok(())
}

#[test]
fn the_end_of_a_long_answer_is_shown() -> Result<()> {
    let picture = |last_word: &str| {
        let mut game = game(640, 360);
        game.context().ask("Well?", ["I will think about it, ".repeat(6) + last_word]);
        game.run_for(secs(1))?;
        game.screenshot()
    };
    assert!(picture("yes")? != picture("no")?);
    Ok(())
}

#[test]
fn a_sliders_steps_land_on_exact_values() -> Result<()> {
    let sliders = [
        (Slider::new(0.0..=1.0, 0.3), 6, 0.0),
        (Slider::new(0.0..=1.0, 0.8), 2, 0.7),
        (Slider::new(-1.0..=1.0, 0.5).step(0.1), 5, 0.0),
        (Slider::new(-1.0..=1.0, 0.5).step(0.1), 8, -0.3),
    ];
    for (slider, presses, expected) in sliders {
        let mut game = game(400, 200);
        let window = open_now(&mut game, Window::new(slider.named("it")).focused())?;
        press_times(&mut game, Key::Left, presses)?;
        let slider = game.context().find_in(window, "it")?;
        assert_eq!(game.context().widget::<Slider>(slider)?.value, expected);
    }
    Ok(())
}

fn field(text: &str) -> Result<(Harness, EntityId)> {
    let mut game = game(600, 200);
    let field = TextField::new("").width(400.0).named("field");
    let window = open_now(&mut game, Window::new(field).focused())?;
    game.type_text(text)?;
    let field = game.context().find_in(window, "field")?;
    Ok((game, field))
}

#[test]
fn a_text_field_moves_selects_and_deletes_by_words() -> Result<()> {
    let cases: [(&[Key], &[Key], &str); 5] = [
        (&[Key::ControlLeft], &[Key::Backspace], "one two, _"),
        (&[Key::AltLeft], &[Key::Left, Key::Left], "one _two, three"),
        (&[Key::ControlLeft], &[Key::Home, Key::Delete], "_ two, three"),
        (&[Key::ControlLeft, Key::ShiftLeft], &[Key::Left], "one two, _"),
        (&[Key::SuperLeft], &[Key::Left], "_one two, three"),
    ];
    for (held, keys, expected) in cases {
        let (mut game, field) = field("one two, three")?;
        held.iter().for_each(|&key| game.send(InputEvent::KeyDown(key)));
        keys.iter().try_for_each(|&key| game.press(key))?;
        held.iter().for_each(|&key| game.send(InputEvent::KeyUp(key)));
        game.type_text("_")?;
        assert_eq!(game.context().widget::<TextField>(field)?.text(), expected);
    }
    Ok(())
}

#[test]
fn a_double_click_selects_a_word_and_a_third_click_all() -> Result<()> {
    for (clicks, expected) in [(2, "_ two"), (3, "_")] {
        let (mut game, field) = field("seventeen two")?;
        let rect = game.context().ui_rect_of(field).unwrap();
        (0..clicks).try_for_each(|_| game.click((rect.min.x + 30.0, rect.center().y)))?;
        game.type_text("_")?;
        assert_eq!(game.context().widget::<TextField>(field)?.text(), expected);
    }
    Ok(())
}

#[test]
fn a_modal_prompt_sees_the_key_to_bind_but_the_game_sees_no_action() -> Result<()> {
    let mut game = game(640, 360);
    open_now(&mut game, Window::new(Label::new("Press a key")).modal())?;
    game.send(InputEvent::KeyDown(Key::Right));
    game.tick()?;
    let input = game.context().input();
    assert_eq!(input.presses().collect::<Vec<_>>(), [Key::Right.into()]);
    assert!(!input.pressed("right") && !input.key_pressed(Key::Right));
    Ok(())
}

#[test]
fn a_direction_held_as_a_dialog_closes_counts_but_the_closing_key_does_not() -> Result<()> {
    for push in [InputEvent::KeyDown(Key::Right), InputEvent::Pad(Pad::LeftStickRight, 1.0)] {
        let mut game = game(640, 360);
        game.context().say("Hi");
        game.run_for(secs(1))?;
        game.send(push);
        game.ticks(3)?;
        assert_eq!(game.context().input().direction(), Vec2::ZERO);
        game.send(InputEvent::KeyDown(Key::Enter));
        game.run_for(secs(1))?;
        assert!(!game.context().is_talking() && !game.context().input().held("confirm"));
        assert_eq!(game.context().input().direction(), Vec2::X);
    }
    Ok(())
}

#[test]
fn a_tooltip_goes_during_a_drag() -> Result<()> {
    let mut game = game(400, 300);
    let slider = Slider::new(0.0..=1.0, 0.5).tooltip("Volume").named("it");
    let window = open_now(&mut game, Window::new(slider))?;
    let at = rect_in(&mut game, window, "it")?.center();
    let covered =
        |game: &mut Harness| Ok::<_, Error>(extent(&game.screenshot()?, |it| it != BLACK));
    let bare = covered(&mut game)?;
    game.hover(at)?;
    game.run_for(secs(2))?;
    assert_ne!(covered(&mut game)?, bare);
    game.send(InputEvent::PointerDown(PointerId::Mouse, PointerButton::Primary, at));
    game.tick()?;
    game.hover(at + vec2(20.0, 0.0))?;
    game.run_for(secs(2))?;
    assert_eq!(covered(&mut game)?, bare);
    Ok(())
}

#[test]
fn a_theme_reaches_the_windows_of_a_covered_screen() -> Result<()> {
    let mut game = game(400, 300);
    let window = open_now(&mut game, Window::new(Label::new("Gold").named("it")))?;
    let before = rect_in(&mut game, window, "it")?.size();
    game.context().push(|_| Ok(()));
    game.ticks(2)?;
    let mut theme = Theme::clone(&game.context().theme());
    theme.text.size *= 2.0;
    game.context().set_theme(theme);
    game.context().pop();
    game.ticks(3)?;
    assert!(rect_in(&mut game, window, "it")?.size().x > before.x * 1.8);
    Ok(())
}

#[test]
fn what_grows_inside_a_button_fills_it() -> Result<()> {
    let mut game = game(400, 300);
    let line =
        Element::row().child(Label::new("Potion").grow()).child(Label::new("5").named("price"));
    let button = Button::new("").around(line).width(300.0).named("button");
    let window = open_now(&mut game, Window::new(button))?;
    let (button, price) =
        (rect_in(&mut game, window, "button")?, rect_in(&mut game, window, "price")?);
    assert_eq!(price.max.x, button.max.x - 4.0);
    Ok(())
}

#[test]
fn a_click_on_a_row_that_barely_shows_scrolls_to_it() -> Result<()> {
    let (mut game, window) = shop(false)?;
    let (list, row) = (rect_in(&mut game, window, "list")?, rect_in(&mut game, window, "4")?);
    assert!(row.min.y < list.max.y - 2.0 && row.center().y > list.max.y, "{row:?} in {list:?}");
    game.click((row.center().x, list.max.y - 1.0))?;
    assert_eq!(focused_row(&mut game), 4);
    assert!(is_focus_in_sight(&mut game, window)?);
    Ok(())
}
