//! A win: a ripple through the pieces, and confetti. Both are functions of time alone, and both end.

use std::f32::consts::{PI, TAU};
use std::time::Duration;

use super::layout::Layout;
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::puzzle::Random;
use crate::render::{Drawing, DrawingRef, Item, Outline, PieceSprite, palette};
use crate::tween::Time;

const LENGTH: Duration = Duration::from_millis(2400);
const FLAKES: usize = 140;

pub struct Celebration {
    start: Time,
}

impl Celebration {
    pub fn new(start: Time) -> Self {
        Self { start }
    }

    pub fn end(&self) -> Time {
        self.start + LENGTH
    }

    fn seconds(&self, now: Time) -> f32 {
        now.saturating_sub(self.start).as_secs_f32()
    }

    /// How far the announcement has come in, from 0 to 1.
    pub fn entrance(&self, now: Time) -> f32 {
        (self.seconds(now) / 0.25).min(1.0)
    }

    /// Each piece hops in turn, from the top left.
    pub fn ripple(&self, piece_sprites: &mut [PieceSprite], board: &Board, now: Time) {
        let bounds = board.bounds();
        for figure in piece_sprites {
            let place = figure.pose.rect.centre() - bounds.origin();
            let delay = 0.5 * (place.x + place.y) / (bounds.width + bounds.height);
            let phase = (self.seconds(now) - delay) / 0.36;
            if (0.0..1.0).contains(&phase) {
                figure.pose = figure
                    .pose
                    .shifted(Point::new(0.0, -0.11 * board.unit() * (phase * PI).sin()));
            }
        }
    }

    pub fn confetti(&self, layout: &Layout, now: Time) -> Vec<Item> {
        if !(self.start..self.end()).contains(&now) {
            return Vec::new();
        }
        let (seconds, reach) = (
            self.seconds(now),
            layout.board.width.max(layout.board.height),
        );
        let flake = Outline::rect(
            Rect::centred(
                Point::default(),
                10.0 * layout.skin.zoom,
                14.0 * layout.skin.zoom,
            ),
            2.0,
        );
        let arts = palette::CONFETTI.map(|color| {
            DrawingRef::from(Drawing::Fill {
                outline: flake.clone(),
                color,
            })
        });
        let opacity = ((LENGTH.as_secs_f32() - seconds) / 0.6).min(1.0);
        let mut random = Random::new(1);
        let fly = |art: &DrawingRef| {
            let [angle, speed, spin, weight] = [(); 4].map(|()| random.fraction() as f32);
            // Thrown up and out, slowed by the air, and then falling at a steady pace.
            let thrown =
                Point::new((angle * TAU).cos(), (angle * TAU).sin() - 0.35) * (0.15 + 0.6 * speed);
            let slowed = 1.0 - (-3.5 * seconds).exp();
            let fallen = Point::new(
                0.015 * (seconds * 5.0 + spin * TAU).sin(),
                (0.2 + 0.2 * weight) * (seconds - slowed / 3.5),
            );
            let flutter = |rate: f32| {
                0.25 + 0.75 * (seconds * rate * (1.0 + spin) + weight * TAU).cos().abs()
            };
            let at = layout.board.centre() + (thrown * slowed + fallen) * reach;
            Item {
                at,
                scale: Point::new(flutter(6.0), flutter(3.7)),
                opacity,
                ..art.at(at)
            }
        };
        arts.iter().cycle().take(FLAKES).map(fly).collect()
    }
}
