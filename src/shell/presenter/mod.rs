//! Two ways to put the same pixels on the screen: through the GPU with `pixels`, or with
//! `softbuffer`.

mod frame;
mod gpu;
mod injected_failure;
mod software;

use std::error::Error;
use std::sync::Arc;

use winit::window::Window;

pub use self::frame::Presented;
use self::frame::{BackendResult, Frame};
use self::gpu::GpuPresenter;
use self::software::SoftwarePresenter;
use super::WindowError;
use crate::render::{Area, Compositor};

/// Which presenter the player has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// `pixels` on real hardware for as long as it works, and otherwise `softbuffer`. That is many
    /// times faster and smaller than an emulated GPU.
    Auto,
    /// `pixels`, on a real or an emulated GPU.
    Pixels,
    /// `softbuffer`, which uses no GPU.
    Software,
}

/// Puts frames into one window.
pub struct Presenter {
    // The presenters come first so that they are dropped before their window.
    gpu: Option<GpuPresenter>,
    /// The presenter that is used if there is no `gpu`. It is made for its first frame.
    software: Option<SoftwarePresenter>,
    window: Arc<Window>,
    renderer: Renderer,
}

impl Presenter {
    /// The presenter that `renderer` asks for.
    pub fn new(window: Arc<Window>, renderer: Renderer) -> Result<Self, WindowError> {
        let gpu = match renderer {
            Renderer::Auto => GpuPresenter::on_hardware(&window),
            Renderer::Pixels => Some(GpuPresenter::new(&window).map_err(gpu_error)?),
            Renderer::Software => None,
        };
        Ok(Self {
            gpu,
            software: None,
            window,
            renderer,
        })
    }

    /// Shows the compositor's scene. `damage` is where it differs from the last one that was shown.
    pub fn present(
        &mut self,
        compositor: &Compositor,
        damage: Area,
    ) -> Result<Presented, WindowError> {
        let Some(frame) = Frame::new(compositor, damage) else {
            return Ok(Presented::Shown);
        };
        let Some(gpu) = &mut self.gpu else {
            return self.present_in_software(frame).map_err(software_error);
        };
        let error = match gpu.present(frame) {
            Ok(presented) => return Ok(presented),
            Err(error) => error,
        };
        if let Some(broken) = self.gpu.take() {
            broken.close();
        }
        if self.renderer == Renderer::Pixels {
            return Err(gpu_error(error));
        }
        self.present_in_software(frame).map_err(software_error)?;
        Ok(Presented::FellBack)
    }

    fn present_in_software(&mut self, frame: Frame) -> BackendResult<Presented> {
        let software = match &mut self.software {
            Some(software) => software,
            None => self.software.insert(SoftwarePresenter::new(&self.window)?),
        };
        software.present(frame)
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
