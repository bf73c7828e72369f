//! The grain of wood, for the rim of a tray.
//!
//! The grain is a stack of fibres, each a little lighter or darker than its neighbours. They run
//! across the face and wave slightly, as if the whole tray were cut from one plank.

use super::pixel::{FULL_WEIGHT, Pixel, fast_round, pack, unpack};
use super::raster::Raster;
use crate::puzzle::Random;

/// The seed of the fibres' brightness. It is fixed, so a tray looks the same every time.
const SEED: u64 = 7;

/// The number of fibres that are made. It allows for [`FIBRES_PER_SIDE`] and for the waves.
const FIBRE_COUNT: usize = 512;

/// The number of fibres that fit along the longer side of a face.
const FIBRES_PER_SIDE: f32 = 420.0;

/// The number of levels of brightness from one fibre to the next.
const STEPS_PER_FIBRE: usize = 16;

/// The range over which brightness varies from fibre to fibre.
const FIBRE_CONTRAST: f32 = 0.11;

/// The number of neighbouring fibres that make a streak.
const FIBRES_PER_STREAK: usize = 5;

/// The range over which brightness varies from streak to streak.
const STREAK_CONTRAST: f32 = 0.07;

/// How far a wave moves the grain up or down, in fibres.
const WAVE_AMPLITUDE: f32 = 3.0;

// Frequencies, in radians along the longer side of a face.
const LONG_WAVE_FREQUENCY: f32 = 5.0;
const SHORT_WAVE_FREQUENCY: f32 = 13.0;
/// The frequency at which the short wave swells and fades, going down the face.
const SWELL_FREQUENCY: f32 = 9.0;

/// How far each of the two waves moves the grain in one column of pixels, in fibres.
struct WaveOffsets {
    long: f32,
    short: f32,
}

/// Lightens and darkens the pixels of an opaque `face` so that it looks like wood.
pub fn add_grain(face: &mut Raster) {
    let brightness_table = brightness_table();
    let width = face.area.width();
    let side = width.max(face.area.height()) as f32;
    let waves: Vec<WaveOffsets> = (0..width).map(|x| wave_offsets(x, side)).collect();

    // Looking up and multiplying are separate loops, so that the compiler can vectorise the second.
    let mut row_brightness = vec![0; width];
    for (y, row) in face.pixels.chunks_mut(width).enumerate() {
        let share_down = y as f32 / side;
        let swell = 0.5 + 0.5 * (SWELL_FREQUENCY * share_down).sin();
        for (brightness, offsets) in row_brightness.iter_mut().zip(&waves) {
            let fibre = FIBRES_PER_SIDE * share_down + offsets.long + swell * offsets.short;
            let step = fast_round(fibre * STEPS_PER_FIBRE as f32);
            *brightness = brightness_table[step as usize];
        }
        for (pixel, &brightness) in row.iter_mut().zip(&row_brightness) {
            *pixel = scale_brightness(*pixel, brightness);
        }
    }
}

/// The brightness at each step across the fibres, where [`FULL_WEIGHT`] leaves a colour unchanged.
fn brightness_table() -> Vec<u32> {
    let mut random = Random::new(SEED);
    let noise: Vec<f32> = (0..FIBRE_COUNT)
        .map(|_| random.fraction() as f32 - 0.5)
        .collect();

    let mut table = Vec::with_capacity(FIBRE_COUNT * STEPS_PER_FIBRE);
    for fibre in 0..FIBRE_COUNT {
        let own = fibre_brightness(&noise, fibre);
        let next = fibre_brightness(&noise, fibre + 1);
        for step in 0..STEPS_PER_FIBRE {
            let share = step as f32 / STEPS_PER_FIBRE as f32;
            let brightness = own + (next - own) * share;
            table.push(fast_round(FULL_WEIGHT as f32 * brightness));
        }
    }
    table
}

fn fibre_brightness(noise: &[f32], fibre: usize) -> f32 {
    let streak = fibre / FIBRES_PER_STREAK;
    let fibre_noise = noise[fibre % FIBRE_COUNT];
    let streak_noise = noise[streak % FIBRE_COUNT];
    1.0 + FIBRE_CONTRAST * fibre_noise + STREAK_CONTRAST * streak_noise
}

/// The offsets for column `x` of a face whose longer side is `side` pixels. They are never
/// negative.
fn wave_offsets(x: usize, side: f32) -> WaveOffsets {
    let wave =
        |frequency: f32| WAVE_AMPLITUDE + WAVE_AMPLITUDE * (frequency * x as f32 / side).sin();
    WaveOffsets {
        long: wave(LONG_WAVE_FREQUENCY),
        short: wave(SHORT_WAVE_FREQUENCY),
    }
}

/// Multiplies a pixel's colour by `brightness` / [`FULL_WEIGHT`], and leaves its alpha as it is.
#[inline]
fn scale_brightness(pixel: Pixel, brightness: u32) -> Pixel {
    let packed = pack(pixel);
    let scaled_channel = |shift: u32| {
        let level = (packed >> shift) & 0xff;
        (level * brightness / FULL_WEIGHT).min(0xff) << shift
    };
    let alpha = packed & 0xff00_0000;
    unpack(scaled_channel(0) | scaled_channel(8) | scaled_channel(16) | alpha)
}
