use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::support::*;

struct Form {
    game: Harness,
    window: EntityId,
    events: Log<UiEvent>,
}

impl Form {
    fn open(content: impl IntoElement) -> Self {
        let mut game = game(500, 400);
        let window =
            game.context().open(Window::new(content).modal().opening(Opening::Instant)).unwrap();
        game.tick().unwrap();
        Self { events: record(&mut game), game, window }
    }

    fn id(&mut self, name: &str) -> EntityId {
        self.game.context().find_in(self.window, name).unwrap()
    }

    /// The screen's point at a fraction of a widget.
    fn at(&mut self, name: &str, fraction: (f32, f32)) -> Vec2 {
        let id = self.id(name);
        self.game.context().ui_rect_of(id).unwrap().point_at(fraction)
    }

    fn click(&mut self, name: &str, fraction: (f32, f32)) -> Vec<UiEvent> {
        let point = self.at(name, fraction);
        self.game.click(point).unwrap();
        self.events.take()
    }

    fn keys(&mut self, keys: &[Key]) -> Vec<UiEvent> {
        keys.iter().for_each(|&key| self.game.press(key).unwrap());
        self.events.take()
    }

    fn send(&mut self, event: InputEvent) {
        self.game.send(event);
        self.game.tick().unwrap();
    }

    fn focus(&mut self) -> String {
        let cx = self.game.context();
        cx.entity(cx.focus().unwrap()).unwrap().name().unwrap().into()
    }

    /// The names of the widgets that have the focus after each key.
    fn focus_after(&mut self, keys: &[Key]) -> String {
        keys.iter().map(|&key| (self.keys(&[key]), self.focus()).1).collect()
    }

    fn field(&mut self) -> String {
        let id = self.id("field");
        self.game.context().widget::<TextField>(id).unwrap().text().into()
    }
}

use Key::*;

#[test]
fn tab_follows_the_tree_and_arrows_follow_the_layout_past_what_is_disabled() {
    let button = |name: &str| Button::new(name).named(name).enabled(name != "b");
    let mut form =
        Form::open(Element::grid(3).gap(4.0).children(["a", "b", "c", "d", "e", "f"].map(button)));
    assert_eq!(form.focus(), "a");
    assert_eq!(form.focus_after(&[Tab; 5]), "cdefa");
    form.send(InputEvent::KeyDown(ShiftLeft));
    assert_eq!(form.focus_after(&[Tab; 2]), "fe");
    form.send(InputEvent::KeyUp(ShiftLeft));
    assert_eq!(form.focus_after(&[Left, Up, Up, Right, Down, Right]), "daacff");
    assert!(form.click("b", (0.5, 0.5)).is_empty());
}

#[test]
fn the_focus_is_visible_and_returns_when_a_modal_window_closes() -> Result<()> {
    let mut form = Form::open(
        Element::row().gap(20.0).children(["a", "b"].map(|name| Button::new(name).named(name))),
    );
    let accent = form.game.context().theme().accent.to_bytes();
    let edges = ["a", "b"].map(|name| (form.at(name, (0.5, 0.0)) + Vec2::Y).as_uvec2());
    form.keys(&[Right]);
    let picture = form.game.screenshot()?;
    assert_eq!(edges.map(|at| picture.get(at.x, at.y) == Some(accent)), [false, true]);

    let above = form.game.context().open(Window::new(Button::new("z").named("z")).modal())?;
    assert_eq!(form.focus_after(&[Tab, Left]), "zz");
    form.game.context().close(above)?;
    assert_eq!(form.focus(), "b");
    Ok(())
}

#[test]
fn tab_enters_a_plain_window_and_escape_gives_the_keys_back() -> Result<()> {
    let mut game = game(300, 200);
    game.context().open(Window::new(Button::new("a")))?;
    for (key, has_focus) in [(Tab, true), (Escape, false)] {
        game.press(key)?;
        assert_eq!(game.context().focus().is_some(), has_focus);
        game.send(InputEvent::KeyDown(Left));
        game.tick()?;
        assert_eq!(game.context().input().pressed("left"), !has_focus);
        game.send(InputEvent::KeyUp(Left));
        game.tick()?;
    }
    Ok(())
}

#[test]
fn buttons_checkboxes_and_sliders_work_by_pointer_and_by_keys() -> Result<()> {
    let slider = Slider::new(0.0..=10.0, 5.0).step(1.0).width(220.0).named("slider");
    let mut form = Form::open(
        Element::column()
            .child(Button::new("Go").named("go"))
            .child(Checkbox::new("On", false).named("on"))
            .child(slider),
    );
    use UiEvent::*;
    assert_eq!(
        form.keys(&[Enter, Down, Space, Down, Right, Left, Left]),
        [Pressed, Toggled(true), Slid(6.0), Slid(5.0), Slid(4.0)]
    );
    assert_eq!(form.click("go", (0.5, 0.5)), [Pressed]);
    assert_eq!(form.click("on", (0.1, 0.5)), [Toggled(false)]);
    let (from, to, button) =
        (form.at("slider", (0.05, 0.5)), form.at("slider", (3.0, 2.0)), form.at("go", (0.5, 0.5)));
    form.game.drag(from, to)?;
    assert_eq!(form.events.take(), [Slid(0.0), Slid(10.0)]);
    form.game.drag(button, to)?;
    assert!(form.events.take().is_empty(), "a press let go elsewhere does nothing");
    Ok(())
}

#[test]
fn a_grid_menu_passes_over_disabled_entries_and_a_long_one_draws_only_its_rows() {
    use UiEvent::*;
    let entries = (0..8).map(|n| MenuEntry::new(n.to_string()).enabled(!matches!(n, 0 | 4)));
    let mut form = Form::open(Menu::new(entries).columns(3).named("menu"));
    assert_eq!(
        form.keys(&[Left, Down, Up, Right, Down, Left, Enter]),
        [7, 1, 2, 5, 3].map(Highlighted).into_iter().chain([Chosen(3)]).collect::<Vec<_>>()
    );
    assert!(form.click("menu", (0.5, 0.5)).is_empty());
    assert_eq!(form.click("menu", (0.9, 0.1)), [Highlighted(2), Chosen(2)]);

    let mut form = Form::open(Menu::new((0..10_000).map(|_| "x")).max_rows(5).named("menu"));
    assert_eq!(form.keys(&[End, PageUp]), [Highlighted(9999), Highlighted(9994)]);
    assert_eq!(form.click("menu", (0.3, 0.9)), [Highlighted(9998), Chosen(9998)]);
    assert!(form.game.paint().quads <= 7);
}

#[test]
fn of_ten_thousand_rows_only_those_in_view_exist() -> Result<()> {
    let made = Log::<usize>::new();
    let log = made.clone();
    let row = move |index: usize| (log.push(index), Button::new("row").named(index.to_string())).1;
    let mut form =
        Form::open(ScrollArea::rows(10_000, 40.0, row).width(200.0).height(200.0).named("area"));
    assert!(made.take().len() <= 9);
    assert_eq!(form.focus_after(&[Down; 12]), "123456789101112");
    let (area, last) = (form.at("area", (0.0, 1.0)), form.at("12", (1.0, 1.0)));
    assert_near(last - area, (186.0, 0.0));

    let (bar_top, bar_bottom) = (form.at("area", (0.99, 0.05)), form.at("area", (0.99, 1.5)));
    form.game.drag(bar_top, bar_bottom)?;
    assert_near(form.at("9999", (0.0, 1.0)), area);
    assert!(made.take().len() < 40 && form.game.context().ui_scene().len() < 20);
    Ok(())
}

#[test]
fn a_scroll_area_clips_and_follows_the_wheel_a_drag_and_the_keys() -> Result<()> {
    let tall = Element::column().child(Picture::new(solid((100, 1000), RED)));
    let mut form = Form::open(ScrollArea::new(tall).width(114.0).height(100.0).named("area"));
    let (id, middle, below) =
        (form.id("area"), form.at("area", (0.4, 0.5)), form.at("area", (0.4, 1.05)).as_uvec2());
    let picture = form.game.screenshot()?;
    assert_pixel(&picture, middle.as_uvec2().into(), RED);
    assert_ne!(picture.get(below.x, below.y), Some(RED));
    let offset = |form: &mut Form| form.game.context().widget::<ScrollArea>(id).unwrap().offset();
    form.game.drag(middle, middle - Vec2::Y * 30.0)?;
    assert_eq!(offset(&mut form), 30.0);
    form.send(InputEvent::Wheel(Vec2::NEG_Y));
    assert_eq!(offset(&mut form), 81.0);
    form.keys(&[End, Up]);
    assert_eq!(offset(&mut form), 866.0);
    Ok(())
}

#[test]
fn tabs_show_one_page_and_keep_their_size() {
    let tabs = Tabs::new()
        .tab("One", Button::new("a").named("a"))
        .tab("Two", Button::new("b").height(90.0).named("b"));
    let mut form = Form::open(tabs.named("t"));
    let corner = form.at("t", (1.0, 1.0));
    assert_eq!(form.focus_after(&[Down, Up, Right, Tab, Tab]), "attbt");
    assert_eq!(form.click("t", (0.1, 0.05)), [UiEvent::Chosen(0)]);
    assert_eq!((form.focus_after(&[Down]), form.at("t", (1.0, 1.0))), ("a".into(), corner));
}

#[test]
fn a_text_field_edits_by_grapheme_with_selection_and_the_clipboard() -> Result<()> {
    let mut form = Form::open(TextField::new("old").max_length(8).named("field"));
    form.game.type_text("\\n e\u{301}")?;
    assert_eq!(form.field(), "\\n e\u{301}");
    assert_eq!(
        form.keys(&[Space, Backspace, Home, Delete]).last(),
        Some(&UiEvent::Edited("n ".into()))
    );

    form.send(InputEvent::KeyDown(ShiftLeft));
    form.keys(&[Right]);
    form.send(InputEvent::KeyUp(ShiftLeft));
    form.send(InputEvent::Shortcut('x'));
    assert_eq!(
        (form.field(), form.game.context().clipboard_text()),
        (" ".into(), Some("n".into()))
    );
    form.game.context().set_clipboard_text("one\r\ntwo three\n");
    form.send(InputEvent::Shortcut('a'));
    form.send(InputEvent::Shortcut('v'));
    assert_eq!(form.keys(&[Enter]).last(), Some(&UiEvent::Submitted("one two ".into())));

    form.click("field", (0.01, 0.5));
    form.keys(&[Delete]);
    assert_eq!(form.field(), "ne two ");
    Ok(())
}

#[test]
fn an_input_method_composes_in_place_and_keeps_its_keys() -> Result<()> {
    let mut form = Form::open(TextField::new("").named("field"));
    let empty = form.game.screenshot()?;
    form.send(InputEvent::Compose("cha".into()));
    assert!(form.keys(&[Backspace, Enter]).is_empty() && form.field().is_empty());
    assert_ne!(form.game.screenshot()?, empty);
    form.send(InputEvent::Compose(String::new()));
    form.game.type_text("茶")?;
    assert_eq!(form.events.take(), [UiEvent::Edited("茶".into())]);
    Ok(())
}

#[test]
fn tooltips_wait_for_the_mouse_or_the_focus_and_toasts_stack_and_go() -> Result<()> {
    let mut form = Form::open(
        Element::row().child(Button::new("a")).child(Button::new("b").named("b").tooltip("hint")),
    );
    let windows = |form: &mut Form, seconds| {
        form.game.run_for(secs(seconds)).map(|()| form.game.context().ui_scene().roots().count())
    };
    let point = form.at("b", (0.5, 0.5));
    form.game.hover(point)?;
    assert_eq!([windows(&mut form, 0.3)?, windows(&mut form, 0.3)?], [1, 2]);
    form.game.hover((0.0, 0.0))?;
    assert_eq!(windows(&mut form, 0.3)?, 1);
    form.keys(&[Right]);
    assert_eq!(windows(&mut form, 0.6)?, 2);
    form.keys(&[Left]);

    let toasts = ["one", "two"].map(|text| form.game.context().toast(text).unwrap());
    form.game.tick()?;
    let [first, second] = toasts.map(|id| form.game.context().ui_rect_of(id).unwrap());
    assert!(second.min.y > first.max.y);
    assert_eq!(windows(&mut form, 3.0)?, 1);
    Ok(())
}

#[test]
fn the_focus_returns_from_a_submenu_and_leaves_a_field_on_a_click_outside() -> Result<()> {
    let mut game = game(400, 300);
    let window = game.context().open(Window::new(TextField::new("").named("field")).focused())?;
    let field = game.context().find_in(window, "field")?;
    game.send(InputEvent::Compose("ni".into()));
    game.tick()?;
    let submenu = game.context().open(Window::new(Button::new("a")).focused())?;
    game.context().close(submenu)?;
    game.press(Enter)?;
    assert_eq!(game.context().focus(), Some(field));
    let events = record::<UiEvent>(&mut game);
    game.press(Enter)?;
    assert!(
        events.take().contains(&UiEvent::Submitted(String::new())),
        "the composition has ended"
    );
    game.click((5.0, 5.0))?;
    assert_eq!(game.context().focus(), None);
    Ok(())
}

#[test]
fn disabling_a_container_disables_what_is_in_it() -> Result<()> {
    let mut form = Form::open(
        Element::column().child(Button::new("a").named("a")).enabled(false).named("all"),
    );
    assert!(form.click("a", (0.5, 0.5)).is_empty() && form.game.context().focus().is_none());
    let all = form.id("all");
    form.game.context().set_enabled(all, true)?;
    assert_eq!(form.click("a", (0.5, 0.5)), [UiEvent::Pressed]);
    Ok(())
}

#[test]
fn a_shaky_click_presses_but_a_drag_that_scrolls_does_not() -> Result<()> {
    let button = || Button::new("a").width(150.0).height(150.0).named("a");
    for (content, presses) in
        [(button(), 1), (ScrollArea::new(button()).width(170.0).height(100.0), 0)]
    {
        let mut form = Form::open(content);
        let from = form.at("a", (0.5, 0.5));
        form.game.drag(from, from - Vec2::Y * 12.0)?;
        assert_eq!(form.events.take().len(), presses);
    }
    Ok(())
}

#[test]
fn a_menus_cursor_stays_in_view() {
    let mut menu = Menu::new(["x"; 30]).max_rows(3);
    menu.set_cursor(20);
    assert_eq!(Form::open(menu.named("menu")).click("menu", (0.3, 0.9)), [UiEvent::Chosen(20)]);
    let mut form =
        Form::open(ScrollArea::new(Menu::new(["x"; 30])).width(100.0).height(100.0).named("area"));
    form.keys(&[Down; 20]);
    assert_eq!(form.click("area", (0.3, 0.9)), [UiEvent::Chosen(20)]);
}
