//! Does the writing, in order, on a thread of its own. What fails is tried again.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};

type Chore = Box<dyn FnMut() -> io::Result<()> + Send>;

enum Message {
    /// With the folder to blame and the file that it is about. It takes the place of one that failed on that file.
    Do(PathBuf, PathBuf, Chore),
    Flush(Sender<()>),
}

#[derive(Clone)]
pub struct Writer(Sender<Message>);

impl Writer {
    /// `warn` hears of the first failure in each folder.
    pub fn start(warn: impl Fn(String) + Send + 'static) -> Self {
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let (mut failed, mut blamed) = (BTreeMap::<PathBuf, Chore>::new(), BTreeSet::new());
            for message in messages {
                match message {
                    Message::Do(folder, file, mut chore) => {
                        failed.remove(&file);
                        let Err(error) = chore() else { continue };
                        failed.insert(file, chore);
                        if blamed.insert(folder.clone()) {
                            warn(format!(
                                "⚠ Nothing can be saved in {}: {error}. Play goes on.",
                                folder.display()
                            ));
                        }
                    }
                    Message::Flush(_done) => failed.retain(|_, chore| chore().is_err()),
                }
            }
        });
        Self(sender)
    }

    pub fn later(
        &self,
        folder: PathBuf,
        file: PathBuf,
        chore: impl FnMut() -> io::Result<()> + Send + 'static,
    ) {
        // The thread ends only when every sender has gone.
        let _ = self.0.send(Message::Do(folder, file, Box::new(chore)));
    }

    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        let _ = self.0.send(Message::Flush(done));
        let _ = wait.recv();
    }
}
