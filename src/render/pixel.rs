//! Arithmetic on single pixels.

/// Red, green, blue and alpha, with the colours premultiplied by the alpha.
pub type Pixel = [u8; 4];

/// A pixel's bytes as one little-endian number, so that several channels are worked on at once.
/// Alpha is the top byte.
pub type PackedPixel = u32;

/// A pixel through which everything shows.
pub const TRANSPARENT: Pixel = [0; 4];

/// The alpha of a pixel through which nothing shows.
pub const OPAQUE: u8 = 255;

/// The weight that stands for 1 in [`fade`] and [`mix`].
pub const FULL_WEIGHT: u32 = 256;

/// Converts a pixel to its packed form.
pub fn pack(pixel: Pixel) -> PackedPixel {
    u32::from_le_bytes(pixel)
}

/// Converts a packed pixel back to its bytes.
pub fn unpack(pixel: PackedPixel) -> Pixel {
    pixel.to_le_bytes()
}

/// The pixel of a colour at the opacity `alpha`.
pub fn premultiply([red, green, blue]: [u8; 3], alpha: u8) -> Pixel {
    let scale = |channel: u8| scale_channel(channel, alpha);
    [scale(red), scale(green), scale(blue), alpha]
}

/// Multiplies one channel by `factor` / 255.
pub fn scale_channel(channel: u8, factor: u8) -> u8 {
    ((u16::from(channel) * u16::from(factor) + 127) / 255) as u8
}

/// Multiplies all four channels by `weight` / [`FULL_WEIGHT`], two channels at a time.
pub fn fade(pixel: PackedPixel, weight: u32) -> PackedPixel {
    const LOW_BYTES: u32 = 0x00ff_00ff;
    let red_and_blue = (((pixel & LOW_BYTES) * weight) >> 8) & LOW_BYTES;
    let green_and_alpha = (((pixel >> 8) & LOW_BYTES) * weight) & !LOW_BYTES;
    red_and_blue | green_and_alpha
}

/// The pixel that lies `weight` / [`FULL_WEIGHT`] of the way from `first` to `second`.
pub fn mix(first: PackedPixel, second: PackedPixel, weight: u32) -> PackedPixel {
    fade(first, FULL_WEIGHT - weight) + fade(second, weight)
}

/// Lays `pixel` over `under`, which shows through as far as `pixel` is transparent.
pub fn blend_over(pixel: PackedPixel, under: Pixel) -> Pixel {
    let alpha = pixel >> 24;
    let showing_through = fade(pack(under), FULL_WEIGHT - alpha);
    unpack(pixel.wrapping_add(showing_through))
}

/// Rounds a value from 0 to 2²³ to the nearest whole number.
///
/// Adding 2²³ leaves that number in the low bits of the float. Unlike a cast, this is something
/// that the compiler does to several values at once.
pub fn fast_round(value: f32) -> u32 {
    const TWO_TO_THE_23: f32 = 8_388_608.0;
    const MANTISSA_BITS: u32 = 0x7f_ffff;
    (value + TWO_TO_THE_23).to_bits() & MANTISSA_BITS
}
