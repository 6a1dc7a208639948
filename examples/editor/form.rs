//! Shows the open page of a draft as a dialog.

use proscenium::prelude::*;

use crate::dialogs::{self, text_button};
use crate::draft::{Draft, Page, label};
use crate::field::{FieldKind, Form};
use crate::node::{Node, Step, below, then};

const LABEL_WIDTH: f32 = 150.0;

pub fn open(cx: &mut Context, draft: Draft) -> Result<()> {
    cx.set_state(draft);
    show(cx)
}

fn show(cx: &mut Context) -> Result<()> {
    let draft: &Draft = cx.state()?;
    let Page { path, form, .. } = draft.page();
    let rows = form.fields.iter().map(|&(key, kind)| {
        let path = below(&path, key);
        field(draft, key, kind, path)
    });
    let rows = Element::column().gap(6.0).padding(3.0).children(rows);
    let content = ScrollArea::new(rows).fit_content().into_element();
    let title = match path.last() {
        Some(Step::Key(id)) => Phrase::from("{form}  {id}").with("id", id),
        _ => Phrase::from("{form}"),
    };
    let title = title.with_phrase("form", Phrase::key(form.title));

    let mut buttons = Vec::new();
    if draft.trail.len() > 1 {
        let remove = text_button("form.remove").on_press(|cx| {
            cx.state_mut::<Draft>()?.remove_page();
            show(cx)
        });
        buttons.extend([text_button("form.up").on_press(go_up), remove, Element::spacer()]);
    }
    buttons.push(text_button("dialog.ok").on_press(finish));
    buttons.push(text_button("dialog.cancel").on_press(dialogs::close));
    dialogs::show(cx, title, content, buttons, go_up)?;
    note_window(cx)
}

fn note_window(cx: &mut Context) -> Result<()> {
    cx.state_mut::<Draft>()?.window = dialogs::current(cx);
    Ok(())
}

/// Whether an open form has changes. If so, the author is asked to settle them.
pub fn holds_changes(cx: &mut Context) -> Result<bool> {
    let is_open = |draft: &Draft| draft.window.is_some_and(|window| cx.is_open(window));
    let has_changes = cx.state().is_ok_and(|draft| is_open(draft) && draft.is_changed());
    if has_changes {
        cx.toast(Phrase::key("error.unfinished"))?;
    }
    Ok(has_changes)
}

/// Whether what has been typed could be taken in. If not, the author is told why.
fn commit(cx: &mut Context) -> Result<bool> {
    match cx.state_mut::<Draft>()?.commit() {
        Ok(()) => Ok(true),
        Err(complaint) => cx.toast(complaint).map(|_| false),
    }
}

/// Changes the draft, and shows the page that is then open.
fn change(cx: &mut Context, change: impl FnOnce(&mut Draft) -> Result<()>) -> Result<()> {
    if commit(cx)? {
        change(cx.state_mut()?)?;
        show(cx)?;
    }
    Ok(())
}

fn go_up(cx: &mut Context) -> Result<()> {
    if cx.state::<Draft>()?.trail.len() == 1 {
        return if holds_changes(cx)? { Ok(()) } else { dialogs::close(cx) };
    }
    change(cx, |draft| {
        draft.trail.pop();
        Ok(())
    })
}

/// The editor closes the dialog once the order has worked, so a mistake costs no typing.
fn finish(cx: &mut Context) -> Result<()> {
    if !commit(cx)? {
        return Ok(());
    }
    let draft: &Draft = cx.state()?;
    (draft.done)(draft.root.clone()).send(cx)
}

fn field(draft: &Draft, key: &'static str, kind: FieldKind, path: Vec<Step>) -> Element {
    let node = draft.root.at(&path);
    let input = match kind {
        FieldKind::List(forms) => return list(draft, label(key), path, forms()),
        FieldKind::Lists(keys, forms) => return lists(draft, path, keys, forms()),
        FieldKind::Catalog(form) => return catalog(node.unwrap_or(&Node::EMPTY), path, form),
        FieldKind::Flag(usual) => return flag(key, node.map_or(usual, Node::is_true), usual, path),
        FieldKind::Choice(words) => choice(node.and_then(Node::text), words, path),
        _ => text_field(key, kind, node),
    };
    let name = Label::new(label(key)).width(LABEL_WIDTH);
    Element::row()
        .align(Align::Center)
        .child(name)
        .child(input.grow().named(format!("field {key}")))
}

fn text_field(key: &'static str, kind: FieldKind, node: Option<&Node>) -> Element {
    let mut field = TextField::new("").max_length(100_000);
    field.set_text(&node.map_or(String::new(), |node| kind.show(node)));
    if let Some(hint) = kind.hint() {
        field = field.placeholder(Phrase::key(hint));
    }
    field.on_event(move |cx, event| {
        match &**event {
            UiEvent::Edited(text) => _ = cx.state_mut::<Draft>()?.typed.insert(key, text.clone()),
            UiEvent::Submitted(_) => finish(cx)?,
            _ => {}
        }
        Ok(())
    })
}

fn flag(key: &str, is_on: bool, usual: bool, path: Vec<Step>) -> Element {
    let checkbox = Checkbox::new(label(key), is_on).on_event(move |cx, event| {
        let root = &mut cx.state_mut::<Draft>()?.root;
        match **event {
            UiEvent::Toggled(is_on) if is_on == usual => root.remove(&path),
            UiEvent::Toggled(is_on) => root.put(&path, Node::number(is_on)),
            _ => {}
        }
        Ok(())
    });
    Element::row().child(Element::row().width(LABEL_WIDTH)).child(checkbox)
}

fn word(word: &str) -> Phrase {
    Phrase::key(format!("word.{word}")).or(word)
}

fn choice(chosen: Option<&str>, words: &'static [&str], path: Vec<Step>) -> Element {
    Button::new(word(chosen.unwrap_or("none"))).on_press(move |cx| {
        let path = path.clone();
        let entries = words.iter().chain(&["none"]).map(|it| word(it));
        pick(cx, entries, move |cx, index| {
            let root = &mut cx.state_mut::<Draft>()?.root;
            match words.get(index) {
                Some(&word) => root.put(&path, Node::Text(word.into())),
                None => root.remove(&path),
            }
            show(cx)
        })
    })
}

/// Shows a menu in the form's place.
fn pick(
    cx: &mut Context,
    entries: impl Iterator<Item = Phrase>,
    chosen: impl Fn(&mut Context, usize) -> Result<()> + 'static,
) -> Result<()> {
    if !commit(cx)? {
        return Ok(());
    }
    let menu = Menu::new(entries).columns(3).on_event(move |cx, event| match **event {
        UiEvent::Chosen(index) => chosen(cx, index),
        _ => Ok(()),
    });
    let back = text_button("dialog.back").on_press(show);
    dialogs::show(cx, Phrase::key("form.choose"), menu, [back], show)?;
    note_window(cx)
}

fn add(cx: &mut Context, list: Vec<Step>, forms: &'static [Form]) -> Result<()> {
    if let [only] = forms {
        return change(cx, |draft| draft.add(&list, only));
    }
    pick(cx, forms.iter().map(|form| Phrase::key(form.title)), move |cx, index| {
        change(cx, |draft| draft.add(&list, &forms[index]))
    })
}

/// A line that opens a table.
fn row(name: Phrase, node: &Node, path: Vec<Step>, form: &'static Form) -> Element {
    let name = Label::new(name).bold().shrink_to_fit().width(LABEL_WIDTH - 12.0);
    let summary = Label::new(Phrase::plain(form.summary(node))).shrink_to_fit();
    let line = Element::row().align(Align::Center).grow().child(name).child(summary.width(340.0));
    Button::new("")
        .around(line)
        .grow()
        .on_press(move |cx| change(cx, |draft| draft.enter(path.clone(), form)))
}

fn list(draft: &Draft, title: Phrase, path: Vec<Step>, forms: &'static [Form]) -> Element {
    let items = draft.root.at(&path).map_or(&[][..], Node::items);
    let rows = items.iter().enumerate().map(|(index, node)| {
        let form = Form::of(node, forms);
        let open = row(Phrase::key(form.title), node, then(&path, Step::Index(index)), form);
        let list = path.clone();
        let raise = text_button("form.raise").enabled(index > 0).on_press(move |cx| {
            change(cx, |draft| {
                draft.raise(&list, index);
                Ok(())
            })
        });
        Element::row().gap(4.0).child(open).child(raise)
    });
    let rows: Vec<_> = rows.collect();
    let name =
        if let Some(Step::Key(key)) = path.last() { format!("add {key}") } else { "".into() };
    let more = text_button("form.add").named(name).on_press(move |cx| add(cx, path.clone(), forms));
    let title = Label::new(title).bold().tone(Tone::Accent).grow();
    let top = Element::row().align(Align::Center).child(title).child(more);
    Element::column().gap(3.0).child(top).children(rows)
}

fn lists(draft: &Draft, path: Vec<Step>, keys: &'static [&str], forms: &'static [Form]) -> Element {
    let present = draft.root.at(&path).map_or(&[][..], Node::entries);
    let sections: Vec<_> =
        present.iter().map(|(key, _)| list(draft, word(key), below(&path, key), forms)).collect();
    let more = text_button("form.add_trigger").on_press(move |cx| {
        let path = path.clone();
        let chosen =
            move |cx: &mut Context, index: usize| add(cx, below(&path, keys[index]), forms);
        pick(cx, keys.iter().map(|key| word(key)), chosen)
    });
    Element::column().gap(6.0).children(sections).child(more)
}

fn catalog(tables: &Node, path: Vec<Step>, form: &'static Form) -> Element {
    let entries = tables.entries().iter().filter(|(_, node)| matches!(node, Node::Table(_)));
    let rows = entries
        .map(|(id, node)| row(Phrase::plain(id), node, then(&path, Step::Key(id.clone())), form));
    let rows: Vec<_> = rows.collect();
    let more = move |cx: &mut Context| {
        let id = dialogs::typed(cx, "new id")?;
        if !is_id(&id) {
            return cx.toast(Phrase::key("error.id")).map(drop);
        }
        let path = then(&path, Step::Key(id));
        change(cx, |draft| draft.enter(path, form))
    };
    let id = TextField::new("").placeholder(Phrase::key("hint.id")).grow().named("new id");
    let top = Element::row().gap(4.0).child(id).child(text_button("form.add"));
    let top = top.on_event(move |cx, event| match **event {
        UiEvent::Pressed | UiEvent::Submitted(_) => more(cx),
        _ => Ok(()),
    });
    Element::column().gap(3.0).child(top).children(rows)
}

/// `version` is taken in every file.
pub fn is_id(text: &str) -> bool {
    !["", "version"].contains(&text) && text.chars().all(|it| it.is_alphanumeric() || it == '_')
}
