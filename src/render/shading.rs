//! Light and shade: bevels, recesses and shadows, all from blurred copies of a shape's coverage.

use std::collections::VecDeque;

use tiny_skia::{FillRule, Mask, Path, Transform};

use super::raster::{Area, Pixel, Raster, premultiplied};
use crate::geometry::Color;
use crate::puzzle::Random;

type Row = Vec<f32>;

/// How much of each pixel a shape covers, from 0 to 255.
pub struct Coverage {
    area: Area,
    values: Vec<u8>,
}

impl Coverage {
    pub fn of(path: &Path, area: Area) -> Option<Self> {
        Some(Self {
            area,
            values: mask(path, area)?.take(),
        })
    }

    /// Moved down by whole rows, or up if they are negative.
    fn lowered(&self, rows: isize) -> Self {
        let (length, offset) = (self.values.len(), rows.unsigned_abs() * self.area.width());
        let (kept, mut values) = (length.saturating_sub(offset), vec![0; length]);
        if rows < 0 {
            values[..kept].copy_from_slice(&self.values[length - kept..]);
        } else {
            values[length - kept..].copy_from_slice(&self.values[..kept]);
        }
        Self {
            area: self.area,
            values,
        }
    }

    /// Rows of values from 0 to 1, after two box blurs each way, which spread an edge by `radius` to either side.
    fn blurred(&self, radius: f32) -> impl Iterator<Item = Row> {
        let (width, reach) = (self.area.width(), (radius / 2.0).round().max(1.0) as usize);
        let (mut above, mut soft): (&[u8], Row) = Default::default();
        let rows = self.values.chunks(width).map(move |row| {
            // Most rows of a shape repeat the row above, and so does their blur.
            if std::mem::replace(&mut above, row) != row {
                let shares: Row = row.iter().map(|&value| f32::from(value) / 255.0).collect();
                soft = blurred_across(&blurred_across(&shares, reach), reach);
            }
            soft.clone()
        });
        blurred_down(blurred_down(rows, width, reach), width, reach)
    }

    fn shaded(&self, blur: f32, shades: &[Pixel; 256]) -> Raster {
        let mut pixels = Vec::with_capacity(self.values.len());
        for row in self.blurred(blur) {
            pixels.extend(
                row.into_iter()
                    .map(|value| shades[usize::from(byte(value))]),
            );
        }
        Raster {
            area: self.area,
            pixels,
        }
    }
}

pub fn mask(path: &Path, area: Area) -> Option<Mask> {
    let mut mask = Mask::new(area.width() as u32, area.height() as u32)?;
    mask.fill_path(path, FillRule::Winding, true, into_area(area));
    Some(mask)
}

pub fn into_area(area: Area) -> Transform {
    Transform::from_translate(-area.left as f32, -area.top as f32)
}

fn blurred_across(row: &[f32], reach: usize) -> Row {
    let (share, span) = (1.0 / (2 * reach + 1) as f32, 2 * reach + 1);
    let mut padded = vec![0.0; row.len() + span];
    padded[reach + 1..][..row.len()].copy_from_slice(row);
    let mut sum: f32 = padded[..span].iter().sum();
    let mean = |(entering, leaving): (&f32, &f32)| {
        sum += entering - leaving;
        sum * share
    };
    padded[span..].iter().zip(&padded).map(mean).collect()
}

/// Holds only the rows within reach, since a whole tray of them is several megabytes.
fn blurred_down(
    rows: impl Iterator<Item = Row>,
    width: usize,
    reach: usize,
) -> impl Iterator<Item = Row> {
    let span = 2 * reach + 1;
    let (share, blank) = (1.0 / span as f32, vec![0.0; width]);
    let (mut means, mut within) = (blank.clone(), VecDeque::from(vec![blank.clone(); span]));
    let mean = move |entering: Row| {
        let mut leaving = within.pop_front().unwrap_or_default();
        for ((mean, entering), leaving) in means.iter_mut().zip(&entering).zip(&mut leaving) {
            *mean += (entering - *leaving) * share;
            *leaving = *mean;
        }
        within.push_back(entering);
        leaving
    };
    rows.chain(std::iter::repeat_n(blank, reach))
        .map(mean)
        .skip(reach)
}

fn byte(share: f32) -> u8 {
    whole(share.clamp(0.0, 1.0) * 255.0) as u8
}

/// The nearest whole number, from 0 to 2²³. Adding 2²³ leaves it in the low bits, and unlike a cast, the
/// compiler does that to several values at once.
fn whole(value: f32) -> u32 {
    (value + 8_388_608.0).to_bits() & 0x7f_ffff
}

fn lit(channel: f32, light: f32) -> u8 {
    (channel
        + light
            * if light > 0.0 {
                255.0 - channel
            } else {
                channel
            }) as u8
}

pub fn shadow(shape: &Coverage, color: Color, blur: f32) -> Raster {
    let Color([red, green, blue, alpha]) = color;
    let shades: [Pixel; 256] = std::array::from_fn(|cover| {
        premultiplied([red, green, blue], (cover * usize::from(alpha) / 255) as u8)
    });
    shape.shaded(blur, &shades)
}

pub fn recess(shape: &Coverage, color: Color, depth: f32) -> Raster {
    let [red, green, blue, _] = color.0;
    let shades: [Pixel; 256] = std::array::from_fn(|light| {
        let dimmed =
            |channel: u8| (f32::from(channel) * (0.25 + 0.75 * light as f32 / 255.0) + 0.5) as u8;
        [dimmed(red), dimmed(green), dimmed(blue), 255]
    });
    let mut floor = shape.lowered((depth / 2.0) as isize).shaded(depth, &shades);
    for (pixel, &cover) in floor
        .pixels
        .iter_mut()
        .zip(&shape.values)
        .filter(|(_, cover)| **cover < 255)
    {
        *pixel = premultiplied([pixel[0], pixel[1], pixel[2]], cover);
    }
    floor
}

/// Streaks that run across and wander a little, as if the whole were cut from one plank.
pub fn add_grain(face: &mut Raster) {
    const FIBRES: usize = 512;
    /// Shades from one fibre to the next.
    const STEPS: usize = 16;
    let mut random = Random::new(7);
    let noise: Vec<f32> = (0..FIBRES)
        .map(|_| random.fraction() as f32 - 0.5)
        .collect();
    let shade =
        |fibre: usize| 1.0 + 0.11 * noise[fibre % FIBRES] + 0.07 * noise[fibre / 5 % FIBRES];
    let between = |step: usize| {
        let (fibre, share) = (step / STEPS, (step % STEPS) as f32 / STEPS as f32);
        whole(256.0 * (shade(fibre) + (shade(fibre + 1) - shade(fibre)) * share))
    };
    let shades: Vec<u32> = (0..FIBRES * STEPS).map(between).collect();
    let (width, side) = (
        face.area.width(),
        face.area.width().max(face.area.height()) as f32,
    );
    let wander = |x: usize| [5.0, 13.0].map(|waves| 3.0 + 3.0 * (waves * x as f32 / side).sin());
    let wanders: Vec<[f32; 2]> = (0..width).map(wander).collect();
    let mut lights = vec![0; width];
    for (y, row) in face.pixels.chunks_mut(width).enumerate() {
        let down = y as f32 / side;
        let ripple = 0.5 + 0.5 * (9.0 * down).sin();
        for (light, [slow, fast]) in lights.iter_mut().zip(&wanders) {
            *light = shades[whole((420.0 * down + slow + ripple * fast) * STEPS as f32) as usize];
        }
        for (pixel, light) in row.iter_mut().zip(&lights) {
            let bits = u32::from_le_bytes(*pixel);
            let channel = |shift: u32| (((bits >> shift & 255) * light) >> 8).min(255) << shift;
            *pixel = (channel(0) | channel(8) | channel(16) | bits & 255 << 24).to_le_bytes();
        }
    }
}

/// Cuts `face` to the shape and lights it from the upper left, with its thickness showing along the bottom.
pub fn emboss(face: &mut Raster, shape: &Coverage, bevel: f32) {
    let mut top = shape.lowered(-(bevel * 0.9).round().max(1.0) as isize);
    top.values
        .iter_mut()
        .zip(&shape.values)
        .for_each(|(top, cover)| *top = (*top).min(*cover));
    let mut heights = Vec::with_capacity(top.values.len());
    top.blurred(bevel).for_each(|row| heights.extend(row));
    let (width, rows) = (shape.area.width(), shape.area.height());
    let steepness = ((bevel / 2.0).round().max(1.0) * 2.0 + 1.0) / 2.0;
    for y in 0..rows {
        let sheen = 0.05 - 0.10 * y as f32 / rows as f32;
        let flat: [u8; 256] = std::array::from_fn(|channel| lit(channel as f32, sheen));
        for index in y * width..(y + 1) * width {
            let pixel = &mut face.pixels[index];
            if shape.values[index] == 0 {
                *pixel = [0; 4];
                continue;
            }
            if heights[index] > 0.9999 {
                *pixel = [
                    flat[usize::from(pixel[0])],
                    flat[usize::from(pixel[1])],
                    flat[usize::from(pixel[2])],
                    255,
                ];
                continue;
            }
            // The area has a margin, so a covered pixel has neighbours on all sides.
            let slope =
                |stride: usize| (heights[index + stride] - heights[index - stride]) * steepness;
            let facing = 0.45 * slope(1) + 0.9 * slope(width);
            let on_top = sheen + facing * if facing > 0.0 { 0.62 } else { 0.2 };
            let light = -0.38
                + (on_top + 0.38) * f32::from(top.values[index]) / f32::from(shape.values[index]);
            let [red, green, blue, _] = pixel.map(f32::from);
            *pixel = premultiplied(
                [red, green, blue].map(|channel| lit(channel, light)),
                shape.values[index],
            );
        }
    }
}
