//! Light and shade: bevels, recesses and shadows, all from blurred copies of a shape's coverage.

use tiny_skia::{FillRule, Mask, Path, Transform};

use super::raster::{Area, Raster, premultiplied};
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
        let mut scratch = vec![0.0; self.values.len()];
        for _ in 0..2 {
            blur_across(&self.values, &mut scratch, width, reach);
            blur_down(&scratch, &mut self.values, width, reach);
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

fn blur_across(source: &[f32], target: &mut [f32], width: usize, reach: usize) {
    let share = 1.0 / (2 * reach + 1) as f32;
    for (source, target) in source.chunks(width).zip(target.chunks_mut(width)) {
        let mut sum: f32 = source.iter().take(reach).sum();
        for (x, value) in target.iter_mut().enumerate() {
            sum +=
                source.get(x + reach).unwrap_or(&0.0) - source.get(x.wrapping_sub(reach + 1)).unwrap_or(&0.0);
            *value = sum * share;
        }
    }
}

fn blur_down(source: &[f32], target: &mut [f32], width: usize, reach: usize) {
    let (rows, share): (Vec<&[f32]>, _) = (source.chunks(width).collect(), 1.0 / (2 * reach + 1) as f32);
    let mut sums = vec![0.0; width];
    let add = |sums: &mut [f32], y: usize, weight: f32| {
        sums.iter_mut()
            .zip(rows.get(y).copied().unwrap_or_default())
            .for_each(|(sum, value)| *sum += value * weight);
    };
    (0..reach).for_each(|y| add(&mut sums, y, share));
    for (y, row) in target.chunks_mut(width).enumerate() {
        add(&mut sums, y + reach, share);
        add(&mut sums, y.wrapping_sub(reach + 1), -share);
        row.copy_from_slice(&sums);
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

pub fn shadow(shape: Coverage, color: Color, blur: f32) -> Raster {
    let (Color([red, green, blue, alpha]), Coverage { area, values }) = (color, shape.blurred(blur));
    let shade = |&value: &f32| premultiplied([red, green, blue], byte(value * f32::from(alpha) / 255.0));
    Raster { area, pixels: values.iter().map(shade).collect() }
}

pub fn recess(shape: &Coverage, color: Color, depth: f32) -> Raster {
    let lit = shape.lowered((depth / 2.0) as isize).blurred(depth);
    let [red, green, blue, _] = color.0;
    let shade = |(&cover, &light): (&f32, &f32)| {
        let shaded =
            [red, green, blue].map(|channel| (f32::from(channel) * (0.25 + 0.75 * light) + 0.5) as u8);
        premultiplied(shaded, byte(cover))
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
            let (index, share) = (fibre as usize, fibre - (fibre as usize) as f32);
            let shade = shades[index] + (shades[index + 1] - shades[index]) * share;
            pixel[..3].iter_mut().for_each(|channel| *channel = (f32::from(*channel) * shade) as u8);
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
        for index in y * width..(y + 1) * width {
            let pixel = &mut face.pixels[index];
            if shape.values[index] == 0.0 {
                *pixel = [0; 4];
                continue;
            }
            // The area has a margin, so a covered pixel has neighbours on all sides.
            let slope = |stride: usize| (heights[index + stride] - heights[index - stride]) * steepness;
            let facing = 0.45 * slope(1) + 0.9 * slope(width);
            let on_top = sheen + facing * if facing > 0.0 { 0.62 } else { 0.2 };
            let light = -0.38 + (on_top + 0.38) * top.values[index] / shape.values[index];
            let [red, green, blue, _] = pixel.map(f32::from);
            let lit =
                |channel: f32| (channel + light * if light > 0.0 { 255.0 - channel } else { channel }) as u8;
            *pixel = premultiplied([lit(red), lit(green), lit(blue)], byte(shape.values[index]));
        }
    }
}
