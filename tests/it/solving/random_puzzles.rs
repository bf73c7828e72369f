//! Makes small random puzzles whose rules are a random mixture of everything that a hook can do.

use slidebox::puzzle::Random;

use crate::support::blocks;

/// The bodies of `move` for a grabbed piece. Each sets `moved`.
const MOVEMENTS: &[&str] = &[STEP, SLIDE, PUSH, PULL, JUMP, SWAP, STRETCH];

/// The movements for a piece that is the only one to be grabbed.
const WALKER_MOVEMENTS: &[&str] = &[PUSH, PUSH, PULL, SWAP, STRETCH, KICK, KICK];

const STEP: &str = "moved = board:step(piece, way)";
const SLIDE: &str = "while board:step(piece, way) do moved = true end";
const PUSH: &str = "local ahead = board:where(piece)[1].links[way]
     local other = ahead and board:at(ahead)
     if other and other ~= piece then board:step(other, way) end
     moved = board:step(piece, way)";
const PULL: &str = "local back = ({ U = 'D', D = 'U', L = 'R', R = 'L' })[way]
     local behind = board:where(piece)[1].links[back]
     local other = behind and board:at(behind)
     moved = board:step(piece, way)
     if moved and other and other ~= piece then board:step(other, way) end";

/// Slides until it is blocked. If it is blocked already, it kicks what is in its way.
const KICK: &str = "while board:step(piece, way) do moved = true end
     local ahead = board:where(piece)[1].links[way]
     local other = ahead and board:at(ahead)
     if other and not moved then moved = board:step(other, way) end";

/// Jumps two cells, over anything.
const JUMP: &str = "local ahead = board:where(piece)[1].links[way]
     local beyond = ahead and ahead.links[way]
     if #board:where(piece) == 1 and beyond and not beyond.wall and not board:at(beyond) then
       board:place(piece, beyond)
       moved = true
     else
       moved = board:step(piece, way)
     end";

/// Changes places with whatever is ahead.
const SWAP: &str = "local own = board:where(piece)
     local ahead = own[1].links[way]
     local other = ahead and board:at(ahead)
     if other and other ~= piece then
       board:place(piece, board:where(other))
       board:place(other, own)
       moved = true
     else
       moved = board:step(piece, way)
     end";

/// Stretches to two cells and shrinks to one, by turns.
const STRETCH: &str = "local own = board:where(piece)
     local ahead = own[1].links[way]
     if #own > 1 then
       board:place(piece, own[way == 'R' and 2 or 1])
       moved = true
     elseif ahead and not ahead.wall and not board:at(ahead) then
       board:place(piece, { own[1], ahead })
       moved = true
     end";

/// Something that happens besides the movement.
struct Extra {
    /// The fields that declare its state.
    fields: &'static str,
    /// The code that runs after `piece` has moved to `cell`.
    code: &'static str,
}

const EXTRAS: &[Extra] = &[
    // A switch that opens and closes a cell.
    Extra {
        fields: "variables = { n = 0 },",
        code: "if cell == board.cells[1] then board:set_variable('n', 1 - board:variable 'n') end
               if cell == board.cells[5] and board:variable 'n' == 0 then return false end",
    },
    // A variable with values that are too far apart for a small field.
    Extra {
        fields: "variables = { n = 7 },",
        code: "local next_value = { [7] = -2000000000, [-2000000000] = 70000, [70000] = 7 }
               if cell.row == 1 then board:set_variable('n', next_value[board:variable 'n']) end
               if cell == board.cells[6] and board:variable 'n' < 0 then return false end",
    },
    // Two cells that crumble behind a piece. One gets a value that is too large for a small field.
    Extra {
        fields: "cell_properties = { used = 0 },",
        code: "if board:property(cell, 'used') ~= 0 then return false end
               if cell == board.cells[2] then board:set_property(cell, 'used', 1) end
               if cell == board.cells[7] then board:set_property(cell, 'used', 1000000) end",
    },
    // A pit that swallows any piece but the grabbed one.
    Extra {
        fields: "",
        code: "local victim = board:at(board.cells[3])
               if victim and victim ~= piece then board:remove(victim) end",
    },
    // A pit for the grabbed piece.
    Extra {
        fields: "",
        code: "if cell == board.cells[4] then board:remove(piece) end",
    },
    // Ice on which the first two steps may slip.
    Extra {
        fields: "variables = { n = 0 },",
        code: "if cell.row == 2 and board:variable 'n' < 2 then
                 board:set_variable('n', board:variable 'n' + 1)
                 if board:random(2) == 1 then board:step(piece, way) end
               end",
    },
    // A second stage, in which the piece falls.
    Extra {
        fields: "",
        code: "if cell.column == 2 then board:stage() board:step(piece, 'D') end",
    },
];

const ENDINGS: &[&str] = &[
    "",
    "",
    "lost = function(board) return board:any_on('twin', { board.cells[1], board.cells[4] }) end,",
    "lost = function(board) return board:at(board.cells[5]) == board:piece 'A' end,",
    "lost = function(board)
       local cell = board:where(board:piece 'A')[1]
       return cell == board.cells[2] or cell == board.cells[6]
     end,",
    "won = function(board) return not board:at(board.cells[5]) end,",
    "won = function(board) return board:any_on('twin', board.cells[2]) end,
     lost = function(board) return #board:where(board:piece 'A') == 0 end,",
];

/// Rules in which the player grabs something other than a piece.
const OTHER_GRABS: &[&str] = &[
    "grab = 'board',
     move = function(board, _, way)
       repeat
         local moved = false
         for _, piece in ipairs(board.pieces) do moved = board:step(piece, way) or moved end
       until not moved
     end,",
    "grab = 'cells',
     move = function(board, cell, way)
       local piece = board:at(cell)
       if piece and cell.column ~= 2 then board:step(piece, way) end
     end,",
];

/// What the player of a random puzzle can grab.
#[derive(Clone, Copy)]
pub enum Family {
    /// Any piece.
    AllPieces,
    /// Only `A`, which pushes or pulls the others.
    Walker,
    /// The board, or its cells.
    NoPiece,
}

/// Makes one random script after another.
pub struct PuzzleMaker(Random);

impl PuzzleMaker {
    pub fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    /// A script with the piece `A`, and the pieces `B` and `C` of the kind `twin`.
    pub fn script(&mut self, family: Family) -> String {
        let columns = 3 + self.below(2);
        let cell_count = columns * 3;
        let rows = |marks: Vec<char>| {
            let rows: Vec<String> = marks.chunks(columns).map(String::from_iter).collect();
            rows.join("/")
        };

        let mut start = self.scatter(cell_count, '_', "ABC");
        let finish_marks = match family {
            Family::Walker => self.pick(&["BC", "BC", "B", "A", "ABC"]),
            _ => self.pick(&["A", "A", "B", "AB", "BC", "A_"]),
        };
        let finish = self.scatter(cell_count, '.', finish_marks);
        let wall = self.below(cell_count);
        if start[wall] == '_' && finish[wall] == '.' {
            start[wall] = '+';
        }
        let fence_marks = self.pick(&["", "|", "_J"]);
        let fences = rows(self.scatter(cell_count, '.', fence_marks));

        let fields = format!(
            "kinds = {{ B = 'twin', C = 'twin' }}, fences = '{fences}',\n{}\n{}",
            self.pick(ENDINGS),
            self.rules(family)
        );
        blocks(&rows(start), &rows(finish), &fields)
    }

    fn rules(&mut self, family: Family) -> String {
        match family {
            Family::AllPieces => self.move_hook(MOVEMENTS),
            Family::Walker => {
                format!("grab = {{ 'A' }}, {}", self.move_hook(WALKER_MOVEMENTS))
            }
            Family::NoPiece => self.pick(OTHER_GRABS).to_owned(),
        }
    }

    fn move_hook(&mut self, movements: &[&'static str]) -> String {
        let movement = self.pick(movements);
        // Some puzzles have no extra.
        let extra = EXTRAS.get(self.below(EXTRAS.len() + 3));
        let fields = extra.map_or("", |extra| extra.fields);
        let code = extra.map_or("", |extra| extra.code);
        format!(
            "{fields}
             move = function(board, piece, way)
               local moved = false
               {movement}
               if not moved then return false end
               local cell = board:where(piece)[1]
               {code}
             end"
        )
    }

    /// A list of `len` marks, which are all `blank` but for one of each of `marks`.
    fn scatter(&mut self, len: usize, blank: char, marks: &str) -> Vec<char> {
        let mut list = vec![blank; len - marks.len()];
        for mark in marks.chars() {
            let index = self.below(list.len() + 1);
            list.insert(index, mark);
        }
        list
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.below(limit as u64) as usize
    }
}
