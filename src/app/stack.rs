//! The one stack of screens.

use std::collections::VecDeque;

use super::command::ScreenId;
use super::effect::{Cursor, Wake};
use super::environment::Environment;
use super::screen::{Context, OpenTarget, Screen, ScreenState, StackRequest};
use super::stack_entry::{self, StackEntry};
use crate::geometry::Rect;
use crate::render::Item;
use crate::tween::Time;
use crate::ui::draw_toast;
use crate::ui::widgets::Widget;

/// The open screens, from the bottom up. The top one gets the input.
#[derive(Default)]
pub struct ScreenStack {
    entries: Vec<StackEntry>,
    /// The changes that screens have asked for and that have not been made yet.
    requests: VecDeque<StackRequest>,
}

impl ScreenStack {
    /// The screens, from the top down.
    pub fn screens(&self) -> impl Iterator<Item = &dyn Screen> {
        self.entries.iter().rev().map(|entry| &*entry.screen)
    }

    /// The topmost screen that is no dialog.
    pub fn main_screen(&self) -> Option<&dyn Screen> {
        self.screens().find(|screen| !screen.is_dialog())
    }

    /// Calls `action` with the top screen and its context. `None` if there is no screen.
    pub fn with_top<T>(
        &mut self,
        env: &mut Environment,
        now: Time,
        action: impl FnOnce(&mut dyn Screen, &mut Context) -> T,
    ) -> Option<T> {
        let top = self.entries.len().checked_sub(1)?;
        Some(self.with_screen(top, env, now, action))
    }

    /// Calls `action` with a context that belongs to no screen, so that it can push the first one.
    pub fn with_no_screen(
        &mut self,
        env: &mut Environment,
        now: Time,
        action: impl FnOnce(&mut Context),
    ) {
        let mut requests = Vec::new();
        action(&mut Context {
            now,
            env,
            state: &mut ScreenState::default(),
            is_visible: false,
            open_screens: &self.ids(),
            requests: &mut requests,
        });
        self.requests.extend(requests);
    }

    /// Lets every screen poll its tasks.
    pub fn update(&mut self, env: &mut Environment, now: Time) {
        for index in 0..self.entries.len() {
            if let [.., parent, entry] = &mut self.entries[..=index]
                && entry.screen.is_dialog()
            {
                entry.screen.on_parent_updated(&*parent.screen);
            }
            self.with_screen(index, env, now, stack_entry::update);
        }
    }

    /// Whether any screen has asked for a change that has not been made yet.
    pub fn has_requests(&self) -> bool {
        !self.requests.is_empty()
    }

    /// Makes the changes that screens have asked for, in order. It stops at a request to open
    /// something, which the stack cannot do itself, and returns that.
    pub fn apply_requests(&mut self, env: &mut Environment, now: Time) -> Option<OpenTarget> {
        while let Some(request) = self.requests.pop_front() {
            match request {
                StackRequest::Push(screen) => self.push(screen, env, now),
                StackRequest::Pop => self.pop(env, now),
                StackRequest::Raise(id) => self.raise(id),
                StackRequest::CloseWhere(test) => {
                    for index in (0..self.entries.len()).rev() {
                        if test(&*self.entries[index].screen) {
                            self.close(index, env, now);
                        }
                    }
                }
                StackRequest::Open(target) => return Some(target),
            }
        }
        None
    }

    /// Tells each screen whose turn it is, or no longer is, to get input.
    pub fn update_active(&mut self, window_has_focus: bool, env: &mut Environment, now: Time) {
        for index in 0..self.entries.len() {
            let is_loading = self.entries[index].state.load.is_some();
            let is_active = window_has_focus && self.is_top(index) && !is_loading;
            self.set_active(index, is_active, env, now);
        }
    }

    /// Draws the screens that are in view. `app_message` takes the place of the top screen's toast.
    pub fn draw(&self, env: &Environment, app_message: Option<String>, now: Time) -> Vec<Item> {
        let mut items = Vec::new();
        for (index, entry) in self.entries.iter().enumerate().skip(self.first_visible()) {
            let is_top = self.is_top(index);
            let view = entry.view(env, is_top, now);
            items.extend(entry.screen.draw(&view));

            let toast = entry
                .state
                .toast
                .as_ref()
                .and_then(|toast| toast.text_at(now));
            let message = app_message
                .clone()
                .filter(|_| is_top)
                .or(toast.map(String::from))
                .or_else(|| entry.screen.status(&view));
            if let Some(message) = message {
                let position = entry.screen.toast_position(env.viewport);
                items.push(draw_toast(env.viewport, position, &message));
            }
            items.extend(entry.screen.draw_errors(&view));
            items.extend(entry.draw_tooltip(&view));
        }
        items
    }

    /// When a frame that was drawn at `now` goes out of date.
    pub fn wake(&self, now: Time) -> Wake {
        let mut wake = Wake::Never;
        for entry in &self.entries[self.first_visible()..] {
            wake = wake.min(entry.screen.wake(now));
            if let Some(toast) = &entry.state.toast
                && now < toast.until
            {
                wake = wake.min(Wake::At(toast.until));
            }
        }
        wake
    }

    /// The shape of the pointer over the top screen.
    pub fn cursor(&self, env: &Environment, now: Time) -> Cursor {
        match self.entries.last() {
            Some(top) => top.cursor(&top.view(env, true, now)),
            None => Cursor::Arrow,
        }
    }

    /// The widgets of the top screen.
    pub fn widgets(&self, env: &Environment, now: Time) -> Vec<Widget> {
        match self.entries.last() {
            Some(top) => top.screen.widgets(&top.view(env, true, now)),
            None => Vec::new(),
        }
    }

    /// Where the text field that typed text would go to is, if the top screen has one.
    pub fn text_field_area(&self, env: &Environment, now: Time) -> Option<Rect> {
        let state = &self.entries.last()?.state.widgets;
        Some(state.text_field(&self.widgets(env, now))?.rect)
    }

    fn push(&mut self, screen: Box<dyn Screen>, env: &mut Environment, now: Time) {
        env.forget_pointer();
        self.entries.push(StackEntry {
            screen,
            state: ScreenState::default(),
            is_active: false,
        });
        self.with_top(env, now, |screen, context| screen.on_open(context));
    }

    fn pop(&mut self, env: &mut Environment, now: Time) {
        let Some(top) = self.entries.len().checked_sub(1) else {
            return;
        };
        let closed = self.close(top, env, now);
        if let Some(parent) = self.entries.last_mut() {
            parent.screen.on_child_closed(&*closed);
        }
    }

    fn raise(&mut self, id: ScreenId) {
        let has_id = |entry: &mut StackEntry| entry.screen.id() == id;
        let raised: Vec<StackEntry> = self.entries.extract_if(.., has_id).collect();
        self.entries.extend(raised);
    }

    /// Takes a screen off the stack. Dropping it cancels its tasks.
    fn close(&mut self, index: usize, env: &mut Environment, now: Time) -> Box<dyn Screen> {
        self.set_active(index, false, env, now);
        self.entries.remove(index).screen
    }

    fn set_active(&mut self, index: usize, is_active: bool, env: &mut Environment, now: Time) {
        let entry = &mut self.entries[index];
        if entry.is_active == is_active {
            return;
        }
        entry.is_active = is_active;
        entry.state.widgets.cancel_input();
        entry.state.drag_scroll = None;
        self.with_screen(index, env, now, |screen, context| {
            screen.on_active_changed(is_active, context);
        });
    }

    fn with_screen<T>(
        &mut self,
        index: usize,
        env: &mut Environment,
        now: Time,
        action: impl FnOnce(&mut dyn Screen, &mut Context) -> T,
    ) -> T {
        let open_screens = self.ids();
        let is_visible = index >= self.first_visible();
        let entry = &mut self.entries[index];
        let mut requests = Vec::new();
        let mut context = Context {
            now,
            env,
            state: &mut entry.state,
            is_visible,
            open_screens: &open_screens,
            requests: &mut requests,
        };
        let result = action(&mut *entry.screen, &mut context);
        self.requests.extend(requests);
        result
    }

    fn ids(&self) -> Vec<ScreenId> {
        self.entries.iter().map(|entry| entry.screen.id()).collect()
    }

    fn is_top(&self, index: usize) -> bool {
        index + 1 == self.entries.len()
    }

    /// The index of the topmost screen that is no dialog. It and those above it are in view.
    fn first_visible(&self) -> usize {
        let main = self
            .entries
            .iter()
            .rposition(|entry| !entry.screen.is_dialog());
        main.unwrap_or(0)
    }
}
