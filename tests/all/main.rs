//! The integration tests, in one binary since each binary takes long to link.

#[cfg(feature = "aseprite")]
mod aseprite;
mod assets;
mod between_ticks;
mod camera;
mod checkpoints;
mod clips;
mod clusters;
mod compositing;
mod costs;
#[cfg(target_os = "linux")]
mod desktops;
mod dialog;
mod dolls;
mod effects;
#[cfg(feature = "events")]
mod event_runner;
mod filters;
mod focus;
mod fonts;
mod gamepads;
mod input;
mod labels;
mod languages;
#[cfg(feature = "ldtk")]
mod ldtk;
mod leaks;
mod lighting;
mod loading;
mod loop_timing;
mod manual;
mod map_corners;
mod map_files;
mod map_grids;
mod map_layers;
mod map_movement;
mod map_platforms;
mod map_tiled;
mod map_tiled_objects;
mod materials;
mod menus;
mod meshes;
mod messages;
mod pixels;
mod players;
mod playtest;
mod pointer;
mod reading;
mod ready_menus;
#[cfg(target_os = "linux")]
mod real_window;
mod replays;
mod resuming;
mod retained;
mod rewinding;
mod right_to_left;
mod safe_points;
mod save_faults;
mod saves;
mod scene;
mod scene_files;
mod scene_model;
mod schedule_order;
mod screens;
mod scripts;
mod scrolling;
mod sheet_exports;
#[cfg(feature = "skeleton")]
mod skeletons;
#[cfg(feature = "audio")]
mod sound;
mod stored;
mod stored_stories;
mod stored_values;
#[cfg(feature = "story")]
mod stories;
mod support;
mod text;
#[cfg(feature = "tools")]
mod tools;
mod tweens;
mod typos;
mod undo;
mod widgets;
mod window;
mod windows;
