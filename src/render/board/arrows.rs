//! The arrows that show where pieces would go. An arrow stops short of every label in its way.

use super::frame::{BoardFrame, PieceSprite};
use super::goal_marks;
use super::labels;
use super::transform::BoardTransform;
use crate::geometry::{Color, Point, Rect};
use crate::render::drawing::Drawing;
use crate::render::palette;
use crate::render::px::Px;
use crate::render::scene::Item;

// In shares of a slot's side.
const LINE_WIDTH: f32 = 0.07;
const BACKING_WIDTH: f32 = 0.13;
const HEAD_SIZE: f32 = 0.15;
/// How far from its first point an arrow starts.
const START_GAP: f32 = 0.22;
/// How far short of its last point an arrow ends.
const END_GAP: f32 = 0.12;
/// The space that is left between an arrow and a label.
const LABEL_CLEARANCE: f32 = 0.025;
/// The distance between the points at which an arrow is tested against labels.
const SAMPLE_SPACING: f32 = 0.02;

/// The least width of a line, in pixels.
const MIN_LINE_WIDTH: f32 = 1.5;

/// A point on an arrow's way, with the vector of length 1 along which the arrow runs there.
#[derive(Clone, Copy)]
struct Sample {
    point: Point,
    direction: Point,
}

/// Where the labels of the pieces, the floors and the targets are in `frame`, in pixels.
pub fn label_areas(transform: &BoardTransform, frame: &BoardFrame) -> Vec<Rect> {
    let mut areas = goal_marks::label_areas(transform);
    for floor in &frame.floors {
        areas.extend(labels::label_area(
            transform,
            &floor.layer.look,
            &[floor.cell],
        ));
    }
    // A piece with a picture has its label in a corner, where no arrow passes.
    for piece in &frame.pieces {
        if piece.layer.look.artwork.is_none() {
            areas.extend(labels::label_area(
                transform,
                &piece.layer.look,
                &piece.cells,
            ));
        }
    }
    areas
}

/// An arrow from `piece` through `points`, which are in board units. It keeps clear of `labels`,
/// and is `None` if it has no length.
pub fn draw(
    transform: &BoardTransform,
    piece: Option<&PieceSprite>,
    points: &[Point],
    labels: &[Rect],
) -> Option<Item> {
    let side = transform.slot_side;
    let samples = sample(transform, points);
    let margin = (BACKING_WIDTH / 2.0 + LABEL_CLEARANCE) * side;
    let is_clear = |point: Point| {
        !labels
            .iter()
            .any(|area| area.inset(-margin).contains(point))
    };

    // Where labels leave no room for the head, showing the way comes first.
    let has_clear_head = |sample: &Sample| head(*sample, side).into_iter().all(is_clear);
    let last = samples.len().checked_sub(1)?;
    let tip = samples.iter().rposition(has_clear_head).unwrap_or(last);

    let mut lines = vec![head(samples[tip], side).map(Px::pair).to_vec()];
    for run in samples[..=tip].split(|sample| !is_clear(sample.point)) {
        if run.len() > 1 {
            lines.push(corners(run));
        }
    }

    let piece_color = piece.and_then(|piece| piece.layer.look.color);
    let is_on_light_piece = piece_color
        .unwrap_or(palette::PIECE)
        .over(transform.floor_color())
        .is_light();
    let [line_color, backing_color] = if is_on_light_piece {
        [palette::OVERLAY, palette::SELECTION]
    } else {
        [palette::SELECTION, palette::OVERLAY]
    };
    let backing = strokes(lines.clone(), backing_color, BACKING_WIDTH * side);
    let line = strokes(lines, line_color, LINE_WIDTH * side);
    Some(Drawing::group([backing, line]).at_origin())
}

/// Evenly spaced points along the way through `points`, in pixels, without its two ends.
fn sample(transform: &BoardTransform, points: &[Point]) -> Vec<Sample> {
    let spacing = SAMPLE_SPACING * transform.slot_side;
    let mut samples = Vec::new();
    for pair in points.windows(2) {
        let start = transform.point_on_screen(pair[0]);
        let travel = transform.point_on_screen(pair[1]) - start;
        let direction = travel.normalized();
        for index in 0..(travel.length() / spacing).round() as usize {
            let point = start + direction * (index as f32 * spacing);
            samples.push(Sample { point, direction });
        }
    }
    // A very short way keeps its middle third.
    let trimmed = |gap: f32| ((gap / SAMPLE_SPACING) as usize).min(samples.len() / 3);
    samples[trimmed(START_GAP)..samples.len() - trimmed(END_GAP)].to_vec()
}

/// The ends of a run of samples, and the points between at which it turns.
fn corners(run: &[Sample]) -> Vec<[Px; 2]> {
    let legs = run.chunk_by(|first, second| first.direction == second.direction);
    let mut points: Vec<Point> = legs.map(|leg| leg[0].point).collect();
    points.extend(run.last().map(|last| last.point));
    points.into_iter().map(Px::pair).collect()
}

/// The two barbs of an arrow that ends at `tip`, with the tip between them.
fn head(tip: Sample, slot_side: f32) -> [Point; 3] {
    let size = HEAD_SIZE * slot_side;
    let base = tip.point - tip.direction * size;
    let sideways = tip.direction.perpendicular() * size;
    [base + sideways, tip.point, base - sideways]
}

fn strokes(lines: Vec<Vec<[Px; 2]>>, color: Color, width: f32) -> Item {
    let drawing = Drawing::Strokes {
        lines,
        color,
        width: width.max(MIN_LINE_WIDTH).into(),
    };
    drawing.at_origin()
}
