use proscenium::prelude::*;
use proscenium::ui::{
    CloseAfter, CloseOnTap, Component, Draggable, FollowEntity, NineSlice, Opening, Typewriter,
    VectorSkin,
};

use crate::support::*;

fn block(width: f32, height: f32) -> Element {
    Element::column().width(width).height(height)
}

fn bare(content: impl IntoElement) -> Window {
    Window::new(content)
        .skin(Skin::from(VectorSkin::new(color(RED)).radius(0.0)).padding(0.0))
        .opening(Opening::Instant)
}

fn rect(game: &mut Harness, window: EntityId, name: &str) -> Rect {
    let cx = game.context();
    let rect = cx
        .ui_rect_of(if name.is_empty() { window } else { cx.find_in(window, name).unwrap() })
        .unwrap();
    Rect { min: rect.min.round(), max: rect.max.round() }
}

#[test]
fn flex_and_grid_lay_a_window_out_at_an_edge_of_any_screen() -> Result<()> {
    let mut game = game(400, 300);
    let row = Element::row()
        .gap(10.0)
        .child(block(30.0, 20.0))
        .child(Element::spacer().height(10.0).named("rest"));
    let grid = Element::grid(2)
        .gap(4.0)
        .children(["a", "b"].map(|name| Element::column().height(8.0).named(name)));
    let content = Element::column()
        .padding(5.0)
        .child(row)
        .child(grid.child(Element::column().height(8.0).span(2).named("c")));
    let window =
        game.context().open(bare(content).width(110.0).place(Place::BOTTOM_RIGHT).margin(10.0))?;
    assert_eq!(rect(&mut game, window, ""), Rect::new(280.0, 240.0, 110.0, 50.0));
    assert_eq!(rect(&mut game, window, "rest"), Rect::new(325.0, 250.0, 60.0, 10.0));
    assert_eq!(rect(&mut game, window, "b"), Rect::new(337.0, 265.0, 48.0, 8.0));
    assert_eq!(rect(&mut game, window, "c"), Rect::new(285.0, 277.0, 100.0, 8.0));
    game.resize((200, 100), 1.0)?;
    assert_eq!(rect(&mut game, window, "").max, vec2(190.0, 90.0));
    Ok(())
}

#[test]
fn a_window_fits_its_content_and_wraps_it_to_the_screen() -> Result<()> {
    let mut game = game(200, 300);
    let window = game.context().open(bare(Label::new("short").named("label")))?;
    let (label, short) =
        (game.context().find_in(window, "label")?, rect(&mut game, window, "").size());
    game.context()
        .widget_mut::<Label>(label)?
        .set_text("far too many words to go on one line of this screen");
    game.tick()?;
    let long = rect(&mut game, window, "").size();
    assert!(short.x < 60.0 && long.x == 168.0 && long.y > short.y * 2.5, "{short} and {long}");
    Ok(())
}

#[test]
fn layout_runs_again_only_when_something_changed() -> Result<()> {
    let mut game = game(400, 300);
    let content =
        Element::column().child(Button::new("Go")).child(block(10.0, 50.0).named("block"));
    let window = game.context().open(Window::new(content).modal())?;
    game.hover((200.0, 125.0))?;
    game.run_for(secs(1))?;
    game.paint();
    game.tick()?;
    assert_eq!((game.context().layout_count(), game.paint().painted_entities), (1, 0));

    let (block, height) =
        (game.context().find_in(window, "block")?, rect(&mut game, window, "").size().y);
    game.context().entity_mut(block)?.visible = false;
    game.ticks(5)?;
    assert_eq!(game.context().layout_count(), 2);
    assert!((rect(&mut game, window, "").size().y - (height - 50.0)).abs() <= 1.0);
    Ok(())
}

#[test]
fn a_bubble_points_at_its_entity_and_stays_on_screen() -> Result<()> {
    let mut game = game(300, 200);
    game.context().camera_mut().zoom = 2.0;
    let speaker = game.context().add(square(10, GREEN).at((70.0, 50.0)));
    let bubble = game.context().open(bare(block(100.0, 40.0)).place(Place::Beside(speaker)))?;
    assert_eq!(rect(&mut game, bubble, ""), Rect::new(100.0, 46.0, 100.0, 40.0));
    let picture = game.screenshot()?;
    assert_pixel(&picture, (150, 92), RED);
    assert_pixel(&picture, (120, 92), BLACK);

    game.context().entity_mut(speaker)?.position = vec2(135.0, 5.0);
    game.tick()?;
    assert_eq!(rect(&mut game, bubble, ""), Rect::new(184.0, 44.0, 100.0, 40.0));
    assert_pixel(&game.screenshot()?, (277, 39), RED);
    Ok(())
}

#[test]
fn a_window_in_the_world_can_be_turned_and_scaled_and_still_pressed() -> Result<()> {
    let mut game = game(400, 400);
    let events = record::<UiEvent>(&mut game);
    let sign = game
        .context()
        .add(Entity::group().at((300.0, 50.0)).rotation(std::f32::consts::FRAC_PI_2).scale(2.0));
    let buttons = Element::row().child(block(50.0, 30.0)).child(Button::new("Go").width(50.0));
    game.context().open(bare(buttons).parent(sign))?;
    game.click((270.0, 100.0))?;
    assert!(!events.take().contains(&UiEvent::Pressed));
    game.click((270.0, 200.0))?;
    assert_eq!(events.take(), [UiEvent::Pressed]);
    Ok(())
}

#[test]
fn opening_and_closing_take_time_and_closing_can_be_vetoed() -> Result<()> {
    let mut game = game(100, 100);
    let events = record::<UiEvent>(&mut game);
    let window = game.context().open(bare(block(50.0, 50.0)).opening(Opening::Fade))?;
    let mut reds = Vec::new();
    for _ in 0..11 {
        reds.push(game.screenshot()?.get(50, 50).unwrap()[0]);
        game.tick()?;
    }
    assert!(
        reds[0] == 0 && reds.is_sorted() && (50..250).contains(&reds[2]) && reds[10] == 255,
        "{reds:?}"
    );
    assert_eq!(events.take(), [UiEvent::Opened]);

    let guard = game.context().listen_at(window, |_, event: &mut Message<UiEvent>| {
        event.veto();
        Ok(())
    });
    game.context().close(window)?;
    assert!(game.context().is_open(window));
    guard.cancel();
    game.context().close(window)?;
    game.ticks(4)?;
    assert!(!game.context().is_open(window) && game.context().contains(window));
    game.ticks(6)?;
    assert!(game.context().ui_scene().is_empty());
    Ok(())
}

#[test]
fn a_click_raises_a_window_and_a_modal_one_takes_all_input() -> Result<()> {
    let mut game = game(200, 100);
    let (events, world) = (record::<UiEvent>(&mut game), record::<PointerEvent>(&mut game));
    let back =
        game.context().open(bare(Button::new("").width(120.0).height(60.0)).place(Place::LEFT))?;
    let front = game.context().open(bare(block(120.0, 60.0)).place(Place::RIGHT))?;
    let top = |game: &mut Harness| {
        let cx = game.context();
        cx.ui_scene().lineage(cx.ui_scene().pick((100.0, 50.0)).unwrap()).last()
    };
    assert_eq!(top(&mut game), Some(front));
    game.click((30.0, 50.0))?;
    assert_eq!(top(&mut game), Some(back));
    assert!(events.take().contains(&UiEvent::Pressed) && world.take().is_empty());
    game.send(InputEvent::KeyDown(Key::Left));
    game.tick()?;
    assert!(game.context().input().pressed("left"), "a plain window leaves the keys alone");

    game.context().bindings_mut().bind("jump", Key::J).bind("fullscreen", Key::F11);
    game.context().set_global("fullscreen", true);
    game.context().open(bare(block(10.0, 10.0)).modal())?;
    game.click((30.0, 50.0))?;
    game.click((2.0, 2.0))?;
    [Key::J, Key::F11].into_iter().for_each(|key| game.send(InputEvent::KeyDown(key)));
    game.tick()?;
    assert!(!events.take().contains(&UiEvent::Pressed) && world.take().is_empty());
    assert_eq!(
        ["left", "jump", "fullscreen"].map(|action| game.context().input().held(action)),
        [false, false, true]
    );
    Ok(())
}

#[test]
fn a_nine_slice_has_no_seam_at_any_size_scale_or_angle() -> Result<()> {
    // A green picture, cut from the middle of a red one.
    let sheet =
        Pixels::from_fn((14, 14), |x, y| if x.min(y) > 0 && x.max(y) < 13 { GREEN } else { RED })?;
    let stretched = NineSlice::new(&Image::new(sheet)?.region((1, 1), (12, 12))?, 4.0)?.scale(1.5);
    for slices in [stretched.clone(), stretched.tiled()] {
        for (size, factor, angle) in
            [(9.0, 1.0, 0.0), (33.3, 1.25, 0.0), (47.0, 1.5, 0.0), (50.7, 1.0, 0.3)]
        {
            let mut game = game(100, 100);
            game.resize((150, 150), factor)?;
            let window = game
                .context()
                .open(bare(block(size, size)).skin(Skin::from(slices.clone()).padding(0.0)))?;
            game.context().entity_mut(window)?.rotation = angle;
            let to_window = game.context().ui_scene().world_transform(window)?.inverse();
            for (at, pixel) in all_pixels(&game.screenshot()?) {
                let is_inside = Rect::from_size((size, size))
                    .expanded(-1.0)
                    .contains(to_window.transform_point2((at.as_vec2() + 0.5) / factor));
                assert!(
                    pixel == GREEN || (pixel == BLACK && !is_inside),
                    "{pixel:?} at {at} for {size}"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn tiled_slices_repeat_and_a_skin_can_be_swapped_while_open() -> Result<()> {
    let stripes =
        Image::new(Pixels::from_fn((4, 3), |x, _| [WHITE, GREEN, BLUE, WHITE][x as usize])?)?;
    let mut game = game(7, 3);
    let window = game.context().open(bare(block(7.0, 3.0)).margin(0.0))?;
    assert_pixel(&game.screenshot()?, (3, 1), RED);
    game.context()
        .set_skin(window, Some(Skin::from(NineSlice::new(&stripes, 1.0)?.tiled()).padding(0.0)))?;
    game.tick()?;
    let picture = game.screenshot()?;
    (0..)
        .zip([WHITE, GREEN, BLUE, GREEN, BLUE, GREEN, WHITE])
        .for_each(|(x, expected)| assert_pixel(&picture, (x, 1), expected));
    assert_error(Skin::rpg_maker_xp(&stripes, 1.0), &["192x128", "4x3"]);
    Ok(())
}

#[test]
fn the_built_in_components_close_drag_and_follow() -> Result<()> {
    let mut game = game(300, 300);
    let hero = game.context().add(square(10, GREEN).at((50.0, 250.0)));
    let open = |game: &mut Harness, place| {
        game.context().open(bare(block(40.0, 20.0)).place(place)).unwrap()
    };
    let [tapped, timed, dragged, plate] =
        [Place::TOP, Place::LEFT, Place::CENTER, Place::RIGHT].map(|place| open(&mut game, place));
    game.context().add_component(tapped, CloseOnTap)?;
    game.context().add_component(timed, CloseAfter::new(secs(0.5)))?;
    game.context().add_component(dragged, Draggable)?;
    game.context().add_component(plate, FollowEntity::new(hero).offset((0.0, -5.0)))?;
    game.click((150.0, 25.0))?;
    game.drag((150.0, 150.0), (200.0, 120.0))?;
    assert_eq!(rect(&mut game, dragged, "").center(), vec2(200.0, 120.0));
    assert_eq!(rect(&mut game, plate, ""), Rect::new(35.0, 225.0, 40.0, 20.0));
    assert_eq!([tapped, timed].map(|window| game.context().is_open(window)), [false, true]);
    game.context().remove(hero);
    game.run_for(secs(0.5))?;
    assert_eq!([timed, plate].map(|window| game.context().is_open(window)), [false, false]);
    Ok(())
}

#[test]
fn a_component_of_ones_own_hears_its_window_and_changes_it() -> Result<()> {
    struct CountPresses(u32);
    impl Component for CountPresses {
        fn event(
            &mut self,
            cx: &mut Context,
            window: EntityId,
            event: &mut Message<UiEvent>,
        ) -> Result<()> {
            self.0 += u32::from(**event == UiEvent::Pressed);
            cx.widget_mut::<Label>(cx.find_in(window, "count")?)
                .map(|label| label.set_text(self.0.to_string()))
        }
    }
    let mut game = game(300, 300);
    let content = Element::row().child(Button::new("+")).child(Label::new("").named("count"));
    let window = game.context().open(bare(content).modal().component(CountPresses(0)))?;
    game.press(Key::Enter)?;
    game.press(Key::Space)?;
    let cx = game.context();
    assert_eq!(cx.widget::<Label>(cx.find_in(window, "count")?)?.visible_text(), "2");
    assert_eq!(cx.with_component(window, |count: &mut CountPresses, _| count.0)?, 2);
    Ok(())
}

#[test]
fn a_component_can_close_its_window_under_the_others() -> Result<()> {
    let mut game = game(300, 300);
    game.context().open(
        bare(Label::new("Hi")).modal().component(CloseOnTap).component(Typewriter::new(9.0)),
    )?;
    game.press(Key::Enter)?;
    assert!(game.context().ui_scene().is_empty());
    Ok(())
}

#[test]
fn a_modal_window_ends_held_input_and_covers_windows_opened_later() -> Result<()> {
    let mut game = game(300, 300);
    let (events, world) = (record::<UiEvent>(&mut game), record::<PointerEvent>(&mut game));
    game.send(InputEvent::KeyDown(Key::Right));
    game.send(InputEvent::PointerDown(PointerId::Mouse, PointerButton::Primary, Vec2::ONE));
    game.tick()?;
    game.context().open(bare(block(9.0, 9.0)).modal())?;
    game.context().open(bare(Button::new("Go")).place(Place::TOP_LEFT))?;
    game.send(InputEvent::PointerUp(PointerId::Mouse, PointerButton::Primary, Vec2::ONE));
    game.tick()?;
    assert!(game.context().input().released("right"));
    assert_eq!(world.take().last().map(|event| event.phase), Some(PointerPhase::Cancel));
    game.click((30.0, 30.0))?;
    assert!(!events.take().contains(&UiEvent::Pressed));
    Ok(())
}
