//! A game as one word of text: `slidebox:1/PUZZLE/PARAMS/START/VARIABLES/MOVES`, with dots between a part's items.
//!
//! It names a puzzle and never holds one, so it can carry no code.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::board::{Position, notation};
use crate::game::{Game, Origin};
use crate::library::{Library, Request};
use crate::puzzle::{Diagnostic, Location, Puzzle};
use crate::tween::Time;

const PREFIX: &str = "slidebox:";
const VERSION: &str = "1";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b':')
    .remove(b',')
    .remove(b'=');

pub struct Share {
    pub request: Request,
    /// Empty for the layout as its script has it.
    start: Vec<String>,
    values: Vec<String>,
    moves: Vec<String>,
}

fn diagnostic(cause: impl AsRef<str>) -> Diagnostic {
    Location::whole_file("the shared game").diagnostic(cause)
}

impl Share {
    pub fn text(game: &Game) -> String {
        fn part(items: impl IntoIterator<Item = impl ToString>) -> String {
            items
                .into_iter()
                .map(|item| utf8_percent_encode(&item.to_string(), ESCAPED).to_string())
                .collect::<Vec<_>>()
                .join(".")
        }
        let puzzle = game.puzzle();
        let (ids, values) = if *game.start() == puzzle.start {
            Default::default()
        } else {
            game.start().to_ids(&puzzle.board)
        };
        let parts = [
            part([&puzzle.metadata.public_name]),
            part(
                puzzle
                    .params
                    .iter()
                    .map(|param| format!("{}={}", param.name, param.value)),
            ),
            part(
                ids.into_iter()
                    .map(|id| if id.is_empty() { "_" } else { id }),
            ),
            part(values),
            part(notation::write_moves(
                &puzzle.board,
                &game.steps().collect::<Vec<_>>(),
            )),
        ];
        format!("{PREFIX}{VERSION}/{}", parts.join("/"))
    }

    /// `None` if it is some other text. Spaces and line breaks, as mail adds them, are ignored.
    pub fn parse(text: &str) -> Option<Result<Self, Diagnostic>> {
        let packed: String = text
            .trim()
            .strip_prefix(PREFIX)?
            .split_whitespace()
            .collect();
        let decode = |item| percent_decode_str(item).decode_utf8_lossy().into_owned();
        let parts: Vec<Vec<String>> = packed
            .split('/')
            .map(|part| {
                part.split('.')
                    .filter(|it| !it.is_empty())
                    .map(decode)
                    .collect()
            })
            .collect();
        if parts[0] != [VERSION] {
            return Some(Err(diagnostic("it is from a newer version of Slidebox")));
        }
        let Ok([_, name, params, start, values, moves]) = <[_; 6]>::try_from(parts) else {
            return Some(Err(diagnostic("it is cut short or garbled")));
        };
        let (name, params) = (
            name.join("."),
            params.iter().filter_map(|it| it.split_once('=')),
        );
        // A typed board may have slashes in it, but no stranger chooses among the player's files.
        let file = Path::new(name.split('#').next().unwrap_or_default());
        if file.components().count() > 1 && (file.exists() || Library::is_script(file)) {
            return Some(Err(diagnostic("it names a file in another folder")));
        }
        let request = Request {
            name,
            params: params
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
        };
        Some(Ok(Self {
            request,
            start,
            values,
            moves,
        }))
    }

    pub fn start(&self, puzzle: &Puzzle) -> Result<Position, Diagnostic> {
        if self.start.is_empty() {
            return Ok(puzzle.start.clone());
        }
        let ids: Vec<&str> = self
            .start
            .iter()
            .map(|id| if id == "_" { "" } else { id })
            .collect();
        let values = self
            .values
            .iter()
            .map(|value| value.parse().ok())
            .collect::<Option<_>>();
        let start = values
            .and_then(|values| Position::read(&puzzle.board, &ids, values))
            .filter(|it| puzzle.could_deal(it));
        start.ok_or_else(|| diagnostic("its start does not fit this version of the puzzle"))
    }

    /// As a new attempt, after `game` if there is one.
    pub fn play(
        &self,
        puzzle: std::sync::Arc<Puzzle>,
        game: Option<Game>,
    ) -> Result<Game, Diagnostic> {
        let start = self.start(&puzzle)?;
        let mut game = match game {
            Some(mut game) => {
                game.begin(Origin::Shared, start, Time::ZERO);
                game
            }
            None => Game::starting_from(start, Origin::Shared, puzzle),
        };
        game.play_text(&self.moves.join(" "))
            .map_err(|error| diagnostic(error.to_string()))?;
        game.pause(Time::ZERO);
        Ok(game)
    }
}
