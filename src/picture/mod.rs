//! Decoding pictures, and choosing the part of one to cut into tiles.
//!
//! Picture files come from anywhere, and the libraries that read and draw them panic on some. Every
//! call into those libraries goes through `panics::catch`, so a bad file cannot end a thread.

mod bitmap;
mod canvas;
mod color_profile;
mod decode;
mod framing;
mod load;
mod recognise;
mod vector;

pub use bitmap::Bitmap;
pub use decode::decode;
pub use framing::FramedOn;
pub use load::load;
pub use recognise::{
    EXTENSIONS, FORMAT_NAMES, SIGNATURE_BYTES, has_picture_extension, has_signature,
};
