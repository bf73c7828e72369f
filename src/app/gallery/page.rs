//! Draws a gallery.

use super::card::file_name;
use super::{Gallery, Target};
use crate::app::widgets::{self, ButtonState, Legend, Skin, card};
use crate::app::{View, overlay};
use crate::geometry::{Point, Rect};
use crate::puzzle::printable;
use crate::render::icon::Icon;
use crate::render::text::Anchor;
use crate::render::{Drawing, Item, Outline, Px};
use crate::tween::Time;

const VIEWS: [View; 3] = [View::Blank, View::Settings, View::Keys];

impl Gallery {
    pub(in crate::app) fn draw(&self, hint: Option<&str>, now: Time) -> Vec<Item> {
        let (grid, scroll, skin) = (&self.grid, self.scroll(now), self.grid.format.skin);
        let mut items = Vec::new();
        for (run, section) in grid
            .runs
            .iter()
            .zip(&self.stock.catalogue.sections)
            .filter(|(run, _)| !run.cards.is_empty())
        {
            let at = Point::new(
                grid.left,
                grid.view.y + (run.top - scroll) as f32 - 22.0 * skin.zoom,
            );
            if grid.view.inset(-30.0 * skin.zoom).contains(at) {
                items.push(
                    skin.heading(19.0)
                        .write(printable(&section.title), Anchor::Start, at),
                );
            }
        }
        items.extend(
            grid.near(scroll, 0.0)
                .flat_map(|card| self.card(card, grid.rect_of(card, scroll))),
        );
        if grid.count() == 0 {
            let text = match (self.stock.filter.is_empty(), self.stock.is_busy()) {
                (true, _) => "There is no puzzle here yet.",
                (_, true) => "Looking…",
                (_, false) => "No puzzle matches.",
            };
            items.push(
                skin.muted(17.0)
                    .write(text, Anchor::Middle, grid.view.centre()),
            );
        }
        if grid.farthest_scroll() > 0.0 {
            items.push(card(
                self.thumb(now),
                4.0 * skin.zoom,
                skin.theme.muted.with_alpha(0.45),
            ));
        }
        items
            .iter_mut()
            .for_each(|item| item.clip = Some(grid.view.into()));
        items.extend(self.bar(skin));
        let foot = Point::new(grid.view.centre().x, grid.view.bottom());
        let tip = if let Some(Target::Show(view)) = self.hovered() {
            view.tip()
        } else {
            None
        };
        items.extend(
            tip.or(hint)
                .map(|hint| overlay::hint(self.viewport, foot, hint)),
        );
        items.extend(overlay::banner(self.viewport, &self.failures, None, ""));
        items
    }

    fn card(&self, card: usize, rect: Rect) -> Vec<Item> {
        let (name, skin) = (self.name(card), self.grid.format.skin);
        let mut items = match self.stock.art(&name) {
            Some((art, format)) if format.rect == self.grid.format.rect => {
                vec![art.at(rect.origin())]
            }
            _ => {
                let label = skin
                    .muted(12.5)
                    .wrap(&file_name(&name), 0.86 * rect.width, 1)
                    .concat();
                vec![
                    skin.card(rect),
                    skin.muted(12.5).write(label, Anchor::Middle, rect.centre()),
                ]
            }
        };
        let ring = |color| {
            let outline = Outline::rect(self.grid.format.rect, 12.0 * skin.zoom);
            Drawing::Border {
                outline,
                color,
                width: (2.5 * skin.zoom).into(),
                dash: Px::default(),
            }
            .at(rect.origin())
        };
        items.extend((self.hovered() == Some(Target::Card(card))).then(|| ring(skin.theme.faint)));
        items.extend((self.selected == Some(card)).then(|| ring(skin.theme.accent)));
        items
    }

    pub(super) fn thumb(&self, now: Time) -> Rect {
        let (view, zoom) = (self.grid.view, self.viewport.zoom());
        let height = (view.height * view.height / self.grid.height as f32).max(40.0 * zoom);
        let share = (self.scroll(now) / self.grid.farthest_scroll().max(1.0)) as f32;
        Rect::new(
            view.width - 17.0 * zoom,
            view.y + share * (view.height - height),
            8.0 * zoom,
            height,
        )
    }

    pub(super) fn buttons(&self) -> Vec<(Target, Rect)> {
        let (grid, zoom) = (&self.grid, self.viewport.zoom());
        let square = |x: f32| Rect::new(x.round(), (20.0 * zoom).round(), 40.0 * zoom, 40.0 * zoom);
        let from_right =
            |place: f32| square(grid.view.width - grid.left - (48.0 * place + 40.0) * zoom);
        let views = VIEWS
            .into_iter()
            .rev()
            .zip(0u8..)
            .map(|(view, place)| (Target::Show(view), from_right(place.into())));
        std::iter::once((Target::Back, square(grid.left)))
            .chain(views)
            .collect()
    }

    /// The title, the filter and the buttons.
    fn bar(&self, skin @ Skin { zoom, theme }: Skin) -> Vec<Item> {
        let (buttons, mut items) = (self.buttons(), Vec::new());
        for &(target, rect) in &buttons {
            let legend = if let Target::Show(view) = target {
                view.legend()
            } else {
                Legend {
                    icon: Icon::Back,
                    label: "",
                    key: "",
                }
            };
            let state =
                ButtonState::of(self.hovered() == Some(target), self.pressed == Some(target));
            items.extend(widgets::button(rect, legend, state, skin));
        }
        let (first, last) = (buttons[0].1, buttons[buttons.len() - 1].1);
        let (left, right) = (first.right() + 16.0 * zoom, last.x - 8.0 * zoom);
        let width = (0.5 * (right - left)).clamp(0.0, 280.0 * zoom);
        let (field, at) = (
            Rect {
                x: right - width,
                width,
                ..first
            },
            |x| Point::new(x, first.centre().y),
        );
        let title = skin.heading(27.0).wrap(
            &printable(&self.stock.catalogue.title),
            field.x - left - 10.0 * zoom,
            1,
        );
        let (style, text) = match self.stock.filter.as_str() {
            "" => (skin.muted(15.0), "Type to filter"),
            filter => (skin.plain(15.0), filter),
        };
        let count = self.grid.count().to_string();
        let room = (width - 56.0 * zoom - skin.muted(12.5).width(&count)).max(1.0);
        items.extend([
            skin.heading(27.0)
                .write(title.concat(), Anchor::Start, at(left)),
            skin.card(field),
            Icon::Search
                .drawing(15.0 * zoom, theme.muted)
                .at(at(field.x + 20.0 * zoom)),
            style
                .fitted(text, room)
                .write(text, Anchor::Start, at(field.x + 38.0 * zoom)),
            skin.muted(12.5)
                .write(count, Anchor::End, at(field.right() - 13.0 * zoom)),
        ]);
        items
    }
}
