//! The screen on which a puzzle is played: the board, and the panel beside it.

mod animation;
mod celebration;
mod coach;
mod command;
mod drag;
mod layout;
mod panel;
mod pointers;
mod seeds;
mod selection;
mod table;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

use coach::Coach;
pub use coach::Wish;
pub use command::Command;
use layout::Layout;
pub use seeds::Seeds;
use table::{Done, Setback, Table};

use super::assessor::Assessor;
use super::errand::{Errand, Report};
use super::inquiry::Reply;
use super::widgets::{ButtonState, Viewport};
use super::{Cursor, Event, Order, Wake, WindowAction, overlay};
use crate::board::{Point, Rect};
use crate::game::Game;
use crate::library::{Footprint, Request};
use crate::puzzle::{Fault, Outcome, Puzzle, Task};
use crate::render::{Figure, Item};
use crate::script::Faults;
use crate::tween::Time;

const MOST_SHELVED: usize = 4;

pub struct Play {
    pub(super) request: Request,
    /// What the script was last loaded from.
    sources: Footprint,
    /// Games on layouts that the script has had before, in case an edit is taken back.
    shelved: Vec<Game>,
    assessor: Assessor,
    table: Table,
    coach: Coach,
    /// Those of the hint on show, in the board's units.
    arrows: Vec<Vec<Point>>,
    seeds: Seeds,
    layout: Layout,
    pointer: Option<Point>,
    /// The button that the pointer went down on.
    pressed: Option<Command>,
    /// Why the script on disk is not the one being played.
    broken: Option<Faults>,
    /// What failed in the last thing that the player did.
    failures: Vec<Fault>,
    orders: Vec<Order>,
}

impl Play {
    pub(super) fn new(
        request: Request,
        sources: Footprint,
        game: Game,
        seeds: Seeds,
        viewport: Viewport,
        pointer: Option<Point>,
    ) -> Self {
        let (layout, table) = (Layout::new(game.puzzle(), viewport), Table::new(game));
        let (shelved, assessor, coach, arrows, failures, orders) = Default::default();
        Self {
            request,
            sources,
            shelved,
            assessor,
            table,
            coach,
            arrows,
            seeds,
            layout,
            pointer,
            pressed: None,
            broken: None,
            failures,
            orders,
        }
    }

    pub fn game(&self) -> &Game {
        self.table.game()
    }

    /// Every piece as it is shown at `now`.
    pub fn figures(&self, now: Time) -> Vec<Figure> {
        self.table.figures(now)
    }

    /// A rectangle in the board's units, in pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.layout.tableau.on_screen(rect)
    }

    pub fn button(&self, command: Command) -> Option<Rect> {
        self.layout.buttons.iter().find(|button| button.command == command).map(|button| button.rect)
    }

    pub(super) fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    pub(super) fn awaits(&self, reply: &Reply) -> bool {
        self.coach.awaits(reply)
    }

    pub(super) fn fit(&mut self, viewport: Viewport) {
        if viewport != self.layout.viewport {
            self.layout = Layout::new(self.game().puzzle(), viewport);
        }
    }

    pub(super) fn handle(&mut self, event: Event, now: Time) -> Vec<Order> {
        let _span = self.game().puzzle().rules.budget.open(Task::Input);
        let command = self.command_in(&event);
        if command.is_some() || matches!(event, Event::PointerDown | Event::RightClick) {
            self.failures.clear();
            self.orders.push(Order::Hush);
        }
        let done = self.take_in(event, now).and_then(|()| command.map_or(Ok(()), |it| self.obey(it, now)));
        match done.and(self.renew_hint()) {
            Ok(()) => {}
            Err(Setback::Hint(hint)) => self.orders.push(Order::Say(hint)),
            Err(Setback::Fault(fault)) => {
                self.failures = vec![fault.clone()];
                self.orders.push(Order::Log(fault));
            }
        }
        std::mem::take(&mut self.orders)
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
        match event {
            // A runaway hook takes longer than a held key takes to repeat.
            Event::Key(_, modifiers) if modifiers.repeat && !self.failures.is_empty() => None,
            Event::Key(key, modifiers) => Command::for_key(*key, *modifiers, &self.game().puzzle().board),
            Event::PointerUp => self.pressed.filter(|&pressed| self.hovered() == Some(pressed)),
            _ => None,
        }
    }

    fn obey(&mut self, command: Command, now: Time) -> Done {
        let (puzzle, at_ease) =
            (self.game().puzzle().clone(), self.table.is_at_ease() && self.coach.is_idle());
        if command == Command::Escape {
            self.coach.rest();
        }
        self.table.obey(command, now)?;
        self.orders.push(match command {
            Command::FullScreen => Order::Window(WindowAction::ToggleFullScreen),
            Command::Ask(wish) => return self.coach.grant(wish, &mut self.table, &mut self.orders, now),
            Command::Show(view) => Order::Show(view),
            Command::Reload => Order::Reload(self.request.clone()),
            Command::Numbers => Order::Numbers(!self.layout.tableau.numbers),
            Command::Escape if at_ease => Order::Window(WindowAction::LeaveFullScreen),
            Command::Shuffle if !puzzle.deals_vary() => {
                Order::Say("This puzzle always starts the same way.".into())
            }
            Command::Shuffle => {
                let seed = self.seeds.for_shuffle();
                Order::Run(Errand::new("Shuffling…", move || Report::Dealt(puzzle.deal(seed))))
            }
            Command::Choose { param, onwards } => {
                let Some(request) = self.with_choice(param, onwards) else { return Ok(()) };
                Order::Open(request)
            }
            _ => return Ok(()),
        });
        Ok(())
    }

    /// This puzzle with one of its params a notch further on, or back.
    fn with_choice(&self, param: usize, onwards: bool) -> Option<Request> {
        let (param, mut request) = (self.game().puzzle().params.get(param)?, self.request.clone());
        request.params.insert(param.name.clone(), param.neighbour(onwards)?);
        Some(request)
    }

    fn take_in(&mut self, event: Event, now: Time) -> Done {
        match event {
            Event::PointerMoved(point) => {
                self.pointer = Some(point);
                self.table.drag_to(self.layout.tableau.to_board(point), now)?;
            }
            Event::PointerDown => {
                self.pressed = self.hovered();
                if let (None, Some(point)) = (self.pressed, self.over_board()) {
                    if self.coach.is_watching() {
                        self.coach.rest();
                    }
                    self.table.press(point, now)?;
                }
            }
            Event::PointerUp => {
                self.pressed = None;
                self.table.release(now)?;
            }
            Event::RightClick => {
                self.over_board().map_or(Ok(()), |point| self.table.right_click(point, now))?
            }
            Event::Tick if !self.table.is_dragging() => {
                self.coach.tick(&mut self.table, &mut self.orders, now)?
            }
            Event::Replied(reply) if self.coach.awaits(&reply) => {
                self.table.let_go(now)?;
                self.coach.receive(&reply, &mut self.table, &mut self.orders, now)?;
            }
            Event::Replied(reply) => self.assessor.receive(&reply),
            Event::PointerLeft => self.pointer = None,
            Event::FocusLost => {
                self.pressed = None;
                self.table.let_go(now)?;
            }
            Event::Reloaded(request, loaded) if request == self.request => {
                self.sources = loaded.footprint;
                match loaded.puzzle {
                    Ok(puzzle) => self.carry_over(puzzle.into(), now),
                    Err(faults) => (self.broken, self.assessor) = (Some(faults), Assessor::default()),
                }
            }
            Event::Returned(report) => self.receive(*report, now)?,
            _ => {}
        }
        Ok(())
    }

    fn carry_over(&mut self, puzzle: Arc<Puzzle>, now: Time) {
        // A hook of the old script's that fails now is about to be replaced.
        let _ = self.table.let_go(now);
        self.coach = Coach::default();
        let mut games = std::iter::once(self.game()).chain(&self.shelved);
        let game = games.find(|game| !game.is_untouched() && game.puzzle().has_same_layout(&puzzle)).cloned();
        let seeds = self.seeds.clone();
        let work = move || {
            Report::CarriedOver(match game {
                Some(game) => game.replayed(puzzle, now),
                None => seeds.first_game(puzzle).map(|game| (game, None)),
            })
        };
        self.orders.push(Order::Run(Errand::new("Reloading…", work)));
    }

    fn receive(&mut self, report: Report, now: Time) -> Done {
        match report {
            Report::Dealt(dealt) => self.table.redeal(dealt?, now)?,
            Report::CarriedOver(Ok((game, cut))) => {
                self.layout = Layout::new(game.puzzle(), self.layout.viewport);
                (self.broken, self.failures) = (None, Vec::new());
                self.orders.push(Order::Hush);
                self.orders.extend(Order::warn(&game.puzzle().warnings));
                self.orders.push(self.assessor.assess(game.puzzle(), game.start()));
                self.shelved.retain(|other| !other.puzzle().has_same_layout(game.puzzle()));
                if !self.game().is_untouched() && !self.game().puzzle().has_same_layout(game.puzzle()) {
                    self.shelved.insert(0, self.game().paused(now));
                    self.shelved.truncate(MOST_SHELVED);
                }
                self.table.adopt(game, cut, now)?;
            }
            Report::CarriedOver(Err(fault)) => self.broken = Some(fault.into()),
            Report::Failed(faults) => self.failures = faults.0,
            _ => {}
        }
        Ok(())
    }

    /// Where the pointer is, in the board's units.
    fn over_board(&self) -> Option<Point> {
        self.pointer.map(|point| self.layout.tableau.to_board(point))
    }

    fn can_obey(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.game().can_undo(),
            Command::Redo => self.game().can_redo(),
            Command::Restart => self.game().can_restart(),
            Command::Ask(_) => self.game().outcome() == Outcome::Open,
            Command::Choose { param, onwards } => self.with_choice(param, onwards).is_some(),
            _ => true,
        }
    }

    fn hovered(&self) -> Option<Command> {
        let pointer = self.pointer.filter(|_| !self.table.is_dragging())?;
        let button = self.layout.buttons.iter().find(|button| button.rect.contains(pointer))?;
        self.can_obey(button.command).then_some(button.command)
    }

    fn state_of(&self, command: Command) -> ButtonState {
        let state = ButtonState::of(self.hovered() == Some(command), self.pressed == Some(command));
        if self.can_obey(command) { state } else { ButtonState::Disabled }
    }

    pub(super) fn cursor(&self) -> Cursor {
        if self.table.is_dragging() {
            Cursor::Grabbing
        } else if self.hovered().is_some()
            || self.over_board().is_some_and(|it| self.table.grab_at(it).is_some())
        {
            Cursor::Pointer
        } else {
            Cursor::Arrow
        }
    }

    pub(super) fn title(&self) -> String {
        let about = &self.game().puzzle().about;
        let solved = if self.game().outcome() == Outcome::Won { " · solved" } else { "" };
        let error = if self.broken.is_some() { " · error" } else { "" };
        format!("{} · {} · Slidebox{solved}{error}", about.title, about.metric.phrase(self.table.count()))
    }

    /// `standing` is shown when there is nothing else to say.
    pub(super) fn draw(&self, hint: Option<&str>, standing: Option<&str>, now: Time) -> Vec<Item> {
        let (layout, table) = (&self.layout, &self.table);
        let mut items = layout.fixed.clone();
        items.extend(panel::foot(layout, &self.assessor));
        items.extend(panel::gauges(layout, table, now));
        items.extend(panel::buttons(layout, self.coach.is_watching(), |command| self.state_of(command)));

        let mut figures = table.figures(now);
        if let Some(party) = table.celebration() {
            party.ripple(&mut figures, &self.game().puzzle().board, now);
        }
        items.extend(layout.tableau.draw(&figures));
        items.extend(table.marks(&layout.tableau, &figures, self.over_board()));
        items.extend(self.arrows.iter().filter_map(|points| layout.tableau.arrow(points)));
        items.extend(table.celebration().into_iter().flat_map(|party| party.confetti(layout, now)));

        let tip = self
            .hovered()
            .and_then(|command| if let Command::Show(view) = command { view.tip() } else { None });
        let remark = self.coach.remark(self.game(), now);
        let hint = tip
            .or(hint)
            .or(remark.as_deref())
            .map(|hint| overlay::hint(layout.viewport, layout.notices(), hint));
        items.extend(
            hint.or_else(|| verdict::draw(layout, table, now))
                .or_else(|| Some(overlay::hint(layout.viewport, layout.notices(), standing?))),
        );
        items.extend(match &self.broken {
            Some(faults) => overlay::banner(
                layout.viewport,
                &faults.0,
                Some(&self.sources),
                "The last good version is still in play.",
            ),
            None => overlay::banner(
                layout.viewport,
                &self.failures,
                Some(&self.sources),
                "The board is as it was.",
            ),
        });
        items
    }

    pub(super) fn wake(&self, now: Time) -> Wake {
        let into_second = Duration::new(0, self.game().elapsed(now).subsec_nanos());
        if now < self.table.busy_until() {
            Wake::NextFrame
        } else if self.game().clock_is_running() {
            Wake::At(now + Duration::from_secs(1) - into_second).min(self.coach.wake(now))
        } else {
            self.coach.wake(now)
        }
    }
}
