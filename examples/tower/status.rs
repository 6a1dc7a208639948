//! The panel beside the board.

use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::art::{Art, STAT_ICONS, icon_code};
use crate::data::{Amounts, Cell, Stat};
use crate::rules::Game;

const HELP: &str = r"\r[gold]Arrows\r or a \r[gold]click\r to walk.\n\r[gold]Point\r at things to learn more.\n\r[gold]Esc\r for the menu.";

pub struct Status {
    window: EntityId,
}

impl Status {
    pub fn open(cx: &mut Context, art: &Art) -> Result<Self> {
        let mut stats = Element::column().gap(6.0);
        let mut keys = Element::grid(3);
        for (stat, name, column) in STAT_ICONS {
            let icon = Element::row().child(Picture::new(art.items.frame(column)?).scale(2.0));
            let figure = Label::new("").bold().text_size(24.0).named(name);
            match title_of(stat) {
                Some(title) => {
                    stats = stats.child(
                        icon.gap(12.0)
                            .child(Label::new(title).tone(Tone::Muted).grow())
                            .child(figure),
                    );
                }
                None => keys = keys.child(icon.gap(6.0).justify(Align::Center).child(figure)),
            }
        }
        let centred = |text| Label::new(text).text_align(TextAlign::Center);
        let heading = Element::column().child(centred("").tone(Tone::Muted).named("level")).child(
            centred("").tone(Tone::Accent).bold().text_size(26.0).shrink_to_fit().named("floor"),
        );
        let content = Element::column()
            .gap(22.0)
            .child(heading)
            .child(Picture::new(art.hero.frame(0)?).scale(6.0))
            .child(stats)
            .child(keys)
            .child(Element::spacer())
            .child(Label::new(HELP).text_size(17.0).named("about"));
        let window =
            Window::new(content).place(Place::LEFT).margin(24.0).width(270.0).fill_height();
        Ok(Self { window: cx.open(window.opening(Opening::Instant))? })
    }

    pub fn show(&self, cx: &mut Context, game: &Game) -> Result<()> {
        self.set(cx, "level", format!("Floor {}", game.level + 1).into())?;
        self.set(cx, "floor", Phrase::plain(&game.floor().name))?;
        STAT_ICONS
            .into_iter()
            .try_for_each(|(stat, name, _)| self.set(cx, name, Phrase::plain(game.stat(stat))))
    }

    /// Describes the cell under the mouse, or else shows the help.
    pub fn describe(&self, cx: &mut Context, game: &Game, cell: Option<&Cell>) -> Result<()> {
        let about = |name: &str, text: String| {
            Phrase::from(format!(r"\r[gold]\b{{name}}\b\r\n{text}")).with("name", name)
        };
        let phrase = match cell {
            Some(Cell::Monster(monster)) => {
                let figures = [
                    (Stat::Health, monster.health),
                    (Stat::Attack, monster.attack),
                    (Stat::Defence, monster.defence),
                ];
                let cost =
                    game.damage_from(monster).map_or("You cannot hurt it yet.".into(), |damage| {
                        format!(r"Costs \i[health] {damage}, pays \i[gold] {}", monster.gold)
                    });
                about(&monster.name, format!(r"{}\n{cost}", list(&figures.into(), "")))
            }
            Some(Cell::Item(item)) if item.wins => about(&item.name, "What you came for.".into()),
            Some(Cell::Item(item)) => about(&item.name, list(&item.gives, "+")),
            Some(Cell::Door(door)) => {
                about(&door.name, format!("Takes one {}", icon_code(door.key)))
            }
            Some(Cell::Person(person)) => about(&person.name, "Walk up to talk.".into()),
            _ => HELP.into(),
        };
        self.set(cx, "about", phrase)
    }

    fn set(&self, cx: &mut Context, name: &str, text: Phrase) -> Result<()> {
        cx.widget_mut::<Label>(cx.find_in(self.window, name)?).map(|label| label.set_text(text))
    }
}

/// Amounts with their icons, as text with control codes.
pub fn list(amounts: &Amounts, sign: &str) -> String {
    let parts = amounts.iter().map(|(&stat, amount)| format!("{} {sign}{amount}", icon_code(stat)));
    parts.collect::<Vec<_>>().join("   ")
}

/// Keys need no title.
fn title_of(stat: Stat) -> Option<&'static str> {
    match stat {
        Stat::Health => Some("Health"),
        Stat::Attack => Some("Attack"),
        Stat::Defence => Some("Defence"),
        Stat::Gold => Some("Gold"),
        Stat::YellowKey | Stat::BlueKey | Stat::RedKey => None,
    }
}
