//! A framebuffer in memory, for exported pictures, animations and tests.

use super::area::Area;
use super::compositor::Compositor;
use super::raster::Raster;
use super::scene::Scene;

/// A frame in memory that is repainted only where each new scene changes it.
#[derive(Default)]
pub struct Offscreen {
    compositor: Compositor,
    frame: Raster,
}

impl Offscreen {
    /// The frame as it was last painted. It is opaque, so its pixels are plain RGBA.
    pub fn frame(&self) -> &Raster {
        &self.frame
    }

    /// Makes the frame show `scene`, and returns the area that has changed.
    pub fn paint(&mut self, scene: Scene) -> Area {
        let damage = self.compositor.set_scene(scene);
        if self.frame.area != self.compositor.area() {
            self.frame = Raster::new(self.compositor.area());
        }
        self.compositor
            .compose(damage, &mut self.frame.pixels, <[_]>::copy_from_slice);
        damage
    }
}
