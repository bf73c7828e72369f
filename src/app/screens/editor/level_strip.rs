//! The thumbnails of a file's levels, in a row below the board.

use std::ops::Range;

use super::layout::EditorLayout;
use crate::app::command::Command;
use crate::app::screen::Context;
use crate::app::thumbnails::{ThumbnailKey, Thumbnails};
use crate::app::view_context::ViewContext;
use crate::edit::{EditorModel, Version};
use crate::geometry::Rect;
use crate::ui::SPACING;
use crate::ui::widgets::{Control, Swatch, Widget, WidgetId};

/// The name of every level's widget. Its index is that of the level.
pub const LEVEL: &str = "level";

// These sizes are in points.
const THUMBNAIL_WIDTH: f32 = 68.0;
const ARROW_WIDTH: f32 = 22.0;

/// The pictures of the levels, and which of them are in view.
#[derive(Default)]
pub struct LevelStrip {
    /// The pictures, by the index of their level.
    pub thumbnails: Thumbnails,
    first_in_view: usize,
}

/// Where the thumbnails are, for one number of levels.
struct Places {
    thumbnails: Vec<Rect>,
    /// The buttons at the left and the right end, if there are more levels than places.
    arrows: Option<[Rect; 2]>,
}

impl Places {
    fn new(layout: &EditorLayout, level_count: usize) -> Self {
        let strip = layout.levels;
        let zoom = layout.style.zoom;
        let pitch = ((THUMBNAIL_WIDTH + SPACING) * zoom).round().max(1.0);
        let gap = (SPACING * zoom).round();
        let count_within = |width: f32| (((width + gap) / pitch) as usize).max(1);
        let part = |x: f32, width: f32| Rect { x, width, ..strip };

        let mut area = strip;
        let mut arrows = None;
        if level_count > count_within(strip.width) {
            let width = (ARROW_WIDTH * zoom).round();
            area = part(strip.x + width + gap, strip.width - 2.0 * (width + gap));
            let right = area.x + count_within(area.width) as f32 * pitch;
            arrows = Some([part(strip.x, width), part(right, width)]);
        }
        let place = |index: usize| part(area.x + index as f32 * pitch, pitch - gap);
        Self {
            thumbnails: (0..count_within(area.width)).map(place).collect(),
            arrows,
        }
    }
}

impl LevelStrip {
    /// Scrolls as little as it takes to have the open level in view, with its neighbours.
    pub fn follow(&mut self, version: &Version, layout: &EditorLayout) {
        let level_count = version.text.level_count();
        let room = Places::new(layout, level_count).thumbnails.len();
        let neighbours = usize::from(room >= 3);
        let earliest = (version.level + neighbours + 1).saturating_sub(room);
        let latest = version.level.saturating_sub(neighbours);
        self.first_in_view = self
            .first_in_view
            .clamp(earliest, latest)
            .min(level_count.saturating_sub(room));
    }

    /// Draws the thumbnails that are missing or out of date, in the background.
    pub fn update(&mut self, model: &EditorModel, layout: &EditorLayout, context: &mut Context) {
        let text = &model.version().text;
        let places = Places::new(layout, text.level_count());
        let area = Swatch::picture_area(places.thumbnails[0], true, layout.style);
        let levels = self.in_view(&places, text.level_count());
        let key_of = |level| ThumbnailKey::new(level, text.picture_hash(level), area);
        let wanted: Vec<ThumbnailKey> = levels.clone().map(key_of).collect();
        self.thumbnails.update(&wanted, area, context, |position| {
            let document = model.document.clone();
            let text = text.clone();
            move || {
                Some(
                    document
                        .preview(&text, levels.start + position)
                        .ok()?
                        .puzzle,
                )
            }
        });
    }

    /// A swatch for each level in view, and the buttons that lead to any others.
    pub fn widgets(
        &self,
        version: &Version,
        layout: &EditorLayout,
        view: &ViewContext,
    ) -> Vec<Widget> {
        let level_count = version.text.level_count();
        let places = Places::new(layout, level_count);
        let mut widgets = Vec::new();
        for (index, &rect) in self.in_view(&places, level_count).zip(&places.thumbnails) {
            let control = Control::Swatch(Swatch {
                picture: self.thumbnails.picture_of(index),
                caption: Some((index + 1).to_string()),
                is_on: index == version.level,
            });
            let label = format!("Level {}", index + 1);
            widgets.push(Widget::new(
                WidgetId { name: LEVEL, index },
                label,
                rect,
                layout.style,
                control,
            ));
        }
        for (forward, rect) in [false, true]
            .into_iter()
            .zip(places.arrows.into_iter().flatten())
        {
            if let Some(spec) = view.command(Command::Page { forward }) {
                let button = spec.icon_button(rect, layout.style);
                widgets.push(button.enabled(neighbouring_level(version, forward).is_some()));
            }
        }
        widgets
    }

    fn in_view(&self, places: &Places, level_count: usize) -> Range<usize> {
        self.first_in_view..level_count.min(self.first_in_view + places.thumbnails.len())
    }
}

/// The index of the level after the open one, or of the one before it, if there is such a level.
pub fn neighbouring_level(version: &Version, forward: bool) -> Option<usize> {
    if forward {
        Some(version.level + 1).filter(|&next| next < version.text.level_count())
    } else {
        version.level.checked_sub(1)
    }
}
