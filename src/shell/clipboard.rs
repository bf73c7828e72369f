//! The desktop's clipboard. It has a thread of its own, since another program may be slow to
//! answer.

use std::sync::mpsc::{self, Sender};

use image::RgbaImage;

/// What the clipboard tells the shell.
pub enum ClipboardEvent {
    /// The clipboard's text, or the path of a file that was copied. It is empty if there is neither.
    Pasted(String),
    /// The clipboard's picture, if it holds one and no text.
    PastedPicture(RgbaImage),
    /// Something that the player should be told.
    Warning(String),
}

enum Request {
    Copy(String),
    Paste,
}

/// The handle of the clipboard's thread. On X11 and Wayland, copied text is available for as long
/// as this lives.
pub struct Clipboard(Sender<Request>);

impl Clipboard {
    /// Starts the thread. `report` is called on that thread.
    pub fn start(report: impl Fn(ClipboardEvent) + Send + 'static) -> Self {
        let (sender, requests) = mpsc::channel();
        std::thread::spawn(move || {
            let warn = |error: &arboard::Error| {
                report(ClipboardEvent::Warning(format!(
                    "⚠ The clipboard cannot be used: {error}"
                )));
            };
            let mut clipboard = arboard::Clipboard::new();
            for request in requests {
                match (&mut clipboard, request) {
                    (Err(error), Request::Copy(_)) => warn(error),
                    (Err(error), Request::Paste) => {
                        warn(error);
                        report(ClipboardEvent::Pasted(String::new()));
                    }
                    (Ok(clipboard), Request::Copy(text)) => {
                        if let Err(error) = clipboard.set_text(text) {
                            warn(&error);
                        }
                    }
                    (Ok(clipboard), Request::Paste) => report(read(clipboard)),
                }
            }
        });
        Self(sender)
    }

    /// Puts text on the clipboard.
    pub fn copy(&self, text: String) {
        self.0.send(Request::Copy(text)).ok();
    }

    /// Asks for the clipboard's text or picture, which is always reported, even if it is empty.
    pub fn paste(&self) {
        self.0.send(Request::Paste).ok();
    }
}

fn read(clipboard: &mut arboard::Clipboard) -> ClipboardEvent {
    let text = clipboard.get_text().unwrap_or_default();
    if text.trim().is_empty()
        && let Ok(image) = clipboard.get_image()
        && let Some(picture) = RgbaImage::from_raw(
            image.width as u32,
            image.height as u32,
            image.bytes.into_owned(),
        )
    {
        return ClipboardEvent::PastedPicture(picture);
    }
    // The text that goes with a copied file may be its address, or only its name.
    let files = clipboard.get().file_list().unwrap_or_default();
    match files.first() {
        Some(file) => ClipboardEvent::Pasted(file.display().to_string()),
        None => ClipboardEvent::Pasted(text),
    }
}
