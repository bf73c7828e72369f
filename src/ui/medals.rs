//! Draws the medals that a win has earned.

use super::UiStyle;
use crate::geometry::{Color, Point, Rect};
use crate::render::text::{Anchor, Face};
use crate::render::{Drawing, Item, Outline, Px};
use crate::session::Medals;

/// Bronze, silver and gold, in the order in which they are earned.
const METALS: [Color; 3] = [
    Color::hex(0xd18a52),
    Color::hex(0xc3ccd8),
    Color::hex(0xffc83d),
];

// These sizes are shares of a medal's diameter.
const PITCH: f32 = 1.16;
const BEVEL: f32 = 0.09;
const STAR_SIZE: f32 = 0.66;
const EMPTY_RING_WIDTH: f32 = 0.06;

/// The width of a row of medals, in the unit of `diameter`.
pub fn width(medals: Medals, diameter: f32) -> f32 {
    diameter * (1.0 + PITCH * f32::from(medals.possible - 1))
}

/// Draws a row of medals around `centre`, with an empty ring for each that was not earned.
/// `diameter` is in pixels.
pub fn draw(medals: Medals, centre: Point, diameter: f32, style: UiStyle) -> Vec<Item> {
    let first_x = centre.x - (width(medals, diameter) - diameter) / 2.0;
    // Where only one medal can be earned, it is the gold one.
    let metals = &METALS[METALS.len() - usize::from(medals.possible)..];
    let mut items = Vec::new();
    for (index, &metal) in (0..).zip(metals) {
        let drawing = if index < medals.earned {
            medal(metal, diameter)
        } else {
            empty_ring(diameter, style)
        };
        let x = first_x + f32::from(index) * PITCH * diameter;
        items.push(drawing.at(Point::new(x, centre.y)));
    }
    items
}

fn circle(diameter: f32) -> Outline {
    let square = Rect::centred(Point::default(), diameter, diameter);
    Outline::rect(square, diameter)
}

fn medal(metal: Color, diameter: f32) -> Drawing {
    let disc = Drawing::solid(circle(diameter), metal, BEVEL * diameter);
    let star_style = Face::Bold.style(STAR_SIZE * diameter, metal.mix(Color::BLACK, 0.5));
    let star = star_style.write("★", Anchor::Ink, Point::new(0.0, -0.04 * diameter));
    Drawing::group([disc.at_origin(), star])
}

fn empty_ring(diameter: f32, style: UiStyle) -> Drawing {
    let width = (EMPTY_RING_WIDTH * diameter).max(1.0);
    Drawing::Border {
        outline: circle(diameter - 2.0 * width),
        color: style.theme.muted.with_alpha(0.4),
        width: width.into(),
        dash: Px::default(),
    }
}
