//! Every effect, each on a card of its own. The buttons below work on the whole screen, and the last turns the page.

mod cards;
#[path = "../common/mod.rs"]
mod common;
mod meshes;

use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::cards::{CARD, CARDS, Card};

const INK: Color = Color::hex(0x14101f);
const COLUMNS: usize = 5;
const CARDS_A_PAGE: usize = 15;
const GAP: Vec2 = vec2(6.0, 14.0);
const TRANSITIONS: [(&str, Transition); 5] = [
    ("Cross-fade", Transition::CrossFade),
    ("Through black", Transition::Through(INK)),
    ("Wipe", Transition::Wipe(vec2(1.0, 0.4))),
    ("Iris", Transition::Iris(vec2(0.5, 0.5))),
    ("Dissolve", Transition::Dissolve),
];

fn main() -> Result<()> {
    common::run(app)
}

fn app() -> App {
    App::new("Effects")
        .size(356, 222)
        .window_size(1068, 666)
        .scaling(Scaling::PixelPerfect)
        .assets(common::assets(""))
        .icon("effects/icon.png")
        // Many cards use this, and holding it spares each one from reading the file again.
        .setup(|cx| {
            cx.load::<proscenium::map::Library>("tower/dawn/library.toml")
                .map(|it| cx.set_state(it))
        })
        .screen(|cx| open(cx, 0))
}

fn open(cx: &mut Context, page: usize) -> Result<()> {
    cx.ui_camera_mut().zoom = 1.0 / 3.0;
    for (index, (title, show)) in
        CARDS.into_iter().skip(page * CARDS_A_PAGE).take(CARDS_A_PAGE).enumerate()
    {
        let cell = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let area = Rect::from_size(CARD).translated(GAP.x + cell * (CARD + GAP));
        let card = Card::add(cx, area)?;
        show(cx, card)?;
        let frame = Path::rounded_rect(Rect { min: area.min * 3.0, max: area.max * 3.0 }, 3.0);
        cx.ui_scene_mut()
            .add(Entity::new(Shape::new(frame).stroke(Stroke::new(3.0, Color::hex(0x62678a)))));
        let caption = Entity::text(title, TextStyle::new(17.0)).anchor(Anchor::CENTER);
        cx.ui_scene_mut().add(caption.at((area.point_at((0.5, 1.0)) + vec2(0.0, 6.0)) * 3.0));
    }
    open_buttons(cx, page)
}

fn open_buttons(cx: &mut Context, page: usize) -> Result<()> {
    let fade = Button::new("Fade").on_press(|cx| {
        cx.spawn(async |cx| {
            cx.fade(INK, secs(0.5)).await?;
            cx.fade(Color::TRANSPARENT, secs(0.5)).await
        });
        Ok(())
    });
    let flash = Button::new("Flash").on_press(|cx| Ok(_ = cx.flash(Color::WHITE, secs(0.4))));
    let transitions = TRANSITIONS.map(|(title, style)| {
        Button::new(title).on_press(move |cx| {
            cx.transition(style, secs(0.8));
            toggle_sepia(cx)
        })
    });
    let turn = Button::new(["More ›", "‹ Back"][page]).named("turn").on_press(move |cx| {
        cx.replace(move |cx| open(cx, 1 - page));
        Ok(())
    });
    let row = Element::row().gap(10.0).child(fade).child(flash).children(transitions).child(turn);
    cx.open(
        Window::new(row)
            .skin(Skin::none())
            .place(Place::BOTTOM)
            .opening(Opening::Instant)
            .focused(),
    )
    .map(drop)
}

/// Gives a transition something to change to: a filter on every card's camera.
fn toggle_sepia(cx: &mut Context) -> Result<()> {
    let cards = cx.stage().views().filter(|(_, view)| view.camera.area != Area::Full);
    for id in cards.map(|(id, _)| id).collect::<Vec<_>>() {
        let colors = &mut cx.stage_mut().view_mut(id)?.camera.filters.colors;
        let is_plain = *colors == ColorMatrix::IDENTITY;
        *colors =
            if is_plain { ColorMatrix::tone(0.16, 0.05, -0.1, 1.0) } else { ColorMatrix::IDENTITY };
    }
    Ok(())
}

#[test]
fn every_card_moves_and_every_button_changes_the_picture() -> Result<()> {
    let mut game = Harness::new(app())?;
    for _page in 0..2 {
        let first = game.screenshot()?;
        game.run_for(secs(0.7))?;
        let second = game.screenshot()?;
        for (_, view) in game.context().stage().views() {
            if let Area::Fixed(area) = view.camera.area {
                let pixels = Rect { min: area.min * 3.0, max: area.max * 3.0 };
                assert!(first.cropped(pixels)? != second.cropped(pixels)?, "{area:?} stands still");
            }
        }
        let turn = game.context().ui_scene().find("turn").unwrap();
        game.context().set_focus(turn)?;
        game.press(Key::Enter)?;
    }
    game.context().set_time_scale(0.0);
    for _ in 0..2 {
        game.press(Key::Right)?;
    }
    for _ in TRANSITIONS {
        let before = game.screenshot()?.get(30, 30);
        [Key::Enter, Key::Right].into_iter().try_for_each(|key| game.press(key))?;
        game.run_for(secs(1))?;
        assert_ne!(game.screenshot()?.get(30, 30), before);
    }
    Ok(())
}
