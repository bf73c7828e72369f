//! The background thread that writes files, in order, and tries failed writes again.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::warnings::Warnings;

/// How long the thread waits before it tries failed writes again.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// One write for the background thread to make.
pub struct WriteJob {
    /// The folder that the warning names if the write fails.
    pub folder: PathBuf,
    /// A name for what is written. This job replaces an earlier one that failed on the same target.
    pub target: String,
    /// The function that makes the write. If it fails, it is called again every second.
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
    /// Starts the thread. It adds a warning whenever the writes to a folder begin to fail.
    pub fn start(warnings: Warnings) -> Self {
        let (sender, receiver) = mpsc::channel();
        let worker = Worker {
            failed_jobs: BTreeMap::new(),
            failing_folders: BTreeSet::new(),
            next_retry: Instant::now(),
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
    /// The jobs to try again, by their targets.
    failed_jobs: BTreeMap<String, WriteJob>,
    /// The folders that the player has been warned of, and in which a write still fails.
    failing_folders: BTreeSet<PathBuf>,
    /// When the failed jobs are next tried again.
    next_retry: Instant,
    warnings: Warnings,
}

impl Worker {
    fn run(mut self, messages: Receiver<Message>) {
        loop {
            match messages.recv_timeout(self.time_until_retry()) {
                Ok(Message::Write(job)) => self.write(job),
                Ok(Message::Flush(reply)) => {
                    self.retry_failed_jobs();
                    reply.send(()).ok();
                }
                Err(RecvTimeoutError::Timeout) => self.retry_failed_jobs(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn time_until_retry(&self) -> Duration {
        if self.failed_jobs.is_empty() {
            Duration::MAX
        } else {
            self.next_retry.saturating_duration_since(Instant::now())
        }
    }

    fn write(&mut self, mut job: WriteJob) {
        self.failed_jobs.remove(&job.target);
        let Err(error) = (job.write)() else {
            self.forget_recovered_folders();
            return;
        };
        let is_first_failure = self.failing_folders.insert(job.folder.clone());
        if is_first_failure {
            self.warnings.add(format!(
                "⚠ Nothing can be saved in {}: {error}. Play goes on.",
                job.folder.display()
            ));
        }
        self.failed_jobs.insert(job.target.clone(), job);
    }

    fn retry_failed_jobs(&mut self) {
        self.failed_jobs.retain(|_, job| (job.write)().is_err());
        self.forget_recovered_folders();
        self.next_retry = Instant::now() + RETRY_INTERVAL;
    }

    /// Makes the next failure in a folder that has recovered give a new warning.
    fn forget_recovered_folders(&mut self) {
        let failed_jobs = &self.failed_jobs;
        self.failing_folders
            .retain(|folder| failed_jobs.values().any(|job| job.folder == *folder));
    }
}
