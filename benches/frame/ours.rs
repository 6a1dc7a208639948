//! The scenes on the public API.

use std::f32::consts::TAU;

use proscenium::prelude::*;
use serde_json::json;

use crate::timing::seconds;
use crate::work::{self, HEIGHT, Mover, SHEET_SIDE, WIDTH};
use crate::{Contender, last_of};

const SCREEN: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);

type Step = Box<dyn FnMut(&mut Context, usize) -> Result<()>>;

pub struct Ours {
    pub game: Harness,
    step: Step,
    frame: usize,
}

impl Ours {
    pub fn new(build: impl FnOnce(&mut Context, &[Image]) -> Result<Step>) -> Result<Self> {
        let mut game = Harness::new(App::new("Bench").size(WIDTH, HEIGHT))?;
        let (cx, [r, g, b]) = (game.context(), work::BACKGROUND);
        cx.set_background(Color::rgb(r, g, b));
        cx.camera_mut().sampling = Some(Sampling::Nearest);
        let sheet = Pixels::new((SHEET_SIDE, SHEET_SIDE), work::sheet())?;
        let images = (0..work::PICTURES).map(|picture| {
            let [x, y, width, height] = work::region(picture).map(|it| it as f32);
            Image::new(sheet.cropped(Rect::new(x, y, width, height))?)
        });
        let step = build(cx, &images.collect::<Result<Vec<_>>>()?)?;
        Ok(Self { game, step, frame: 0 })
    }

    /// Runs a tick, and moves everything within it.
    pub fn advance(&mut self) -> Result<()> {
        self.frame += 1;
        self.game.tick()?;
        (self.step)(self.game.context(), self.frame)
    }

    /// Seconds of CPU for a frame with a tick, and for one that follows it with none.
    pub fn with_tick_and_between(&mut self) -> Result<[f64; 2]> {
        // So little that no tick falls due.
        let moment = Duration::from_micros(5);
        let with_tick = last_of(3, || {
            seconds(|| {
                self.game.frame(secs(1.0 / 60.0) + moment)?;
                (self.step)(self.game.context(), 0)?;
                self.game.draw_dry()
            })
        })?;
        let drawn = self.game.context().renderer().stats().changed_frames;
        let between = seconds(|| self.game.frame(moment).and_then(|()| self.game.draw_dry()))?;
        assert_eq!(self.game.context().renderer().stats().changed_frames, drawn + 1);
        Ok([with_tick, between])
    }

    /// Seconds for the last of some ticks, with no frame.
    pub fn tick(&mut self, ticks: u32) -> Result<f64> {
        last_of(ticks, || seconds(|| self.advance()))
    }
}

impl Contender for Ours {
    fn whole(&mut self) -> Result<f64> {
        seconds(|| self.advance().and_then(|()| self.game.draw()))
    }

    fn cpu(&mut self, frames: u32) -> Result<f64> {
        last_of(frames, || seconds(|| self.advance().and_then(|()| self.game.draw_dry())))
    }

    fn picture(&mut self) -> Result<Pixels> {
        self.advance().and_then(|()| self.game.screenshot())
    }
}

fn add_movers(
    cx: &mut Context,
    parent: EntityId,
    movers: Vec<Mover>,
    entity: impl Fn(&Mover) -> Entity,
) -> Result<Vec<(EntityId, Mover)>> {
    movers.into_iter().map(|it| Ok((cx.add_child(parent, entity(&it).at(it.at))?, it))).collect()
}

fn move_all(cx: &mut Context, movers: &mut [(EntityId, Mover)], origin: Vec2) -> Result<()> {
    for (id, mover) in movers {
        mover.step();
        cx.set_position(*id, origin + Vec2::from(mover.at))?;
    }
    Ok(())
}

fn color([r, g, b, a]: [f32; 4]) -> Color {
    Color { r, g, b, a }
}

fn tinted(images: &[Image], mover: &Mover) -> Entity {
    Entity::sprite(&images[mover.picture]).tint(color(mover.tint))
}

pub fn swarm(count: usize, sorting: Sorting) -> Result<Ours> {
    Ours::new(|cx, images| {
        let movers = work::movers(count, if sorting == Sorting::Y { 8 } else { 1 });
        let parent = cx.add(Entity::group().sorting(sorting));
        let mut movers = add_movers(cx, parent, movers, |mover| tinted(images, mover))?;
        Ok(Box::new(move |cx, _| move_all(cx, &mut movers, Vec2::ZERO)))
    })
}

/// The swarm, moved through its entities' fields.
pub fn fields() -> Result<Ours> {
    Ours::new(|cx, images| {
        let parent = cx.add(Entity::group());
        let mut movers = add_movers(cx, parent, work::movers(50_000, 1), |it| tinted(images, it))?;
        Ok(Box::new(move |cx, _| {
            for (id, mover) in &mut movers {
                mover.step();
                cx.entity_mut(*id)?.position = mover.at.into();
            }
            Ok(())
        }))
    })
}

pub fn tweens() -> Result<Ours> {
    Ours::new(|cx, images| {
        let parent = cx.add(Entity::group());
        for work::Shuttle { sprite, goal, seconds } in work::shuttles() {
            let id = cx.add_child(parent, tinted(images, &sprite).at(sprite.at))?;
            let there = Tween::move_to(id, goal, secs(seconds)).ease(Ease::InOut(Curve::Quad));
            cx.tween(there.yoyo().forever());
        }
        Ok(Box::new(|_, _| Ok(())))
    })
}

pub fn clips() -> Result<Ours> {
    Ours::new(|cx, images| {
        let mut sheet = SpriteSheet::new(images[..8].to_vec());
        for clip in 0..work::CLIPS {
            sheet = sheet
                .with_clip(&clip.to_string(), Clip::new(0..8, secs(work::frame_time(clip))))?;
        }
        let parent = cx.add(Entity::group());
        let mut movers = add_movers(cx, parent, work::movers(50_000, work::CLIPS), |mover| {
            Entity::new(AnimatedSprite::new(sheet.clone())).tint(color(mover.tint))
        })?;
        for (id, mover) in &movers {
            cx.play(*id, &mover.picture.to_string())?;
        }
        Ok(Box::new(move |cx, _| move_all(cx, &mut movers, Vec2::ZERO)))
    })
}

pub fn few() -> Result<Ours> {
    Ours::new(|cx, images| {
        let parent = cx.add(Entity::group().sorting(Sorting::Y));
        let all = add_movers(cx, parent, work::mostly_still(), |mover| tinted(images, mover))?;
        let mut movers: Vec<_> = all.into_iter().step_by(work::FEW).collect();
        Ok(Box::new(move |cx, _| move_all(cx, &mut movers, Vec2::ZERO)))
    })
}

pub fn shapes() -> Result<Ours> {
    Ours::new(|cx, _| {
        for work::Figure { sides, center, radius, color: fill } in work::figures() {
            let corner =
                |index| Vec2::from_angle(f32::from(index) * TAU / f32::from(sides)) * radius;
            let path = match sides {
                0 => Path::circle(Vec2::ZERO, radius),
                4 => Path::rect(Rect::from_center(Vec2::ZERO, Vec2::splat(radius * 2.0))),
                _ => Path::polygon((0..sides).map(corner)),
            };
            cx.add(Entity::new(Shape::new(path).fill(color(fill))).at(center));
        }
        Ok(Box::new(sway))
    })
}

/// Each script walks its sprite from place to place, and awaits each walk.
pub fn scripts(count: usize) -> Result<Ours> {
    let mut ours = Ours::new(|cx, images| {
        for seed in 0..count {
            let id = cx.add(Entity::sprite(&images[0]));
            let mut dice = fastrand::Rng::with_seed(seed as u64);
            cx.spawn(async move |cx| -> Result<()> {
                loop {
                    let goal = vec2(dice.f32(), dice.f32()) * SCREEN;
                    cx.tween(Tween::move_to(id, goal, secs(0.2 + dice.f64() * 0.6))).await?;
                }
            });
        }
        Ok(Box::new(|_, _| Ok(())))
    })?;
    // Until their ends are spread evenly.
    ours.game.run_for(secs(2))?;
    Ok(ours)
}

fn sway(cx: &mut Context, frame: usize) -> Result<()> {
    look_from(cx, work::camera(frame, [0.0; 2], work::STILL_SWAY));
    Ok(())
}

fn look_from(cx: &mut Context, corner: work::Point) -> Vec2 {
    cx.camera_mut().set_position(Vec2::from(corner) + SCREEN / 2.0);
    corner.into()
}

pub fn still() -> Result<Ours> {
    Ours::new(|cx, images| {
        let parent = cx.add(Entity::group());
        add_movers(cx, parent, work::movers(50_000, 1), |mover| tinted(images, mover))?;
        Ok(Box::new(sway))
    })
}

pub fn world(side: usize) -> Result<Ours> {
    Ours::new(|cx, images| {
        let tiles: Vec<_> = images.iter().cloned().map(Tile::from).collect();
        for number in 0..3 {
            let mut layer = TileLayer::new(
                Grid::orthogonal(Vec2::splat(work::TILE)),
                UVec2::splat(side as u32),
            )?;
            for cell in layer.area().cells() {
                let tile = work::tile(number, cell.x as usize, cell.y as usize);
                tile.map(|tile| layer.set(cell, tiles[tile].clone())).transpose()?;
            }
            cx.add(Entity::new(layer));
        }
        let parent = cx.add(Entity::group().sorting(Sorting::Y));
        for (at, picture) in work::props(side) {
            cx.add_child(parent, Entity::sprite(&images[picture]).at(at))?;
        }
        let mut walkers =
            add_movers(cx, parent, work::movers(500, 8), |it| Entity::sprite(&images[it.picture]))?;
        Ok(Box::new(move |cx, frame| {
            let corner =
                look_from(cx, work::camera(frame, work::world_corner(side), work::WORLD_SWAY));
            move_all(cx, &mut walkers, corner)
        }))
    })
}

pub fn text() -> Result<Ours> {
    Ours::new(|cx, _| {
        let style = TextStyle::new(work::TEXT_SIZE.into()).line_height(1.0);
        let label = |index| {
            // The font's baseline lies 0.83 em down a line of one em.
            let corner = Vec2::from(work::label_place(index)) - Vec2::Y * 0.83 * style.size;
            cx.add(Entity::text(work::label_text(index, 0), style.clone()).at(corner))
        };
        let labels: Vec<_> = (0..work::LABELS).map(label).collect();
        Ok(Box::new(move |cx, frame| {
            for index in work::changing_labels(frame) {
                cx.kind_mut::<Text>(labels[index])?.set_text(work::label_text(index, frame));
            }
            Ok(())
        }))
    })
}

/// They walk, are y-sorted, and play an action whose five parts change order on every tick.
/// Restless ones also change their bounds with every frame, and turn round twice a second.
pub fn dolls(are_restless: bool) -> Result<Ours> {
    Ours::new(|cx, images| {
        let rig = "version = 1\n[actions.spin]\nframes = 5\nframe_time = 0.016666\nlooping = true";
        let frame = json!({ "frame": { "x": 0, "y": 0, "w": 16, "h": 16 } });
        let mut assets = Assets::new().embed("rig.toml", rig);
        for (part, image) in images.iter().take(5).enumerate() {
            let tags = json!([{ "name": "spin", "from": 0, "to": 4 }]);
            let sheet = json!({ "frames": vec![&frame; 5], "meta": { "image": format!("{part}.png"), "frameTags": tags } });
            let layers = [0, 1, 2, 3, 4].map(|frame| (part + frame * 2) % 5);
            let offsets = [0, 1, 2, 3, 4].map(|frame| [part, if are_restless { frame } else { 0 }]);
            let piece = format!(
                "id = 'p'\nlayer = 0\nlayers.spin = {layers:?}\noffsets.spin = {offsets:?}"
            );
            assets = assets
                .embed(format!("{part}.png"), image.to_pixels()?.to_png()?)
                .embed(format!("{part}.json"), sheet.to_string())
                .embed(
                    format!("{part}.toml"),
                    format!(
                        "version = 1\nslot = '{part}'\nsheet = '{part}.json'\n[[pieces]]\n{piece}"
                    ),
                );
        }
        let mut doll = Doll::new(assets.load("rig.toml")?);
        (0..5).try_for_each(|part| doll.wear(assets.load(format!("{part}.toml"))?).map(drop))?;
        let parent = cx.add(Entity::group().sorting(Sorting::Y));
        let mut dolls =
            add_movers(cx, parent, work::movers(2000, 1), |_| Entity::new(doll.clone()))?;
        dolls.iter().try_for_each(|(id, _)| cx.play(*id, "spin").map(drop))?;
        let mut front = usize::MAX;
        Ok(Box::new(move |cx, frame| {
            if are_restless {
                for (id, _) in dolls.iter().skip(frame % 30).step_by(30) {
                    cx.kind_mut::<Doll>(*id)?.face(Direction::ALL[frame / 30 % 8]);
                }
            }
            let now = cx.kind::<Doll>(dolls[0].0)?.order().position(|piece| piece.slot == "0");
            assert_ne!(Some(std::mem::replace(&mut front, now.unwrap_or_default())), now);
            move_all(cx, &mut dolls, Vec2::ZERO)
        }))
    })
}

/// Sprites strewn so that the screen always shows about 2,000. On each frame, `churn` of them,
/// from anywhere, give way to new ones.
pub fn strewn(count: usize, churn: usize) -> Result<Ours> {
    Ours::new(|cx, images| {
        let (image, room) = (images[0].clone(), SCREEN * (count as f32 / 2000.0).sqrt());
        let (parent, mut dice) = (cx.add(Entity::group()), fastrand::Rng::with_seed(1));
        let add = move |cx: &mut Context, dice: &mut fastrand::Rng| {
            cx.add_child(parent, Entity::sprite(&image).at(vec2(dice.f32(), dice.f32()) * room))
        };
        let mut ids = (0..count).map(|_| add(cx, &mut dice)).collect::<Result<Vec<_>>>()?;
        ids.truncate(if churn == 0 { 0 } else { count });
        ids.shrink_to_fit();
        Ok(Box::new(move |cx, _| {
            for _ in 0..churn {
                let id = &mut ids[dice.usize(..count)];
                cx.remove(*id);
                *id = add(cx, &mut dice)?;
            }
            Ok(())
        }))
    })
}
