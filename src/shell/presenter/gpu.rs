//! Puts frames on the screen through the GPU, with `pixels`.
//!
//! wgpu panics at some failures, and at every one that comes before it has been given a handler for
//! errors. Each call into it is therefore made inside `panics::catch`.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use super::frame::{BackendResult, Frame, Presented};
use super::injected_failure::InjectedFailure;
use crate::panics;

/// The device files of which a Linux machine with a GPU has at least one.
const GPU_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/// How many frames in a row may find the surface out of date before it is taken to be broken.
const MAX_OUTDATED_FRAMES: u32 = 120;

/// The presenter that uses `pixels`.
pub struct GpuPresenter {
    pixels: Pixels<'static>,
    width: u32,
    height: u32,
    /// The first error that wgpu has reported to its handlers.
    reported_error: Arc<OnceLock<String>>,
    outdated_frames: u32,
    injected_failure: Option<InjectedFailure>,
}

impl GpuPresenter {
    /// A presenter on the best GPU, which may be an emulated one.
    pub fn new(window: &Arc<Window>) -> BackendResult<Self> {
        panics::catch(|| Self::build(window))?
    }

    /// A presenter on a real GPU, if there is one that works.
    pub fn on_hardware(window: &Arc<Window>) -> Option<Self> {
        // A test has only an emulated GPU to inject its failure into.
        if InjectedFailure::requested().is_some() {
            return Self::new(window).ok();
        }
        if !may_have_gpu() {
            return None;
        }
        let presenter = Self::new(window).ok()?;
        let device_type = presenter.pixels.adapter().get_info().device_type;
        (device_type != wgpu::DeviceType::Cpu).then_some(presenter)
    }

    /// Shows a frame. After an error, the presenter is fit only to be closed.
    pub fn present(&mut self, frame: Frame) -> BackendResult<Presented> {
        panics::catch(|| self.render(frame))?
    }

    /// Frees the window for another presenter, however broken the device is.
    pub fn close(self) {
        panics::catch(|| drop(self)).ok();
    }

    fn build(window: &Arc<Window>) -> BackendResult<Self> {
        let width = window.inner_size().width.max(1);
        let height = window.inner_size().height.max(1);
        let surface = SurfaceTexture::new(width, height, window.clone());
        let mut builder =
            PixelsBuilder::new(width, height, surface).blend_state(wgpu::BlendState::REPLACE);
        let injected_failure = InjectedFailure::requested();
        if let Some(format) = injected_failure.and_then(InjectedFailure::surface_format) {
            builder = builder.surface_texture_format(format);
        }
        let pixels = builder.build()?;
        Ok(Self {
            reported_error: record_first_error(pixels.device()),
            pixels,
            width,
            height,
            outdated_frames: 0,
            injected_failure,
        })
    }

    fn render(&mut self, frame: Frame) -> BackendResult<Presented> {
        let mut damage = frame.damage;
        if frame.width.get() != self.width || frame.height.get() != self.height {
            self.resize(frame.width.get(), frame.height.get())?;
            damage = frame.compositor.area();
        }
        let (pixels, _) = self.pixels.frame_mut().as_chunks_mut();
        frame
            .compositor
            .compose(damage, pixels, <[_]>::copy_from_slice);
        let rendered = self.pixels.render();
        if let Some(error) = self.reported_error.get() {
            return Err(error.as_str().into());
        }
        match rendered {
            Ok(()) => {
                self.outdated_frames = 0;
                Ok(Presented::Shown)
            }
            // The window is hidden.
            Err(pixels::Error::Surface(wgpu::SurfaceError::Timeout)) => Ok(Presented::TryAgain),
            // The window has been resized again, and the event is on its way.
            Err(pixels::Error::Surface(wgpu::SurfaceError::Outdated))
                if self.outdated_frames < MAX_OUTDATED_FRAMES =>
            {
                self.outdated_frames += 1;
                Ok(Presented::TryAgain)
            }
            Err(error) => Err(error.into()),
        }
    }

    fn resize(&mut self, width: u32, height: u32) -> BackendResult<()> {
        if let Some(failure) = self.injected_failure {
            failure.on_resize(self.pixels.device());
        }
        self.pixels.resize_surface(width, height)?;
        self.pixels.resize_buffer(width, height)?;
        self.width = width;
        self.height = height;
        self.outdated_frames = 0;
        Ok(())
    }
}

/// Gives a device its handlers for errors and for being lost. The first message is put in the
/// result.
fn record_first_error(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let first_error = Arc::new(OnceLock::new());
    let for_errors = first_error.clone();
    device.on_uncaptured_error(Arc::new(move |error| {
        for_errors.get_or_init(|| error.to_string());
    }));
    let for_loss = first_error.clone();
    device.set_device_lost_callback(move |_reason, message| {
        for_loss.get_or_init(|| format!("the device was lost: {message}"));
    });
    first_error
}

/// Whether it is worth trying a GPU. Loading a driver only to find an emulator is slow, so on Linux
/// that takes a GPU's device file, or a backend that the user has named.
fn may_have_gpu() -> bool {
    !cfg!(target_os = "linux")
        || GPU_DEVICES.iter().any(|device| Path::new(device).exists())
        || std::env::var_os("WGPU_BACKEND").is_some()
}
