//! What the renderer keeps from frame to frame must look exactly like a fresh painting.
//!
//! Two games get the same random edits. One is made to paint everything again for each frame.

use proscenium::map::{Art, Tile, TileLayer};
use proscenium::prelude::*;
use proscenium::scene::View;

use crate::support::*;

const SEEDS: u64 = 36;
/// From this seed on, most entities play clips.
const FIRST_WITH_CLIPS: u64 = 24;
const FRAMES: u32 = 40;

/// A game's own kind, which reads some of what a painter can tell it.
struct Probe {
    color: Color,
    reads: u32,
}

impl Kind for Probe {
    fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, 24.0, 24.0)
    }

    fn draw(&self, painter: &mut Painter) {
        let width = match self.reads {
            1 => 4.0 + painter.time().as_secs_f32() * 97.0 % 20.0,
            2 => 4.0 + painter.pixels_per_unit() * 7.0 % 20.0,
            _ => 20.0,
        };
        for top in [0.0, 8.0, 16.0] {
            let stripe = Rect::new(0.0, top, width, 6.0);
            if self.reads != 3 || painter.visible_rect().overlaps(stripe) {
                painter.rect(stripe, self.color);
            }
        }
    }
}

struct Editor {
    game: Harness,
    dice: fastrand::Rng,
    ids: Vec<EntityId>,
    images: Vec<Image>,
    views: Vec<ViewId>,
    /// A cached group rightly stands still in time, and is stretched a little by a zoom. So a game
    /// has either those, or things that change with time and scale.
    caches: bool,
    /// Nothing animates and edits are few, so that a change that went unnoticed would show.
    is_calm: bool,
    /// Most entities play clips, whose frames the renderer keeps.
    plays: bool,
}

impl Editor {
    fn new(seed: u64) -> Result<Self> {
        let mut game = game(120, 90);
        let cx = game.context();
        let mut inset = View::new(cx.scene().id());
        inset.camera.area = Area::Fixed(Rect::new(80.0, 0.0, 40.0, 30.0));
        inset.camera.zoom = 0.4;
        inset.camera.background = Color::BLACK;
        inset.visible = seed.is_multiple_of(2);
        let views = vec![cx.stage().world_view(), cx.stage_mut().add_view(inset)];
        cx.camera_mut().pixel_snap = Some(seed.is_multiple_of(3));
        let images = [RED, GREEN, BLUE].map(|rgba| solid((12, 12), rgba)).into();
        let dice = fastrand::Rng::with_seed(seed);
        let mut editor = Self {
            game,
            dice,
            ids: Vec::new(),
            images,
            views,
            caches: seed % 4 == 1,
            is_calm: seed % 5 < 2,
            plays: seed >= FIRST_WITH_CLIPS,
        };
        // Among fewer clips, some ticks bring a new frame to only one.
        for _ in 0..if editor.plays && editor.is_calm { 4 } else { 30 } {
            editor.add()?;
        }
        Ok(editor)
    }

    /// Often far out of view.
    fn point(&mut self) -> Vec2 {
        let reach = if self.dice.u32(..5) == 0 { 900.0 } else { 110.0 };
        (vec2(self.dice.f32(), self.dice.f32()) - 0.1) * reach
    }

    fn color(&mut self) -> Color {
        Color::hex(self.dice.u32(..0x100_0000)).with_alpha(0.5 + self.dice.f32() / 2.0)
    }

    fn image(&mut self) -> Image {
        self.images[self.dice.usize(..3)].clone()
    }

    /// Its frames may differ in size, and in how many quads they take.
    fn sprite_with_clips(&mut self) -> Result<Entity> {
        let odd = match self.dice.u32(..6) {
            0 => solid((2100, 3), BLUE),
            1 | 2 => solid((20, 7), GREEN),
            3 => self.image().with_sampling(Sampling::Nearest),
            _ => self.image(),
        };
        let frame_time = secs(0.01 + self.dice.f64() * 0.03);
        let sheet = SpriteSheet::new(self.images.iter().chain([&odd]))
            .with_clip("play_south", Clip::new(0..3, frame_time))?
            .with_clip("play_east", Clip::new([3, 1, 0, 2, 1], frame_time).event(1, "step"))?
            .with_clip("play_north", Clip::new([3, 2], frame_time))?;
        let mut sprite = AnimatedSprite::new(sheet);
        sprite.face(Direction::ALL[self.dice.usize(..8)]);
        Ok(Entity::new(sprite))
    }

    fn entity(&mut self) -> Result<Entity> {
        match self.plays.then(|| self.dice.u32(..6)) {
            Some(0..=2) => return self.sprite_with_clips(),
            Some(3 | 4) => return Ok(Entity::new(crate::dolls::fencer()?)),
            _ => {}
        }
        Ok(match self.dice.u32(..12) {
            5 | 7 | 8 if self.caches || self.is_calm => Entity::text("Hello", TextStyle::new(14.0)),
            0..=3 => Entity::sprite(self.image()),
            4 => Entity::group().sorting(Sorting::Y),
            5 => {
                let source = ["Hello", r"\wave[2]wave"][self.dice.usize(..2)];
                Entity::text(self.game.context().rich_text(&source.into()), TextStyle::new(14.0))
            }
            6 => Entity::new(Shape::new(Path::circle((0.0, 0.0), 9.0)).fill(self.color())),
            7 => {
                let mut tiles = TileLayer::new(Grid::orthogonal((12.0, 12.0)), uvec2(40, 3))?;
                tiles.fill(Tile::from(self.image()))?;
                let water =
                    Image::new(Pixels::from_fn((72, 48), |x, _| [x as u8 * 3, 0, 99, 255])?)?;
                tiles.set((1, 1), Art::terrain(&water, secs(0.05))?)?;
                Entity::new(tiles).z(-1)
            }
            8 => Entity::new(Probe { color: self.color(), reads: self.dice.u32(..4) }),
            9 => Entity::group().drawn_with(Rect::new(0.0, 0.0, 30.0, 8.0), |entity, painter| {
                let width = 5.0 + entity.position.x.rem_euclid(25.0);
                painter.rect(Rect::new(0.0, 0.0, width, 8.0), Color::WHITE);
            }),
            10 => Entity::light(Light::new(self.color(), 50.0)),
            _ if self.is_calm => Entity::sprite(self.image()),
            _ => {
                let sheet = SpriteSheet::new(self.images.clone());
                let clip = Clip::new(0..3, secs(0.04));
                Entity::new(AnimatedSprite::new(sheet.with_clip("play", clip)?))
            }
        })
    }

    fn add(&mut self) -> Result<()> {
        let entity = self.entity()?;
        let id = match self.pick().filter(|_| self.dice.bool()) {
            Some(parent) => {
                let entity = entity.at(self.point() / 5.0);
                self.game.context().add_child(parent, entity)?
            }
            None => {
                let entity = entity.at(self.point());
                self.game.context().add(entity)
            }
        };
        play(self.game.context(), id);
        self.ids.push(id);
        Ok(())
    }

    fn pick(&mut self) -> Option<EntityId> {
        let cx = self.game.context();
        self.ids.retain(|&id| cx.contains(id));
        self.dice.choice(&self.ids).copied()
    }

    fn edit(&mut self) -> Result<()> {
        let (Some(id), Some(other)) = (self.pick(), self.pick()) else { return self.add() };
        let (point, color, image) = (self.point(), self.color(), self.image());
        let (share, flag) = (self.dice.f32(), self.dice.bool());
        let view = self.views[self.dice.usize(..2)];
        let choice = self.dice.u32(..34);
        let cx = self.game.context();
        let entity = cx.entity_mut(id)?;
        match choice {
            4 | 30 if self.caches => {}
            14 if !self.caches => {}
            0 => entity.position = point,
            1 => entity.position.y += share * 9.0,
            2 => entity.teleport(point),
            3 => entity.rotation = if flag { share * 6.0 } else { 0.0 },
            4 => entity.scale = Vec2::splat(0.5 + share),
            5 => entity.tint = color,
            6 => entity.opacity = share,
            7 => entity.visible ^= true,
            8 => entity.z = (share * 3.0) as i32,
            9 => entity.layer = flag.then_some(Layer((share * 2.0) as i16)),
            10 => {
                entity.sorting =
                    [Sorting::Y, Sorting::Shared, Sorting::Insertion][(share * 2.9) as usize]
            }
            11 => entity.anchor = Anchor::Fraction(vec2(share, 1.0)),
            12 => entity.set_clip(flag.then_some(Rect::new(-10.0, -10.0, 40.0 * share, 30.0))),
            13 if flag => *entity.filters_mut() = Filters::new().outline(1.0, color),
            13 => entity.reset_filters(),
            14 => entity.set_cached(flag),
            15 => entity.set_kind(Sprite::from(image)),
            16..=19 => change_kind(entity, color, image, share)?,
            20 => *entity = Entity::sprite(image).at(point),
            21..=23 => cx.set_position(id, point)?,
            24 => _ = cx.tween(Tween::move_by(id, point / 4.0, secs(0.2))),
            25 => _ = cx.remove(id),
            // It may be its own ancestor.
            26 => _ = cx.scene_mut().reparent(id, flag.then_some(other)),
            27 if self.plays => play(cx, id),
            27 | 28 => self.add()?,
            _ => {
                change_camera(&mut cx.stage_mut().view_mut(view)?.camera, choice, id, point, share)
            }
        }
        Ok(())
    }
}

fn play(cx: &mut Context, id: EntityId) {
    cx.stop(id);
    // Few have one of these, and none has both.
    for action in ["play", "p"] {
        _ = cx.play(id, action);
    }
}

fn change_kind(entity: &mut Entity, color: Color, image: Image, share: f32) -> Result<()> {
    if let Some(text) = entity.kind_mut::<Text>() {
        text.set_text(format!("{share:.3}"));
    } else if let Some(tiles) = entity.kind_mut::<TileLayer>() {
        tiles.set(((share * 9.0) as i32, 0), image)?;
    } else if let Some(probe) = entity.kind_mut::<Probe>() {
        probe.color = color;
    } else if let Some(shape) = entity.kind_mut::<Shape>() {
        shape.path = Path::rect(Rect::new(0.0, 0.0, 5.0 + share * 30.0, 9.0));
    } else if let Some(light) = entity.kind_mut::<Light>() {
        light.radius = 20.0 + share * 60.0;
    } else if let Some(sprite) = entity.kind_mut::<AnimatedSprite>() {
        sprite.face(Direction::ALL[(share * 8.0) as usize]);
        sprite.set_frame((color.r * 5.0) as usize);
    } else if let Some(doll) = entity.kind_mut::<Doll>() {
        doll.face(Direction::ALL[(share * 8.0) as usize]);
        if color.r < 0.2 {
            doll.take_off("weapon");
        }
    }
    Ok(())
}

fn change_camera(camera: &mut Camera, choice: u32, id: EntityId, point: Vec2, share: f32) {
    match choice {
        29 => {
            camera.follow = None;
            camera.set_position(point);
        }
        30 => camera.zoom = 0.5 + share * 1.5,
        31 => camera.rotation = if share < 0.3 { share } else { 0.0 },
        32 => camera.follow = Some(id.into()),
        _ => {
            camera.ambient = if share < 0.5 { Color::rgb(0.5, 0.5, 0.6) } else { Color::WHITE };
            camera.shadows.add_polygon([point, point + vec2(9.0, 0.0), point + vec2(4.0, 9.0)]);
        }
    }
}

/// How many pixels differ by more than rounding.
fn difference(one: &Pixels, other: &Pixels) -> usize {
    let pairs = one.bytes().chunks(4).zip(other.bytes().chunks(4));
    pairs.filter(|(one, other)| one.iter().zip(*other).any(|(a, b)| a.abs_diff(*b) > 2)).count()
}

#[test]
fn after_random_edits_what_is_kept_looks_like_a_fresh_painting() -> Result<()> {
    let mut faults = Vec::new();
    for seed in 0..SEEDS {
        let mut twins = [Editor::new(seed)?, Editor::new(seed)?];
        let mut shown = None;
        for frame in 0..FRAMES {
            for editor in &mut twins {
                // Some frames fall between two ticks, and some have no edit.
                let elapsed = secs([0.004, 0.017, 0.017, 0.04][editor.dice.usize(..4)]);
                editor.game.frame(elapsed)?;
                for _ in 0..editor.dice.u32(..if editor.is_calm { 2 } else { 6 }) {
                    editor.edit()?;
                }
            }
            let [kept, fresh] = &mut twins;
            fresh.game.context().renderer_mut().reset_draw::<Probe>();
            let picture = kept.game.screenshot()?;
            // A window draws only the frames that are said to have changed.
            let changed_frames = kept.game.context().renderer().stats().changed_frames;
            let picture = match shown {
                Some((old, count)) if count == changed_frames => old,
                _ => picture,
            };
            let count = difference(&picture, &fresh.game.screenshot()?);
            if count > 0 {
                faults.push(format!("seed {seed}, frame {frame}: {count} pixels"));
                break;
            }
            shown = Some((picture, changed_frames));
        }
    }
    assert_eq!(faults, [""; 0]);
    Ok(())
}

#[test]
fn a_new_filter_on_the_same_picture_is_a_new_frame() -> Result<()> {
    let mut game = game(20, 20);
    let id = game.context().add(square(8, RED).filtered(Filters::new().blur(1.0)));
    let before = game.paint().changed_frames;
    game.context().entity_mut(id)?.filters_mut().blur = 2.0;
    assert_eq!(game.paint().changed_frames, before + 1);
    Ok(())
}

#[test]
fn a_clip_that_reaches_into_view_from_outside_is_seen_to_come_and_to_go() -> Result<()> {
    let sheet = SpriteSheet::new([solid((2, 2), RED), solid((20, 2), RED)]);
    let sheet = sheet.with_clip("jab", Clip::new([0, 1, 0], secs(0.1)))?;
    let mut game = Harness::new(app(100, 100).tick_rate(10))?;
    let fist = game.context().add(Entity::new(AnimatedSprite::new(sheet)).at((-10.0, 50.0)));
    game.context().play(fist, "jab")?;
    game.paint();
    // Once the camera has moved, what is just out of view is kept too.
    game.context().camera_mut().set_position((51.0, 50.0));
    let mut shown = game.screenshot()?;
    let mut changes = 0;
    for _ in 0..9 {
        let before = game.context().renderer().stats().changed_frames;
        game.tick()?;
        let picture = game.screenshot()?;
        if picture != shown {
            assert!(game.context().renderer().stats().changed_frames > before);
            changes += 1;
        }
        shown = picture;
    }
    assert_eq!(changes, 6);
    Ok(())
}

#[test]
fn turning_y_sorting_off_puts_the_later_in_front() -> Result<()> {
    let mut game = game(20, 20);
    let cx = game.context();
    let field = cx.add(Entity::group().sorting(Sorting::Y));
    cx.add_child(field, square(10, RED).at((10.0, 12.0)))?;
    cx.add_child(field, square(10, BLUE).at((10.0, 10.0)))?;
    assert_pixel(&game.screenshot()?, (12, 13), RED);
    game.context().entity_mut(field)?.sorting = Sorting::Insertion;
    assert_pixel(&game.screenshot()?, (12, 13), BLUE);
    Ok(())
}

#[test]
fn a_parent_and_its_child_can_swap_roles_as_the_child_comes_into_view() -> Result<()> {
    let mut game = game(40, 20);
    let scene = game.context().scene_mut();
    let parent = scene.add(Entity::group());
    let grandchild = scene.add(square(8, RED).at((-490.0, 10.0)));
    let child = scene.add_child(parent, square(8, BLUE).at((500.0, 0.0)))?;
    scene.reparent(grandchild, child)?;
    assert_pixel(&game.screenshot()?, (10, 10), RED);

    let scene = game.context().scene_mut();
    scene.reparent(grandchild, None)?;
    scene.reparent(child, None)?;
    scene.reparent(parent, child)?;
    scene.set_position(child, (30.0, 10.0))?;
    assert_pixel(&game.screenshot()?, (30, 10), BLUE);
    Ok(())
}

#[test]
fn a_normal_map_reaches_a_shrunk_sprite_that_was_painted_before() -> Result<()> {
    let picture = |is_painted_before: bool| {
        let mut game = game(20, 20);
        let image = solid((64, 64), [255; 4]);
        let cx = game.context();
        cx.camera_mut().ambient = Color::BLACK;
        cx.add(Entity::sprite(&image).scale(0.25));
        cx.add(Entity::light(Light::new(Color::WHITE, 200.0).height(10.0)).at((-20.0, 8.0)));
        if is_painted_before {
            game.screenshot()?;
        }
        image.set_normal_map(&solid((64, 64), [230, 128, 200, 255]))?;
        game.screenshot()
    };
    assert_eq!(difference(&picture(true)?, &picture(false)?), 0);
    Ok(())
}

#[test]
fn a_cached_group_scrolls_under_a_clip() -> Result<()> {
    let mut game = game(20, 20);
    let cx = game.context();
    let window = cx.add(Entity::group());
    cx.entity_mut(window)?.set_clip(Some(Rect::new(0.0, 0.0, 20.0, 20.0)));
    let list = cx.add_child(window, Entity::group().cached())?;
    for (y, rgba) in [(5.0, RED), (55.0, BLUE)] {
        cx.add_child(list, square(10, rgba).anchor(Anchor::TOP_LEFT).at((5.0, y)))?;
    }
    assert_pixel(&game.screenshot()?, (10, 10), RED);
    game.context().set_position(list, (0.0, -50.0))?;
    assert_pixel(&game.screenshot()?, (10, 10), BLUE);
    Ok(())
}

#[test]
fn a_stencil_arrives_though_what_it_shows_stays_still() -> Result<()> {
    let mut game = game(60, 20);
    let spot = Filters::new().stencil(Path::rect(Rect::new(0.0, 0.0, 10.0, 20.0)));
    let lens = game.context().add(Entity::group().filtered(spot));
    let floor = Shape::new(Path::rect(Rect::new(0.0, 0.0, 60.0, 20.0))).fill(color(RED));
    let floor = game.context().add_child(lens, Entity::new(floor))?;
    game.frame(secs(0.02))?;
    game.context().set_position(lens, (40.0, 0.0))?;
    game.context().set_position(floor, (-40.0, 0.0))?;
    let before = game.paint().changed_frames;
    game.ticks(2)?;
    assert!(game.paint().changed_frames > before);
    assert_pixel(&game.screenshot()?, (48, 10), RED);
    Ok(())
}

#[test]
fn a_view_leaves_the_lights_of_its_last_scene_behind() -> Result<()> {
    let mut game = game(20, 20);
    let cx = game.context();
    cx.set_background(Color::WHITE);
    cx.camera_mut().ambient = Color::BLACK;
    cx.add(Entity::light(Light::new(Color::WHITE, 200.0)).at((10.0, 10.0)));
    assert!(game.screenshot()?.get(10, 10).unwrap()[0] > 200);
    let stage = game.context().stage_mut();
    let empty = stage.add_scene(Scene::new());
    stage.view_mut(stage.world_view())?.scene = empty;
    assert_pixel(&game.screenshot()?, (10, 10), [0, 0, 0, 255]);
    Ok(())
}

#[test]
fn walls_leave_a_glow_on_another_layer_whole() -> Result<()> {
    let mut game = game(40, 20);
    let glow = Entity::light(Light::new(Color::WHITE, 200.0)).layer(Layer(0));
    game.context().add(glow.at((5.0, 10.0)));
    let before = game.screenshot()?;
    game.context().camera_mut().shadows.add_polygon([(15.0, 0.0), (20.0, 0.0), (20.0, 20.0)]);
    assert!(game.screenshot()? == before);
    Ok(())
}

#[test]
fn a_vast_circle_among_many_paths_takes_no_more_memory_than_a_small_one() {
    let mut game = game(20, 20);
    let disc =
        |radius| Entity::new(Shape::new(Path::circle((0.0, 0.0), radius)).fill(Color::WHITE));
    for _ in 0..200 {
        game.context().add(disc(5.0));
    }
    game.paint();
    let before = heap_in_use();
    game.context().add(disc(1e11));
    game.paint();
    assert!(heap_in_use() - before < 1 << 20);
}
