//! The widgets of the play screen's panel, and when each can be used.

use super::ids::GOAL_ID;
use super::layout::{PlacedButton, PlayLayout};
use crate::app::command::{Command, CommandSpec};
use crate::app::view_context::ViewContext;
use crate::game::Game;
use crate::geometry::Rect;
use crate::puzzle::Outcome;
use crate::ui::UiStyle;
use crate::ui::widgets::{ButtonLabel, Control, Stepper, StepperIcons, Widget, WidgetId};

/// The id of the slider that goes through the history.
pub const HISTORY_SLIDER: WidgetId = WidgetId::new("history");
/// The name in the ids of the params' steppers. The index is the param's.
pub const PARAM_STEPPER: &str = "param";

/// What the panel's widgets depend on, besides the layout.
pub struct ControlsState<'a> {
    /// The game.
    pub game: &'a Game,
    /// Whether moves are being played for the player, so that Solve reads Pause.
    pub is_playing: bool,
    /// Whether the puzzle can be opened again with other params.
    pub can_change_params: bool,
}

/// Describes the toolbar.
pub fn toolbar(layout: &PlayLayout) -> Vec<Widget> {
    let style = layout.viewport.style();
    let mut widgets = Vec::new();
    for (index, button) in layout.toolbar.iter().enumerate() {
        widgets.push(match index {
            0 => button.spec.text_button(button.rect, style),
            _ => button.spec.icon_button(button.rect, style),
        });
    }
    widgets
}

/// Describes the goal's picture as a button that enlarges it, if there is such a picture.
pub fn goal_button(layout: &PlayLayout, view: &ViewContext) -> Option<Widget> {
    let area = layout.panel.goal.picture_area?;
    let spec = view.command(Command::Open(GOAL_ID))?;
    let rect = area.inset(-4.0 * layout.style.zoom);
    Some(spec.widget(rect, layout.style, Control::PictureButton(spec.label())))
}

/// Describes the slider that goes through the history of `game`.
pub fn history_slider(game: &Game, rect: Rect, style: UiStyle) -> Widget {
    let value = game.turns_done() as f32 / game.turn_count().max(1) as f32;
    let control = Control::Slider { value };
    Widget::new(HISTORY_SLIDER, "History", rect, style, control).enabled(game.turn_count() > 0)
}

/// The turn of `game` that the history slider stands for at `share` of its length.
pub fn turn_at(share: f32, game: &Game) -> usize {
    (share * game.turn_count() as f32).round() as usize
}

/// What is on the button that plays a solution or, once the game is won, the player's own moves.
pub fn auto_play_label(spec: &'static CommandSpec, game: &Game, is_playing: bool) -> ButtonLabel {
    if is_playing {
        spec.alternate_label()
    } else if game.ends_in_win() {
        ButtonLabel {
            text: "Replay",
            ..spec.label()
        }
    } else {
        spec.label()
    }
}

/// Describes the steppers, the slider and the buttons.
pub fn panel_widgets(layout: &PlayLayout, state: &ControlsState) -> Vec<Widget> {
    let game = state.game;
    let style = layout.style;
    let mut widgets = Vec::new();
    for (index, (param, &rect)) in game
        .puzzle()
        .params
        .iter()
        .zip(&layout.panel.params)
        .enumerate()
    {
        let id = WidgetId {
            name: PARAM_STEPPER,
            index,
        };
        let control = Control::Stepper(Stepper {
            value: param.value.clone(),
            has_previous: param.neighbour(false).is_some(),
            has_next: param.neighbour(true).is_some(),
            icons: StepperIcons::MinusPlus,
        });
        widgets.push(
            Widget::new(id, param.name.clone(), rect, style, control)
                .enabled(state.can_change_params),
        );
    }

    widgets.push(history_slider(game, layout.panel.history_slider, style));

    for &PlacedButton { spec, rect } in &layout.panel.buttons {
        let control = match spec.command {
            Command::AutoPlay => Control::Button(auto_play_label(spec, game, state.is_playing)),
            Command::Starter => Control::MainButton(spec.label()),
            _ => Control::Button(spec.label()),
        };
        let widget = spec.widget(rect, style, control);
        widgets.push(widget.enabled(is_enabled(spec.command, game)));
    }
    widgets
}

fn is_enabled(command: Command, game: &Game) -> bool {
    match command {
        Command::Undo => game.can_undo(),
        Command::Redo => game.can_redo(),
        Command::Restart => game.can_restart(),
        Command::AutoPlay => game.outcome() != Outcome::Lost,
        Command::Hint => game.outcome() == Outcome::Open,
        _ => true,
    }
}
