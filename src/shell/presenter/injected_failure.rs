//! Makes wgpu fail on purpose, so that the fallback to software can be tested with no faulty GPU.

use pixels::wgpu;

/// The environment variable that names the failure.
const VARIABLE: &str = "SLIDEBOX_TEST_GPU_FAILURE";

/// A way in which the GPU presenter is made to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InjectedFailure {
    /// wgpu panics while `pixels` is being set up.
    Launch,
    /// The device is lost when the window is resized.
    LostDevice,
    /// wgpu reports an error when the window is resized.
    InvalidCall,
}

impl InjectedFailure {
    /// The failure that the environment asks for, if any.
    pub fn requested() -> Option<Self> {
        match std::env::var(VARIABLE).ok()?.as_str() {
            "launch" => Some(Self::Launch),
            "lost-device" => Some(Self::LostDevice),
            "invalid-call" => Some(Self::InvalidCall),
            _ => None,
        }
    }

    /// A format that no window can have, if this is the failure at launch.
    pub fn surface_format(self) -> Option<wgpu::TextureFormat> {
        (self == Self::Launch).then_some(wgpu::TextureFormat::Depth32Float)
    }

    /// Causes the failure, if it is one that comes with a resize.
    pub fn on_resize(self, device: &wgpu::Device) {
        match self {
            Self::Launch => {}
            Self::LostDevice => device.destroy(),
            Self::InvalidCall => {
                let _buffer_with_no_usage = device.create_buffer(&wgpu::BufferDescriptor {
                    label: None,
                    size: 4,
                    usage: wgpu::BufferUsages::empty(),
                    mapped_at_creation: false,
                });
            }
        }
    }
}
