---@meta slidebox

-- The Lua API, for editors that use LuaLS. This file is never run. docs/scripting.md has the contracts.

---@class slidebox.Rectangle
---@field x? number
---@field y? number
---@field width? number
---@field height? number

---@class slidebox.Polygon
---@field points [number, number][]

---@alias slidebox.Slot slidebox.Rectangle|slidebox.Polygon

---@class slidebox.Cell
---@field id string
---@field row integer Where it is printed, and where it lies unless it has a slot.
---@field column integer
---@field links table<string, slidebox.Cell> Its neighbours, by the name of the direction.
---@field tags table<string, any>
---@field wall? boolean
---@field finish_empty? boolean Whether a win needs it to be empty.
---@field slot? slidebox.Slot
---@field handle? slidebox.Rectangle Where it is grabbed, if not by its slot.

---@class slidebox.Direction
---@field name string
---@field key? string `up`, `down`, `left`, `right`, or one character.
---@field click? "left"|"right" The mouse button whose click takes it.
---@field x? number With `y`, the way to swipe.
---@field y? number

---A rounded rectangle, in shares of the width and height of what it is painted on.
---@class slidebox.Decal
---@field x number
---@field y number
---@field width number
---@field height number
---@field rounding? number From 0 for square corners to 1 for round ends.
---@field color string

---@class slidebox.Look
---@field color? string Any CSS colour.
---@field label? string|integer
---@field label_color? string
---@field picture? string A file beside the script, or in assets/.
---@field decals? slidebox.Decal[]
---@field rounding? number From 0 for square corners to 1 for a disc.
---@field size? number Its share of a slot, from 0.2 to 1.

---@class slidebox.Piece
---@field id string|integer
---@field kind? string Pieces of one kind are interchangeable.
---@field start? slidebox.Cell[] Without any, it waits off the board.
---@field finish? slidebox.Cell[] What it, or another of its kind, must cover to win.
---@field properties? table<string, integer> Their names and first values.
---@field look? slidebox.Look

---A piece that was read from a grid.
---@class slidebox.Block: slidebox.Piece
---@field start slidebox.Cell[]
---@field look slidebox.Look
---@field width integer
---@field height integer
---@field shape string The same for all blocks of one shape.

---@class slidebox.Param
---@field name string
---@field default integer|string
---@field min? integer
---@field max? integer
---@field choices? (integer|string)[]

---@class slidebox.Walk
---@field moves? integer
---@field seed? integer

---@alias slidebox.Random fun(low?: integer, high?: integer): number

---What a script may say, whichever plugin it uses.
---@class slidebox.Spec
---@field title string
---@field goal? string
---@field creator? string
---@field difficulty? integer From 0 to 5 stars.
---@field metric? "moves"|"slides"|"steps"
---@field par? integer
---@field proven? boolean Whether no solution is shorter than par.
---@field solution? string Moves that win, for hints to lead back to.
---@field estimate? fun(board: slidebox.Board): number Lower is nearer to a win.
---@field params? slidebox.Param[]
---@field setup? fun(params: table<string, any>): table Fields that depend on the params.
---@field fields? string[] Names of a plugin's own: `start`, `cell.depth`, `piece.width`.
---@field directions? slidebox.Direction[]
---@field variables? table<string, integer>
---@field gauges? table<string, string> Captions for the variables to show.
---@field slots? table<integer, slidebox.Slot>|fun(cell: slidebox.Cell): slidebox.Slot?
---@field grab? "pieces"|"cells"|"board"|(string|slidebox.Piece|slidebox.Cell)[]
---@field push? boolean
---@field can_step? fun(piece: slidebox.Piece, direction: string, cells: slidebox.Cell[]): any
---@field move? fun(board: slidebox.Board, grabbed: any, direction: string): boolean?, string?
---@field won? fun(board: slidebox.Board): any
---@field lost? fun(board: slidebox.Board): any
---@field shuffle? false|slidebox.Walk|fun(board: slidebox.Board, random: slidebox.Random)
---@field looks? table<string|integer, slidebox.Look> By the piece's id.
---@field floors? table<string, slidebox.Look> By tag.
---@field picture? string|{ file: string, pad?: number, sheet?: boolean } Cut among the pieces.
---@field background? string|{ file: string, x?: number, y?: number, width?: number, height?: number }
---@field preview? string
---@field info? string|{ text?: string, picture?: string }
---@field numbers? boolean Whether pieces with pictures wear their labels.
---@field notation? fun(word: string): string? Turns other ways of writing moves into the usual one.
---@field tray? { rim?: string, floor?: string }
---@field tween? { duration?: number, easing?: string }

---@class slidebox.BlocksSpec: slidebox.Spec
---@field start string
---@field finish? string
---@field tags? table<string, string>
---@field kinds? "shape"|table<string|integer, string>

---@class slidebox.TilesSpec: slidebox.Spec
---@field columns? integer
---@field rows? integer
---@field start? string Such as `1 2 3/4 5 6/7 0 8`.

---What the host is given.
---@class slidebox.Puzzle: slidebox.Spec
---@field cells slidebox.Cell[]
---@field pieces slidebox.Piece[]

---@class slidebox.Defaults
---@field puzzle string
---@field pictures string

---@class slidebox.Pack
---@field title? string
---@field [integer] slidebox.Puzzle|fun(): slidebox.Puzzle

---@class slidebox.File
---@field name? string None for text that was typed.
---@field stem? string
---@field number? integer The puzzle's place in a pack.

---@class slidebox.Format
---@field by_line? boolean Whether each line is a puzzle.
---@field recognise fun(name: string, head: string): any
---@field read fun(text: string, file: slidebox.File): string?, table?, table<string, integer>?

---A scratch copy of the position, good for the length of one call.
---@class slidebox.Board
---@field cells slidebox.Cell[]
---@field pieces slidebox.Piece[] On the board or off it.
local Board = {}

---@param cell slidebox.Cell
---@return slidebox.Piece?
function Board:at(cell) end

---The cells under a piece, in the order of `board.cells`. None if it is off the board.
---@param piece slidebox.Piece
---@return slidebox.Cell[]
function Board:where(piece) end

---@param id string
---@return slidebox.Piece?
function Board:piece(id) end

---@param id string
---@return slidebox.Cell?
function Board:cell(id) end

---@param name string
---@return integer
function Board:variable(name) end

---@param piece slidebox.Piece
---@param name string
---@return integer
function Board:property(piece, name) end

---Takes the plain step if it is legal.
---@param piece slidebox.Piece
---@param direction string
---@return boolean moved
function Board:step(piece, direction) end

---Puts a piece anywhere. Pieces may overlap until the stage ends.
---@param piece slidebox.Piece
---@param cells slidebox.Cell|slidebox.Cell[]
function Board:place(piece, cells) end

---Brings on the first piece of a kind that is off the board, if there is one.
---@param kind string
---@param cells slidebox.Cell|slidebox.Cell[]
---@return slidebox.Piece?
function Board:add(kind, cells) end

---@param piece slidebox.Piece
function Board:remove(piece) end

---@param name string
---@param value integer
function Board:set_variable(name, value) end

---@param piece slidebox.Piece
---@param name string
---@param value integer
function Board:set_property(piece, name, value) end

---Ends a stage: what follows is animated after what came before.
function Board:stage() end

local slidebox = {}

---Reports a fault in the script's table and goes on. The load fails at its end.
---@param field? string Such as `start`, or `tags.gate`. With none, `line` is a line of the file.
---@param message string
---@param line? integer The line within the field's text.
---@return nil
function slidebox.problem(field, message, line) end

---The same for something that does not stop play.
---@param field? string
---@param message string
---@param line? integer
---@return nil
function slidebox.warn(field, message, line) end

---The player's value for each param, or else its default.
---@param params? slidebox.Param[]
---@return table<string, integer|string>
function slidebox.choose(params) end

return slidebox
