//! The integration tests, in one binary since each binary takes long to link.

mod assets;
mod camera;
mod clips;
mod dialog;
mod dolls;
mod input;
mod loop_timing;
mod map_files;
mod map_grids;
mod map_layers;
mod map_movement;
mod map_tiled;
mod messages;
mod pixels;
mod pointer;
mod real_window;
mod scene;
mod scene_model;
mod screens;
mod scripts;
mod support;
mod text;
mod tweens;
mod widgets;
mod windows;
