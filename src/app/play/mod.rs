//! The screen on which a puzzle is played: the board, and the panel beside it.

mod celebration;
mod coach;
mod command;
mod drag;
mod layout;
mod panel;
mod podium;
mod pointers;
mod reload;
mod selection;
mod table;
mod view;

use crate::session::{Autosave, Seeds, Session};
use coach::Coach;
pub use coach::Wish;
pub use command::Command;
use layout::Layout;
use table::{Done, Setback, Table};

use super::assessor::Assessor;
use super::errand::{Errand, Report};
use super::inquiry::Reply;
use super::widgets::Viewport;
use super::{Event, Order, WindowAction};
use crate::game::Game;
use crate::geometry::{Point, Rect};
use crate::library::{FileDeps, Request};
use crate::puzzle::{BudgetKind, Diagnostic, Outcome};
use crate::render::PieceSprite;
use crate::script::Diagnostics;
use crate::session::Share;
use crate::tween::Time;

pub struct Play {
    pub(super) request: Request,
    /// What the script was last loaded from.
    sources: FileDeps,
    table: Table,
    autosave: Autosave,
    /// Games on layouts that the script has had before, in case an edit is taken back.
    shelved: Vec<Session>,
    seeds: Seeds,
    assessor: Assessor,
    coach: Coach,
    /// Those of the hint on show, in the board's units.
    arrows: Vec<Vec<Point>>,
    layout: Layout,
    pub(super) pointer: Option<Point>,
    /// The button that the pointer went down on.
    pressed: Option<Command>,
    /// Whether the clock has been stopped for the player's being elsewhere.
    away: bool,
    /// Why the script on disk is not the one being played.
    broken: Option<Diagnostics>,
    /// What failed in the last thing that the player did.
    failures: Vec<Diagnostic>,
    orders: Vec<Order>,
}

impl Play {
    pub(super) fn new(
        request: Request,
        sources: FileDeps,
        sitting: Session,
        seeds: Seeds,
        viewport: Viewport,
    ) -> Self {
        let (layout, table, autosave) = (
            Layout::new(sitting.puzzle(), viewport),
            Table::new(sitting.game),
            sitting.autosave,
        );
        let (shelved, assessor, coach, arrows, pointer, pressed, away, broken, failures, orders) =
            Default::default();
        let mut play = Self {
            request,
            sources,
            table,
            autosave,
            shelved,
            seeds,
            assessor,
            coach,
            arrows,
            layout,
            pointer,
            pressed,
            away,
            broken,
            failures,
            orders,
        };
        play.keep_news();
        play
    }

    pub fn game(&self) -> &Game {
        self.table.game()
    }

    /// Every piece as it is shown at `now`.
    pub fn piece_sprites(&self, now: Time) -> Vec<PieceSprite> {
        self.table.piece_sprites(now)
    }

    /// A rectangle in the board's units, in pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.layout.board_view.on_screen(rect)
    }

    pub fn button(&self, command: Command) -> Option<Rect> {
        self.buttons()
            .find(|&(other, _)| other == command)
            .map(|(_, rect)| rect)
    }

    pub(super) fn awaits(&self, reply: &Reply) -> bool {
        self.coach.awaits(reply)
    }

    pub(super) fn fit(&mut self, viewport: Viewport) {
        self.table.set_speed(viewport.speed);
        if viewport != self.layout.viewport {
            self.layout = Layout::new(self.game().puzzle(), viewport);
        }
    }

    pub(super) fn handle(&mut self, event: Event, now: Time) -> Vec<Order> {
        let _budget = self.game().puzzle().rules.budget.open(BudgetKind::Input);
        let command = self.command_in(&event);
        if command.is_some() || matches!(event, Event::PointerDown | Event::RightClick) {
            self.failures.clear();
            self.orders.push(Order::Hush);
        }
        let done = self
            .take_in(event, now)
            .and_then(|()| command.map_or(Ok(()), |it| self.obey(it, now)));
        match done.and(self.renew_hint()) {
            Ok(()) => {}
            Err(Setback::Hint(hint)) => self.orders.push(Order::Say(hint)),
            Err(Setback::Diagnostic(diagnostic)) => {
                self.failures = vec![diagnostic.clone()];
                self.orders.push(Order::Log(diagnostic));
            }
        }
        self.keep_news();
        std::mem::take(&mut self.orders)
    }

    fn keep_news(&mut self) {
        let news = self.table.game_mut().take_pending_events();
        self.autosave.keep(news, self.table.game());
    }

    fn renew_hint(&mut self) -> Done {
        self.coach.follow(&self.table);
        if self.coach.hint().is_empty() {
            self.arrows.clear();
        } else if self.arrows.is_empty() {
            self.arrows = pointers::arrows(self.game(), self.coach.hint())?;
        }
        Ok(())
    }

    fn command_in(&self, event: &Event) -> Option<Command> {
        let command = match event {
            // A runaway hook takes longer than a held key takes to repeat.
            Event::Key(_, modifiers) if modifiers.repeat && !self.failures.is_empty() => None,
            Event::Key(key, modifiers) => {
                Command::for_key(*key, *modifiers, &self.game().puzzle().board)
            }
            Event::PointerUp => self
                .pressed
                .filter(|&pressed| self.hovered() == Some(pressed)),
            _ => None,
        };
        Some(match (command?, event) {
            (Command::Send, Event::Key(super::Key::Enter, modifiers))
                if self.shows_podium() && !modifiers.repeat =>
            {
                Command::Next
            }
            (Command::Ask(Wish::Watch), _) if self.is_won() => Command::Rerun,
            (command, _) => command,
        })
    }

    fn obey(&mut self, command: Command, now: Time) -> Done {
        let (puzzle, at_ease) = (
            self.game().puzzle().clone(),
            self.table.is_idle() && self.coach.is_idle(),
        );
        if command == Command::Escape {
            self.coach.rest();
        }
        self.table.obey(command, now)?;
        self.orders.push(match command {
            Command::FullScreen => Order::Window(WindowAction::ToggleFullScreen),
            Command::Escape if at_ease => Order::Window(WindowAction::LeaveFullScreen),
            Command::Ask(wish) => {
                return self
                    .coach
                    .grant(wish, &mut self.table, &mut self.orders, now);
            }
            Command::Rerun => return self.coach.rerun(&mut self.table, now),
            Command::Show(view) => Order::Show(view),
            Command::Next => Order::Next(self.request.name.clone()),
            Command::Copy => Order::Copy(Share::text(self.table.game())),
            Command::Reload => Order::Reload(self.request.clone()),
            Command::Numbers => Order::Numbers(!self.layout.board_view.numbers),
            Command::Shuffle if !puzzle.deals_vary() => {
                Order::Say("This puzzle always starts the same way.".into())
            }
            Command::Shuffle => {
                let seed = self.seeds.for_shuffle();
                Order::Run(Errand::new("Shuffling…", move || {
                    Report::Dealt(puzzle.deal(seed))
                }))
            }
            Command::Choose { param, forward } => {
                let Some(request) = self.with_choice(param, forward) else {
                    return Ok(());
                };
                Order::Open(request)
            }
            _ => return Ok(()),
        });
        Ok(())
    }

    /// This puzzle with one of its params a notch further on, or back.
    fn with_choice(&self, param: usize, forward: bool) -> Option<Request> {
        let (param, mut request) = (
            self.game().puzzle().params.get(param)?,
            self.request.clone(),
        );
        request
            .params
            .insert(param.name.clone(), param.neighbour(forward)?);
        Some(request)
    }

    fn take_in(&mut self, event: Event, now: Time) -> Done {
        match event {
            Event::PointerMoved(point) => {
                self.pointer = Some(point);
                self.scrub(now)?;
                self.table
                    .drag_to(self.layout.board_view.to_board(point), now)?;
            }
            Event::PointerDown => {
                self.pressed = self.hovered();
                self.scrub(now)?;
                if let (None, Some(point)) = (self.pressed, self.over_board()) {
                    self.coach.pause();
                    self.table.press(point, now)?;
                }
            }
            Event::PointerUp => {
                self.pressed = None;
                self.table.release(now)?;
            }
            Event::RightClick => self
                .over_board()
                .map_or(Ok(()), |point| self.table.right_click(point, now))?,
            Event::PointerLeft => self.pointer = None,
            Event::FocusLost => {
                self.coach.pause();
                let let_go = self.table.let_go(now);
                self.away |= self.table.game_mut().pause(now);
                self.pressed = None;
                let_go?;
            }
            Event::FocusGained if std::mem::take(&mut self.away) => {
                self.table.game_mut().resume(now)
            }
            Event::Tick if !self.table.is_dragging() => {
                self.coach.tick(&mut self.table, &mut self.orders, now)?
            }
            Event::Replied(reply) if self.coach.awaits(&reply) => {
                self.table.let_go(now)?;
                self.coach
                    .receive(&reply, &mut self.table, &mut self.orders, now)?;
            }
            Event::Replied(reply) => self.assessor.receive(&reply),
            Event::Reloaded(request, loaded) if request == self.request => {
                self.reload(*loaded, now)
            }
            Event::Returned(report) => match *report {
                Report::Dealt(dealt) => self.table.redeal(dealt?, now)?,
                Report::CarriedOver(Ok(sitting)) => self.adopt(*sitting, now),
                Report::CarriedOver(Err(diagnostic)) => self.broken = Some(diagnostic.into()),
                Report::Failed(diagnostics) => self.failures = diagnostics.0,
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn scrub(&mut self, now: Time) -> Done {
        let held = self
            .pointer
            .filter(|_| self.pressed == Some(Command::Scrub));
        let Some((pointer, track)) =
            held.and_then(|pointer| Some((pointer, self.button(Command::Scrub)?)))
        else {
            return Ok(());
        };
        let share =
            (pointer.x - track.x - track.height / 2.0) / (track.width - track.height).max(1.0);
        self.table.obey(
            Command::Seek((share * self.game().turn_count() as f32).round() as usize),
            now,
        )
    }

    /// Where the pointer is, in the board's units.
    fn over_board(&self) -> Option<Point> {
        self.pointer
            .map(|point| self.layout.board_view.to_board(point))
    }

    fn is_won(&self) -> bool {
        self.game().outcome() == Outcome::Won
    }

    fn shows_podium(&self) -> bool {
        self.is_won() && !self.table.is_dismissed()
    }

    fn can_obey(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.game().can_undo(),
            Command::Redo => self.game().can_redo(),
            Command::Restart => self.game().can_restart(),
            Command::Scrub => self.game().turn_count() > 0,
            Command::Ask(Wish::Watch) => self.game().outcome() != Outcome::Lost,
            Command::Ask(_) => self.game().outcome() == Outcome::Open,
            Command::Choose { param, forward } => self.with_choice(param, forward).is_some(),
            _ => true,
        }
    }

    fn buttons(&self) -> impl Iterator<Item = (Command, Rect)> {
        let podium = self
            .shows_podium()
            .then(|| podium::buttons(&self.layout, self.game()));
        podium.into_iter().flatten().chain(
            self.layout
                .buttons
                .iter()
                .map(|button| (button.command, button.rect)),
        )
    }

    fn hovered(&self) -> Option<Command> {
        let pointer = self.pointer.filter(|_| !self.table.is_dragging())?;
        self.buttons()
            .find(|(_, rect)| rect.contains(pointer))
            .map(|(command, _)| command)
            .filter(|&it| self.can_obey(it))
    }
}
