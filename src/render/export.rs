//! Encodes scenes as PNG and GIF files.

use std::io::{self, Cursor, Write};
use std::time::Duration;

use color_quant::NeuQuant;
use image::{ExtendedColorType, ImageFormat};
use rustc_hash::FxHashMap;

use super::area::Area;
use super::offscreen::Offscreen;
use super::pixel::Pixel;
use super::scene::Scene;
use crate::geometry::Size;

/// The number of colours in a GIF's palette. One more entry follows them, at [`TRANSPARENT_INDEX`].
const PALETTE_COLORS: usize = 255;

/// The palette index that leaves a pixel as it was in the frame before.
const TRANSPARENT_INDEX: u8 = 255;

/// The palette is chosen from one in this many of the sampled pixels.
const PALETTE_SAMPLING: i32 = 3;

/// A GIF counts time in hundredths of a second.
const MILLISECONDS_PER_TICK: u128 = 10;

/// What is written for a frame in which nothing has changed, because a frame cannot be empty.
const ONE_PIXEL: Area = Area {
    left: 0,
    top: 0,
    right: 1,
    bottom: 1,
};

/// Paints a scene, and returns it as the bytes of a PNG file.
pub fn png(scene: Scene) -> io::Result<Vec<u8>> {
    let size = scene.size;
    let mut offscreen = Offscreen::default();
    offscreen.paint(scene);

    let mut file = Cursor::new(Vec::new());
    image::write_buffer_with_format(
        &mut file,
        offscreen.frame().bytes(),
        size.width,
        size.height,
        ExtendedColorType::Rgba8,
        ImageFormat::Png,
    )
    .map_err(io::Error::other)?;
    Ok(file.into_inner())
}

/// A writer of a looping GIF animation. Each frame holds only the pixels that have changed.
pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    offscreen: Offscreen,
    palette: Palette,
    /// The palette index that each pixel shows after the frames written so far.
    shown: Vec<u8>,
}

impl<W: Write> Gif<W> {
    /// Starts an animation of `size`, with the colours that occur in `samples`. This adds no frame.
    pub fn new(out: W, size: Size, samples: Vec<Scene>) -> io::Result<Self> {
        let width = size.width as u16;
        let height = size.height as u16;
        let palette = Palette::new(sample_pixels(samples).as_flattened());

        let mut encoder =
            gif::Encoder::new(out, width, height, &palette.to_rgb()).map_err(io::Error::other)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(io::Error::other)?;
        Ok(Self {
            encoder,
            offscreen: Offscreen::default(),
            palette,
            shown: vec![TRANSPARENT_INDEX; usize::from(width) * usize::from(height)],
        })
    }

    /// Adds a frame that shows `scene` for `duration`.
    pub fn add(&mut self, scene: Scene, duration: Duration) -> io::Result<()> {
        let damage = self.offscreen.paint(scene);
        let area = if damage.is_empty() { ONE_PIXEL } else { damage };
        let frame = gif::Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            delay: (duration.as_millis() / MILLISECONDS_PER_TICK) as u16,
            transparent: Some(TRANSPARENT_INDEX),
            buffer: self.take_changes(area).into(),
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    /// Ends the animation, and returns what it was written to.
    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }

    /// Returns the palette indices of the pixels in `area`, and records them as shown. Pixels that
    /// were shown already are made transparent, which compresses better.
    fn take_changes(&mut self, area: Area) -> Vec<u8> {
        let frame = self.offscreen.frame();
        let mut indices = Vec::with_capacity(area.width() * area.height());
        for y in area.top..area.bottom {
            for offset in frame.area.row_indices(y, area) {
                let index = self.palette.index_of(frame.pixels[offset]);
                if self.shown[offset] == index {
                    indices.push(TRANSPARENT_INDEX);
                } else {
                    indices.push(index);
                    self.shown[offset] = index;
                }
            }
        }
        indices
    }
}

/// The pixels from which a GIF's palette is chosen: all of the first scene, and some of those that
/// change in each later one. Together the later scenes give no more pixels than the first.
fn sample_pixels(scenes: Vec<Scene>) -> Vec<Pixel> {
    let scene_count = scenes.len();
    let mut offscreen = Offscreen::default();
    let mut pixels = Vec::new();
    for scene in scenes {
        let damage = offscreen.paint(scene);
        let frame = offscreen.frame();
        let row_step = if pixels.is_empty() { 1 } else { scene_count };
        for y in (damage.top..damage.bottom).step_by(row_step) {
            pixels.extend_from_slice(&frame.pixels[frame.area.row_indices(y, damage)]);
        }
    }
    pixels
}

/// The colours of a GIF.
struct Palette {
    quantizer: NeuQuant,
    /// The indices that have been looked up so far. Searching the palette is slow.
    cache: FxHashMap<Pixel, u8>,
}

impl Palette {
    fn new(rgba: &[u8]) -> Self {
        Self {
            quantizer: NeuQuant::new(PALETTE_SAMPLING, PALETTE_COLORS, rgba),
            cache: FxHashMap::default(),
        }
    }

    /// Red, green and blue for each entry, the transparent one included.
    fn to_rgb(&self) -> Vec<u8> {
        let mut rgb = self.quantizer.color_map_rgb();
        rgb.extend([0, 0, 0]);
        rgb
    }

    /// The index of the colour nearest to `pixel`.
    fn index_of(&mut self, pixel: Pixel) -> u8 {
        let entry = self.cache.entry(pixel);
        *entry.or_insert_with(|| self.quantizer.index_of(&pixel) as u8)
    }
}
