//! Line icons, designed on a square from −10 to 10.

use super::{Drawing, Px};
use crate::geometry::Color;
use crate::geometry::Point;

#[derive(Clone, Copy, Debug)]
pub enum Icon {
    Undo,
    Redo,
    Restart,
    Shuffle,
    Picture,
    Cross,
    Plus,
    Minus,
    Grid,
    Info,
    BoardRead,
    Back,
    Search,
    Bulb,
    Play,
    Pause,
    Pencil,
    Flag,
    Wall,
    Move,
    Tick,
    Sliders,
    /// Pointing along a vector of length 1.
    Chevron(Point),
}

impl Icon {
    /// Centred on the origin.
    pub fn drawing(self, size: f32, color: Color) -> Drawing {
        let scaled = |line: Vec<Point>| {
            line.into_iter()
                .map(|point| Px::pair(point * (size / 20.0)))
                .collect()
        };
        let weight = if matches!(self, Self::Chevron(_)) {
            0.2
        } else {
            0.11
        };
        Drawing::Strokes {
            lines: self.lines().into_iter().map(scaled).collect(),
            color,
            width: (size * weight).into(),
        }
    }

    fn lines(self) -> Vec<Vec<Point>> {
        let (left, right) = (Point::new(-1.0, 0.0), Point::new(1.0, 0.0));
        match self {
            Self::Undo => {
                let bend = arc(Point::new(3.0, 2.5), 5.5, -90.0, 90.0);
                let shaft = [line(&[(-8.0, -3.0)]), bend, line(&[(-3.0, 8.0)])].concat();
                vec![shaft, head(Point::new(-8.0, -3.0), left, 4.5)]
            }
            Self::Redo => mirrored(Self::Undo.lines(), Point::new(-1.0, 1.0)),
            Self::Restart => {
                let ring = [
                    arc(Point::default(), 8.0, 170.0, -135.0),
                    line(&[(-8.0, -3.0)]),
                ]
                .concat();
                vec![ring, line(&[(-8.0, -8.5), (-8.0, -3.0), (-2.5, -3.0)])]
            }
            Self::Shuffle => {
                let strand = line(&[(-9.0, 5.0), (-5.0, 5.0), (2.0, -5.0), (9.0, -5.0)]);
                let arrow = vec![strand, head(Point::new(9.0, -5.0), right, 3.0)];
                [mirrored(arrow.clone(), Point::new(1.0, -1.0)), arrow].concat()
            }
            Self::Picture => vec![
                line(&[
                    (0.0, 8.0),
                    (-8.0, 8.0),
                    (-8.0, -8.0),
                    (8.0, -8.0),
                    (8.0, 0.0),
                    (-8.0, 0.0),
                ]),
                line(&[(0.0, -8.0), (0.0, 8.0)]),
            ],
            Self::Cross => vec![
                line(&[(-8.0, -8.0), (8.0, 8.0)]),
                line(&[(-8.0, 8.0), (8.0, -8.0)]),
            ],
            Self::Plus => vec![
                line(&[(-7.0, 0.0), (7.0, 0.0)]),
                line(&[(0.0, -7.0), (0.0, 7.0)]),
            ],
            Self::Minus => vec![line(&[(-7.0, 0.0), (7.0, 0.0)])],
            Self::Grid => {
                let square = |(x, y): (f32, f32)| {
                    line(&[
                        (x, y),
                        (x + 6.0, y),
                        (x + 6.0, y + 6.0),
                        (x, y + 6.0),
                        (x, y),
                    ])
                };
                [(-8.0, -8.0), (2.0, -8.0), (-8.0, 2.0), (2.0, 2.0)]
                    .map(square)
                    .into()
            }
            Self::Info => vec![
                arc(Point::default(), 9.5, 0.0, 360.0),
                line(&[(0.0, -0.5), (0.0, 5.0)]),
                line(&[(0.0, -4.7), (0.0, -4.5)]),
            ],
            Self::BoardRead => {
                let hook = [
                    arc(Point::new(0.0, -4.0), 5.0, -170.0, 60.0),
                    line(&[(0.0, 2.0), (0.0, 4.0)]),
                ]
                .concat();
                vec![hook, line(&[(0.0, 8.8), (0.0, 9.0)])]
            }
            Self::Bulb => {
                let glass = [
                    line(&[(-3.0, 5.0)]),
                    arc(Point::new(0.0, -3.0), 6.5, 125.0, 415.0),
                    line(&[(3.0, 5.0), (-3.0, 5.0)]),
                ];
                vec![glass.concat(), line(&[(-2.0, 9.0), (2.0, 9.0)])]
            }
            Self::Play => vec![line(&[(-5.0, -8.0), (8.0, 0.0), (-5.0, 8.0), (-5.0, -8.0)])],
            Self::Pause => vec![
                line(&[(-4.0, -7.0), (-4.0, 7.0)]),
                line(&[(4.0, -7.0), (4.0, 7.0)]),
            ],
            Self::Pencil => {
                vec![line(&[
                    (-8.0, 8.0),
                    (-7.0, 3.0),
                    (4.0, -8.0),
                    (8.0, -4.0),
                    (-3.0, 7.0),
                    (-8.0, 8.0),
                ])]
            }
            Self::Flag => {
                vec![line(&[
                    (-6.0, 9.0),
                    (-6.0, -8.0),
                    (7.0, -8.0),
                    (4.0, -3.5),
                    (7.0, 1.0),
                    (-6.0, 1.0),
                ])]
            }
            Self::Wall => vec![
                line(&[(-8.0, 0.0), (0.0, -8.0)]),
                line(&[(-8.0, 8.0), (8.0, -8.0)]),
                line(&[(0.0, 8.0), (8.0, 0.0)]),
            ],
            Self::Move => {
                let ways = [left, right, Point::new(0.0, -1.0), Point::new(0.0, 1.0)];
                ways.into_iter()
                    .flat_map(|way| [vec![Point::default(), way * 9.0], head(way * 9.0, way, 2.8)])
                    .collect()
            }
            Self::Tick => vec![line(&[(-8.0, 1.0), (-2.5, 6.5), (8.0, -6.0)])],
            Self::Sliders => {
                let slider = |(y, x): (f32, f32)| {
                    [
                        line(&[(-9.0, y), (9.0, y)]),
                        line(&[(x, y - 2.5), (x, y + 2.5)]),
                    ]
                };
                [(-7.0, 4.0), (0.0, -4.0), (7.0, 2.0)]
                    .into_iter()
                    .flat_map(slider)
                    .collect()
            }
            Self::Back => vec![
                line(&[(-8.0, 0.0), (8.0, 0.0)]),
                head(Point::new(-8.0, 0.0), left, 6.5),
            ],
            Self::Search => {
                vec![
                    arc(Point::new(-2.0, -2.0), 6.5, 0.0, 360.0),
                    line(&[(3.0, 3.0), (8.5, 8.5)]),
                ]
            }
            Self::Chevron(way) => vec![head(way * 4.0, way, 8.0)],
        }
    }
}

fn line(points: &[(f32, f32)]) -> Vec<Point> {
    points.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

fn arc(centre: Point, radius: f32, from_degrees: f32, to_degrees: f32) -> Vec<Point> {
    let angles = (0..=24)
        .map(|part| (from_degrees + (to_degrees - from_degrees) * part as f32 / 24.0).to_radians());
    angles
        .map(|angle| centre + Point::new(angle.cos(), angle.sin()) * radius)
        .collect()
}

fn head(tip: Point, way: Point, size: f32) -> Vec<Point> {
    let (back, aside) = (tip - way * size, Point::new(-way.y, way.x) * size);
    vec![back + aside, tip, back - aside]
}

fn mirrored(mut lines: Vec<Vec<Point>>, signs: Point) -> Vec<Vec<Point>> {
    lines
        .iter_mut()
        .flatten()
        .for_each(|point| *point = Point::new(point.x * signs.x, point.y * signs.y));
    lines
}
