//! Light and shade: bevels, recesses and shadows, all from blurred copies of a shape's coverage.

use tiny_skia::{FillRule, Mask, Path, Transform};

use super::raster::{Area, Pixel, Raster, premultiplied};
use crate::puzzle::{Color, Random};

/// How much of each pixel a shape covers, from 0 to 1.
#[derive(Clone)]
pub struct Coverage {
    area: Area,
    values: Vec<f32>,
}

impl Coverage {
    pub fn of(path: &Path, area: Area) -> Option<Self> {
        let mask = mask(path, area)?;
        Some(Self { area, values: mask.data().iter().map(|&value| f32::from(value) / 255.0).collect() })
    }

    /// Moved down by whole rows, or up if they are negative.
    fn lowered(&self, rows: isize) -> Self {
        let (length, offset) = (self.values.len(), rows.unsigned_abs() * self.area.width());
        let (kept, mut values) = (length.saturating_sub(offset), vec![0.0; length]);
        if rows < 0 {
            values[..kept].copy_from_slice(&self.values[length - kept..]);
        } else {
            values[length - kept..].copy_from_slice(&self.values[..kept]);
        }
        Self { area: self.area, values }
    }

    /// Two box blurs each way, which spread an edge by `radius` to either side.
    fn blurred(mut self, radius: f32) -> Self {
        let (width, reach) = (self.area.width(), (radius / 2.0).round().max(1.0) as usize);
        for _ in 0..2 {
            blur_across(&mut self.values, width, reach);
            blur_down(&mut self.values, width, reach);
        }
        self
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

fn blur_across(values: &mut [f32], width: usize, reach: usize) {
    let (share, span) = (1.0 / (2 * reach + 1) as f32, 2 * reach + 1);
    let mut padded = vec![0.0; width + span];
    for row in values.chunks_mut(width) {
        padded[reach + 1..][..width].copy_from_slice(row);
        let mut sum: f32 = padded[..span].iter().sum();
        for ((value, entering), leaving) in row.iter_mut().zip(&padded[span..]).zip(&padded) {
            sum += entering - leaving;
            *value = sum * share;
        }
    }
}

/// In place, with a ring of the rows that have been written over and have yet to leave the sums.
fn blur_down(values: &mut [f32], width: usize, reach: usize) {
    let share = 1.0 / (2 * reach + 1) as f32;
    let (mut sums, mut ring) = (vec![0.0; width], vec![0.0; width * (reach + 1)]);
    let add = |sums: &mut [f32], row: &[f32], weight: f32| {
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * weight)
    };
    values.chunks(width).take(reach).for_each(|row| add(&mut sums, row, share));
    for y in 0..values.len() / width {
        let kept = &mut ring[y % (reach + 1) * width..][..width];
        add(&mut sums, values.get((y + reach) * width..).unwrap_or_default(), share);
        add(&mut sums, kept, -share);
        let row = &mut values[y * width..][..width];
        kept.copy_from_slice(row);
        row.copy_from_slice(&sums);
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

fn lit(channel: f32, light: f32) -> u8 {
    (channel + light * if light > 0.0 { 255.0 - channel } else { channel }) as u8
}

pub fn shadow(shape: Coverage, color: Color, blur: f32) -> Raster {
    let (Color([red, green, blue, alpha]), Coverage { area, values }) = (color, shape.blurred(blur));
    let shades: [Pixel; 256] = std::array::from_fn(|cover| {
        premultiplied([red, green, blue], (cover * usize::from(alpha) / 255) as u8)
    });
    Raster { area, pixels: values.into_iter().map(|value| shades[usize::from(byte(value))]).collect() }
}

pub fn recess(shape: &Coverage, color: Color, depth: f32) -> Raster {
    let lit = shape.lowered((depth / 2.0) as isize).blurred(depth);
    let [red, green, blue, _] = color.0;
    let shades: [[u8; 3]; 256] = std::array::from_fn(|light| {
        [red, green, blue]
            .map(|channel| (f32::from(channel) * (0.25 + 0.75 * light as f32 / 255.0) + 0.5) as u8)
    });
    let shade = |(&cover, &light): (&f32, &f32)| match shades[usize::from(byte(light))] {
        [red, green, blue] if cover == 1.0 => [red, green, blue, 255],
        shade => premultiplied(shade, byte(cover)),
    };
    Raster { area: shape.area, pixels: shape.values.iter().zip(&lit.values).map(shade).collect() }
}

/// Streaks that run across and wander a little, as if the whole were cut from one plank.
pub fn add_grain(face: &mut Raster) {
    const FIBRES: usize = 512;
    let mut random = Random::new(7);
    let noise: Vec<f32> = (0..FIBRES).map(|_| random.fraction() as f32 - 0.5).collect();
    let shade = |fibre: usize| 1.0 + 0.11 * noise[fibre % FIBRES] + 0.07 * noise[fibre / 5 % FIBRES];
    let shades: Vec<f32> = (0..2 * FIBRES).map(shade).collect();
    let (width, side) = (face.area.width(), face.area.width().max(face.area.height()) as f32);
    let wander = |x: usize| [5.0, 13.0].map(|waves| 3.0 + 3.0 * (waves * x as f32 / side).sin());
    let wanders: Vec<[f32; 2]> = (0..width).map(wander).collect();
    for (y, row) in face.pixels.chunks_mut(width).enumerate() {
        let down = y as f32 / side;
        let ripple = 0.5 + 0.5 * (9.0 * down).sin();
        for (pixel, [slow, fast]) in row.iter_mut().zip(&wanders) {
            let fibre = 420.0 * down + slow + ripple * fast;
            let (index, share) = (fibre as i32 as usize, fibre - fibre as i32 as f32);
            let shade = shades[index] + (shades[index + 1] - shades[index]) * share;
            let shade = (shade * 256.0) as u32;
            pixel[..3]
                .iter_mut()
                .for_each(|channel| *channel = ((u32::from(*channel) * shade) >> 8).min(255) as u8);
        }
    }
}

/// Cuts `face` to the shape and lights it from the upper left, with its thickness showing along the bottom.
pub fn emboss(face: &mut Raster, shape: &Coverage, bevel: f32) {
    let mut top = shape.lowered(-(bevel * 0.9).round().max(1.0) as isize);
    top.values.iter_mut().zip(&shape.values).for_each(|(top, whole)| *top = top.min(*whole));
    let heights = top.clone().blurred(bevel).values;
    let (width, rows) = (shape.area.width(), shape.area.height());
    let steepness = ((bevel / 2.0).round().max(1.0) * 2.0 + 1.0) / 2.0;
    for y in 0..rows {
        let sheen = 0.05 - 0.10 * y as f32 / rows as f32;
        let flat: [u8; 256] = std::array::from_fn(|channel| lit(channel as f32, sheen));
        for index in y * width..(y + 1) * width {
            let pixel = &mut face.pixels[index];
            if shape.values[index] == 0.0 {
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
            let slope = |stride: usize| (heights[index + stride] - heights[index - stride]) * steepness;
            let facing = 0.45 * slope(1) + 0.9 * slope(width);
            let on_top = sheen + facing * if facing > 0.0 { 0.62 } else { 0.2 };
            let light = -0.38 + (on_top + 0.38) * top.values[index] / shape.values[index];
            let [red, green, blue, _] = pixel.map(f32::from);
            *pixel = premultiplied(
                [red, green, blue].map(|channel| lit(channel, light)),
                byte(shape.values[index]),
            );
        }
    }
}
