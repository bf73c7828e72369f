//! Work that is done off the window's thread.
//!
//! Starting a task makes two halves. The screen keeps the [`Task`] and polls it in its `update`.
//! The shell gets the [`Job`] or the [`WatchRequest`], and wakes the app when that is done.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use crate::library::FileDeps;
use crate::panics::Panicked;
use crate::puzzle::{CancelToken, Diagnostic, Location};

/// Why a task has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TaskError {
    /// The work panicked, with this message.
    #[error("Slidebox failed unexpectedly: {0}")]
    Panicked(String),
    /// The player pressed Escape while waiting for it.
    #[error("cancelled")]
    Cancelled,
}

impl TaskError {
    /// This error as a message about the file or the puzzle that the task was working on.
    pub fn in_file(&self, name: &str) -> Diagnostic {
        Location::whole_file(name).diagnostic(self.to_string())
    }
}

/// The handle of work in the background that will give a `T`.
///
/// Dropping it cancels the work: a job that has not started never runs, and a running script or
/// search stops. So a result that is no longer wanted cannot arrive.
#[must_use = "dropping a task cancels it"]
pub struct Task<T> {
    result: Receiver<Result<T, TaskError>>,
    cancel: CancelToken,
}

impl<T: Send + 'static> Task<T> {
    /// A task, and the job that does its `work`. `name` says what the work is, for tests.
    pub fn new(name: &'static str, work: impl FnOnce() -> T + Send + 'static) -> (Self, Job) {
        let (task, sender) = Self::with_sender();
        let job = Job {
            name,
            cancel: task.cancel.clone(),
            work: Box::new(move || {
                // Sending fails only if the task was dropped, and then nobody wants the result.
                sender.send(catch_panic(work)).ok();
            }),
        };
        (task, job)
    }
}

impl Task<()> {
    /// A task that finishes when any of `files` differs from what was read, and its request.
    pub fn file_change(files: FileDeps) -> (Self, WatchRequest) {
        let (task, sender) = Self::with_sender();
        let request = WatchRequest {
            files,
            cancel: task.cancel.clone(),
            sender,
        };
        (task, request)
    }
}

impl<T> Task<T> {
    fn with_sender() -> (Self, Sender<Result<T, TaskError>>) {
        let (sender, result) = mpsc::channel();
        let cancel = CancelToken::default();
        (Self { result, cancel }, sender)
    }

    /// The result, or `None` while the work is still going on. Drop the task once it has given one.
    pub fn poll(&self) -> Option<Result<T, TaskError>> {
        if self.cancel.is_cancelled() {
            return Some(Err(TaskError::Cancelled));
        }
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(TaskError::Cancelled)),
        }
    }

    /// Takes the result of the task in `slot` if it has finished, and then leaves `slot` empty.
    pub fn take_finished(slot: &mut Option<Self>) -> Option<Result<T, TaskError>> {
        let result = slot.as_ref()?.poll()?;
        *slot = None;
        Some(result)
    }

    /// The token that cancels this task. It is also set when the task is dropped.
    pub(super) fn cancel_token(&self) -> CancelToken {
        self.cancel.clone()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// The work behind a task, ready to run on any thread.
pub struct Job {
    name: &'static str,
    cancel: CancelToken,
    work: Box<dyn FnOnce() + Send>,
}

impl Job {
    /// What the work is, such as `"hint"`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether the job's result is no longer wanted.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Does the work, unless it has been cancelled, and hands the result to the task.
    pub fn run(self) {
        if !self.is_cancelled() {
            let _scope = self.cancel.enter();
            (self.work)();
        }
    }
}

/// A request to be told, once, that some files have changed.
pub struct WatchRequest {
    /// The files to watch, with the contents that they had when they were read.
    pub files: FileDeps,
    cancel: CancelToken,
    sender: Sender<Result<(), TaskError>>,
}

impl WatchRequest {
    /// Whether nobody is waiting for the change any more.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Finishes the task that is waiting for the change.
    pub fn complete(self) {
        // Sending fails only if the task was dropped, and then nobody wants to know.
        self.sender.send(Ok(())).ok();
    }
}

/// The result of work that can fail, with the task's own failure as one more error in `file`.
pub(super) fn flatten<T, E: From<Diagnostic>>(
    result: Result<Result<T, E>, TaskError>,
    file: &str,
) -> Result<T, E> {
    result.unwrap_or_else(|error| Err(error.in_file(file).into()))
}

/// Runs `work`, and turns a panic in it into an error.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, TaskError> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|payload| TaskError::Panicked(Panicked::from(payload).to_string()))
}
