//! Fingers, wheels, sliders and nested lists, as on phones and in browsers.

use proscenium::prelude::*;
use proscenium::ui::{UiEvent, Widget};

use crate::support::*;

const BUTTON: PointerButton = PointerButton::Primary;

/// A window with a scroll area called `page`.
struct Page {
    game: Harness,
    window: EntityId,
}

impl Page {
    fn of(rows: impl IntoIterator<Item = Element>) -> Result<Self> {
        Self::with(ScrollArea::new(Element::column().children(rows)))
    }

    fn with(area: ScrollArea) -> Result<Self> {
        let mut game = game(400, 400);
        let window =
            open_now(&mut game, Window::new(area.width(200.0).height(200.0).named("page")))?;
        Ok(Self { game, window })
    }

    fn middle(&mut self, name: &str) -> Result<Vec2> {
        Ok(rect_in(&mut self.game, self.window, name)?.center())
    }

    fn widget<W: Widget>(&mut self, name: &str) -> Result<&W> {
        let id = self.game.context().find_in(self.window, name)?;
        self.game.context().widget(id)
    }

    fn offset(&mut self, name: &str) -> Result<f32> {
        Ok(self.widget::<ScrollArea>(name)?.offset())
    }

    fn send(&mut self, event: InputEvent) -> Result<()> {
        self.game.send(event);
        self.game.tick()
    }

    /// Puts a finger down and moves it over ten ticks. Returns the event that would lift it.
    fn slide(&mut self, finger: u64, from: Vec2, by: Vec2) -> Result<InputEvent> {
        let finger = PointerId::Touch(finger);
        self.send(InputEvent::PointerDown(finger, BUTTON, from))?;
        for step in 1..=10 {
            self.send(InputEvent::PointerMove(finger, from + by * step as f32 / 10.0))?;
        }
        Ok(InputEvent::PointerUp(finger, BUTTON, from + by))
    }

    /// The finger rests before it lifts, so nothing glides on.
    fn swipe(&mut self, from: Vec2, by: Vec2) -> Result<()> {
        let lift = self.slide(1, from, by)?;
        self.game.ticks(20)?;
        self.send(lift)
    }

    fn wheel(&mut self, notches: f32, pause: u32) -> Result<()> {
        self.game.send(InputEvent::Wheel(vec2(0.0, -notches)));
        self.game.ticks(pause)
    }
}

fn buttons() -> impl Iterator<Item = Element> {
    (0..40).map(|index| Button::new("Buy").named(index.to_string()))
}

fn sliders() -> Result<Page> {
    Page::of((0..20).map(|index| Slider::new(0.0..=1.0, 0.9).named(index.to_string())))
}

fn nested() -> Result<Page> {
    let lines = |count| Element::column().children((0..count).map(|_| Label::new("line")));
    Page::of([ScrollArea::new(lines(8)).height(100.0).named("inner"), lines(30)])
}

#[test]
fn a_swipe_over_a_slider_scrolls_and_a_sideways_drag_or_a_tap_slides() -> Result<()> {
    for (by, offset, has_slid) in
        [((0.0, -80.0), 80.0, false), ((-40.0, -9.0), 0.0, true), ((0.0, 0.0), 0.0, true)]
    {
        let mut page = sliders()?;
        let at = page.middle("4")?;
        page.swipe(at, by.into())?;
        assert_eq!(page.offset("page")?, offset);
        assert_eq!(page.widget::<Slider>("4")?.value != 0.9, has_slid, "{by:?}");
    }
    Ok(())
}

#[test]
fn the_wheel_over_a_slider_scrolls_the_page() -> Result<()> {
    let mut page = sliders()?;
    let at = page.middle("2")?;
    page.game.hover(at)?;
    page.wheel(1.0, 2)?;
    assert!(page.offset("page")? > 0.0);
    assert_eq!(page.widget::<Slider>("2")?.value, 0.9);
    Ok(())
}

#[test]
fn one_turn_of_the_wheel_stays_with_one_list_and_the_next_goes_to_the_page() -> Result<()> {
    let mut page = nested()?;
    let at = page.middle("inner")?;
    page.game.hover(at)?;
    page.wheel(1.0, 2)?;
    assert!(page.offset("inner")? > 0.0);
    assert_eq!(page.offset("page")?, 0.0);
    (0..5).try_for_each(|_| page.wheel(1.0, 40))?;
    assert!(page.offset("page")? > 0.0);
    Ok(())
}

#[test]
fn a_swipe_stays_with_the_inner_list_unless_that_is_at_its_end_already() -> Result<()> {
    let mut page = nested()?;
    let at = page.middle("inner")?;
    page.swipe(at, vec2(0.0, -140.0))?;
    let end = page.offset("inner")?;
    assert!(end > 0.0);
    assert_eq!(page.offset("page")?, 0.0);
    page.swipe(at, vec2(0.0, -30.0))?;
    assert_eq!((page.offset("inner")?, page.offset("page")?), (end, 30.0));
    Ok(())
}

#[test]
fn a_flick_glides_on_and_the_touch_that_stops_it_presses_nothing() -> Result<()> {
    let mut page = Page::of(buttons())?;
    let events = record::<UiEvent>(&mut page.game);
    let at = page.middle("3")?;
    let lift = page.slide(1, at, vec2(0.0, -100.0))?;
    page.send(lift)?;
    page.game.ticks(5)?;
    assert!(page.offset("page")? > 120.0);

    page.swipe(at, Vec2::ZERO)?;
    let stopped = page.offset("page")?;
    page.game.ticks(10)?;
    assert_eq!(page.offset("page")?, stopped);
    assert!(!events.take().contains(&UiEvent::Pressed));
    page.swipe(at, Vec2::ZERO)?;
    assert!(events.take().contains(&UiEvent::Pressed));
    Ok(())
}

#[test]
fn two_fingers_scroll_as_far_as_one_and_the_second_goes_on_when_the_first_lifts() -> Result<()> {
    let mut page = Page::of(buttons())?;
    let at = page.middle("4")?;
    let first_lifts = page.slide(1, at, vec2(0.0, -50.0))?;
    page.slide(2, at + vec2(30.0, 0.0), vec2(0.0, -50.0))?;
    assert_eq!(page.offset("page")?, 50.0);
    page.send(first_lifts)?;
    page.send(InputEvent::PointerMove(PointerId::Touch(2), at + vec2(30.0, -70.0)))?;
    assert_eq!(page.offset("page")?, 70.0);
    Ok(())
}

#[test]
fn a_list_of_rows_goes_on_when_one_is_removed_or_scrolls_from_under_the_finger() -> Result<()> {
    let mut page =
        Page::with(ScrollArea::rows(100, 30.0, |row| Button::new("Drop").named(row.to_string())))?;
    let dropped = page.game.context().find_in(page.window, "3")?;
    page.game.context().remove(dropped);
    let at = page.middle("1")?;
    page.swipe(at, vec2(0.0, -130.0))?;
    assert_eq!(page.offset("page")?, 130.0);
    Ok(())
}
