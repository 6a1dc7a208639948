use crate::geom::{Rect, Vec2, vec2};
use crate::input::PointerPhase;
use crate::paint::{Painter, Path};
use crate::ui::{Look, Reply, Theme, WidgetInput};

/// The scrolling and the scroll bar that menus and scroll areas share.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Scroller {
    pub offset: f32,
    content: f32,
    view: f32,
    /// While the bar is held: how far down the press began, and the offset then.
    grip: Option<(f32, f32)>,
}

impl Scroller {
    /// The width kept free for the bar.
    pub fn gutter(theme: &Theme) -> f32 {
        (theme.text.size * 0.8).round()
    }

    pub fn resize(&mut self, content: f32, view: f32) {
        self.content = content;
        self.view = view;
        self.scroll_to(self.offset);
    }

    pub fn overflows(&self) -> bool {
        self.content > self.view + 0.5
    }

    pub fn scroll_offset(&self) -> Option<Vec2> {
        self.overflows().then_some(vec2(0.0, self.offset))
    }

    /// Returns whether it moved.
    pub fn scroll_to(&mut self, offset: f32) -> bool {
        let most = if self.overflows() { self.content - self.view } else { 0.0 };
        let offset = offset.min(most).max(0.0);
        std::mem::replace(&mut self.offset, offset) != offset
    }

    /// Scrolls as little as will show a stretch of the content.
    pub fn reveal(&mut self, top: f32, bottom: f32) {
        self.scroll_to(self.offset.max(bottom - self.view).min(top));
    }

    fn is_on_bar(&self, at: Vec2, look: &Look) -> bool {
        self.overflows() && look.mirror_point(at).x >= look.size.x - Self::gutter(&look.theme)
    }

    /// Follows the wheel, a swipe, and a press or drag on the bar.
    pub fn input(&mut self, input: &WidgetInput, look: &Look, reply: &mut Reply) {
        let (thumb_top, thumb) = self.thumb(look);
        let per_unit = (self.content - self.view) / (self.view - thumb).max(1.0);
        let is_used = match (input, self.grip) {
            (WidgetInput::Pointer(PointerPhase::Up | PointerPhase::Cancel, _), _) => {
                self.grip = None;
                false
            }
            _ if !self.overflows() => false,
            (WidgetInput::Wheel(lines), _) => {
                self.scroll_to(self.offset - lines.y * look.theme.row_height() * 1.5)
            }
            (WidgetInput::Swipe(distance), _) => self.scroll_to(self.offset - distance.y),
            (WidgetInput::Pointer(PointerPhase::Down, at), _) => {
                let is_on_bar = self.is_on_bar(*at, look);
                if is_on_bar && !(thumb_top..thumb_top + thumb).contains(&at.y) {
                    self.scroll_to((at.y - thumb / 2.0) * per_unit);
                }
                self.grip = is_on_bar.then_some((at.y, self.offset));
                true
            }
            (WidgetInput::Pointer(PointerPhase::Drag, at), Some((start, offset))) => {
                self.scroll_to(offset + (at.y - start) * per_unit);
                true
            }
            (WidgetInput::Pointer(PointerPhase::Tap, at), _) => self.is_on_bar(*at, look),
            _ => false,
        };
        if is_used {
            reply.consume();
        }
    }

    /// The top and the length of the bar's thumb.
    fn thumb(&self, look: &Look) -> (f32, f32) {
        let length =
            (self.view * self.view / self.content).max(look.theme.text.size * 1.4).min(self.view);
        ((self.view - length) * self.offset / (self.content - self.view), length)
    }

    pub fn draw(&self, painter: &mut Painter, look: &Look, is_focused: bool) {
        if self.overflows() {
            let (theme, (top, length)) = (&look.theme, self.thumb(look));
            let width = (Self::gutter(theme) * 0.55).round();
            let mut pill = |top, length, color| {
                let rect = look.mirror(Rect::new(look.size.x - width, top, width, length));
                painter.fill(&Path::rounded_rect(rect, width), color);
            };
            pill(0.0, self.view, theme.sunken);
            pill(top, length, if is_focused { theme.accent } else { theme.muted });
        }
    }
}
