//! Effects on the whole screen, windows and all.

use super::Transition;
use crate::Result;
use crate::color::Color;
use crate::game::{Context, Property, Script, Task, TaskGuard, Tween};
use crate::paint::{Shader, ShaderUse};
use crate::time::Duration;

/// The fade in progress, which the next one cancels.
struct Fading {
    _task: TaskGuard,
}

/// Fades, transitions and shaders.
impl Context {
    /// Fades a colour in over this screen, where it stays. Fade to [`Color::TRANSPARENT`] to clear it.
    #[track_caller]
    pub fn fade(&mut self, color: Color, time: Duration) -> Task {
        // A clear end takes the other's colour, so that only the opacity changes.
        let now = *self.overlay_color();
        let end = if color.a == 0.0 { now.with_alpha(0.0) } else { color };
        *self.overlay_color() = if now.a == 0.0 { color.with_alpha(0.0) } else { now };
        let overlay_color = Property::new(
            |cx| Ok(*cx.overlay_color()),
            |cx, color| {
                *cx.overlay_color() = color;
                Ok(())
            },
        )
        .on_no_entity();
        let task = self.tween(Tween::to(overlay_color, end, time));
        if end.a == 0.0 {
            // Cut short by a load, a flash would stay on the screen.
            self.keep_through_restores(&task, |_| {});
        }
        self.set_local(Fading { _task: task.clone().cancel_on_drop() });
        task
    }

    /// Covers this screen with a colour at once, and fades that out.
    #[track_caller]
    pub fn flash(&mut self, color: Color, time: Duration) -> Task {
        *self.overlay_color() = color.with_alpha(color.a * self.comfort().flashing);
        self.fade(Color::TRANSPARENT, time)
    }

    /// Keeps the picture as it is now, and gives way to the live one over some time. Call it just
    /// before changing screen, or rebuilding the scene. The game does not stop for it.
    pub fn transition(&mut self, style: Transition, time: Duration) {
        if !self.is_resuming() {
            self.prepare_frame(1.0);
            self.renderer.begin_transition(style, time);
        }
    }

    /// Compiles a fragment shader for [`Filters`](crate::paint::Filters). It is GLSL ES 3.00 with no
    /// `#version` line, and defines `vec4 shade(vec2 uv)`, which returns a premultiplied colour.
    ///
    /// | It can use | Which is |
    /// |---|---|
    /// | `uv` | from 0 at the top left of what is filtered to 1 at its bottom right |
    /// | `picture(uv)` | the premultiplied colour there |
    /// | `size` | the width and height of that, in its own units |
    /// | `time` | the screen's seconds |
    /// | `parameters` | the `vec4` of [`Filters::parameters`](crate::paint::Filters::parameters) |
    ///
    /// Desktop drivers accept more than browsers do, such as `picture(uv) * 2` for `* 2.0`. Where the
    /// driver can tell, that is warned of. With no window and no OpenGL, nothing is checked.
    ///
    /// # Errors
    /// The driver's complaint, with its line.
    pub fn shader(&mut self, source: &str) -> Result<Shader> {
        self.compile(source, ShaderUse::Filter).map(Shader)
    }
}

impl Script {
    /// See [`Context::fade`].
    #[track_caller]
    pub fn fade(&self, color: Color, time: Duration) -> Task {
        self.context().fade(color, time)
    }

    /// See [`Context::flash`].
    #[track_caller]
    pub fn flash(&self, color: Color, time: Duration) -> Task {
        self.context().flash(color, time)
    }

    /// See [`Context::transition`].
    pub fn transition(&self, style: Transition, time: Duration) {
        self.context().transition(style, time);
    }
}
