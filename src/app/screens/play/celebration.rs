//! The timing of the animation after a win, with its ripple through the pieces and its confetti.
//!
//! All of it depends on nothing but the time, and comes to an end.

use std::f32::consts::{PI, TAU};
use std::time::Duration;

use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::puzzle::Random;
use crate::render::{Drawing, DrawingRef, Item, Outline, PieceSprite, palette};
use crate::tween::Time;

const DURATION: Duration = Duration::from_millis(2400);
const FLAKE_COUNT: usize = 140;

// These times are in seconds.
const PANEL_FADE_IN: f32 = 0.25;
const CONFETTI_FADE_OUT: f32 = 0.6;
/// How long the ripple takes to cross the board.
const RIPPLE_CROSSING: f32 = 0.5;
const HOP_DURATION: f32 = 0.36;
/// When the payoff begins, which is once the ripple has passed.
const PAYOFF_DELAY: f32 = 0.7;
const PAYOFF_DURATION: f32 = 0.9;

/// How high a piece hops, as a share of a slot's side.
const HOP_HEIGHT: f32 = 0.11;
/// How quickly the air slows a flake, per second.
const AIR_DRAG: f32 = 3.5;

/// The animation of one win.
pub struct Celebration {
    start: Time,
}

/// What makes one flake of confetti differ from the others. Each field is from 0 to 1.
struct Flake {
    angle: f32,
    speed: f32,
    spin: f32,
    weight: f32,
}

impl Celebration {
    /// A celebration that begins at `start`.
    pub fn new(start: Time) -> Self {
        Self { start }
    }

    /// The time at which nothing moves any more.
    pub fn end(&self) -> Time {
        self.start + DURATION
    }

    /// How far the win panel has faded in, from 0 to 1.
    pub fn panel_opacity(&self, now: Time) -> f32 {
        (self.seconds(now) / PANEL_FADE_IN).min(1.0)
    }

    /// How far the payoff has come, from 0 to 1.
    pub fn payoff_progress(&self, now: Time) -> f32 {
        ((self.seconds(now) - PAYOFF_DELAY) / PAYOFF_DURATION).clamp(0.0, 1.0)
    }

    /// Makes each piece hop in turn, starting from the top left.
    pub fn ripple(&self, sprites: &mut [PieceSprite], board: &Board, now: Time) {
        let bounds = board.bounds();
        for sprite in sprites {
            let place = sprite.pose.rect.centre() - bounds.origin();
            let delay = RIPPLE_CROSSING * (place.x + place.y) / (bounds.width + bounds.height);
            let phase = (self.seconds(now) - delay) / HOP_DURATION;
            if (0.0..1.0).contains(&phase) {
                let height = HOP_HEIGHT * board.unit() * (phase * PI).sin();
                sprite.pose = sprite.pose.shifted(Point::new(0.0, -height));
            }
        }
    }

    /// Draws confetti bursting from the middle of `tray`, which is in pixels.
    pub fn confetti(&self, tray: Rect, zoom: f32, now: Time) -> Vec<Item> {
        if !(self.start..self.end()).contains(&now) {
            return Vec::new();
        }
        let seconds = self.seconds(now);
        let reach = tray.width.max(tray.height);
        let opacity = ((DURATION.as_secs_f32() - seconds) / CONFETTI_FADE_OUT).min(1.0);
        let outline = Outline::rect(
            Rect::centred(Point::default(), 10.0 * zoom, 14.0 * zoom),
            2.0,
        );
        let drawings = palette::CONFETTI.map(|color| {
            DrawingRef::from(Drawing::Fill {
                outline: outline.clone(),
                color,
            })
        });

        // The same seed in every frame gives the same flakes.
        let mut random = Random::new(1);
        let mut items = Vec::with_capacity(FLAKE_COUNT);
        for drawing in drawings.iter().cycle().take(FLAKE_COUNT) {
            let flake = Flake::new(&mut random);
            let at = tray.centre() + flake.offset(seconds) * reach;
            items.push(Item {
                at,
                scale: flake.scale(seconds),
                opacity,
                ..drawing.at(at)
            });
        }
        items
    }

    fn seconds(&self, now: Time) -> f32 {
        now.saturating_sub(self.start).as_secs_f32()
    }
}

impl Flake {
    fn new(random: &mut Random) -> Self {
        Self {
            angle: random.fraction() as f32,
            speed: random.fraction() as f32,
            spin: random.fraction() as f32,
            weight: random.fraction() as f32,
        }
    }

    /// Where the flake is, as a share of the tray's size. It is thrown up and out, is slowed by the
    /// air, and then falls at a steady pace while it sways.
    fn offset(&self, seconds: f32) -> Point {
        let direction = Point::new((self.angle * TAU).cos(), (self.angle * TAU).sin() - 0.35);
        let throw = direction * (0.15 + 0.6 * self.speed);
        let share_of_throw = 1.0 - (-AIR_DRAG * seconds).exp();
        let sway = 0.015 * (seconds * 5.0 + self.spin * TAU).sin();
        let fall = (0.2 + 0.2 * self.weight) * (seconds - share_of_throw / AIR_DRAG);
        throw * share_of_throw + Point::new(sway, fall)
    }

    /// How much the flake is narrowed in each direction, which makes it seem to tumble.
    fn scale(&self, seconds: f32) -> Point {
        let narrowed = |rate: f32| {
            let angle = seconds * rate * (1.0 + self.spin) + self.weight * TAU;
            0.25 + 0.75 * angle.cos().abs()
        };
        Point::new(narrowed(6.0), narrowed(3.7))
    }
}
