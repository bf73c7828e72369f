//! The desktop's clipboard, on a thread of its own, since another program may be slow to answer.

use std::sync::mpsc::{self, Sender};

use crate::app::Event;

/// Text to copy, or `None` to paste.
pub struct Clipboard(Sender<Option<String>>);

impl Clipboard {
    /// On X11 what is copied stays available for as long as this is kept.
    pub fn start(post: impl Fn(Event) + Send + 'static) -> Self {
        let (sender, requests) = mpsc::channel::<Option<String>>();
        std::thread::spawn(move || {
            let mut clipboard = arboard::Clipboard::new();
            let trouble = |error: &arboard::Error| {
                post(Event::Notice(format!(
                    "⚠ The clipboard cannot be used: {error}"
                )))
            };
            for request in requests {
                match (&mut clipboard, request) {
                    (Err(error), _) => trouble(error),
                    (Ok(clipboard), Some(text)) => clipboard
                        .set_text(text)
                        .unwrap_or_else(|error| trouble(&error)),
                    (Ok(clipboard), None) => {
                        post(Event::Pasted(clipboard.get_text().unwrap_or_default()))
                    }
                }
            }
        });
        Self(sender)
    }

    pub fn ask(&self, request: Option<String>) {
        let _ = self.0.send(request);
    }
}
