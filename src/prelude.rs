//! What most games need, for `use proscenium::prelude::*`.
//!
//! It gains no names, since one such as `Skeleton` could clash with a game's own glob import.

pub use std::time::Duration;

pub use crate::anim::{
    AnimatedSprite, Clip, Curve, Direction, Doll, Ease, Part, Rig, SpriteSheet, Track,
};
pub use crate::assets::{Assets, Handle, Image, Pixels, Sampling};
pub use crate::audio::Sound;
pub use crate::effects::{Emitter, Particles, Trail, Transition};
pub use crate::game::{
    Context, FrameEvent, Inbox, Message, PointerEvent, Property, Race, Restore, Restored, Screen,
    Script, Task, Tween, join, join_all, race,
};
pub use crate::geom::{Affine2, IVec2, Rect, UVec2, Vec2, ivec2, uvec2, vec2};
pub use crate::history::{History, Random, SaveInfo, Saves};
pub use crate::input::{
    CommandQueue, Controller, Input, InputEvent, Key, KeyController, Pad, PointerButton, PointerId,
    PointerPhase,
};
pub use crate::map::{Blocks, Grid, Map, Step, Tile, TileLayer, Walkers};
pub use crate::paint::{Blend, Brush, ColorMatrix, Filters, Painter, Path, Stroke};
pub use crate::scene::{
    Anchor, Area, Camera, Entity, EntityId, Follow, Kind, Layer, Light, Scaling, Scene, Shape,
    Sorting, Sprite, Text, View, ViewId,
};
pub use crate::testing::Harness;
pub use crate::text::{Font, Phrase, TextAlign, TextStyle};
pub use crate::ui::{
    Align, Bar, Button, Checkbox, Element, IntoElement, Label, Line, Menu, MenuEntry, Picture,
    Place, ScrollArea, Skin, Slider, Tabs, TextField, Theme, Tone, UiEvent, Window,
};
pub use crate::{App, Color, Error, Result, secs};
