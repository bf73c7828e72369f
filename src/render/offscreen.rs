//! Keeps a framebuffer in memory up to date, for pictures, films and tests.

use super::{Area, Compositor, Raster, Scene};

#[derive(Default)]
pub struct Offscreen {
    stage: Compositor,
    frame: Raster,
}

impl Offscreen {
    /// Opaque, so its pixels are plain RGBA.
    pub fn frame(&self) -> &Raster {
        &self.frame
    }

    /// Returns the area that has changed.
    pub fn paint(&mut self, scene: Scene) -> Area {
        let damage = self.stage.set(scene);
        if self.frame.area != self.stage.area() {
            self.frame = Raster::new(self.stage.area());
        }
        self.stage
            .compose(damage, &mut self.frame.pixels, |pixel| pixel);
        damage
    }
}
