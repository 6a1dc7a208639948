//! Three windows that between them hold every widget.

use proscenium::map::Library;
use proscenium::prelude::*;
use proscenium::ui::Draggable;

/// The ids of their pictures in the tower's library, and of their names in the string tables.
const ITEMS: [&str; 12] = [
    "yellow_key",
    "blue_key",
    "red_key",
    "red_gem",
    "blue_gem",
    "red_potion",
    "blue_potion",
    "iron_sword",
    "iron_shield",
    "lucky_coin",
    "lantern",
    "chalice",
];

pub fn open(cx: &mut Context) -> Result<()> {
    let face = cx.load::<Image>("dialog/portraits.png")?.region((48, 48), (48, 48))?;
    let face = face.with_sampling(Sampling::Nearest);
    let library: Library = cx.load("tower/dawn/library.toml")?;
    for (index, id) in ITEMS.into_iter().enumerate() {
        let icon = library.art(cx.assets(), id)?.image().with_sampling(Sampling::Nearest);
        cx.markup_mut().add_icon(&index.to_string(), icon);
    }
    let window = |content, place| {
        Window::new(content).place(place).width(325.0).height(350.0).focused().component(Draggable)
    };
    cx.open(window(satchel(), Place::TOP))?;
    cx.open(window(chronicle(), Place::TOP_RIGHT))?;
    let first = cx.open(window(traveller(face), Place::TOP_LEFT))?;
    // A slider that drives a bar.
    let bar = cx.find_in(first, "vigour")?;
    cx.listen_at(first, move |cx, event: &mut Message<UiEvent>| match **event {
        UiEvent::Slid(value) => cx.widget_mut::<Bar>(bar).map(|bar| bar.value = value),
        _ => Ok(()),
    });
    Ok(())
}

fn text(key: &str) -> Phrase {
    Phrase::key(key)
}

/// An item's icon and name.
fn item(index: usize) -> Phrase {
    let name = text(&format!("item.{}", ITEMS[index]));
    Phrase::from(format!(r"\i[{index}] {{name}}")).with_phrase("name", name)
}

fn icon(index: usize) -> String {
    format!(r"\c[42]\i[{index}]")
}

fn heading(key: &str) -> Label {
    Label::new(text(key)).tone(Tone::Accent).bold().text_size(22.0)
}

fn field(key: &str, widget: impl IntoElement) -> Element {
    Element::row().child(Label::new(text(key)).tone(Tone::Muted).width(64.0)).child(widget.grow())
}

fn traveller(face: Image) -> Element {
    let bars = Element::column()
        .gap(8.0)
        .child(heading("traveller"))
        .child(Bar::new(0.7).color(Color::hex(0xe2524b)).named("vigour").tooltip(text("vigour")))
        .child(Bar::new(0.4).color(Color::hex(0x79cbf2)).tooltip(text("focus")));
    let save = Button::new(text("save")).on_press(|cx| cx.toast(text("saved")).map(drop));
    let delete = Button::new(text("delete")).enabled(false).tooltip(text("delete_hint"));
    Element::column()
        .justify(Align::Fill)
        .child(Element::row().gap(14.0).child(Picture::new(face).scale(2.0)).child(bars.grow()))
        .child(field(
            "name",
            TextField::new("").placeholder(text("name_hint")).max_length(24).named("name"),
        ))
        .child(field("rest", Slider::new(0.0..=1.0, 0.7).named("rest")))
        .child(
            Element::grid(2)
                .child(Checkbox::new(text("lantern"), true))
                .child(Checkbox::new(text("hood"), false)),
        )
        .child(
            Element::grid(2)
                .gap(10.0)
                .child(save.named("save").tooltip(text("save_hint")))
                .child(delete),
        )
}

fn satchel() -> Element {
    let entry = |index: usize, text: Phrase| MenuEntry::new(text).enabled(!matches!(index, 2 | 6));
    let list = Menu::new((0..12).map(|index| {
        let entry = entry(index, item(index)).detail(format!("×{}", index * 5 % 7 + 1));
        entry.tooltip(text("worth").with("coins", 1 + index * index * index))
    }));
    let grid = Menu::new((0..12).map(|index| entry(index, icon(index).into())));
    let chosen = |cx: &mut Context, event: &mut Message<UiEvent>| match **event {
        UiEvent::Chosen(index) => cx.toast(item(index)).map(drop),
        _ => Ok(()),
    };
    let tabs = Tabs::new()
        .tab(text("list"), list.max_rows(6).on_event(chosen))
        .tab(text("grid"), grid.columns(4).on_event(chosen))
        .tab(text("gear"), gear())
        .tab(text("help"), Label::new(text("help_page")));
    Element::column().gap(6.0).child(heading("satchel")).child(tabs.grow())
}

/// What is dragged: the index of an item.
struct Gear(usize);

/// Items to drag into two hands.
fn gear() -> Element {
    let button = |index: usize| Button::new(icon(index)).named(ITEMS[index]).draggable(Gear(index));
    let hand = |name: &'static str| {
        let held = Label::new(text("drop")).tone(Tone::Muted).text_align(TextAlign::Center);
        let slot = Button::new("").around(held.grow().named(name)).height(84.0);
        let slot = slot.on_drop(move |cx, &Gear(index)| {
            let held = cx.ui_scene().find(name).ok_or(Error::StaleId)?;
            cx.widget_mut::<Label>(held).map(|held| held.set_text(icon(index)))
        });
        Element::column()
            .gap(4.0)
            .child(Label::new(text(name)).text_align(TextAlign::Center))
            .child(slot)
    };
    Element::column()
        .gap(14.0)
        .child(Element::grid(4).gap(6.0).children([7, 8, 10, 11].map(button)))
        .child(
            Element::grid(2).gap(10.0).children(["left_hand", "right_hand"].map(hand)).unmirrored(),
        )
}

fn chronicle() -> Element {
    let deeds = ["found", "lost", "won", "mended", "pawned"];
    let day = move |day: usize| {
        let deed = text(&format!("deed.{}", deeds[day % deeds.len()]));
        let date = Label::new(text("day").with("day", day + 1)).tone(Tone::Muted);
        Element::row().child(date.shrink_to_fit().width(88.0)).child(
            Label::new(deed.with_phrase("item", item(day * 7 % ITEMS.len())))
                .shrink_to_fit()
                .grow(),
        )
    };
    let days = ScrollArea::rows(10_000, 30.0, day).named("days").grow();
    Element::column().gap(8.0).child(heading("chronicle")).child(days)
}
