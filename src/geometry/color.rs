//! Colours, and ways to derive one colour from another.

/// A colour as red, green, blue and alpha, in sRGB. The alpha is not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// The colour through which everything shows.
    pub const TRANSPARENT: Self = Self([0; 4]);

    /// The opaque colour that is written `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// This colour with its alpha replaced. `alpha` runs from 0 (transparent) to 1 (opaque).
    pub const fn with_alpha(self, alpha: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (alpha * 255.0) as u8])
    }

    /// The colour's alpha, from 0 (transparent) to 1 (opaque).
    pub fn alpha(self) -> f32 {
        let [_, _, _, alpha] = self.0;
        f32::from(alpha) / 255.0
    }

    /// The opaque colour that is seen when this one lies on `background`.
    pub fn over(self, background: Self) -> Self {
        background.mix(self, self.alpha()).with_alpha(1.0)
    }

    /// A blend of two colours, alpha included. A `fraction` of 0 gives `self`, and 1 gives `other`.
    pub fn mix(self, other: Self, fraction: f32) -> Self {
        let mix_channel = |index: usize| {
            let from = f32::from(self.0[index]);
            let to = f32::from(other.0[index]);
            (from + (to - from) * fraction).round() as u8
        };
        Self(std::array::from_fn(mix_channel))
    }

    /// Whether dark marks show better on this colour than light ones do.
    pub fn is_light(self) -> bool {
        const LIGHT_LUMA: f32 = 150.0;
        self.luma() > LIGHT_LUMA
    }

    /// A text colour that is readable on a background of this colour.
    pub fn readable_text_color(self) -> Self {
        /// How much black is in dark text. The rest is the background, which tints it.
        const DARKENING: f32 = 0.76;
        /// How much white is in light text.
        const LIGHTENING: f32 = 0.94;

        if self.is_light() {
            self.mix(Self::BLACK, DARKENING)
        } else {
            self.mix(Self::WHITE, LIGHTENING)
        }
    }

    /// The perceived brightness from 0 to 255, with the weights of ITU-R BT.601.
    fn luma(self) -> f32 {
        let [red, green, blue, _] = self.0;
        0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)
    }
}
