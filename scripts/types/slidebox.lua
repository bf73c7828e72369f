---@meta slidebox

-- Declares the Lua API for editors that use LuaLS. This file is never run.
-- docs/scripting/reference.md describes each field and method in full.

---A rectangle, in any unit. A field that is left out is as in a grid of unit squares.
---@class slidebox.Rectangle
---@field x? number
---@field y? number
---@field width? number
---@field height? number

---A polygon, in the same unit as the other slots.
---@class slidebox.Polygon
---@field points [number, number][] The x and y of each corner.

---The area in which a cell is drawn.
---@alias slidebox.Slot slidebox.Rectangle|slidebox.Polygon

---One place on the board. It holds at most one piece.
---@class slidebox.Cell
---@field id string
---@field row integer The row in which the cell is printed, and drawn unless it has a slot.
---@field column integer The column in which the cell is printed, and drawn unless it has a slot.
---@field links table<string, slidebox.Cell> The cell's neighbours, by direction name.
---@field fences? table<string, slidebox.Cell> The neighbours behind a fence, by direction name.
---@field tags table<string, any> Values that the script attaches to the cell, by name.
---@field wall? boolean
---@field finish_empty? boolean Whether the cell must be empty for a win.
---@field slot? slidebox.Slot
---@field handle? slidebox.Rectangle The area by which the cell is grabbed, instead of its slot.

---A way in which the player can move something.
---@class slidebox.Direction
---@field name string The name used in moves, links and hooks.
---@field key? string `up`, `down`, `left`, `right`, or one character.
---@field by_position? boolean Whether `key` names a place on a US keyboard, whatever is typed there.
---@field click? "left"|"right" The mouse button that moves in this direction.
---@field x? number The rightward part of the swipe that moves in this direction.
---@field y? number The downward part of the swipe that moves in this direction.

---A rounded rectangle or a picture on a piece or a floor, in fractions of that thing's size.
---@class slidebox.Decal
---@field x number
---@field y number
---@field width number
---@field height number
---@field rounding? number From 0 for square corners to 1 for round ends.
---@field color? string A decal needs this or a `picture`.
---@field picture? string A file beside the script, or in assets/.
---@field angle? number Degrees clockwise about the decal's own centre.
---@field overhang? boolean Whether the decal also shows outside the piece's outline.

---How a piece or a floor is drawn.
---@class slidebox.Look
---@field color? string Any CSS colour.
---@field label? string|integer
---@field label_color? string
---@field picture? string|false A file beside the script, or in assets/. False takes one away.
---@field decals? slidebox.Decal[]|false `false` takes away the decals of the look underneath.
---@field rounding? number From 0 for square corners to 1 for a disc.
---@field size? number The fraction of a slot that is covered, from 0.2 to 1.
---@field angle? number Degrees clockwise.
---@field badge? boolean Whether a small copy of a floor is drawn over a piece that covers it.

---A goal picture that shows some pieces in another state than the one that they start in.
---@class slidebox.GoalPicture
---@field grid string A grid of piece ids.
---@field looks? table<string, slidebox.Look> Looks to lay over the pieces' own, by id.

---Something that covers cells and can be moved.
---@class slidebox.Piece
---@field id string|integer
---@field kind? string Pieces of one kind are interchangeable.
---@field start? slidebox.Cell[] The cells that the piece starts on. Nil starts it off the board.
---@field finish? slidebox.Cell[] The cells that a piece of this kind must cover for a win.
---@field properties? table<string, integer> The initial values of the piece's properties, by name.
---@field look? slidebox.Look

---A piece that was read from a grid.
---@class slidebox.Block: slidebox.Piece
---@field start slidebox.Cell[]
---@field look slidebox.Look
---@field width integer In cells.
---@field height integer In cells.
---@field shape string Text that is equal for all blocks of one shape.

---An option that the player sets: a whole number from `min` to `max`, or one of `choices`.
---@class slidebox.Param
---@field name string
---@field default integer|string
---@field min? integer
---@field max? integer
---@field choices? (integer|string)[]

---A shuffle that takes random legal steps from the start.
---@class slidebox.Walk
---@field moves? integer The number of steps.
---@field seed? integer Makes the deal the same every time, unless `--seed` is given.

---A source of random numbers that works like `math.random`.
---@alias slidebox.Random fun(low?: integer, high?: integer): number

---Something that the editor can paint on a layer.
---@class slidebox.Brush
---@field label string
---@field advice? string A sentence about what the brush paints.
---@field mark? string What the brush puts in the grid.
---@field marks? string|string[] In place of `mark`: each new piece takes one that is not in use.
---@field unique? boolean Whether a mark may be on only one cell.
---@field wall? boolean Whether the brush paints walls, which clear the other layers.
---@field over? table<string, string> What the brush leaves on a cell that has a certain mark.

---One grid of a level, as the editor and the generator see it.
---@class slidebox.Layer
---@field field string The field that holds the grid, such as `start` or `tags.gate`.
---@field label? string
---@field role? "start"|"finish"|"floor"
---@field blank? string The mark of a cell with nothing on it. Without one, marks only change places.
---@field brushes? slidebox.Brush[]|fun(puzzle: any): slidebox.Brush[]
---@field spaced? boolean Whether the marks are separated by spaces.
---@field show_marks? boolean Whether the editor writes each mark on its cell.
---@field grid? string|fun(puzzle: any): string? The grid to edit, if the field does not hold it.
---@field hidden? boolean Whether the editor leaves the layer out.
---@field vary? boolean Whether the generator may change the layer. By default only the start's.

---The grids that a level is made of.
---@class slidebox.Layers
---@field shape? "rectangle"|"staggered"|"list" How a grid's marks map to cells.
---@field resize? "grids"|"fields"|"never" How the board gets another size.
---@field [integer] slidebox.Layer

---The marks of each varied layer, by its field, then by row, then by column.
---@alias slidebox.Grids table<string, string[][]>

---Narrows or replaces what the generator of levels does.
---@class slidebox.Generator
---@field accept? fun(board: slidebox.Board): any Whether a level may begin in this position.
---@field change? fun(grids: slidebox.Grids, random: slidebox.Random): false? Makes one change.

---What the editor shows in place of an error's message.
---@class slidebox.Advice
---@field text string What to do, for someone who knows no Lua.
---@field cells? slidebox.Cell[] The cells to mark.

---What a piece does after a win.
---@class slidebox.PayoffMove
---@field x? number How many slots it travels to the right.
---@field y? number How many slots it travels down.
---@field angle? number How far it turns, in degrees clockwise.
---@field vanish? boolean Whether it fades away as it goes.

---What is shown after a win.
---@class slidebox.Payoff
---@field pieces? table<string|integer, slidebox.PayoffMove> By id. Without it, one leaves by the exit.
---@field picture? boolean Whether the puzzle's `picture` is shown whole.
---@field confetti? boolean Whether confetti is thrown, and the pieces hop.

---The fields that a script may set, whichever plugin it uses.
---@class slidebox.Spec
---@field title string
---@field goal? string Tells the player what to do.
---@field creator? string
---@field family? string The heading under which the gallery lists it. By default, its folder's name.
---@field keywords? string|(string|integer)[] Other words by which the gallery's filter finds it.
---@field difficulty? integer From 0, which is very easy, to 5.
---@field metric? "moves"|"slides"|"steps" What is counted.
---@field par? integer|false The best known count.
---@field proven? boolean Whether no solution is shorter than par.
---@field solution? string|false Moves that win. Hints use them when a search takes too long.
---@field estimate? fun(board: slidebox.Board): number Guides the solver: lower is nearer a win.
---@field levels? table[] Makes the script a pack. Each entry's fields replace the script's own.
---@field layers? slidebox.Layers The grids that the editor can paint.
---@field generator? slidebox.Generator
---@field params? slidebox.Param[]
---@field setup? fun(params: table<string, any>): table Returns fields that depend on the params.
---@field fields? string[] Declares extra fields, such as `start`, `cell.depth` or `piece.width`.
---@field directions? slidebox.Direction[]
---@field variables? table<string, integer> Numbers that are part of the position, as they start.
---@field cell_properties? table<string, integer> Numbers that every cell has, as they start.
---@field cell_order? table<string|integer, true|string[]> The pieces whose cells have an order.
---@field gauges? table<string, string> Captions for the variables to show.
---@field slots? table<integer, slidebox.Slot>|fun(cell: slidebox.Cell): slidebox.Slot?
---@field grab? "pieces"|"cells"|"board"|(string|slidebox.Piece|slidebox.Cell)[]
---@field push? boolean Whether a plain step pushes the pieces that are in its way.
---@field can_step? fun(piece: slidebox.Piece, direction: string, cells: slidebox.Cell[]): any
---@field move? fun(board: slidebox.Board, grabbed: any, direction: string): boolean?, string?
---@field won? fun(board: slidebox.Board): any
---@field lost? fun(board: slidebox.Board): any, string? Whether the game is lost, and why.
---@field shuffle? false|slidebox.Walk|fun(board: slidebox.Board, random: slidebox.Random)
---@field looks? table<string|integer, slidebox.Look> The pieces' looks, by id.
---@field floors? table<string, slidebox.Look> The looks of tagged cells' floors, by tag.
---@field look? fun(board: slidebox.Board, piece: slidebox.Piece): slidebox.Look?
---@field floor? fun(board: slidebox.Board, cell: slidebox.Cell): slidebox.Look?
---@field link_lines? boolean|string|table<string, string> Draws links, in a colour or by direction.
---@field goal_picture? string|slidebox.GoalPicture A grid of piece ids that is shown as the goal.
---@field picture? string|{ file: string, pad?: number, sheet?: boolean } Cut up among the pieces.
---@field background? string|{ file: string, x?: number, y?: number, width?: number, height?: number }
---@field preview? string A picture file for the gallery.
---@field info? string|{ text?: string, picture?: string }
---@field numbers? boolean Whether pieces with pictures show their labels.
---@field notation? fun(word: string): string? Translates another notation into the usual one.
---@field tray? { rim?: string, floor?: string }
---@field payoff? false|slidebox.Payoff What is shown after a win.
---@field tween? { duration?: number, easing?: string }

---The fields of `rules.blocks`, and of the plugins that build on it.
---@class slidebox.BlocksSpec: slidebox.Spec
---@field start? string A grid in which a letter or digit is a piece, `_` is empty and `+` is a wall.
---@field finish? string A grid of where pieces must end up, in which `.` is anything.
---@field tags? table<string, string> Grids that mark cells, by tag name.
---@field fences? string A grid of thin walls: `|` right of a cell, `_` below it, `J` both, `.` none.
---@field kinds? "shape"|table<string|integer, string> Which blocks are interchangeable.
---@field split? table<string|integer, "cells"|"parts"|false> Letters that stand for several pieces.

---The fields of the plugins that have numbered tiles.
---@class slidebox.TilesSpec: slidebox.Spec
---@field columns? integer
---@field rows? integer
---@field start? string A position, such as `1 2 3/4 5 6/7 0 8`.
---@field fences? string A grid of thin walls between cells, for `rules.tiles`.
---@field hole? "first"|"last" Where the hole must end up.

---A complete puzzle, as a plugin returns it to the host.
---@class slidebox.Puzzle: slidebox.Spec
---@field cells slidebox.Cell[]
---@field pieces slidebox.Piece[]

---What scripts/defaults.lua returns.
---@class slidebox.Defaults
---@field puzzle string The id of the puzzle that opens when none is asked for.
---@field starter? string The id of the puzzle that is offered to a new player.
---@field pictures string The module name of the format that turns a picture into a puzzle.

---A list of puzzles, or of functions that make them.
---@class slidebox.Pack
---@field title? string
---@field [integer] slidebox.Puzzle|fun(): slidebox.Puzzle

---Where the text that a format reads came from.
---@class slidebox.File
---@field name? string The file's name. Nil for text that was typed.
---@field stem? string The file's name without its extension.
---@field number? integer The puzzle's number in a pack, from 1.

---One puzzle that a format has found in a text.
---@class slidebox.FoundPuzzle
---@field text string What `read` is given.
---@field line integer The line on which the puzzle begins, from 1.

---A reader for another program's puzzle files. See docs/formats.md.
---@class slidebox.Format
---@field description? string What the format reads, such as "Sokoban levels".
---@field find_puzzles? fun(text: string): slidebox.FoundPuzzle[]
---@field by_line? boolean Whether each line is a puzzle.
---@field recognise fun(name: string, head: string): any
---@field read fun(text: string, file: slidebox.File): string?, table?, table<string, integer>?

---A scratch copy of the position. It is valid only until the hook that received it returns.
---@class slidebox.Board
---@field cells slidebox.Cell[]
---@field pieces slidebox.Piece[] All pieces, including those that are off the board.
local Board = {}

---The piece on a cell, or nil if it is empty.
---@param cell slidebox.Cell
---@return slidebox.Piece?
function Board:at(cell) end

---Whether a piece of a kind is on a cell, or on any of a list of cells.
---@param kind string
---@param cells slidebox.Cell|slidebox.Cell[]
---@return boolean
function Board:any_on(kind, cells) end

---The cells under a piece, in the order of `board.cells`. Empty if it is off the board.
---@param piece slidebox.Piece
---@return slidebox.Cell[]
function Board:where(piece) end

---The cells under a piece that `cell_order` lists, in the order in which it was placed on them.
---@param piece slidebox.Piece
---@return slidebox.Cell[]
function Board:ordered_cells(piece) end

---The piece with this id, or nil if there is none.
---@param id string
---@return slidebox.Piece?
function Board:piece(id) end

---The cell with this id, or nil if there is none.
---@param id string
---@return slidebox.Cell?
function Board:cell(id) end

---The current value of one of the script's `variables`.
---@param name string
---@return integer
function Board:variable(name) end

---The current value of one of a piece's `properties`, or of one of a cell's `cell_properties`.
---@param owner slidebox.Piece|slidebox.Cell
---@param name string
---@return integer
function Board:property(owner, name) end

---A whole number from 1 to `n`. Undo, saves and replays repeat it.
---@param n integer
---@return integer
function Board:random(n) end

---Moves a piece by one cell, if the way is free and `can_step` allows it.
---@param piece slidebox.Piece
---@param direction string
---@return boolean moved
function Board:step(piece, direction) end

---Puts a piece anywhere. Pieces may overlap until the stage ends.
---@param piece slidebox.Piece
---@param cells slidebox.Cell|slidebox.Cell[]
function Board:place(piece, cells) end

---Places the first piece of a kind that is off the board. Returns it, or nil if there is none.
---@param kind string
---@param cells slidebox.Cell|slidebox.Cell[]
---@return slidebox.Piece?
function Board:add(kind, cells) end

---Takes a piece off the board.
---@param piece slidebox.Piece
---@param cell? slidebox.Cell Where the piece is seen to slide before it vanishes.
function Board:remove(piece, cell) end

---Changes one of the script's `variables`.
---@param name string
---@param value integer
function Board:set_variable(name, value) end

---Changes one of a piece's `properties`, or one of a cell's `cell_properties`.
---@param owner slidebox.Piece|slidebox.Cell
---@param name string
---@param value integer
function Board:set_property(owner, name, value) end

---Ends a stage of the move. Later changes are animated after the earlier ones.
function Board:stage() end

---Gives the current stage of the move a sound in place of its usual one.
---@param name "slide"|"bump"|"merge"|"vanish"|"chime"|"click"|"win"|"lose"
function Board:sound(name) end

local slidebox = {}

---Reports an error in the script's table. The script keeps running, but the puzzle does not load.
---@param field? string The field that is wrong, such as `start` or `tags.gate`.
---@param message string
---@param line? integer A line of the field's text, or of the file if `field` is nil.
---@param advice? slidebox.Advice
---@return nil
function slidebox.problem(field, message, line, advice) end

---Reports a warning about the script's table. The puzzle still loads.
---@param field? string The field that the warning is about, such as `start` or `tags.gate`.
---@param message string
---@param line? integer A line of the field's text, or of the file if `field` is nil.
---@param advice? slidebox.Advice
---@return nil
function slidebox.warn(field, message, line, advice) end

---The value of each param, by name: the player's choice, or else the default.
---@param params? slidebox.Param[]
---@return table<string, integer|string>
function slidebox.choose(params) end

---The entry of a script's `levels` that is being opened. `plugin.begin` calls this.
---@param spec slidebox.Spec
---@return table?
function slidebox.choose_level(spec) end

---Puts the fields of the generated level that is being opened, if one is, into a puzzle's table.
---`plugin.begin` calls this.
---@param puzzle table
function slidebox.override(puzzle) end

return slidebox
