//! Frames as files.

use std::io::{self, Cursor, Write};
use std::time::Duration;

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

use super::{Area, Offscreen, Raster, Scene};

const TRANSPARENT: u8 = 255;

pub fn png(scene: Scene) -> io::Result<Vec<u8>> {
    let (size, mut offscreen, mut bytes) =
        (scene.size, Offscreen::default(), Cursor::new(Vec::new()));
    offscreen.paint(scene);
    let (color, format) = (image::ExtendedColorType::Rgba8, image::ImageFormat::Png);
    image::write_buffer_with_format(
        &mut bytes,
        offscreen.frame().bytes(),
        size.width,
        size.height,
        color,
        format,
    )
    .map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

/// An animation in the colours of its first frame. Each later one holds only the pixels that have changed.
pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    offscreen: Offscreen,
    palette: NeuQuant,
    nearest: FxHashMap<[u8; 4], u8>,
    shown: Vec<u8>,
}

impl<W: Write> Gif<W> {
    pub fn new(out: W, first: Scene) -> io::Result<Self> {
        let (size, mut sampler) = (first.size, Offscreen::default());
        sampler.paint(first);
        let palette = NeuQuant::new(3, TRANSPARENT.into(), sampler.frame().bytes());
        let colors = [palette.color_map_rgb(), vec![0; 3]].concat();
        let mut encoder = gif::Encoder::new(out, size.width as u16, size.height as u16, &colors)
            .map_err(io::Error::other)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(io::Error::other)?;
        let shown = vec![TRANSPARENT; sampler.frame().pixels.len()];
        Ok(Self {
            encoder,
            offscreen: Offscreen::default(),
            palette,
            nearest: FxHashMap::default(),
            shown,
        })
    }

    pub fn add(&mut self, scene: Scene, stays: Duration) -> io::Result<()> {
        let damage = Some(self.offscreen.paint(scene)).filter(|damage| !damage.is_empty());
        let (area, frame): (Area, &Raster) = (
            damage.unwrap_or(Area {
                left: 0,
                top: 0,
                right: 1,
                bottom: 1,
            }),
            self.offscreen.frame(),
        );
        let index_at = |at: usize| {
            let pixel = frame.pixels[at];
            let index = *self
                .nearest
                .entry(pixel)
                .or_insert_with(|| self.palette.index_of(&pixel) as u8);
            if std::mem::replace(&mut self.shown[at], index) == index {
                TRANSPARENT
            } else {
                index
            }
        };
        let buffer = (area.top..area.bottom)
            .flat_map(|y| frame.area.span(y, area))
            .map(index_at)
            .collect::<Vec<_>>()
            .into();
        let [left, top, width, height] = [
            area.left as u16,
            area.top as u16,
            area.width() as u16,
            area.height() as u16,
        ];
        let (delay, transparent) = ((stays.as_millis() / 10) as u16, Some(TRANSPARENT));
        let frame = gif::Frame {
            left,
            top,
            width,
            height,
            delay,
            transparent,
            buffer,
            dispose: gif::DisposalMethod::Keep,
            ..Default::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
