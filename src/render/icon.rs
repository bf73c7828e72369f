//! Icons made of lines. Each is designed on a square from −10 to 10, with the y axis pointing down.

use super::drawing::Drawing;
use super::px::Px;
use crate::geometry::{Color, Point};

/// The side of the square on which icons are designed.
const DESIGN_SIZE: f32 = 20.0;

// The thickness of lines, as a share of an icon's size.
const LINE_WIDTH: f32 = 0.11;
const CHEVRON_LINE_WIDTH: f32 = 0.2;

/// The number of straight segments in an arc.
const ARC_SEGMENTS: u8 = 24;

const CENTRE: Point = Point::new(0.0, 0.0);
const LEFT: Point = Point::new(-1.0, 0.0);
const RIGHT: Point = Point::new(1.0, 0.0);
const UP: Point = Point::new(0.0, -1.0);
const DOWN: Point = Point::new(0.0, 1.0);

/// The points that one unbroken line passes through.
type Line = Vec<Point>;

/// A small symbol for a button or a mark on the board.
#[derive(Clone, Copy, Debug)]
pub enum Icon {
    /// An arrow that bends back to the left.
    Undo,
    /// An arrow that bends back to the right.
    Redo,
    /// An arrow that runs anticlockwise around a circle.
    Restart,
    /// Two arrows that cross.
    Shuffle,
    /// Three tiles of a square of four.
    Picture,
    /// A diagonal cross.
    Cross,
    /// A plus sign.
    Plus,
    /// A minus sign.
    Minus,
    /// Four separate squares.
    Grid,
    /// The letter i in a circle.
    Info,
    /// A question mark.
    Question,
    /// An arrow that points left.
    Back,
    /// A magnifying glass.
    Search,
    /// A light bulb.
    Bulb,
    /// A triangle that points right.
    Play,
    /// Two upright bars.
    Pause,
    /// A pencil.
    Pencil,
    /// An arrow that points right.
    Forward,
    /// Two squares, one behind the other.
    Copy,
    /// A waste bin.
    Bin,
    /// A drop of paint.
    Drop,
    /// A slanted block of rubber on a line.
    Eraser,
    /// Arrows that point in all four directions.
    Move,
    /// A check mark.
    Tick,
    /// Three sliders.
    Sliders,
    /// A folder for files.
    Folder,
    /// A framed picture of hills and the sun.
    Photo,
    /// A cup with two handles.
    Trophy,
    /// An arrowhead that points along the given vector, whose length is 1.
    Chevron(Point),
}

impl Icon {
    /// The icon as a drawing that is `size` pixels across and centred on the origin.
    pub fn drawing(self, size: f32, color: Color) -> Drawing {
        let scale = size / DESIGN_SIZE;
        let mut lines = Vec::new();
        for line in self.lines() {
            lines.push(line.iter().map(|&point| Px::pair(point * scale)).collect());
        }
        let line_width = match self {
            Self::Chevron(_) => CHEVRON_LINE_WIDTH,
            _ => LINE_WIDTH,
        };
        Drawing::Strokes {
            lines,
            color,
            width: (size * line_width).into(),
        }
    }

    fn lines(self) -> Vec<Line> {
        match self {
            Self::Undo => undo(),
            Self::Redo => mirrored_left_to_right(undo()),
            Self::Restart => restart(),
            Self::Shuffle => shuffle(),
            Self::Picture => three_tiles(),
            Self::Cross => vec![
                line(&[(-8.0, -8.0), (8.0, 8.0)]),
                line(&[(-8.0, 8.0), (8.0, -8.0)]),
            ],
            Self::Plus => vec![
                line(&[(-7.0, 0.0), (7.0, 0.0)]),
                line(&[(0.0, -7.0), (0.0, 7.0)]),
            ],
            Self::Minus => vec![line(&[(-7.0, 0.0), (7.0, 0.0)])],
            Self::Grid => vec![
                square(-8.0, -8.0, 6.0),
                square(2.0, -8.0, 6.0),
                square(-8.0, 2.0, 6.0),
                square(2.0, 2.0, 6.0),
            ],
            Self::Info => info(),
            Self::Question => question_mark(),
            Self::Back => vec![
                line(&[(-8.0, 0.0), (8.0, 0.0)]),
                arrowhead(Point::new(-8.0, 0.0), LEFT, 6.5),
            ],
            Self::Search => vec![
                circle(Point::new(-2.0, -2.0), 6.5),
                line(&[(3.0, 3.0), (8.5, 8.5)]),
            ],
            Self::Bulb => bulb(),
            Self::Play => vec![line(&[(-5.0, -8.0), (8.0, 0.0), (-5.0, 8.0), (-5.0, -8.0)])],
            Self::Pause => vec![
                line(&[(-4.0, -7.0), (-4.0, 7.0)]),
                line(&[(4.0, -7.0), (4.0, 7.0)]),
            ],
            Self::Pencil => pencil(),
            Self::Forward => mirrored_left_to_right(Self::Back.lines()),
            Self::Copy => vec![
                square(-8.0, -3.0, 11.0),
                line(&[
                    (-3.0, -5.5),
                    (-3.0, -8.0),
                    (8.0, -8.0),
                    (8.0, 3.0),
                    (5.5, 3.0),
                ]),
            ],
            Self::Bin => vec![
                line(&[(-8.0, -5.0), (8.0, -5.0)]),
                line(&[(-3.0, -5.0), (-3.0, -8.5), (3.0, -8.5), (3.0, -5.0)]),
                line(&[(-6.0, -5.0), (-5.0, 9.0), (5.0, 9.0), (6.0, -5.0)]),
            ],
            Self::Drop => drop_of_paint(),
            Self::Eraser => vec![
                line(&[
                    (8.0, 8.0),
                    (-4.0, 8.0),
                    (-9.0, 3.0),
                    (2.0, -8.0),
                    (9.0, -1.0),
                    (0.0, 8.0),
                ]),
                line(&[(-4.5, -1.5), (2.5, 5.5)]),
            ],
            Self::Move => four_arrows(),
            Self::Tick => vec![line(&[(-8.0, 1.0), (-2.5, 6.5), (8.0, -6.0)])],
            Self::Sliders => [slider(4.0, -7.0), slider(-4.0, 0.0), slider(2.0, 7.0)].concat(),
            Self::Folder => folder(),
            Self::Photo => photo(),
            Self::Trophy => trophy(),
            Self::Chevron(direction) => vec![arrowhead(direction * 4.0, direction, 8.0)],
        }
    }
}

fn undo() -> Vec<Line> {
    let tip = Point::new(-8.0, -3.0);
    let mut shaft = vec![tip];
    shaft.extend(arc(Point::new(3.0, 2.5), 5.5, -90.0, 90.0));
    shaft.push(Point::new(-3.0, 8.0));
    vec![shaft, arrowhead(tip, LEFT, 4.5)]
}

fn restart() -> Vec<Line> {
    let mut shaft = arc(CENTRE, 8.0, 170.0, -135.0);
    shaft.push(Point::new(-8.0, -3.0));
    let head = line(&[(-8.0, -8.5), (-8.0, -3.0), (-2.5, -3.0)]);
    vec![shaft, head]
}

fn shuffle() -> Vec<Line> {
    let shaft = line(&[(-9.0, 5.0), (-5.0, 5.0), (2.0, -5.0), (9.0, -5.0)]);
    let rising = vec![shaft, arrowhead(Point::new(9.0, -5.0), RIGHT, 3.0)];
    let falling = mirrored_top_to_bottom(rising.clone());
    [falling, rising].concat()
}

fn three_tiles() -> Vec<Line> {
    let edges = line(&[
        (0.0, 8.0),
        (-8.0, 8.0),
        (-8.0, -8.0),
        (8.0, -8.0),
        (8.0, 0.0),
        (-8.0, 0.0),
    ]);
    let divider = line(&[(0.0, -8.0), (0.0, 8.0)]);
    vec![edges, divider]
}

fn info() -> Vec<Line> {
    let stem = line(&[(0.0, -0.5), (0.0, 5.0)]);
    let dot = line(&[(0.0, -4.7), (0.0, -4.5)]);
    vec![circle(CENTRE, 9.5), stem, dot]
}

fn question_mark() -> Vec<Line> {
    let mut hook = arc(Point::new(0.0, -4.0), 5.0, -170.0, 60.0);
    hook.extend(line(&[(0.0, 2.0), (0.0, 4.0)]));
    let dot = line(&[(0.0, 8.8), (0.0, 9.0)]);
    vec![hook, dot]
}

fn bulb() -> Vec<Line> {
    let mut glass = vec![Point::new(-3.0, 5.0)];
    glass.extend(arc(Point::new(0.0, -3.0), 6.5, 125.0, 415.0));
    glass.extend(line(&[(3.0, 5.0), (-3.0, 5.0)]));
    let base = line(&[(-2.0, 9.0), (2.0, 9.0)]);
    vec![glass, base]
}

fn pencil() -> Vec<Line> {
    vec![line(&[
        (-8.0, 8.0),
        (-7.0, 3.0),
        (4.0, -8.0),
        (8.0, -4.0),
        (-3.0, 7.0),
        (-8.0, 8.0),
    ])]
}

fn drop_of_paint() -> Vec<Line> {
    let tip = Point::new(0.0, -9.0);
    let mut outline = vec![tip];
    outline.extend(arc(Point::new(0.0, 3.0), 6.0, -30.0, 210.0));
    outline.push(tip);
    vec![outline]
}

fn four_arrows() -> Vec<Line> {
    let mut lines = Vec::new();
    for direction in [LEFT, RIGHT, UP, DOWN] {
        let tip = direction * 9.0;
        lines.push(vec![CENTRE, tip]);
        lines.push(arrowhead(tip, direction, 2.8));
    }
    lines
}

fn folder() -> Vec<Line> {
    vec![line(&[
        (-9.0, 7.5),
        (-9.0, -7.5),
        (-3.0, -7.5),
        (0.0, -4.0),
        (9.0, -4.0),
        (9.0, 7.5),
        (-9.0, 7.5),
    ])]
}

fn photo() -> Vec<Line> {
    let hills = line(&[(-9.0, 6.0), (-3.5, 0.0), (1.0, 5.0), (4.5, 2.0), (9.0, 6.0)]);
    let sun = circle(Point::new(3.5, -3.8), 1.6);
    vec![square(-9.0, -9.0, 18.0), hills, sun]
}

fn trophy() -> Vec<Line> {
    let mut cup = line(&[(-5.5, -8.5), (5.5, -8.5)]);
    cup.extend(arc(Point::new(0.0, -2.5), 5.5, 0.0, 180.0));
    cup.push(Point::new(-5.5, -8.5));
    let stem = line(&[(0.0, 3.0), (0.0, 8.5)]);
    let foot = line(&[(-4.5, 8.5), (4.5, 8.5)]);
    let handle = line(&[(5.5, -6.0), (9.5, -6.0), (9.0, -2.0), (5.0, 0.0)]);
    let mut lines = mirrored_left_to_right(vec![handle.clone()]);
    lines.extend([handle, cup, stem, foot]);
    lines
}

/// A horizontal track with its knob at `x` and `y`.
fn slider(x: f32, y: f32) -> Vec<Line> {
    let track = line(&[(-9.0, y), (9.0, y)]);
    let knob = line(&[(x, y - 2.5), (x, y + 2.5)]);
    vec![track, knob]
}

fn line(points: &[(f32, f32)]) -> Line {
    points.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

fn square(left: f32, top: f32, side: f32) -> Line {
    let right = left + side;
    let bottom = top + side;
    line(&[
        (left, top),
        (right, top),
        (right, bottom),
        (left, bottom),
        (left, top),
    ])
}

fn circle(centre: Point, radius: f32) -> Line {
    arc(centre, radius, 0.0, 360.0)
}

/// Part of a circle. Angles run clockwise from the right.
fn arc(centre: Point, radius: f32, from_degrees: f32, to_degrees: f32) -> Line {
    let sweep = to_degrees - from_degrees;
    let mut points = Vec::new();
    for segment in 0..=ARC_SEGMENTS {
        let degrees = from_degrees + sweep * f32::from(segment) / f32::from(ARC_SEGMENTS);
        let angle = degrees.to_radians();
        points.push(centre + Point::new(angle.cos(), angle.sin()) * radius);
    }
    points
}

/// Two barbs that meet at `tip`. Each reaches `size` back and `size` to its side.
fn arrowhead(tip: Point, direction: Point, size: f32) -> Line {
    let base = tip - direction * size;
    let sideways = Point::new(-direction.y, direction.x) * size;
    vec![base + sideways, tip, base - sideways]
}

fn mirrored_left_to_right(mut lines: Vec<Line>) -> Vec<Line> {
    for point in lines.iter_mut().flatten() {
        point.x = -point.x;
    }
    lines
}

fn mirrored_top_to_bottom(mut lines: Vec<Line>) -> Vec<Line> {
    for point in lines.iter_mut().flatten() {
        point.y = -point.y;
    }
    lines
}
