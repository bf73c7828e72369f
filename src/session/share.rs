//! Share text: a game written as one word, `slidebox:1/PUZZLE/PARAMS/START/VARIABLES/MOVES`.
//!
//! Slashes separate the parts, dots separate the items of a part, and each item is percent-encoded.
//! The text names a puzzle and never contains a script, so it cannot carry code.

use std::path::{Component, Path};
use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::board::{Position, notation};
use crate::game::{Game, Origin, PlayedMoves};
use crate::library::{Library, Request, possible_paths};
use crate::puzzle::{Diagnostic, Location, Puzzle};
use crate::tween::Time;

const PREFIX: &str = "slidebox:";
const VERSION: &str = "1";

/// The most bytes that share text may have.
const MAX_BYTES: usize = 1 << 20;

/// The most characters that the directions of all the moves may have. Most take one each.
const MAX_STEPS: usize = 250_000;

/// The item of the START part for a cell with no piece on it.
const NO_PIECE: &str = "_";

/// The characters that are percent-encoded in an item.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b':')
    .remove(b',')
    .remove(b'=');

/// A shared game that has been read from text, but not yet checked against its puzzle.
pub struct Share {
    /// The puzzle to load, with its params.
    pub request: Request,
    /// The id of the piece on each cell at the start. It is empty if the game began from the
    /// puzzle's own start.
    start_ids: Vec<String>,
    /// The value of each variable at the start. It is ignored if `start_ids` is empty.
    start_values: Vec<String>,
    /// The moves, in the usual notation.
    moves: Vec<String>,
}

impl Share {
    /// The share text for some moves in a puzzle. With no steps, it shares only the puzzle as it
    /// was dealt.
    pub fn text(puzzle: &Puzzle, moves: &PlayedMoves) -> String {
        let board = &puzzle.board;

        let mut params = Vec::new();
        for param in &puzzle.params {
            params.push(format!("{}={}", param.name, param.value));
        }

        let start = &moves.start;
        let mut start_ids = Vec::new();
        let mut start_values = Vec::new();
        if *start != puzzle.start {
            for cell in board.cells() {
                start_ids.push(start.id_at(board, cell).unwrap_or(NO_PIECE));
            }
            for value in start.values() {
                start_values.push(value.to_string());
            }
        }

        let parts = [
            encode_item(&puzzle.metadata.public_name),
            encode_part(&params),
            encode_part(&start_ids),
            encode_part(&start_values),
            encode_part(&notation::write_moves(board, &moves.steps)),
        ];
        format!("{PREFIX}{VERSION}/{}", parts.join("/"))
    }

    /// Reads share text, ignoring the spaces and line breaks that email may add. Returns `None` if
    /// the text does not begin with `slidebox:`, and an error if it does but cannot be used.
    pub fn parse(text: &str) -> Option<Result<Self, Diagnostic>> {
        let body = text.trim().strip_prefix(PREFIX)?;
        if body.len() > MAX_BYTES {
            return Some(Err(share_error("it is past the limit of 1 MiB")));
        }
        let body: String = body.split_whitespace().collect();
        Some(Self::parse_body(&body))
    }

    /// Reads what follows the prefix.
    fn parse_body(body: &str) -> Result<Self, Diagnostic> {
        // Splitting always gives at least one part.
        let parts: Vec<&str> = body.split('/').collect();
        if parts[0] != VERSION && parts[0].parse::<u32>().is_ok() {
            return Err(share_error("it is from a newer version of Slidebox"));
        }
        let [VERSION, name, params, start_ids, start_values, moves] = parts[..] else {
            return Err(share_error("it is cut short or garbled"));
        };

        let name = decode_part(name).join(".");
        if names_file_in_another_folder(&name) {
            return Err(share_error("it names a file in another folder"));
        }
        let params = decode_part(params)
            .iter()
            .filter_map(|param| param.split_once('='))
            .map(|(name, value)| (name.into(), value.into()))
            .collect();
        let moves = decode_part(moves);
        if moves.iter().map(|text| path_length(text)).sum::<usize>() > MAX_STEPS {
            return Err(share_error("it is past the limit of 250,000 steps"));
        }
        Ok(Self {
            request: Request { name, params },
            start_ids: decode_part(start_ids),
            start_values: decode_part(start_values),
            moves,
        })
    }

    /// The position from which the shared game began. It is an error if `puzzle` could not have
    /// dealt that position.
    pub fn start(&self, puzzle: &Puzzle) -> Result<Position, Diagnostic> {
        if self.start_ids.is_empty() {
            return Ok(puzzle.start.clone());
        }
        match self.decode_start(puzzle) {
            Some(start) if puzzle.could_deal(&start) => Ok(start),
            _ => Err(share_error(
                "its start does not fit this version of the puzzle",
            )),
        }
    }

    /// The starting position as written, or `None` if it is not a position on the puzzle's board.
    fn decode_start(&self, puzzle: &Puzzle) -> Option<Position> {
        let mut ids = Vec::with_capacity(self.start_ids.len());
        for id in &self.start_ids {
            ids.push(match id.as_str() {
                NO_PIECE => None,
                id => Some(id),
            });
        }
        let mut values = Vec::with_capacity(self.start_values.len());
        for value in &self.start_values {
            values.push(value.parse().ok()?);
        }
        Position::from_ids(&puzzle.board, &ids, puzzle.complete_values(values))
    }

    /// Plays the shared moves as a new attempt of `saved_game`, or as a new game if that is `None`.
    /// The clock is left paused.
    pub fn play(&self, puzzle: Arc<Puzzle>, saved_game: Option<Game>) -> Result<Game, Diagnostic> {
        let start = self.start(&puzzle)?;
        // A puzzle that is shared with no moves, and from its usual start, gives nothing away.
        let is_own_game = self.moves.is_empty() && puzzle.usual_start().as_ref() == Some(&start);
        let origin = if is_own_game {
            Origin::Dealt
        } else {
            Origin::Shared
        };
        let mut game = match saved_game {
            Some(mut game) => {
                game.begin_attempt(origin, start, Time::ZERO);
                game
            }
            None => Game::starting_from(start, origin, puzzle),
        };
        if let Err(error) = game.play_text(&self.moves.join(" ")) {
            return Err(share_error(&error.to_string()));
        }
        game.pause(Time::ZERO);
        // A game that arrives won is somebody else's win.
        game.take_new_win();
        Ok(game)
    }
}

/// How many characters the directions of a move have, as `RRD` does in `A:RRD`.
fn path_length(move_text: &str) -> usize {
    match move_text.split_once(':') {
        Some((_piece, path)) => path.len(),
        None => move_text.len(),
    }
}

fn share_error(message: &str) -> Diagnostic {
    Location::whole_file("the shared game").diagnostic(message)
}

/// Whether a puzzle's name is the path of a file outside the current folder. Text from a stranger
/// must not choose among the player's files. A slash alone does not tell, because a typed board
/// such as `AB_/CC_` has slashes too.
fn names_file_in_another_folder(name: &str) -> bool {
    // Merely to look for a path such as `\\host\folder` makes Windows log in to that host.
    if is_absolute_or_windows_path(name) {
        return true;
    }
    let is_in_another_folder =
        |path: &Path| path.components().count() > 1 && (path.exists() || Library::is_script(path));
    possible_paths(name).into_iter().any(is_in_another_folder)
}

/// Whether a name begins with a root or a drive, or has a backslash in what would be its path.
fn is_absolute_or_windows_path(name: &str) -> bool {
    let first = Path::new(name).components().next();
    // The grids of a generated level and the lines of a typed board may have any character.
    let path = name.split(['#', '\n']).next().unwrap_or(name);
    matches!(first, Some(Component::Prefix(_) | Component::RootDir)) || path.contains('\\')
}

fn encode_item(item: &str) -> String {
    utf8_percent_encode(item, ESCAPED).to_string()
}

fn encode_part(items: &[impl AsRef<str>]) -> String {
    let encoded: Vec<String> = items
        .iter()
        .map(|item| encode_item(item.as_ref()))
        .collect();
    encoded.join(".")
}

/// The items of one part. Empty items are skipped.
fn decode_part(part: &str) -> Vec<String> {
    part.split('.')
        .filter(|item| !item.is_empty())
        .map(|item| percent_decode_str(item).decode_utf8_lossy().into_owned())
        .collect()
}
