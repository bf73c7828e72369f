//! A colour.

/// sRGB with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub const fn with_alpha(self, alpha: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (alpha * 255.0) as u8])
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let channel = |index: usize| {
            let (from, to) = (f32::from(self.0[index]), f32::from(other.0[index]));
            (from + (to - from) * share).round() as u8
        };
        Self(std::array::from_fn(channel))
    }

    /// A colour that can be read on this one.
    pub fn ink(self) -> Self {
        let [red, green, blue, _] = self.0.map(f32::from);
        let light = 0.299 * red + 0.587 * green + 0.114 * blue > 150.0;
        if light {
            self.mix(Self::BLACK, 0.76)
        } else {
            self.mix(Self::WHITE, 0.94)
        }
    }
}
