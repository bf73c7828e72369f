//! Two ways to put the same pixels on the screen: through the GPU with `pixels`, or with `softbuffer`.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::{Arc, OnceLock};

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use super::WindowError;
use crate::render::{Area, Compositor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// `pixels` on real hardware. On a GPU that is emulated, `softbuffer` is many times faster and smaller.
    Auto,
    Pixels,
    Software,
}

pub enum Presenter {
    Pixels(Box<Gpu>),
    Software(Software),
}

impl Presenter {
    pub fn new(window: &Arc<Window>, renderer: Renderer) -> Result<Self, WindowError> {
        let gpu = match renderer {
            Renderer::Pixels => Some(Gpu::new(window).map_err(|error| failure("pixels", &*error))?),
            Renderer::Auto if may_have_gpu() => Gpu::new(window).ok().filter(Gpu::is_hardware),
            Renderer::Auto | Renderer::Software => None,
        };
        match gpu {
            Some(gpu) => Ok(Self::Pixels(gpu.into())),
            None => Software::new(window)
                .map(Self::Software)
                .map_err(|error| failure("software", &*error)),
        }
    }

    /// `damage` is where the scene differs from the last one shown. Returns `false` if this one could not be
    /// shown just now, and should be offered again.
    pub fn present(&mut self, stage: &Compositor, damage: Area) -> Result<bool, WindowError> {
        let sides =
            [stage.area().width(), stage.area().height()].map(|side| NonZeroU32::new(side as u32));
        let [Some(width), Some(height)] = sides else {
            return Ok(true);
        };
        match self {
            Self::Pixels(gpu) => gpu
                .present(stage, damage, width.get(), height.get())
                .map_err(|error| failure("pixels", &*error)),
            Self::Software(software) => software
                .present(stage, damage, (width, height))
                .map(|()| true)
                .map_err(|error| failure("software", &*error)),
        }
    }
}

type Attempt<T> = Result<T, Box<dyn Error>>;

fn failure(renderer: &str, error: &dyn Error) -> WindowError {
    let (other, cause) = (
        if renderer == "pixels" {
            "software"
        } else {
            "pixels"
        },
        error.to_string(),
    );
    let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    WindowError(format!(
        "the {renderer} renderer failed ({}); try --renderer {other}",
        cause.trim_end_matches('.')
    ))
}

/// Loading a driver only to find that it is an emulator is slow, so on Linux it takes a GPU's device file,
/// or a backend that the user has named, to try one.
fn may_have_gpu() -> bool {
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    !cfg!(target_os = "linux")
        || devices
            .iter()
            .any(|device| std::path::Path::new(device).exists())
        || std::env::var_os("WGPU_BACKEND").is_some()
}

pub struct Gpu {
    pixels: Pixels<'static>,
    size: (u32, u32),
    /// wgpu reports some errors aside, and panics unless somebody takes them.
    error: Arc<OnceLock<String>>,
}

impl Gpu {
    fn new(window: &Arc<Window>) -> Attempt<Self> {
        let inner = window.inner_size();
        let (width, height) = (inner.width.max(1), inner.height.max(1));
        let builder = PixelsBuilder::new(
            width,
            height,
            SurfaceTexture::new(width, height, window.clone()),
        );
        let pixels = builder.blend_state(wgpu::BlendState::REPLACE).build()?;
        let error = Arc::new(OnceLock::new());
        let first = error.clone();
        pixels
            .device()
            .on_uncaptured_error(Arc::new(move |error| drop(first.set(error.to_string()))));
        Ok(Self {
            pixels,
            size: (width, height),
            error,
        })
    }

    fn is_hardware(&self) -> bool {
        self.pixels.adapter().get_info().device_type != wgpu::DeviceType::Cpu
    }

    fn present(
        &mut self,
        stage: &Compositor,
        mut damage: Area,
        width: u32,
        height: u32,
    ) -> Attempt<bool> {
        if self.size != (width, height) {
            self.pixels.resize_surface(width, height)?;
            self.pixels.resize_buffer(width, height)?;
            (self.size, damage) = ((width, height), stage.area());
        }
        stage.compose(damage, self.pixels.frame_mut().as_chunks_mut().0, |pixel| {
            pixel
        });
        let rendered = self.pixels.render();
        if let Some(error) = self.error.get() {
            return Err(error.as_str().into());
        }
        match rendered {
            Ok(()) => Ok(true),
            // The window has been resized again, or hidden, and the event is on its way.
            Err(pixels::Error::Surface(
                wgpu::SurfaceError::Outdated | wgpu::SurfaceError::Timeout,
            )) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }
}

pub struct Software {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    /// What changed for the last frame, which the older of two alternating buffers has yet to see.
    last_damage: Area,
}

impl Software {
    fn new(window: &Arc<Window>) -> Attempt<Self> {
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Self {
            surface: softbuffer::Surface::new(&context, window.clone())?,
            last_damage: Area::default(),
        })
    }

    fn present(
        &mut self,
        stage: &Compositor,
        damage: Area,
        (width, height): (NonZeroU32, NonZeroU32),
    ) -> Attempt<()> {
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        let last_damage = std::mem::replace(&mut self.last_damage, damage);
        let stale = match buffer.age() {
            1 => damage,
            2 => damage.union(last_damage),
            _ => stage.area(),
        };
        stage.compose(stale, &mut buffer, |[red, green, blue, _]| {
            u32::from_be_bytes([0, red, green, blue])
        });
        Ok(buffer.present()?)
    }
}
