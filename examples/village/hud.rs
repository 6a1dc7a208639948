//! The line of help, and the minimap: a second camera on the same scene.

use proscenium::prelude::*;
use proscenium::ui::Opening;

const INK: Color = Color::hex(0x14101f);
const UI_ZOOM: f32 = 0.5;
const MINIMAP: Rect = Rect::new(376.0, 8.0, 96.0, 48.0);
/// Only the minimap's camera shows this layer.
const MARKERS: Layer = Layer(10);

pub fn open(cx: &mut Context) -> Result<()> {
    cx.ui_camera_mut().zoom = UI_ZOOM;
    cx.configure_dialog(|dialog| dialog.lines = 2);
    let help = Label::new(
        r"\r[#fbcf4f]Click\r or \r[#fbcf4f]arrows\r to walk    \r[#fbcf4f]Right click\r or \r[#fbcf4f]Space\r for a fireball",
    );
    let skin = cx.theme().skin.clone().padding((14.0, 6.0));
    cx.open(
        Window::new(help.text_size(15.0))
            .skin(skin)
            .place(Place::TOP_LEFT)
            .opening(Opening::Instant),
    )?;
    Ok(())
}

pub fn add_minimap(cx: &mut Context, view: Rect, hero: EntityId) -> Result<()> {
    let mut minimap = View::new(cx.scene().id());
    let camera = &mut minimap.camera;
    camera.area = Area::Fixed(MINIMAP);
    camera.zoom = MINIMAP.size().x / view.size().x;
    camera.sampling = Some(Sampling::Linear);
    camera.pixel_snap = Some(false);
    camera.set_position(view.center());
    cx.stage_mut().add_view(minimap);

    let marker =
        Shape::new(Path::circle((0.0, 0.0), 22.0)).fill(Color::WHITE).stroke(Stroke::new(8.0, INK));
    cx.add_child(hero, Entity::new(marker).layer(MARKERS))?;
    cx.camera_mut().set_layer_visible(MARKERS, false);
    let frame =
        Path::rounded_rect(Rect { min: MINIMAP.min / UI_ZOOM, max: MINIMAP.max / UI_ZOOM }, 2.0);
    for (width, color) in [(7.0, INK), (3.0, Color::hex(0x8b94b3))] {
        cx.ui_scene_mut()
            .add(Entity::new(Shape::new(frame.clone()).stroke(Stroke::new(width, color))));
    }
    Ok(())
}
