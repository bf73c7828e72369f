//! Two ways to put the same pixels on the screen: through the GPU with `pixels`, or with
//! `softbuffer`.

use std::error::Error;
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use super::WindowError;
use crate::render::{Area, Compositor};

/// The device files of which a Linux machine with a GPU has at least one.
const GPU_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/// Which presenter the player has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// `pixels` on real hardware. On an emulated GPU, `softbuffer` is many times faster and
    /// smaller.
    Auto,
    /// `pixels`, on a real or an emulated GPU.
    Pixels,
    /// `softbuffer`, which uses no GPU.
    Software,
}

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presented {
    /// It is on the screen.
    Shown,
    /// It could not be shown just now, and should be offered again.
    TryAgain,
}

/// Puts frames into one window.
pub enum Presenter {
    /// Through the GPU.
    Gpu(Box<GpuPresenter>),
    /// Through shared memory.
    Software(SoftwarePresenter),
}

type BackendResult<T> = Result<T, Box<dyn Error>>;

impl Presenter {
    /// The presenter that `renderer` asks for.
    pub fn new(window: &Arc<Window>, renderer: Renderer) -> Result<Self, WindowError> {
        let gpu = match renderer {
            Renderer::Pixels => Some(GpuPresenter::new(window).map_err(gpu_error)?),
            Renderer::Auto if may_have_gpu() => GpuPresenter::new(window)
                .ok()
                .filter(GpuPresenter::is_hardware),
            Renderer::Auto | Renderer::Software => None,
        };
        match gpu {
            Some(gpu) => Ok(Self::Gpu(Box::new(gpu))),
            None => SoftwarePresenter::new(window)
                .map(Self::Software)
                .map_err(software_error),
        }
    }

    /// Shows the compositor's scene. `damage` is where it differs from the last one that was shown.
    pub fn present(
        &mut self,
        compositor: &Compositor,
        damage: Area,
    ) -> Result<Presented, WindowError> {
        let width = NonZeroU32::new(compositor.area().width() as u32);
        let height = NonZeroU32::new(compositor.area().height() as u32);
        let (Some(width), Some(height)) = (width, height) else {
            return Ok(Presented::Shown);
        };
        match self {
            Self::Gpu(gpu) => gpu
                .present(compositor, damage, width.get(), height.get())
                .map_err(gpu_error),
            Self::Software(software) => software
                .present(compositor, damage, width, height)
                .map_err(software_error),
        }
    }
}

fn gpu_error(error: Box<dyn Error>) -> WindowError {
    renderer_error("pixels", "software", &*error)
}

fn software_error(error: Box<dyn Error>) -> WindowError {
    renderer_error("software", "pixels", &*error)
}

fn renderer_error(failed: &str, alternative: &str, error: &dyn Error) -> WindowError {
    let cause = error.to_string();
    let on_one_line = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    let cause = on_one_line.trim_end_matches('.');
    WindowError(format!(
        "the {failed} renderer failed ({cause}); try --renderer {alternative}"
    ))
}

/// Whether it is worth trying a GPU. Loading a driver only to find an emulator is slow, so on Linux
/// that takes a GPU's device file, or a backend that the user has named.
fn may_have_gpu() -> bool {
    !cfg!(target_os = "linux")
        || GPU_DEVICES.iter().any(|device| Path::new(device).exists())
        || std::env::var_os("WGPU_BACKEND").is_some()
}

/// The presenter that uses `pixels`.
pub struct GpuPresenter {
    pixels: Pixels<'static>,
    width: u32,
    height: u32,
    /// The first error that wgpu has reported to its handler. With no handler it would panic.
    uncaptured_error: Arc<OnceLock<String>>,
}

impl GpuPresenter {
    fn new(window: &Arc<Window>) -> BackendResult<Self> {
        let width = window.inner_size().width.max(1);
        let height = window.inner_size().height.max(1);
        let surface = SurfaceTexture::new(width, height, window.clone());
        let pixels = PixelsBuilder::new(width, height, surface)
            .blend_state(wgpu::BlendState::REPLACE)
            .build()?;

        let uncaptured_error = Arc::new(OnceLock::new());
        let first_error = uncaptured_error.clone();
        pixels.device().on_uncaptured_error(Arc::new(move |error| {
            first_error.get_or_init(|| error.to_string());
        }));
        Ok(Self {
            pixels,
            width,
            height,
            uncaptured_error,
        })
    }

    fn is_hardware(&self) -> bool {
        self.pixels.adapter().get_info().device_type != wgpu::DeviceType::Cpu
    }

    fn present(
        &mut self,
        compositor: &Compositor,
        mut damage: Area,
        width: u32,
        height: u32,
    ) -> BackendResult<Presented> {
        if width != self.width || height != self.height {
            self.pixels.resize_surface(width, height)?;
            self.pixels.resize_buffer(width, height)?;
            self.width = width;
            self.height = height;
            damage = compositor.area();
        }
        let (frame, _) = self.pixels.frame_mut().as_chunks_mut();
        compositor.compose(damage, frame, <[_]>::copy_from_slice);
        let rendered = self.pixels.render();
        if let Some(error) = self.uncaptured_error.get() {
            return Err(error.as_str().into());
        }
        match rendered {
            Ok(()) => Ok(Presented::Shown),
            // The window has been resized again, or hidden, and the event is on its way.
            Err(pixels::Error::Surface(
                wgpu::SurfaceError::Outdated | wgpu::SurfaceError::Timeout,
            )) => Ok(Presented::TryAgain),
            Err(error) => Err(error.into()),
        }
    }
}

/// The presenter that uses `softbuffer`.
pub struct SoftwarePresenter {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    /// What changed for the last frame, which the older of two alternating buffers has yet to see.
    last_damage: Area,
}

impl SoftwarePresenter {
    fn new(window: &Arc<Window>) -> BackendResult<Self> {
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Self {
            surface: softbuffer::Surface::new(&context, window.clone())?,
            last_damage: Area::default(),
        })
    }

    fn present(
        &mut self,
        compositor: &Compositor,
        damage: Area,
        width: NonZeroU32,
        height: NonZeroU32,
    ) -> BackendResult<Presented> {
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        // A buffer's age is how many frames ago it was last shown, or 0 if its contents are
        // unknown.
        let stale = match buffer.age() {
            1 => damage,
            2 => damage.union(self.last_damage),
            _ => compositor.area(),
        };
        self.last_damage = damage;
        compositor.compose(stale, &mut buffer, copy_as_0rgb);
        buffer.present()?;
        Ok(Presented::Shown)
    }
}

/// Copies a row of RGBA pixels into softbuffer's format, which has a zero byte and then the colour.
fn copy_as_0rgb(targets: &mut [u32], pixels: &[[u8; 4]]) {
    for (target, &[red, green, blue, _]) in targets.iter_mut().zip(pixels) {
        *target = u32::from_be_bytes([0, red, green, blue]);
    }
}
