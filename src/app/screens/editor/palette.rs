//! The brushes of the layer that is being edited, each shown as what it paints looks in play.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use super::layout::EditorLayout;
use crate::app::screen::Context;
use crate::app::thumbnails::{ThumbnailKey, Thumbnails};
use crate::edit::{EditorModel, Grid, Tab, Tool, brush_sample};
use crate::geometry::Rect;
use crate::puzzle::{Brush, Mark};
use crate::render::icon::Icon;
use crate::ui::widgets::{ButtonLabel, Control, Swatch, Widget, WidgetId};
use crate::ui::{Arrow, Column, SPACING};

/// The name of every brush's widget. Its index is that of the brush that a click on it chooses.
pub const BRUSH: &str = "brush";

/// The name of the two buttons that turn the page. Their index is as that of a [`BRUSH`].
pub const PAGE: &str = "brush page";

/// Up to this many brushes are shown large, with their names.
const LARGE_COUNT: usize = 4;

const SMALL_COLUMNS: usize = 6;
const SMALL_ROWS: usize = 2;

/// The number of brushes on each page, if they need several. Two places go to the page's buttons.
const PAGE_LENGTH: usize = SMALL_COLUMNS * SMALL_ROWS - 2;

/// The pictures of the brushes.
#[derive(Default)]
pub struct Palette {
    /// The pictures, by layer and brush.
    pub thumbnails: Thumbnails,
}

/// The brushes that are in view, and where they are.
struct Page<'a> {
    grid: &'a Grid,
    brushes: Range<usize>,
    places: Vec<Rect>,
    has_captions: bool,
}

impl<'a> Page<'a> {
    /// Returns the page that has the chosen brush, or `None` if the tab has nothing to paint with.
    fn of(model: &'a EditorModel, layout: &EditorLayout) -> Option<Self> {
        let grid = model.tools.grid(model.layout())?;
        let count = grid.layer.brushes.len();
        let has_captions = count <= LARGE_COUNT;
        let mut column = Column::new(layout.palette, layout.style);
        let height = layout.palette.height / layout.style.zoom;
        let places = if has_captions {
            column.row(height, LARGE_COUNT)
        } else {
            column.grid(
                SMALL_COLUMNS * SMALL_ROWS,
                SMALL_COLUMNS,
                (height - SPACING) / SMALL_ROWS as f32,
            )
        };
        let brushes = match model.tools.tool {
            _ if count <= places.len() => 0..count,
            Tool::Brush(chosen) => {
                let first = chosen - chosen % PAGE_LENGTH;
                first..count.min(first + PAGE_LENGTH)
            }
            _ => 0..PAGE_LENGTH,
        };
        Some(Self {
            grid,
            brushes,
            places,
            has_captions,
        })
    }

    /// What the picture of a brush stands for.
    fn subject(&self, brush: usize) -> impl Hash {
        (&self.grid.layer.field, brush)
    }
}

impl Palette {
    /// Draws the pictures that are missing or out of date, in the background.
    pub fn update(&mut self, model: &EditorModel, layout: &EditorLayout, context: &mut Context) {
        let Some(page) = Page::of(model, layout) else {
            return;
        };
        let Tab::Layer(grid) = model.tools.tab else {
            return;
        };
        let version = model.version();
        let area = Swatch::picture_area(page.places[0], page.has_captions, layout.style);
        let level_hash = version.text.picture_hash(version.level);
        let mark_of = |brush: usize| sample_mark(model, page.grid, &page.grid.layer.brushes[brush]);
        let key_of =
            |brush| ThumbnailKey::new(page.subject(brush), (level_hash, mark_of(brush)), area);
        let wanted: Vec<ThumbnailKey> = page.brushes.clone().map(key_of).collect();
        self.thumbnails.update(&wanted, area, context, |position| {
            let mark = mark_of(page.brushes.start + position);
            let document = model.document.clone();
            let version = version.clone();
            move || brush_sample(&document, &version, grid, &mark?).map(Arc::new)
        });
    }

    /// A swatch for each brush in view, and the buttons that lead to any others.
    pub fn widgets(&self, model: &EditorModel, layout: &EditorLayout) -> Vec<Widget> {
        let Some(page) = Page::of(model, layout) else {
            return Vec::new();
        };
        let mut widgets = Vec::new();
        for (index, &rect) in page.brushes.clone().zip(&page.places) {
            let label = page.grid.layer.brushes[index].label.clone();
            let control = Control::Swatch(Swatch {
                picture: self.thumbnails.picture_of(page.subject(index)),
                caption: page.has_captions.then(|| label.clone()),
                is_on: model.tools.tool == Tool::Brush(index),
            });
            let widget = Widget::new(
                WidgetId { name: BRUSH, index },
                label,
                rect,
                layout.style,
                control,
            );
            widgets.push(widget.enabled(page.grid.is_editable));
        }

        let count = page.grid.layer.brushes.len();
        if count > page.places.len() {
            let earlier = page.brushes.start.checked_sub(1);
            let later = Some(page.brushes.end).filter(|&next| next < count);
            widgets.extend(page_button(
                earlier,
                Arrow::Left,
                page.places[PAGE_LENGTH],
                layout,
            ));
            widgets.extend(page_button(
                later,
                Arrow::Right,
                page.places[PAGE_LENGTH + 1],
                layout,
            ));
        }
        widgets
    }
}

/// The button that chooses a brush on another page, if there is such a brush.
fn page_button(
    brush: Option<usize>,
    arrow: Arrow,
    rect: Rect,
    layout: &EditorLayout,
) -> Option<Widget> {
    let label = ButtonLabel {
        icon: Icon::Chevron(arrow.vector()),
        text: "More brushes",
        shortcut: "",
    };
    let id = WidgetId {
        name: PAGE,
        index: brush?,
    };
    Some(Widget::new(
        id,
        label.text,
        rect,
        layout.style,
        Control::IconButton(label),
    ))
}

/// The mark that a brush is shown with: the one that it would paint next, or else its first.
fn sample_mark(model: &EditorModel, grid: &Grid, brush: &Brush) -> Option<Mark> {
    let next = model.tools.next_mark(brush, grid);
    next.filter(|mark| brush.marks.contains(mark))
        .or(brush.marks.first().cloned())
}
