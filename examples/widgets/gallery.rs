//! Three windows that between them hold every widget.

use proscenium::map::Library;
use proscenium::prelude::*;
use proscenium::ui::Draggable;

/// Each with the id of its picture in the tower's library.
const ITEMS: [(&str, &str); 12] = [
    ("Brass key", "yellow_key"),
    ("Frost key", "blue_key"),
    ("Ember key", "red_key"),
    ("Ruby", "red_gem"),
    ("Sapphire", "blue_gem"),
    ("Tonic", "red_potion"),
    ("Elixir", "blue_potion"),
    ("Sword", "iron_sword"),
    ("Shield", "iron_shield"),
    ("Coin", "lucky_coin"),
    ("Lantern", "lantern"),
    ("Chalice", "chalice"),
];

pub fn open(cx: &mut Context) -> Result<()> {
    let face = cx.load::<Image>("dialog/portraits.png")?.region((48, 48), (48, 48))?;
    let face = face.with_sampling(Sampling::Nearest);
    let library: Library = cx.load("tower/dawn/library.toml")?;
    for (index, (_, id)) in ITEMS.into_iter().enumerate() {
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

fn heading(text: &str) -> Label {
    Label::new(text).tone(Tone::Accent).bold().text_size(22.0)
}

fn field(name: &str, widget: impl IntoElement) -> Element {
    Element::row().child(Label::new(name).tone(Tone::Muted).width(64.0)).child(widget.grow())
}

fn traveller(face: Image) -> Element {
    let bars = Element::column()
        .gap(8.0)
        .child(heading("Traveller"))
        .child(
            Bar::new(0.7)
                .color(Color::hex(0xe2524b))
                .named("vigour")
                .tooltip("Vigour. Rest to change it."),
        )
        .child(Bar::new(0.4).color(Color::hex(0x79cbf2)).tooltip("Focus"));
    let save = Button::new("Save").on_press(|cx| cx.toast(r"\i[11] Saved.").map(drop));
    let delete = Button::new("Delete").enabled(false).tooltip("There is nothing to delete.");
    Element::column()
        .justify(Align::Fill)
        .child(Element::row().gap(14.0).child(Picture::new(face).scale(2.0)).child(bars.grow()))
        .child(field(
            "Name",
            TextField::new("").placeholder("Type a name").max_length(24).named("name"),
        ))
        .child(field("Rest", Slider::new(0.0..=1.0, 0.7).named("rest")))
        .child(
            Element::grid(2)
                .child(Checkbox::new("Lantern lit", true))
                .child(Checkbox::new("Hood up", false)),
        )
        .child(
            Element::grid(2)
                .gap(10.0)
                .child(save.named("save").tooltip("Shows a toast."))
                .child(delete),
        )
}

fn satchel() -> Element {
    let entry = |index: usize, text: String| MenuEntry::new(text).enabled(!matches!(index, 2 | 6));
    let list = Menu::new((0..12).map(|index| {
        let (name, count) = (ITEMS[index].0, index * 5 % 7 + 1);
        let entry = entry(index, format!(r"\i[{index}]  {name}")).detail(format!("×{count}"));
        entry.tooltip(format!("Worth {} gold.", 10 + index * 15))
    }));
    let grid = Menu::new((0..12).map(|index| entry(index, format!(r"\c[42]\i[{index}]"))));
    let chosen = |cx: &mut Context, event: &mut Message<UiEvent>| match **event {
        UiEvent::Chosen(index) => cx.toast(format!(r"\i[{index}] {}", ITEMS[index].0)).map(drop),
        _ => Ok(()),
    };
    let help = r"Drag a window by its background.\n\n\bTab\b and the \barrows\b move the focus, and \bEnter\b presses.\n\nRest on something for a hint.";
    let tabs = Tabs::new()
        .tab("List", list.max_rows(6).on_event(chosen))
        .tab("Grid", grid.columns(4).on_event(chosen))
        .tab("Gear", gear())
        .tab("Help", Label::new(help));
    Element::column().gap(6.0).child(heading("Satchel")).child(tabs.grow())
}

/// What is dragged: the index of an item.
struct Gear(usize);

/// Items to drag into two hands.
fn gear() -> Element {
    let icon = |index: usize| format!(r"\c[42]\i[{index}]");
    let item = |index: usize| Button::new(icon(index)).named(ITEMS[index].1).draggable(Gear(index));
    let hand = |name: &'static str| {
        let held = Label::new("Drop here").tone(Tone::Muted).text_align(TextAlign::Center);
        let slot = Button::new("").around(held.grow().named(name)).height(84.0);
        let slot = slot.on_drop(move |cx, &Gear(index)| {
            let held = cx.ui_scene().find(name).ok_or(Error::StaleId)?;
            cx.widget_mut::<Label>(held).map(|held| held.set_text(icon(index)))
        });
        Element::column().gap(4.0).child(Label::new(name).text_align(TextAlign::Center)).child(slot)
    };
    Element::column()
        .gap(14.0)
        .child(Element::grid(4).gap(6.0).children([7, 8, 10, 11].map(item)))
        .child(Element::grid(2).gap(10.0).children(["Left hand", "Right hand"].map(hand)))
}

fn chronicle() -> Element {
    let deeds = ["Found", "Lost", "Won", "Mended", "Pawned"];
    let day = move |day: usize| {
        let item = day * 7 % ITEMS.len();
        let deed =
            Label::new(format!(r"{} \i[{item}] {}", deeds[day % deeds.len()], ITEMS[item].0));
        Element::row()
            .child(Label::new(format!("Day {}", day + 1)).tone(Tone::Muted).width(96.0))
            .child(deed)
    };
    let days = ScrollArea::rows(10_000, 30.0, day).named("days").grow();
    Element::column().gap(8.0).child(heading("Ten thousand days")).child(days)
}
