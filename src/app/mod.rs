//! The game as a value with no window: events and time go in, and a scene comes out.

mod animation;
mod celebration;
mod command;
mod drag;
mod event;
mod layout;
mod overlay;
mod panel;
mod play;
mod selection;

use std::sync::Arc;
use std::time::Duration;

pub use command::Command;
pub use event::{Cursor, Effect, Event, Key, Modifiers, Wake};
use layout::Layout;
use play::{Play, Setback};

use crate::board::{Point, Rect};
use crate::game::Game;
use crate::puzzle::{Fault, Outcome, Puzzle, Task};
use crate::render::{Figure, Scene, Size};
use crate::script::Faults;
use crate::tween::Time;

const HINT_TIME: Duration = Duration::from_secs(5);

pub struct App {
    play: Play,
    layout: Layout,
    pointer: Option<Point>,
    /// The button that the pointer went down on.
    pressed: Option<Command>,
    /// Why the script on disk is not the one being played.
    broken: Option<Faults>,
    /// A hook's failure during the last thing that the player did.
    failure: Option<Fault>,
    /// A line of advice, and when it goes.
    hint: Option<(String, Time)>,
}

impl App {
    /// `seed` is the player's choice of deal. Without one, and for later shuffles, seeds come from `entropy`.
    pub fn new(puzzle: Puzzle, seed: Option<u64>, entropy: u64) -> Result<Self, Fault> {
        let play = Play::new(Arc::new(puzzle), seed, entropy)?;
        let layout = Layout::new(play.game().puzzle(), Size::default(), 1.0);
        Ok(Self { play, layout, pointer: None, pressed: None, broken: None, failure: None, hint: None })
    }

    pub fn game(&self) -> &Game {
        self.play.game()
    }

    /// Every piece as it is shown at `now`.
    pub fn figures(&self, now: Time) -> Vec<Figure> {
        self.play.figures(now)
    }

    /// A rectangle in the board's units, in pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.layout.tableau.on_screen(rect)
    }

    pub fn button(&self, command: Command) -> Option<Rect> {
        self.layout.buttons.iter().find(|button| button.command == command).map(|button| button.rect)
    }

    pub fn handle(&mut self, event: Event, now: Time) -> Option<Effect> {
        let command = self.command_in(&event);
        let task = if command == Some(Command::Shuffle) { Task::Deal } else { Task::Input };
        let _span = self.game().puzzle().rules.budget.open(task);
        if command.is_some() || matches!(event, Event::PointerDown) {
            (self.hint, self.failure) = (None, None);
        }
        let effect = command.and_then(|command| self.effect_of(command));
        let done =
            self.take_in(event, now).and_then(|()| command.map_or(Ok(()), |it| self.play.obey(it, now)));
        match done {
            Ok(()) => {}
            Err(Setback::Hint(hint)) => self.hint = Some((hint, now + HINT_TIME)),
            Err(Setback::Fault(fault)) => self.failure = Some(fault),
        }
        effect
    }

    fn command_in(&self, event: &Event) -> Option<Command> {
        match event {
            Event::Key(key, modifiers) => Command::for_key(*key, *modifiers, &self.game().puzzle().board),
            Event::PointerUp => self.pressed.filter(|&pressed| self.hovered() == Some(pressed)),
            _ => None,
        }
    }

    fn effect_of(&self, command: Command) -> Option<Effect> {
        match command {
            Command::FullScreen => Some(Effect::ToggleFullScreen),
            Command::Escape if self.play.is_at_ease() => Some(Effect::LeaveFullScreen),
            Command::Quit => Some(Effect::Quit),
            _ => None,
        }
    }

    fn take_in(&mut self, event: Event, now: Time) -> Result<(), Setback> {
        match event {
            Event::Key(..) => {}
            Event::Resized { size, scale } => self.layout = Layout::new(self.game().puzzle(), size, scale),
            Event::PointerMoved(point) => {
                self.pointer = Some(point);
                self.play.drag_to(self.layout.tableau.to_board(point), now)?;
            }
            Event::PointerDown => {
                self.pressed = self.hovered();
                if let (None, Some(point)) = (self.pressed, self.pointer) {
                    self.play.press(self.layout.tableau.to_board(point), now)?;
                }
            }
            Event::PointerUp => {
                self.pressed = None;
                self.play.release(now)?;
            }
            Event::PointerLeft => self.pointer = None,
            Event::FocusLost => {
                self.pressed = None;
                self.play.let_go(now)?;
            }
            Event::Reloaded(Ok(puzzle)) => self.adopt(*puzzle, now)?,
            Event::Reloaded(Err(faults)) => self.broken = Some(faults),
            Event::Notice(notice) => return Err(Setback::Hint(notice)),
        }
        Ok(())
    }

    fn adopt(&mut self, puzzle: Puzzle, now: Time) -> Result<(), Setback> {
        let adopted = self.play.adopt(Arc::new(puzzle), now);
        self.layout = Layout::new(self.game().puzzle(), self.layout.size, self.layout.scale);
        (self.broken, self.failure, self.hint) = (None, None, None);
        match adopted {
            Err(Setback::Fault(fault)) => self.broken = Some(fault.into()),
            other => return other,
        }
        Ok(())
    }

    fn hovered(&self) -> Option<Command> {
        let pointer = self.pointer.filter(|_| !self.play.is_dragging())?;
        let button = self.layout.buttons.iter().find(|button| button.rect.contains(pointer))?;
        self.play.can_obey(button.command).then_some(button.command)
    }

    pub fn cursor(&self) -> Cursor {
        let over_board = self.pointer.map(|point| self.layout.tableau.to_board(point));
        if self.play.is_dragging() {
            Cursor::Grabbing
        } else if self.hovered().is_some()
            || over_board.is_some_and(|point| self.play.grab_at(point).is_some())
        {
            Cursor::Pointer
        } else {
            Cursor::Arrow
        }
    }

    pub fn title(&self) -> String {
        let about = &self.game().puzzle().about;
        let solved = if self.game().outcome() == Outcome::Won { " · solved" } else { "" };
        let error = if self.broken.is_some() { " · error" } else { "" };
        format!("{} · {} · Slidebox{solved}{error}", about.title, about.metric.phrase(self.play.count()))
    }

    pub fn scene(&self, now: Time) -> Scene {
        let (layout, play) = (&self.layout, &self.play);
        let mut items = layout.fixed.clone();
        items.extend(panel::gauges(layout, play, now));
        items.extend(panel::buttons(layout, play, self.hovered(), self.pressed));

        let mut figures = play.figures(now);
        if let Some(party) = play.celebration() {
            party.ripple(&mut figures, &play.game().puzzle().board, now);
        }
        items.extend(layout.tableau.draw(&figures));
        items.extend(play.selection_marks(&layout.tableau, &figures));
        items.extend(play.celebration().into_iter().flat_map(|party| party.confetti(layout, now)));

        let hint = self.hint.as_ref().filter(|(_, until)| now < *until);
        items.extend(
            hint.map(|(hint, _)| overlay::hint(layout, hint)).or_else(|| overlay::verdict(layout, play, now)),
        );
        let faults = self.broken.as_ref().map_or(self.failure.as_slice(), |faults| &faults.0);
        items.extend(overlay::banner(layout, faults, self.broken.is_some()));
        Scene { size: layout.size, items }
    }

    /// When a scene that was made at `now` goes out of date, if no event comes first.
    pub fn wake(&self, now: Time) -> Wake {
        if now < self.play.busy_until() {
            return Wake::NextFrame;
        }
        let into_second = Duration::new(0, self.game().elapsed(now).subsec_nanos());
        let tick = self.game().clock_is_running().then(|| now + Duration::from_secs(1) - into_second);
        let hint_ends = self.hint.as_ref().map(|&(_, until)| until).filter(|&until| now < until);
        tick.into_iter().chain(hint_ends).min().map_or(Wake::Never, Wake::At)
    }
}
