//! The dialog that offers variations of the open level, of which a click takes one.

use crate::app::command::{Command, ScreenId};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::screens::dialog::{self, Contents};
use crate::app::task::Task;
use crate::app::thumbnails::{ThumbnailKey, Thumbnails};
use crate::app::view_context::ViewContext;
use crate::board::Metric;
use crate::edit::{Document, FieldOwner, PuzzleText, Refusal, Version};
use crate::generate::{
    Interruption, MAX_SUGGESTIONS, Model, ModelError, Run, RunLimits, RunStatus, Suggestion,
};
use crate::geometry::Rect;
use crate::render::Item;
use crate::script::FieldKey;
use crate::solver::Progress;
use crate::ui::modal::Modal;
use crate::ui::widgets::{Control, Swatch, Widget, WidgetEvent, WidgetId};
use crate::ui::{Column, UiStyle};

/// The id of the dialog.
pub const ID: ScreenId = ScreenId("suggestions");

/// The name of every card's widget. Its index is that of its suggestion.
const CARD: &str = "suggestion";
const CARDS_PER_ROW: usize = 3;

// These sizes are in points.
const WIDTH: f32 = 600.0;
const CARD_HEIGHT: f32 = 190.0;

/// Some variations, with the unit of their pars.
struct Suggestions {
    suggestions: Vec<Suggestion>,
    metric: Metric,
    /// Whether the pars hold only if the level is not shuffled.
    needs_shuffle_off: bool,
}

/// How far the search for variations has come.
enum State {
    NotStarted,
    Searching(Task<Result<Suggestions, String>>),
    Found(Suggestions),
    /// There are none, for this reason.
    Failed(String),
}

/// The dialog, with the level that it varies.
pub struct SuggestionsDialog {
    document: Document,
    version: Version,
    state: State,
    thumbnails: Thumbnails,
    /// The index of the suggestion that has been taken, if one has.
    chosen: Option<usize>,
}

impl SuggestionsDialog {
    /// A dialog for the open level of `version`.
    pub fn new(document: Document, version: Version) -> Self {
        Self {
            document,
            version,
            state: State::NotStarted,
            thumbnails: Thumbnails::default(),
            chosen: None,
        }
    }

    /// The file's text with the suggestion that has been taken, or `None` if none has.
    pub fn chosen_text(&self) -> Option<Result<PuzzleText, Refusal>> {
        self.chosen.map(|index| self.text_with(index))
    }

    fn text_with(&self, index: usize) -> Result<PuzzleText, Refusal> {
        let Version {
            text,
            layout,
            level,
            ..
        } = &self.version;
        let text = self.suggestions()[index]
            .layout
            .write(layout, text, *level)?;
        if !matches!(&self.state, State::Found(found) if found.needs_shuffle_off) {
            return Ok(text);
        }
        let path = FieldKey::parse_path("shuffle");
        let script = text
            .script()?
            .with_value(FieldOwner::Level(*level), &path, "false")?;
        Ok(script.into())
    }

    fn suggestions(&self) -> &[Suggestion] {
        match &self.state {
            State::Found(found) => &found.suggestions,
            _ => &[],
        }
    }

    fn start_search(&mut self, context: &mut Context) {
        let document = self.document.clone();
        let version = self.version.clone();
        let seed = context.env.take_seed();
        let limits = context.env.generator_limits();
        let search = move || find_suggestions(&document, &version, seed, limits);
        self.state = State::Searching(context.spawn("suggestions", search));
        self.thumbnails = Thumbnails::default();
    }

    fn poll_search(&mut self, context: &mut Context) {
        let State::Searching(task) = &self.state else {
            return;
        };
        match task.poll() {
            Some(Ok(Ok(found))) => {
                self.state = State::Found(found);
                context.state.widgets.focus = Some(card_id(0));
            }
            Some(Ok(Err(reason))) => self.state = State::Failed(reason),
            Some(Err(error)) => self.state = State::Failed(error.to_string()),
            None => {}
        }
    }

    fn draw_thumbnails(&mut self, context: &mut Context) {
        let widgets = self.lay_out(context.env).contents.widgets;
        let Some(card) = widgets.iter().find(|widget| widget.id.name == CARD) else {
            return;
        };
        let area = Swatch::picture_area(card.rect, true, card.style);
        let indices = 0..self.suggestions().len();
        let wanted = Vec::from_iter(indices.map(|index| ThumbnailKey::new(index, (), area)));
        let mut thumbnails = std::mem::take(&mut self.thumbnails);
        thumbnails.update(&wanted, area, context, |index| {
            let text = self.text_with(index);
            let document = self.document.clone();
            let level = self.version.level;
            move || Some(document.preview(&text.ok()?, level).ok()?.puzzle)
        });
        self.thumbnails = thumbnails;
    }

    fn lay_out(&self, env: &Environment) -> Modal<Contents> {
        dialog::lay_out(env, WIDTH, |column| {
            let mut contents = Contents::new("Suggestions", column);
            self.add_message(&mut contents, column);
            let rects = column.grid(MAX_SUGGESTIONS, CARDS_PER_ROW, CARD_HEIGHT);
            if let State::Found(found) = &self.state {
                for (index, &rect) in rects.iter().enumerate().take(found.suggestions.len()) {
                    let par = found.metric.phrase(found.suggestions[index].par);
                    contents
                        .widgets
                        .push(self.card(index, par, rect, column.style));
                }
            }
            column.skip(4.0);
            let commands = [Some(Command::Suggest), None, Some(Command::Back)];
            contents.add_buttons(ID, commands, env, column);
            contents
        })
    }

    /// Adds two lines, whatever the message, so that the dialog does not change its size.
    fn add_message(&self, contents: &mut Contents, column: &mut Column) {
        let message = match &self.state {
            State::NotStarted | State::Searching(_) => "Trying small changes…",
            State::Found(_) => "Click one to take it. That can be undone.",
            State::Failed(reason) => reason,
        };
        let style = column.style;
        let mut lines = Column::new(column.take(40.0 * style.zoom), style);
        contents
            .text
            .extend(lines.paragraph(style.plain(14.0), message, 2));
    }

    fn card(&self, index: usize, par: String, rect: Rect, style: UiStyle) -> Widget {
        let control = Control::Swatch(Swatch {
            picture: self.thumbnails.picture_of(index),
            caption: Some(par.clone()),
            is_on: false,
        });
        Widget::new(card_id(index), par, rect, style, control).focusable()
    }
}

fn card_id(index: usize) -> WidgetId {
    WidgetId { name: CARD, index }
}

/// Makes variations of the open level of `version`, or says why there are none.
fn find_suggestions(
    document: &Document,
    version: &Version,
    seed: u64,
    limits: RunLimits,
) -> Result<Suggestions, String> {
    let source = document.source(&version.text, version.level);
    let source = source.map_err(|errors| explain(errors.into()))?;
    let model = Model::of(&source, version.level).map_err(explain)?;
    let progress = Progress::default();
    let status = RunStatus::default();
    let run = Run::new(&model, limits, &progress, &status);
    let suggestions = run.suggestions(seed);
    match run.interruption() {
        Some(Interruption::Failed(error)) => Err(explain(error.clone())),
        _ if suggestions.is_empty() => {
            Err("No small change gives a level that is quickly solved.".into())
        }
        _ => Ok(Suggestions {
            suggestions,
            metric: model.metric,
            needs_shuffle_off: model.is_dealt,
        }),
    }
}

fn explain(error: ModelError) -> String {
    match error {
        ModelError::Script(errors) => errors.0[0].for_designer().to_owned(),
        other => format!("There are none: {other}."),
    }
}

impl Screen for SuggestionsDialog {
    fn id(&self) -> ScreenId {
        ID
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        self.lay_out(view.env).contents.widgets
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        dialog::draw(self.lay_out(view.env), view)
    }

    fn on_open(&mut self, context: &mut Context) {
        self.start_search(context);
    }

    fn update(&mut self, context: &mut Context) {
        self.poll_search(context);
        self.draw_thumbnails(context);
    }

    fn on_command(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Suggest => self.start_search(context),
            _ => context.pop(),
        }
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        self.chosen = Some(event.id.index).filter(|&index| index < self.suggestions().len());
        context.pop();
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        dialog::close_on_press_outside(&self.lay_out(context.env), event, context);
    }
}
