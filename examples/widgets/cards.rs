//! A fanned hand of cards. They are plain entities, dragged with pointer events.

use proscenium::prelude::*;

const NAMES: [&str; 5] = ["flame", "frost", "thorn", "bolt", "moon"];
const CARD: Vec2 = vec2(120.0, 168.0);
/// The hand fans out from this point, below the screen.
const WRIST: Vec2 = vec2(340.0, 1080.0);
const ARM: f32 = 570.0;
pub const ALTAR: Vec2 = vec2(860.0, 516.0);
const GOLD: Color = Color::hex(0xfbcf4f);

pub struct Table {
    pub hand: Vec<EntityId>,
    pub played: Option<EntityId>,
    altar: EntityId,
    lifted: Option<EntityId>,
    dragged: Option<EntityId>,
    moves: Option<Task>,
}

pub fn deal(cx: &mut Context) -> Result<Table> {
    let felt = Brush::radial(
        (520.0, 560.0),
        700.0,
        [(0.0, Color::hex(0x27694a)), (1.0, Color::hex(0x14101f))],
    );
    cx.add(Entity::new(Shape::new(Path::rect(Rect::from_size(cx.stage().size()))).fill(felt)));
    let slot = Shape::new(Path::rounded_rect(Rect::from_center(Vec2::ZERO, CARD + 24.0), 14.0));
    let slot = slot.fill(Color::BLACK.with_alpha(0.3)).stroke(Stroke::new(3.0, GOLD));
    let altar = cx.add(Entity::new(slot).at(ALTAR).opacity(0.6));
    let style = cx.theme().text.clone().bold();
    let hint = Entity::text("", style.clone().size(20.0).color(GOLD).align(TextAlign::Center));
    let hint = cx.add_child(altar, hint.anchor(Anchor::CENTER).pickable(false))?;
    cx.bind_text(hint, Phrase::key("altar"))?;

    let mut hand = Vec::new();
    for (name, face) in
        NAMES.into_iter().zip(cx.load::<Image>("widgets/cards.png")?.cells((40, 56))?)
    {
        let face = Entity::sprite(face.with_sampling(Sampling::Nearest));
        let card = cx.add(face.anchor(Anchor::CENTER).scale(3.0).at(WRIST).named(name));
        let title = Entity::text("", style.clone().size(7.0).color(Color::hex(0x3f2530)));
        let title =
            cx.add_child(card, title.anchor(Anchor::CENTER).at((20.0, 46.5)).pickable(false))?;
        cx.bind_text(title, title_of(name))?;
        hand.push(card);
    }
    let mut table = Table { hand, played: None, altar, lifted: None, dragged: None, moves: None };
    table.arrange(cx)?;
    Ok(table)
}

fn title_of(card: &str) -> Phrase {
    Phrase::key(format!("card.{card}"))
}

impl Table {
    /// Sends every card but the dragged one to its place.
    fn arrange(&mut self, cx: &mut Context) -> Result<()> {
        let middle = (self.hand.len() as f32 - 1.0) / 2.0;
        let fanned = (0..).zip(&self.hand).map(|(index, &card)| {
            let angle = (index as f32 - middle) * 0.18;
            let reach = ARM + if self.lifted == Some(card) { 18.0 } else { 0.0 };
            (card, WRIST + Vec2::from_angle(angle).rotate(Vec2::NEG_Y) * reach, angle, index + 1)
        });
        let mut moves = Vec::new();
        for (card, position, angle, z) in
            fanned.chain(self.played.map(|card| (card, ALTAR, 0.0, 1)))
        {
            let is_dragged = self.dragged == Some(card);
            cx.entity_mut(card)?.z = if is_dragged { 100 } else { z };
            let turn = Property::entity(card, |card| &mut card.rotation);
            moves.push(Tween::to(turn, if is_dragged { 0.0 } else { angle }, secs(0.25)));
            moves.extend((!is_dragged).then(|| Tween::move_to(card, position, secs(0.25))));
        }
        let started = cx.tween(Tween::parallel(moves).ease(Ease::Out(Curve::Cubic)));
        self.moves.replace(started).inspect(Task::cancel);
        Ok(())
    }

    fn is_altar(&self, target: Option<EntityId>) -> bool {
        target.is_some_and(|id| id == self.altar || Some(id) == self.played)
    }

    fn let_go(&mut self, cx: &mut Context, card: EntityId, target: Option<EntityId>) -> Result<()> {
        if self.is_altar(target) && self.played != Some(card) {
            self.hand.retain(|&other| other != card);
            self.hand.extend(self.played.replace(card));
            let name = cx.entity(card)?.name().unwrap_or_default();
            cx.toast(Phrase::key("played").with_phrase("card", title_of(name)))?;
        } else if !self.is_altar(target) && self.played == Some(card) {
            self.hand.extend(self.played.take());
        }
        Ok(())
    }
}

impl Screen for Table {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let hovered = cx.hovered().find(|id| self.hand.contains(id));
        if std::mem::replace(&mut self.lifted, hovered) == hovered {
            Ok(())
        } else {
            self.arrange(cx)
        }
    }

    fn pointer(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        let Some(card) =
            event.dragged.filter(|id| self.hand.contains(id) || self.played == Some(*id))
        else {
            return Ok(());
        };
        let is_over_altar = event.phase == PointerPhase::Drag && self.is_altar(event.drop_target);
        cx.entity_mut(self.altar)?.opacity = if is_over_altar { 1.0 } else { 0.6 };
        match event.phase {
            PointerPhase::Drag => {
                return cx.entity_mut(card).map(|card| card.position += event.delta);
            }
            PointerPhase::DragStart => self.dragged = Some(card),
            PointerPhase::DragEnd => {
                self.dragged = None;
                self.let_go(cx, card, event.drop_target)?;
            }
            _ => return Ok(()),
        }
        self.arrange(cx)
    }
}
