//! The screen that replays a recorded win. Nothing that happens on it is saved.

use super::board_input::BoardInput;
use super::controller::{ActionResult, BoardController};
use super::controls;
use super::hints::HintPlayer;
use super::ids::REPLAY_ID;
use super::payoff::WonBoard;
use crate::app::command::{Command, ScreenId};
use crate::app::effect::Wake;
use crate::app::environment::Environment;
use crate::app::screen::{Context, Screen};
use crate::app::screens::top_bar::{self, TopBar};
use crate::app::view_context::ViewContext;
use crate::game::Game;
use crate::geometry::{Point, Rect};
use crate::puzzle::BudgetKind;
use crate::render::text::Anchor;
use crate::render::{BoardView, Item};
use crate::tween::Time;
use crate::ui::Viewport;
use crate::ui::widgets::{Action, Control, Widget, WidgetEvent};

// These sizes are in points.
const BUTTON_WIDTH: f32 = 140.0;
const BUTTON_HEIGHT: f32 = 42.0;
const COUNTER_WIDTH: f32 = 110.0;
const SLIDER_HEIGHT: f32 = 16.0;
const GAP: f32 = 20.0;

/// The screen that replays a win.
pub struct ReplayScreen {
    controller: BoardController,
    playback: HintPlayer,
    title: String,
    layout: Layout,
}

/// Where everything is, in pixels.
struct Layout {
    viewport: Viewport,
    board_view: BoardView,
    tray: Rect,
    button: Rect,
    slider: Rect,
    counter_end: Point,
}

impl Layout {
    fn new(game: &Game, env: &Environment) -> Self {
        let zoom = env.viewport.zoom();
        let area = top_bar::area_below(env.viewport);
        let row_height = (BUTTON_HEIGHT * zoom).round();
        let row_top = area.bottom() - row_height;
        let button = Rect::new(area.x, row_top, BUTTON_WIDTH * zoom, row_height);
        let middle = button.centre().y;
        let slider_left = button.right() + GAP * zoom;
        let slider_width = (area.right() - COUNTER_WIDTH * zoom - slider_left).max(0.0);
        let slider_height = SLIDER_HEIGHT * zoom;

        let board_area = Rect {
            height: (row_top - GAP * zoom - area.y).max(0.0),
            ..area
        };
        let mut board_view = BoardView::new(game.puzzle().clone(), board_area);
        if let Some(numbers) = env.settings.numbers {
            board_view.shows_numbers = numbers;
        }
        Self {
            viewport: env.viewport,
            board_view,
            tray: BoardView::extent(game.puzzle(), board_area),
            button,
            slider: Rect::new(
                slider_left,
                middle - slider_height / 2.0,
                slider_width,
                slider_height,
            ),
            counter_end: Point::new(area.right(), middle),
        }
    }
}

impl ReplayScreen {
    /// A screen that plays `game` from its start.
    pub(in crate::app) fn new(mut game: Game, title: String, env: &Environment) -> Self {
        game.seek(0, Time::ZERO);
        Self {
            layout: Layout::new(&game, env),
            controller: BoardController::new(game),
            playback: HintPlayer::default(),
            title,
        }
    }

    /// The game, as far as it has been replayed.
    pub fn game(&self) -> &Game {
        self.controller.game()
    }

    /// Runs something that may call the script, and then shows its error and plays its sounds.
    fn run(
        &mut self,
        context: &mut Context,
        action: impl FnOnce(&mut BoardInput, &mut Context) -> ActionResult,
    ) {
        let _budget = self.game().puzzle().rules.budget.open(BudgetKind::Input);
        let mut input = BoardInput {
            screen: REPLAY_ID,
            controller: &mut self.controller,
            hints: &mut self.playback,
        };
        if let Err(error) = action(&mut input, context) {
            context.show_errors(error);
        }
        for cue in self.controller.take_cues() {
            context.play_sound(cue.sound, cue.at);
        }
        self.playback.stop_if_outdated(&self.controller);
    }
}

impl Screen for ReplayScreen {
    fn id(&self) -> ScreenId {
        REPLAY_ID
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        let style = self.layout.viewport.style();
        let mut widgets = TopBar::new(view, &[]).buttons;
        if let Some(spec) = view.command(Command::AutoPlay) {
            let label = controls::auto_play_label(spec, self.game(), self.playback.is_playing());
            widgets.push(spec.widget(self.layout.button, style, Control::Button(label)));
        }
        widgets.push(controls::history_slider(
            self.game(),
            self.layout.slider,
            style,
        ));
        widgets
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        let layout = &self.layout;
        let style = layout.viewport.style();
        let frame = self.controller.frame(view.now);
        let mut items = if self.controller.shows_win() {
            let won_board = WonBoard {
                game: self.game(),
                celebration: self.controller.celebration(),
                now: view.now,
            };
            won_board.draw(frame, &layout.board_view, layout.tray, style.zoom)
        } else {
            layout.board_view.draw(&frame)
        };
        let metric = self.game().puzzle().metadata.metric;
        let count = metric.phrase(self.controller.count());
        items.push(
            style
                .bold(16.0)
                .write(count, Anchor::End, layout.counter_end),
        );
        items.push(TopBar::new(view, &[]).draw_title(&self.title));
        items.extend(view.draw_widgets(&self.widgets(view)));
        items
    }

    fn wake(&self, now: Time) -> Wake {
        if now < self.controller.animating_until() {
            Wake::NextFrame
        } else {
            self.playback.wake(now)
        }
    }

    fn on_open(&mut self, context: &mut Context) {
        self.playback.continue_game(&self.controller, context.now);
    }

    fn update(&mut self, context: &mut Context) {
        if self.layout.viewport != context.env.viewport {
            self.layout = Layout::new(self.game(), context.env);
        }
        self.controller
            .set_animation_speed(context.env.settings.animation);
        // A blocking task may be using the script.
        if self.playback.is_playing() && !context.env.input.is_blocked() {
            self.run(context, |input, context| {
                input.hints.update(input.controller, context)
            });
        }
    }

    fn on_command(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Back => context.pop(),
            _ => self.run(context, |input, context| input.command(command, context)),
        }
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        if let Action::Slid(share) = event.action {
            let turn = controls::turn_at(share, self.game());
            self.run(context, |input, context| input.seek(turn, context.now));
        }
    }
}
