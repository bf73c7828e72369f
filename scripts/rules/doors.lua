-- A walker picks up keys to unlock doors, and pushes crates onto plates that hold gates open.

local slidebox = require "slidebox"
local blocks = require "rules.blocks"
local grid = require "slidebox.grid"
local plugin = require "slidebox.plugin"
local walker = require "slidebox.walker"
local with_defaults = require "slidebox.with_defaults"

---@class slidebox.DoorsSpec: slidebox.BlocksSpec
---@field items? string A grid of keys `a b c`, doors `A B C`, plates `x y z` and gates `X Y Z`.

---@class slidebox.DoorsPuzzle: slidebox.Puzzle
---@field items? string

local LEGEND = "a, b and c for keys, A, B and C for their doors, x, y and z for plates, "
  .. "X, Y and Z for their gates, + for a wall and . for nothing"

-- The tag that each character of `items` gives its cell. The tag's value is the small letter.
local TAG_BY_MARK = {
  a = "key",
  b = "key",
  c = "key",
  A = "door",
  B = "door",
  C = "door",
  x = "plate",
  y = "plate",
  z = "plate",
  X = "gate",
  Y = "gate",
  Z = "gate",
}
local OPENER_BY_TAG = { door = "key", gate = "plate" }

-- Each letter has its own shape, for players who cannot tell the colours apart. The shape's name is
-- used in messages and in the names of pictures.
local SHAPE_BY_LETTER =
  { a = "round", b = "square", c = "cross", x = "triangle", y = "star", z = "moon" }

local KEY_LETTERS = { "a", "b", "c" }

-- The top left corner of each key that the walker holds: beside its hands, and then its head.
local HELD_KEY_PLACES = {
  { x = 0.62, y = 0.42 },
  { x = -0.22, y = 0.42 },
  { x = 0.62, y = -0.12 },
  { x = -0.22, y = -0.12 },
}
local HELD_KEY_SIZE = 0.6

---A brush for each item, with every key before its door and every plate before its gate.
---@return slidebox.Brush[]
local function list_item_brushes()
  local brushes = {}
  for mark in ("aAbBcCxXyYzZ"):gmatch "." do
    local shape = SHAPE_BY_LETTER[mark:lower()]:gsub("^%l", string.upper)
    table.insert(brushes, { label = shape .. " " .. TAG_BY_MARK[mark], mark = mark })
  end
  return brushes
end

---@param puzzle table
---@return slidebox.Brush[]
local function list_finish_brushes(puzzle)
  return {
    {
      label = "Stairs",
      advice = "Click where the walker must go.",
      mark = walker.ID,
      unique = true,
    },
    walker.mark_brush(puzzle, "Click where a crate must end up, if any must."),
  }
end

---@type slidebox.Layers
local LAYERS = {
  walker.start_layer "Walker",
  { field = "finish", vary = true, brushes = list_finish_brushes },
  { field = "items", label = "Items", blank = ".", vary = true, brushes = list_item_brushes },
}

---The number of keys with some letter that the walker holds.
---@param board slidebox.Board
---@param letter string
---@return integer
local function keys_held(board, letter)
  return board:variable("keys_" .. letter)
end

---Whether a cell has a key that has not been picked up.
---@param board slidebox.Board
---@param cell slidebox.Cell
---@return boolean
local function has_key(board, cell)
  return cell.tags.key ~= nil and board:property(cell, "used") == 0
end

---Whether a cell has a door that has not been unlocked.
---@param board slidebox.Board
---@param cell slidebox.Cell
---@return boolean
local function has_locked_door(board, cell)
  return cell.tags.door ~= nil and board:property(cell, "used") == 0
end

---Whether a cell has a shut gate. A piece in the gate or on any of its plates holds it open.
---@param board slidebox.Board
---@param cell slidebox.Cell
---@return boolean
local function has_shut_gate(board, cell)
  if not cell.tags.gate or board:at(cell) then
    return false
  end
  for _, piece in ipairs(board.pieces) do
    local under = board:where(piece)[1]
    if under and under.tags.plate == cell.tags.gate then
      return false
    end
  end
  return true
end

---Says why the walker cannot enter a cell, or returns nil if no item is in the way.
---@param board slidebox.Board
---@param cell slidebox.Cell
---@return string?
local function why_walker_is_blocked(board, cell)
  if has_locked_door(board, cell) and keys_held(board, cell.tags.door) == 0 then
    return ("This door needs a %s key."):format(SHAPE_BY_LETTER[cell.tags.door])
  elseif has_shut_gate(board, cell) then
    local message = "This gate opens while something stands on a %s plate."
    return message:format(SHAPE_BY_LETTER[cell.tags.gate])
  end
  return nil
end

---Says why a crate cannot enter a cell, or returns nil if no item is in the way.
---@param board slidebox.Board
---@param cell slidebox.Cell
---@return string?
local function why_crate_is_blocked(board, cell)
  if has_key(board, cell) then
    return "There is a key behind the crate."
  elseif has_locked_door(board, cell) then
    return "There is a locked door behind the crate."
  elseif has_shut_gate(board, cell) then
    return "There is a shut gate behind the crate."
  end
  return nil
end

---Picks up the key on a cell, or uses up a key to unlock its door.
---@param board slidebox.Board
---@param cell slidebox.Cell
local function use_item(board, cell)
  if has_key(board, cell) then
    board:set_variable("keys_" .. cell.tags.key, keys_held(board, cell.tags.key) + 1)
    board:set_property(cell, "used", 1)
    board:sound "chime"
  elseif has_locked_door(board, cell) then
    board:set_variable("keys_" .. cell.tags.door, keys_held(board, cell.tags.door) - 1)
    board:set_property(cell, "used", 1)
    board:sound "click"
  end
end

---Steps the walker, and the crate in front of it if there is one.
---@param board slidebox.Board
---@param piece slidebox.Piece The walker.
---@param direction string
---@return boolean? allowed, string? reason
local function walk(board, piece, direction)
  local ahead = board:where(piece)[1].links[direction]
  if not ahead then
    return false
  end
  local crate = board:at(ahead)
  local behind = crate and ahead.links[direction]
  local reason = why_walker_is_blocked(board, ahead)
  if behind and not reason then
    reason = why_crate_is_blocked(board, behind)
  end
  if reason then
    return false, reason
  end

  if crate and not board:step(crate, direction) then
    return false, "There is no room behind the crate."
  end
  if not board:step(piece, direction) then
    return false
  end
  use_item(board, ahead)
end

---The path of one of the pictures in assets/doors.
---@param name string The picture's name, in which `%s` stands for the shape of `letter`.
---@param letter? string
---@return string
local function item_picture(name, letter)
  return "doors/" .. name:format(SHAPE_BY_LETTER[letter]) .. ".svg"
end

---The look of a floor that shows an `item_picture`.
---@param name string
---@param letter? string
---@return slidebox.Look
local function item_look(name, letter)
  return { picture = item_picture(name, letter) }
end

---Draws the item on a cell.
---@param board slidebox.Board
---@param cell slidebox.Cell
---@return slidebox.Look?
local function show_item(board, cell)
  local tags = cell.tags
  local piece = board:at(cell)
  -- The floor shows around the walker, and a badge would hide the keys that it holds.
  local has_crate = piece ~= nil and piece.id ~= walker.ID
  if has_key(board, cell) then
    return item_look("key-%s", tags.key)
  elseif has_locked_door(board, cell) then
    return item_look("door-%s", tags.door)
  elseif tags.door then
    return item_look "door-open"
  elseif has_shut_gate(board, cell) then
    return item_look("gate-%s", tags.gate)
  elseif tags.gate then
    local look = item_look("gate-%s-open", tags.gate)
    look.badge = has_crate
    return look
  elseif tags.plate and piece then
    local look = item_look("plate-%s-down", tags.plate)
    look.badge = has_crate
    return look
  elseif tags.plate then
    return item_look("plate-%s", tags.plate)
  elseif tags.exit then
    return item_look "stairs"
  end
  return nil
end

---The letter of each key that the walker holds. One of each comes first, and then the spares.
---@param board slidebox.Board
---@return string[]
local function held_letters(board)
  local letters = {}
  for number = 1, #HELD_KEY_PLACES do
    for _, letter in ipairs(KEY_LETTERS) do
      if keys_held(board, letter) >= number then
        table.insert(letters, letter)
      end
    end
  end
  return letters
end

---Draws the keys that the walker holds. If they are too many to draw, it also shows their number.
---@param board slidebox.Board
---@param piece slidebox.Piece
---@return slidebox.Look?
local function show_keys(board, piece)
  if piece.id ~= walker.ID then
    return nil
  end
  local letters = held_letters(board)
  local decals = {}
  for index = 1, math.min(#letters, #HELD_KEY_PLACES) do
    local place = HELD_KEY_PLACES[index]
    decals[index] = {
      x = place.x,
      y = place.y,
      width = HELD_KEY_SIZE,
      height = HELD_KEY_SIZE,
      picture = item_picture("key-%s", letters[index]),
    }
  end
  local total = 0
  for _, letter in ipairs(KEY_LETTERS) do
    total = total + keys_held(board, letter)
  end
  return { decals = decals, label = total > #decals and total or nil }
end

---Reports an item that is on a wall, or a key or a door that is under a piece.
---@param items slidebox.Grid
---@param puzzle slidebox.Puzzle
local function check_places(items, puzzle)
  local is_covered = {}
  for _, piece in ipairs(puzzle.pieces) do
    is_covered[piece.start[1]] = true
  end
  for index, mark in ipairs(items.marks) do
    local cell = puzzle.cells[index]
    local tag = TAG_BY_MARK[mark]
    local message
    if tag and cell.wall then
      message = "items has '%s' on the wall in column %d"
    elseif mark == "+" and not cell.wall then
      message = "items has '%s' in column %d, where start has no wall"
    elseif is_covered[cell] and (tag == "key" or tag == "door") then
      message =
        "items has '%s' under the piece in column %d: only a plate or a gate can start there"
    end
    if message then
      local advice = { text = "Keys and doors need a free cell of their own.", cells = { cell } }
      slidebox.problem("items", message:format(mark, cell.column), items.lines[index], advice)
    end
  end
end

---Warns of each door that has no key, and each gate that has no plate.
---@param items slidebox.Grid
---@param puzzle slidebox.Puzzle
local function check_openers(items, puzzle)
  -- The script's `variables` may give the walker keys at the start.
  local variables = puzzle.variables
  local all_marks = table.concat(items.marks)
  for _, letter in ipairs(KEY_LETTERS) do
    local held = type(variables) == "table" and variables["keys_" .. letter]
    if type(held) == "number" and held > 0 then
      all_marks = all_marks .. letter
    end
  end
  for index, mark in ipairs(items.marks) do
    local tag = TAG_BY_MARK[mark]
    local opener = OPENER_BY_TAG[tag]
    if opener and not all_marks:find(mark:lower(), 1, true) then
      local message = ("%s %s has no %s, written %s"):format(tag, mark, opener, mark:lower())
      local text = ("This %s has no %s %s."):format(tag, SHAPE_BY_LETTER[mark:lower()], opener)
      slidebox.warn(
        "items",
        message,
        items.lines[index],
        { text = text, cells = { puzzle.cells[index] } }
      )
    end
  end
end

---Checks the script's `items`, and tags the cells with them.
---@param puzzle slidebox.DoorsPuzzle
local function read_items(puzzle)
  local corner = puzzle.cells[#puzzle.cells]
  local size = { columns = corner.column, rows = corner.row }
  local items = grid.read_overlay(size, puzzle.items, "items", "[abcABCxyzXYZ+._]", LEGEND)
  if not items then
    return
  end
  check_places(items, puzzle)
  check_openers(items, puzzle)
  for index, mark in ipairs(items.marks) do
    local tag = TAG_BY_MARK[mark]
    if tag then
      puzzle.cells[index].tags[tag] = mark:lower()
    end
  end
end

---Gives the pieces their looks, and tags the cell where the walker must finish as `exit`.
---@param puzzle slidebox.Puzzle
---@return slidebox.Piece? walker Nil if `start` has none.
local function set_up_pieces(puzzle)
  local found
  for _, piece in ipairs(puzzle.pieces) do
    walker.check_size(piece)
    if piece.id == walker.ID then
      found = piece
      piece.kind = nil
      piece.look = walker.look(puzzle, "doors/walker.svg")
    else
      -- Crates look alike, so any of them may end up where `finish` names one.
      piece.kind = "crate"
      piece.look = walker.CRATE_LOOK
    end
  end
  if found and found.finish then
    found.finish[1].tags.exit = true
  end
  return found
end

---Whether the stairs can be seen. An item on the same cell is drawn in their place.
---@param board slidebox.Board
---@return boolean
local function shows_stairs(board)
  for _, cell in ipairs(board.cells) do
    local tags = cell.tags
    if tags.exit and (tags.key or tags.door or tags.plate or tags.gate) then
      return false
    end
  end
  return true
end

---@param spec slidebox.DoorsSpec `P` is the walker, and every other piece is a crate.
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec, { layers = LAYERS }) --[[@as slidebox.DoorsPuzzle]]
  table.insert(puzzle.fields, "items")
  local walker_piece = set_up_pieces(puzzle)
  if #puzzle.cells > 0 then
    if not walker_piece then
      slidebox.problem(
        "start",
        "start needs a walker, written P",
        nil,
        { text = "Place the walker." }
      )
    end
    if puzzle.items ~= nil then
      read_items(puzzle)
    end
  end

  puzzle.variables = with_defaults({ keys_a = 0, keys_b = 0, keys_c = 0 }, puzzle.variables)
  puzzle.cell_properties = with_defaults({ used = 0 }, puzzle.cell_properties)
  plugin.accept_only(puzzle, shows_stairs)
  puzzle.grab = { walker_piece }
  puzzle.move = puzzle.move or walk
  puzzle.look = puzzle.look or show_keys
  puzzle.floor = puzzle.floor or show_item
  puzzle.metric = puzzle.metric or "steps"
  puzzle.tray = puzzle.tray or { rim = "#5f6672", floor = "#22252b" }
  return puzzle
end
