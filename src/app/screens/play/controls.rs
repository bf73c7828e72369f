//! The widgets of the play screen's panel, and when each can be used.

use super::layout::PlayLayout;
use crate::app::command::Command;
use crate::game::Game;
use crate::puzzle::Outcome;
use crate::ui::widgets::{Control, Stepper, StepperIcons, Widget, WidgetId};

/// The id of the slider that goes through the history.
pub const HISTORY_SLIDER: WidgetId = WidgetId::new("history");
/// The name in the ids of the params' steppers. The index is the param's.
pub const PARAM_STEPPER: &str = "param";

/// What the panel's widgets depend on, besides the layout.
pub struct ControlsState<'a> {
    /// The game.
    pub game: &'a Game,
    /// Whether moves are being played for the player, so that Watch reads Pause.
    pub is_playing: bool,
    /// Whether the puzzle can be opened again with other params.
    pub can_change_params: bool,
}

/// Describes the toolbar, the steppers, the slider and the buttons.
pub fn panel_widgets(layout: &PlayLayout, state: &ControlsState) -> Vec<Widget> {
    let game = state.game;
    let style = layout.style;
    let mut widgets = Vec::new();
    for (index, button) in layout.panel.toolbar.iter().enumerate() {
        widgets.push(match index {
            0 => button.spec.text_button(button.rect, style),
            _ => button.spec.icon_button(button.rect, style),
        });
    }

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

    let value = game.turns_done() as f32 / game.turn_count().max(1) as f32;
    let slider = Widget::new(
        HISTORY_SLIDER,
        "History",
        layout.panel.history_slider,
        style,
        Control::Slider { value },
    );
    widgets.push(slider.enabled(game.turn_count() > 0));

    for button in &layout.panel.buttons {
        let label = match button.spec.command {
            Command::Watch if state.is_playing => button.spec.alternate_label(),
            _ => button.spec.label(),
        };
        let widget = button
            .spec
            .widget(button.rect, style, Control::Button(label));
        widgets.push(widget.enabled(is_enabled(button.spec.command, game)));
    }
    widgets
}

fn is_enabled(command: Command, game: &Game) -> bool {
    match command {
        Command::Undo => game.can_undo(),
        Command::Redo => game.can_redo(),
        Command::Restart => game.can_restart(),
        Command::Watch => game.outcome() != Outcome::Lost,
        Command::Hint => game.outcome() == Outcome::Open,
        _ => true,
    }
}
