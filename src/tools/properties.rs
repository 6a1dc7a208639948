//! The inspector's fields, one for each property of an entity.

use crate::Result;
use crate::game::Context;
use crate::scene::{Entity, EntityId};
use crate::ui::{Align, Checkbox, Element, IntoElement, Label, TextField, Tone, UiEvent};

struct Field {
    name: &'static str,
    read: fn(&Entity) -> String,
    /// `None` if the text is not a value, as it may not be while it is being typed.
    write: fn(&mut Entity, &str) -> Option<()>,
}

macro_rules! number {
    ($name:literal, $($field:ident).+) => {
        Field {
            name: $name,
            read: |entity| rounded(entity.$($field).+),
            write: |entity, text| text.parse().ok().map(|value| entity.$($field).+ = value),
        }
    };
}

const FIELDS: [Field; 8] = [
    number!("x", position.x),
    number!("y", position.y),
    number!("scale x", scale.x),
    number!("scale y", scale.y),
    number!("rotation", rotation),
    number!("z", z),
    number!("opacity", opacity),
    Field {
        name: "tint",
        read: |entity| String::from(entity.tint)[..7].into(),
        write: |entity, text| text.parse().ok().map(|tint| entity.tint = tint),
    },
];

fn rounded(value: impl Into<f64>) -> String {
    ((value.into() * 100.0).round() / 100.0).to_string()
}

/// The fields, which change whatever entity is chosen at the time.
pub(super) fn form(chosen: fn(&Context) -> Option<EntityId>) -> Element {
    let edit = move |cx: &mut Context, change: &dyn Fn(&mut Entity)| {
        if let Some(entity) = chosen(cx).and_then(|id| cx.entity_mut(id).ok()) {
            change(entity);
        }
        Ok(())
    };
    let cells = FIELDS.into_iter().flat_map(|Field { name, write, .. }| {
        let field =
            TextField::new("").width(84.0).named(name).on_event(move |cx, event| match &**event {
                UiEvent::Edited(text) => edit(cx, &|entity| _ = write(entity, text.trim())),
                _ => Ok(()),
            });
        [Label::new(name).tone(Tone::Muted).text_size(14.0).width(54.0), field]
    });
    let visible =
        Checkbox::new("visible", true).named("visible").on_event(move |cx, event| match **event {
            UiEvent::Toggled(visible) => edit(cx, &|entity| entity.visible = visible),
            _ => Ok(()),
        });
    Element::row().wrap().gap(4.0).align(Align::Center).children(cells).child(visible).named("form")
}

/// Brings the fields up to date, but for the one being typed in.
pub(super) fn show(cx: &mut Context, window: EntityId, chosen: Option<EntityId>) -> Result<()> {
    let form = cx.find_in(window, "form")?;
    if cx.entity(form)?.visible != chosen.is_some() {
        cx.entity_mut(form)?.visible = chosen.is_some();
    }
    let Some(chosen) = chosen else { return Ok(()) };
    for Field { name, read, .. } in FIELDS {
        let (id, text) = (cx.find_in(form, name)?, read(cx.entity(chosen)?));
        if cx.focus() != Some(id) && cx.widget::<TextField>(id)?.text() != text {
            cx.widget_mut::<TextField>(id)?.set_text(&text);
        }
    }
    let (checkbox, visible) = (cx.find_in(form, "visible")?, cx.entity(chosen)?.visible);
    if cx.widget::<Checkbox>(checkbox)?.checked != visible {
        cx.widget_mut::<Checkbox>(checkbox)?.checked = visible;
    }
    Ok(())
}
