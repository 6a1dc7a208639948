//! Pans and zooms a map, or exports all of it.

use std::io::{BufWriter, Write};
use std::path::Path;

use proscenium::map::{Content, MapLayer, Outline};
use proscenium::paint::Path as Curve;
use proscenium::prelude::*;

use crate::{PANEL_WIDTH, open_panel};

/// The export is drawn in pieces that any GPU can take, and written a band at a time.
const PIECE: UVec2 = uvec2(2048, 512);
const MAX_EXPORT_PIXELS: u64 = 1 << 32;
const MARKS: Color = Color::hex(0xfbcf4f);

pub fn export(mut map: Map, path: &Path) -> Result<()> {
    let (bounds, mut host) = (map.bounds(), Harness::new(App::new("Export"))?);
    let size = bounds.size().as_uvec2();
    if size.min_element() == 0
        || size.max_element() > 1 << 18
        || size.as_u64vec2().element_product() > MAX_EXPORT_PIXELS
    {
        return Err(Error::other(format!(
            "the map is {}x{} px; an export is 1 to 262,144 a side and 2^32 in all",
            size.x, size.y
        )));
    }
    stop_parallax(&mut map.layers);
    let cx = host.context();
    cx.set_background(Color::TRANSPARENT);
    cx.camera_mut().sampling = Some(Sampling::Nearest);
    cx.camera_mut().pixel_snap = Some(true);
    cx.add_map(&map)?;

    let blame = |cause: png::EncodingError| Error::file(path, cause);
    let file = std::fs::File::create(path).map_err(|cause| blame(cause.into()))?;
    let mut encoder = png::Encoder::new(BufWriter::new(file), size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut png = encoder.write_header().map_err(blame)?;
    let mut rows = png.stream_writer().map_err(blame)?;
    for top in (0..size.y).step_by(PIECE.y as usize) {
        let draw = |left| {
            let corner = uvec2(left, top);
            let extent = PIECE.min(size - corner);
            host.resize(extent, 1.0)?;
            host.context()
                .camera_mut()
                .set_position(bounds.min + corner.as_vec2() + extent.as_vec2() / 2.0);
            host.screenshot()
        };
        let band = (0..size.x).step_by(PIECE.x as usize).map(draw).collect::<Result<Vec<_>>>()?;
        for row in 0..band[0].size().y as usize {
            let mut parts = band
                .iter()
                .filter_map(|piece| piece.bytes().chunks(piece.size().x as usize * 4).nth(row));
            parts.try_for_each(|part| rows.write_all(part)).map_err(|cause| blame(cause.into()))?;
        }
    }
    rows.finish().map_err(blame)?;
    png.finish().map_err(blame)
}

fn stop_parallax(layers: &mut [MapLayer]) {
    for layer in layers {
        layer.parallax = Vec2::ONE;
        if let Content::Group(inner) = &mut layer.content {
            stop_parallax(inner);
        }
    }
}

pub struct MapViewer {
    least_zoom: f32,
}

impl MapViewer {
    pub fn open(cx: &mut Context, map: &Map, name: &str) -> Result<Self> {
        let (shown, mut toggles) = (cx.add_map(map)?, Element::column().gap(6.0));
        for ((layer, _), &id) in map.leaves().into_iter().zip(&shown.layers).rev() {
            let has_marks = add_marks(cx, id, layer, map.grid)?;
            cx.entity_mut(id)?.visible &= !has_marks;
            let toggle = Checkbox::new(Phrase::plain(&layer.name), cx.entity(id)?.visible);
            toggles = toggles.child(toggle.on_event(move |cx, event| match **event {
                UiEvent::Toggled(is_on) => cx.entity_mut(id).map(|layer| layer.visible = is_on),
                _ => Ok(()),
            }));
        }
        let facts = format!(
            r"{} x {} cells\nDrag or arrows to pan, wheel to zoom.",
            map.area.size.x, map.area.size.y
        );
        open_panel(cx, name, facts, ScrollArea::new(toggles.padding(2.0)), false)?;

        let (bounds, room) = (map.bounds(), cx.stage().size() - vec2(PANEL_WIDTH + 48.0, 32.0));
        let camera = cx.camera_mut();
        // A tile stays two pixels wide, as drawing all of a vast map at once would take seconds.
        let least_zoom = (2.0 / map.grid.tile.min_element()).min(0.25);
        camera.zoom = (room / bounds.size()).min_element().clamp(least_zoom, 4.0);
        camera.sampling = Some(Sampling::Nearest);
        camera.background = map.background.unwrap_or(Color::TRANSPARENT);
        camera.set_position(bounds.center() - Vec2::X * (PANEL_WIDTH + 16.0) / 2.0 / camera.zoom);
        Ok(Self { least_zoom })
    }
}

/// Shows a mask or regions, which have no picture of their own. Returns whether the layer is such.
fn add_marks(cx: &mut Context, parent: EntityId, layer: &MapLayer, grid: Grid) -> Result<bool> {
    let mut add = |curve: Curve, fill: Color| {
        let shape = Shape::new(curve).fill(fill).stroke(Stroke::new(0.75, MARKS));
        cx.add_child(parent, Entity::new(shape)).map(drop)
    };
    match &layer.content {
        Content::Regions(regions) => {
            regions.iter().try_for_each(|region| match &region.outline {
                Outline::Polygon(corners) => {
                    add(Curve::polygon(corners.clone()), MARKS.with_alpha(0.3))
                }
                Outline::Polyline(points) => {
                    add(Curve::polyline(points.clone()), Color::TRANSPARENT)
                }
                Outline::Cells(cells) => cells.iter().try_for_each(|&cell| {
                    add(Curve::polygon(grid.corners(cell)), MARKS.with_alpha(0.3))
                }),
                outline => add(Curve::circle(outline.center(&grid), 3.0), MARKS),
            })?
        }
        Content::Mask(mask) => {
            let mask = mask.clone();
            cx.entity_mut(parent)?.set_draw(mask.grid().bounds(mask.area()), move |_, painter| {
                for cell in mask.grid().cells_in(mask.area(), painter.visible_rect()) {
                    // Red blocks walkers, green ground spells and blue air spells.
                    let [r, g, b] =
                        [1, 2, 4].map(|flag| f32::from(mask.get(cell).intersects(Blocks(flag))));
                    if mask.get(cell) != Blocks::NONE {
                        painter.rect(
                            Rect::from_center(mask.grid().center(cell), mask.grid().tile * 0.45),
                            Color::rgb(r, g, b).with_alpha(0.7),
                        );
                    }
                }
            });
        }
        _ => return Ok(false),
    }
    Ok(true)
}

impl Screen for MapViewer {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let step = cx.input().direction() * 600.0 * cx.dt();
        let camera = cx.camera_mut();
        camera.set_position(camera.position() + step / camera.zoom);
        Ok(())
    }

    fn pointer(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        let camera = cx.camera_mut();
        match event.phase {
            PointerPhase::Drag => camera.set_position(camera.position() - event.delta),
            PointerPhase::Wheel => {
                let before = camera.screen_to_world(event.screen_position);
                camera.zoom =
                    (camera.zoom * 1.2_f32.powf(event.delta.y)).clamp(self.least_zoom, 32.0);
                camera.set_position(
                    camera.position() + before - camera.screen_to_world(event.screen_position),
                );
            }
            _ => {}
        }
        Ok(())
    }
}
