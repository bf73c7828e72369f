//! Every integration test, in one binary.

// A failed `unwrap` in a helper fails the test that called it, which is what is wanted here.
#![allow(clippy::unwrap_used)]

mod actions;
mod architecture;
mod authoring;
mod bundled;
mod bundles;
mod cell_state;
mod chance;
mod cli;
mod collections;
mod docs;
mod dragging;
mod drawing;
mod editing;
mod families;
mod faults;
mod fences;
mod formats;
mod fuzzing;
mod gallery;
mod generating;
mod golden;
mod hints;
mod input_order;
mod key_bindings;
mod levels;
mod library;
mod loading;
mod looks;
mod own_pictures;
mod packs;
mod par;
mod pictures;
mod play_layout;
mod playing;
mod plugins;
mod progress;
mod records;
mod reloading;
mod resuming;
mod rules;
mod sandbox;
mod saves;
mod screens;
mod settings;
mod sharing;
mod shuffling;
mod soak;
mod solving;
mod sounds;
mod speed_solving;
mod split_pieces;
mod storage;
mod support;
mod tasks;
mod touch;
mod typing;
mod walking;
mod watching;
mod widgets;
#[cfg(target_os = "linux")]
mod window;
mod winning;
