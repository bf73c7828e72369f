//! Converts a picture that has an ICC colour profile to sRGB, which is what the window shows.

use image::{DynamicImage, RgbaImage};
use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, TransformOptions};

/// Returns the picture in sRGB. It is returned as it is if the profile is damaged, or is not for
/// RGB or grey pixels: wrong colours are better than no picture.
pub fn to_srgb(image: DynamicImage, icc_profile: &[u8]) -> DynamicImage {
    match convert(&image, icc_profile) {
        Ok(converted) => converted.into(),
        Err(_) => image,
    }
}

fn convert(image: &DynamicImage, icc_profile: &[u8]) -> Result<RgbaImage, CmsError> {
    let profile = ColorProfile::new_from_slice(icc_profile)?;
    let layout = match profile.color_space {
        DataColorSpace::Rgb => Layout::Rgba,
        DataColorSpace::Gray => Layout::GrayAlpha,
        _ => return Err(CmsError::UnsupportedProfileConnection),
    };
    let srgb = ColorProfile::new_srgb();
    let options = TransformOptions::default();
    let transform = profile.create_transform_8bit(layout, &srgb, Layout::Rgba, options)?;

    // Going row by row avoids a third copy of a large photograph.
    let mut converted = RgbaImage::new(image.width(), image.height());
    let row_bytes = 4 * image.width() as usize;
    for (y, target) in (0..).zip(converted.chunks_exact_mut(row_bytes)) {
        let row = image.crop_imm(0, y, image.width(), 1);
        let source = match layout {
            Layout::GrayAlpha => row.into_luma_alpha8().into_raw(),
            _ => row.into_rgba8().into_raw(),
        };
        transform.transform(&source, target)?;
    }
    Ok(converted)
}
