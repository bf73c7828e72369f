//! The dialog in which the player chooses how hard a pack's next generated level is to be.

use crate::app::command::{Command, ScreenId};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, OpenTarget, Screen};
use crate::app::screens::dialog::{self, Contents};
use crate::app::view_context::ViewContext;
use crate::generate::{Grade, Series};
use crate::library::{FileDeps, Library, PuzzleSource, Request, endless_title};
use crate::puzzle::{Location, printable};
use crate::render::Item;
use crate::render::text::Anchor;
use crate::script::Diagnostics;
use crate::session;
use crate::store::Store;
use crate::ui::Column;
use crate::ui::modal::Modal;
use crate::ui::widgets::{Widget, WidgetId};

/// The id of the dialog.
pub const ID: ScreenId = ScreenId("endless");

const INTRODUCTION: &str = "A new level is made for you each time. How hard should it be?";

/// The dialog, with what it has read about its pack.
pub struct EndlessScreen {
    pack_name: String,
    title: String,
    /// About how long the levels of each grade are, in words. It is empty if that is not known.
    lengths: [String; 3],
    /// The name of the pack's last generated level, if the player is partway through it.
    unfinished: Option<String>,
}

impl EndlessScreen {
    /// Reads the pack with this name. This reads the disk, so it is not for the window's thread.
    pub fn read(
        library: &Library,
        store: Option<&Store>,
        pack_name: &str,
    ) -> Result<Self, Diagnostics> {
        let library = library.silenced();
        let pack = library.open(&Request::new(pack_name), &FileDeps::default())?;
        if !pack.has_endless() {
            let message = "Endless needs a pack with at least three levels that have layouts";
            return Err(Location::whole_file(pack_name).diagnostic(message).into());
        }
        Ok(Self {
            pack_name: pack_name.to_owned(),
            title: printable(&endless_title(&pack.title())),
            lengths: Grade::ALL.map(|grade| describe_length(&pack, grade).unwrap_or_default()),
            unfinished: store.and_then(|store| unfinished_level(&library, store, &pack)),
        })
    }

    fn lay_out(&self, env: &Environment) -> Modal<Contents> {
        dialog::lay_out(env, dialog::WIDTH, |column| {
            let mut contents = Contents::new(&self.title, column);
            let introduction = column.paragraph(column.style.plain(14.0), INTRODUCTION, 3);
            contents.text.extend(introduction);
            column.skip(14.0);
            self.add_grades(&mut contents, env, column);
            column.skip(10.0);
            let resume = self.unfinished.is_some().then_some(Command::Resume);
            contents.add_buttons(ID, [resume, None, Some(Command::Back)], env, column);
            contents
        })
    }

    /// Adds a button for each grade, with its usual length below it.
    fn add_grades(&self, contents: &mut Contents, env: &Environment, column: &mut Column) {
        let commands = Grade::ALL.map(|grade| Some(Command::NewLevel(grade)));
        contents.add_buttons(ID, commands, env, column);
        let style = column.style.muted(12.0);
        for (length, cell) in self.lengths.iter().zip(column.row(10.0, Grade::ALL.len())) {
            let caption = style.write(length.clone(), Anchor::Middle, cell.centre());
            contents.text.push(caption);
        }
    }
}

/// The par of the level in the middle of a grade's models, as in `about 20 steps`.
fn describe_length(pack: &PuzzleSource, grade: Grade) -> Option<String> {
    let models = grade.levels(pack.puzzle_count());
    let metadata = pack
        .bare_puzzle(models.start + models.len() / 2)
        .ok()?
        .metadata;
    Some(format!("about {}", metadata.metric.phrase(metadata.par?)))
}

fn unfinished_level(library: &Library, store: &Store, pack: &PuzzleSource) -> Option<String> {
    let name = store.last_endless_level(&pack.address())?;
    let puzzle = library.load(&Request::new(&name)).puzzle.ok()?;
    let key = session::save_key(&puzzle);
    (store.is_in_progress(&key) || store.wins(&key).is_empty()).then_some(name)
}

impl Screen for EndlessScreen {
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
        let first_choice = match self.unfinished {
            Some(_) => Command::Resume,
            None => Command::NewLevel(Grade::Medium),
        };
        let spec = context.env.commands.find(ID, first_choice);
        context.state.widgets.focus = spec.map(|spec| WidgetId::new(spec.name));
    }

    fn on_command(&mut self, command: Command, context: &mut Context) {
        match (command, &self.unfinished) {
            (Command::NewLevel(grade), _) => context.open(OpenTarget::NewLevel(Series {
                pack_name: self.pack_name.clone(),
                grade,
            })),
            (Command::Resume, Some(name)) => context.open(OpenTarget::Request(Request::new(name))),
            (Command::Back, _) => context.pop(),
            _ => {}
        }
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        dialog::close_on_press_outside(&self.lay_out(context.env), event, context);
    }
}
