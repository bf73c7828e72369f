//! Holds input back while a blocking task runs, or while the clipboard is being read.
//!
//! The window goes on drawing meanwhile. Input waits so that it reaches the board that it was meant
//! for, and so that two threads never run the same script at once.

use std::collections::VecDeque;
use std::time::Duration;

use super::effect::Wake;
use super::event::Event;
use crate::puzzle::CancelToken;
use crate::tween::Time;
use crate::ui::Key;

/// A blocking task that ends sooner than this is not mentioned, and Escape does not cancel it.
const NOTICEABLE: Duration = Duration::from_millis(250);

const PASTING: Blocking = Blocking {
    name: "paste",
    message: "Waiting for the clipboard…",
    is_cancellable: true,
};

/// How a task that holds input back is presented.
#[derive(Clone, Copy, Debug)]
pub struct Blocking {
    /// What the work is, for tests.
    pub name: &'static str,
    /// What the player is told if it takes a while, such as "Loading…".
    pub message: &'static str,
    /// Whether Escape cancels it. Work that writes a file must run to its end.
    pub is_cancellable: bool,
}

struct BlockingTask {
    blocking: Blocking,
    /// Set when the player cancels the task, and when its screen has taken the result.
    cancel: CancelToken,
    noticeable_from: Time,
}

/// The events that have yet to be handled, and the tasks that they are waiting for.
#[derive(Default)]
pub struct InputQueue {
    events: VecDeque<Event>,
    tasks: Vec<BlockingTask>,
    /// The tokens of the pastes that the clipboard has yet to answer, the oldest first.
    pastes: VecDeque<CancelToken>,
}

impl InputQueue {
    /// Holds input back until `cancel` is set, which dropping its task does.
    pub fn block(&mut self, blocking: Blocking, cancel: CancelToken, now: Time) {
        self.tasks.retain(|task| !task.cancel.is_cancelled());
        self.tasks.push(BlockingTask {
            blocking,
            cancel,
            noticeable_from: now + NOTICEABLE,
        });
    }

    /// Whether input is being held back.
    pub fn is_blocked(&self) -> bool {
        self.running().next().is_some()
    }

    /// Whether input is being held back by a task that must run to its end, such as a save.
    pub fn is_blocked_by_uncancellable_task(&self) -> bool {
        self.running().any(|task| !task.blocking.is_cancellable)
    }

    /// Holds input back until the clipboard answers, so that later keys act on what is pasted.
    pub fn wait_for_clipboard(&mut self, now: Time) {
        let cancel = CancelToken::default();
        self.block(PASTING, cancel.clone(), now);
        self.pastes.push_back(cancel);
    }

    /// Puts the clipboard's answer ahead of the input that has waited for it. The answer to a
    /// paste that was cancelled is dropped.
    pub fn push_clipboard_answer(&mut self, answer: Event) {
        let paste = self.pastes.pop_front().unwrap_or_default();
        if !paste.is_cancelled() {
            self.events.push_front(answer);
        }
        paste.cancel();
    }

    /// Adds an event to the end of the queue.
    pub fn push(&mut self, event: Event) {
        // A key that is held down would pile up faster than slow tasks let it through.
        let is_repeat = matches!(&event, Event::Key(press) if press.is_repeat);
        if !(is_repeat && self.is_blocked()) {
            self.events.push_back(event);
        }
    }

    /// Takes the oldest event, unless input is being held back.
    pub fn pop(&mut self) -> Option<Event> {
        if self.is_blocked() {
            None
        } else {
            self.events.pop_front()
        }
    }

    /// Forgets the waiting keys and clicks, which were meant for a result that will not come.
    pub fn discard_presses(&mut self) {
        self.events.retain(|event| !event.is_press());
    }

    /// Cancels the slow tasks that input is waiting for, if Escape is among the waiting keys.
    pub fn cancel_on_escape(&mut self, now: Time) {
        let is_escape =
            |event: &Event| matches!(event, Event::Key(press) if press.shortcut.key == Key::Escape);
        let can_cancel =
            |task: &&BlockingTask| task.blocking.is_cancellable && now >= task.noticeable_from;
        if self.running().any(|task| can_cancel(&task)) && self.events.iter().any(is_escape) {
            for task in self.running().filter(can_cancel) {
                task.cancel.cancel();
            }
            self.discard_presses();
        }
    }

    /// What to tell the player about a task that has kept them waiting.
    pub fn message(&self, now: Time) -> Option<String> {
        let task = self.running().find(|task| now >= task.noticeable_from)?;
        let message = task.blocking.message;
        if task.blocking.is_cancellable {
            Some(format!("{message} Escape cancels."))
        } else {
            Some(message.to_owned())
        }
    }

    /// When the next message about a slow task is due.
    pub fn wake(&self, now: Time) -> Wake {
        let times = self.running().map(|task| task.noticeable_from);
        times
            .filter(|&time| now < time)
            .min()
            .map_or(Wake::Never, Wake::At)
    }

    fn running(&self) -> impl Iterator<Item = &BlockingTask> {
        self.tasks.iter().filter(|task| !task.cancel.is_cancelled())
    }
}
