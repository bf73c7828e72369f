//! The background thread that writes files, in order, and tries failed writes again.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use super::warnings::Warnings;

/// One write for the background thread to make.
pub struct WriteJob {
    /// The folder that the warning names if the write fails.
    pub folder: PathBuf,
    /// The file that is written. This job replaces an earlier one that failed on the same file.
    pub file: PathBuf,
    /// The function that makes the write. If it fails, it is called again at each flush.
    pub write: Box<dyn FnMut() -> io::Result<()> + Send>,
}

enum Message {
    Write(WriteJob),
    /// Asks for the failed jobs to be tried again, and then for a reply on this channel.
    Flush(Sender<()>),
}

/// A handle to the thread that writes files. The thread ends when every clone has been dropped.
#[derive(Clone)]
pub struct Writer {
    messages: Sender<Message>,
}

impl Writer {
    /// Starts the thread. It adds a warning for the first write that fails in each folder.
    pub fn start(warnings: Warnings) -> Self {
        let (sender, receiver) = mpsc::channel();
        let worker = Worker {
            failed_jobs: BTreeMap::new(),
            warned_folders: BTreeSet::new(),
            warnings,
        };
        std::thread::spawn(move || worker.run(receiver));
        Self { messages: sender }
    }

    /// Queues a write, and returns at once.
    pub fn queue(&self, job: WriteJob) {
        // Sending cannot fail, because the thread runs for as long as this handle exists.
        self.messages.send(Message::Write(job)).ok();
    }

    /// Waits until every queued write has been made, or has failed once more.
    pub fn flush(&self) {
        let (reply_sender, reply) = mpsc::channel();
        if self.messages.send(Message::Flush(reply_sender)).is_ok() {
            reply.recv().ok();
        }
    }
}

/// The state of the thread that writes files.
struct Worker {
    /// The jobs to try again, by the file that each one writes.
    failed_jobs: BTreeMap<PathBuf, WriteJob>,
    warned_folders: BTreeSet<PathBuf>,
    warnings: Warnings,
}

impl Worker {
    fn run(mut self, messages: Receiver<Message>) {
        for message in messages {
            match message {
                Message::Write(job) => self.write(job),
                Message::Flush(reply) => {
                    self.retry_failed_jobs();
                    reply.send(()).ok();
                }
            }
        }
    }

    fn write(&mut self, mut job: WriteJob) {
        self.failed_jobs.remove(&job.file);
        let Err(error) = (job.write)() else {
            return;
        };
        let is_first_failure = self.warned_folders.insert(job.folder.clone());
        if is_first_failure {
            self.warnings.add(format!(
                "⚠ Nothing can be saved in {}: {error}. Play goes on.",
                job.folder.display()
            ));
        }
        self.failed_jobs.insert(job.file.clone(), job);
    }

    fn retry_failed_jobs(&mut self) {
        for (file, mut job) in std::mem::take(&mut self.failed_jobs) {
            if (job.write)().is_err() {
                self.failed_jobs.insert(file, job);
            }
        }
    }
}
