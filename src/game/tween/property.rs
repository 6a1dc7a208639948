use super::motion::Span;
use crate::error::{Error, Result};
use crate::game::Context;
use crate::geom::Vec2;
use crate::scene::{Camera, Entity, EntityId, Kind, ViewId};

type Getter<T> = Box<dyn Fn(&mut Context) -> Result<T>>;
type Setter<T> = Box<dyn Fn(&mut Context, T) -> Result<()>>;

/// What reading or writing a property may touch, which decides what can be put off around it.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Entity(EntityId),
    Camera(ViewId),
    /// Something else that is no entity, such as the game's state.
    NoEntity,
    /// It runs the game's code.
    Anything,
}

impl Reach {
    pub fn entity(self) -> Option<EntityId> {
        match self {
            Self::Entity(entity) => Some(entity),
            Self::Camera(_) | Self::NoEntity | Self::Anything => None,
        }
    }
}

/// A value that a [`Tween`](super::Tween) can change.
///
/// ```
/// # use proscenium::prelude::*;
/// # let hero = Scene::new().add(Entity::group());
/// let squash = Tween::to(Property::entity(hero, |hero| &mut hero.scale.y), 0.5, secs(0.1));
/// ```
pub struct Property<T> {
    get: Getter<T>,
    set: Setter<T>,
    pub(super) reach: Reach,
    /// For the few that the schedule can change by itself.
    pub(super) span: Option<fn(T, T) -> Span>,
}

impl<T: Clone + 'static> Property<T> {
    /// Any value, by how to read it and how to write it.
    pub fn new(
        get: impl Fn(&mut Context) -> Result<T> + 'static,
        set: impl Fn(&mut Context, T) -> Result<()> + 'static,
    ) -> Self {
        Self { get: Box::new(get), set: Box::new(set), reach: Reach::Anything, span: None }
    }

    /// Says that neither reading nor writing it touches any entity.
    pub(crate) fn on_no_entity(self) -> Self {
        Self { reach: Reach::NoEntity, ..self }
    }

    /// A field of an entity.
    pub fn entity(id: EntityId, field: fn(&mut Entity) -> &mut T) -> Self {
        Self::field_of(id, move |cx| cx.entity_mut(id).map(field))
    }

    /// A field of an entity's kind.
    pub fn kind<K: Kind>(id: EntityId, field: fn(&mut K) -> &mut T) -> Self {
        Self::field_of(id, move |cx| cx.kind_mut(id).map(field))
    }

    /// A field of a view's camera.
    pub fn camera(view: ViewId, field: fn(&mut Camera) -> &mut T) -> Self {
        let property = Self::field(move |cx| Ok(field(&mut cx.stage_mut().view_mut(view)?.camera)));
        Self { reach: Reach::Camera(view), ..property }
    }

    /// A field of the game's [state](Context::set_state).
    pub fn state<S: 'static>(field: fn(&mut S) -> &mut T) -> Self {
        Self::field(move |cx| cx.state_mut().map(field))
    }

    pub(crate) fn field_of(
        id: EntityId,
        find: impl Fn(&mut Context) -> Result<&mut T> + Copy + 'static,
    ) -> Self {
        Self { reach: Reach::Entity(id), ..Self::field(find) }
    }

    fn field(find: impl Fn(&mut Context) -> Result<&mut T> + Copy + 'static) -> Self {
        Self::new(
            move |cx| find(cx).cloned(),
            move |cx, value| find(cx).map(|field| *field = value),
        )
        .on_no_entity()
    }

    pub(super) fn get(&self, cx: &mut Context) -> Result<T> {
        (self.get)(cx).map_err(stale_cancels)
    }

    pub(super) fn set(&self, cx: &mut Context, value: T) -> Result<()> {
        (self.set)(cx, value).map_err(stale_cancels)
    }
}

impl Property<Vec2> {
    /// An entity's position.
    pub fn position(id: EntityId) -> Self {
        Self { span: Some(Span::Position), ..Self::entity(id, |entity| &mut entity.position) }
    }

    /// Where a view's camera looks. Changing it stops the camera following.
    pub fn camera_position(view: ViewId) -> Self {
        let property = Self::new(
            move |cx| Ok(cx.stage().view(view)?.camera.position()),
            move |cx, position| {
                let camera = &mut cx.stage_mut().view_mut(view)?.camera;
                camera.follow = None;
                camera.set_position(position);
                Ok(())
            },
        );
        Self { reach: Reach::Camera(view), ..property }
    }
}

impl Property<f32> {
    pub(super) fn opacity(id: EntityId) -> Self {
        Self { span: Some(Span::Opacity), ..Self::entity(id, |entity| &mut entity.opacity) }
    }
}

fn stale_cancels(error: Error) -> Error {
    if matches!(error, Error::StaleId) { Error::Cancelled } else { error }
}
