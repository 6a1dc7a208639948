//! A character made of bones. He walks, attacks while he does, changes weapon and looks at the pointer.

use proscenium::anim::Skeleton;
use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::yard::{add_actor, add_dummy};

const GROUND: Rect = Rect::new(70.0, 112.0, 180.0, 64.0);
const SPEED: f32 = 34.0;
/// How far he can raise or lower his head, in radians.
const NOD: f32 = 0.45;
/// The attack plays on this track, over whatever his legs are doing on track 0.
const UPPER_BODY: usize = 1;

pub struct Knight {
    /// Holds the skeleton and its shadow, at his feet.
    pub hero: EntityId,
    pub skeleton: EntityId,
    has_axe: bool,
    orders: Inbox<Order>,
}

#[derive(Clone, Copy)]
enum Order {
    Attack,
    Weapon,
    Leave,
}

const ORDERS: [(Order, Key, &str); 3] = [
    (Order::Attack, Key::Space, r"\r[key]Space\r Attack"),
    (Order::Weapon, Key::Digit1, r"\r[key]1\r Weapon"),
    (Order::Leave, Key::K, r"\r[key]K\r Paper doll"),
];

/// Opens the button that leads here.
pub fn offer(cx: &mut Context) -> Result<()> {
    let button =
        Button::new(r"\r[key]K\r Rigged knight").on_press(|cx| Ok(_ = cx.push(Knight::open)));
    let window = Window::new(button).skin(Skin::none()).place(Place::BOTTOM_LEFT);
    cx.open(window.opening(Opening::Instant)).map(drop)
}

impl Knight {
    pub fn open(cx: &mut Context) -> Result<Self> {
        cx.set_background(Color::BLACK);
        cx.camera_mut().zoom = 2.0;
        cx.camera_mut().set_position((160.0, 130.0));
        cx.add(Entity::sprite(cx.load::<Image>("ground.png")?));
        let actors = cx.add(Entity::group().sorting(Sorting::Y));

        let hero = add_actor(cx, actors, vec2(140.0, 140.0))?;
        let skeleton =
            cx.add_child(hero, Entity::new(Skeleton::new(cx.load("knight_ske.json")?)))?;
        let lantern =
            cx.add(Entity::sprite(cx.load::<Image>("lantern.png")?).anchor(Anchor::TOP).z(-1));
        cx.ride(lantern, skeleton, "hand_far")?;
        add_dummy(cx, actors, vec2(200.0, 136.0), skeleton)?;

        cx.ui_camera_mut().zoom = 1.0 / 3.0;
        let buttons = ORDERS
            .map(|(order, _, text)| Button::new(text).on_press(move |cx| cx.send(order).map(drop)));
        let hint = Label::new(r"\r[key]Arrows\r walk. He looks at the pointer.");
        let row = Element::row().gap(10.0).child(hint).children(buttons);
        cx.open(Window::new(row).place(Place::BOTTOM).opening(Opening::Instant))?;
        Ok(Self { hero, skeleton, has_axe: false, orders: cx.inbox() })
    }

    fn obey(&mut self, cx: &mut Context, order: Order) -> Result<()> {
        match order {
            Order::Attack => _ = cx.play_on(self.skeleton, UPPER_BODY, "attack")?,
            Order::Weapon => {
                self.has_axe = !self.has_axe;
                let weapon = if self.has_axe { "axe" } else { "sword" };
                cx.kind_mut::<Skeleton>(self.skeleton)?.wear("weapon", weapon)?;
            }
            Order::Leave => cx.pop(),
        }
        Ok(())
    }

    fn walk(&self, cx: &mut Context) -> Result<()> {
        let way = cx.input().direction();
        let step = way * SPEED * cx.dt();
        let hero = cx.entity_mut(self.hero)?;
        hero.position = (hero.position + step).clamp(GROUND.min, GROUND.max);
        if way.x != 0.0 {
            hero.scale.x = way.x.signum();
        }
        // One animation fades into the other by itself.
        cx.play(self.skeleton, if way == Vec2::ZERO { "idle" } else { "walk" }).map(drop)
    }

    fn look_at_pointer(&self, cx: &mut Context) -> Result<()> {
        let Some(pointer) = cx.input().mouse_position() else { return Ok(()) };
        let to_skeleton = cx.scene().world_transform(self.skeleton)?.inverse();
        let target = to_skeleton.transform_point2(cx.camera().screen_to_world(pointer));
        let skeleton = cx.kind_mut::<Skeleton>(self.skeleton)?;
        let neck = skeleton.bone("head")?.translation;
        let way = target - neck;
        let angle = way.y.atan2(way.x.abs()).clamp(-NOD, NOD);
        skeleton.aim("head", Some(neck + Vec2::from_angle(angle) * 100.0))?;
        // While he stands, he turns round to a pointer that is behind him.
        if target.x < -4.0 && cx.input().direction() == Vec2::ZERO {
            cx.entity_mut(self.hero)?.scale.x *= -1.0;
        }
        Ok(())
    }
}

impl Screen for Knight {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        for (order, key, _) in ORDERS {
            if cx.input().key_pressed(key) {
                self.obey(cx, order)?;
            }
        }
        while let Some(order) = self.orders.pop() {
            self.obey(cx, *order)?;
        }
        self.walk(cx)?;
        self.look_at_pointer(cx)
    }
}
