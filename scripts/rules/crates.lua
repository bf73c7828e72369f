-- Sokoban: a porter pushes crates onto marks, one at a time, and cannot pull them.

local slidebox = require "slidebox"
local blocks = require "rules.blocks"
local plugin = require "slidebox.plugin"
local run_length = require "slidebox.run_length"
local walker = require "slidebox.walker"

local PORTER_ID = walker.ID

-- A white tick on a green disc. It is in a corner, to leave room for a label that a script adds.
---@type slidebox.Look
local ON_MARK_LOOK = {
  decals = {
    { x = 0.56, y = 0.56, width = 0.38, height = 0.38, rounding = 1, color = "#fff" },
    { x = 0.585, y = 0.585, width = 0.33, height = 0.33, rounding = 1, color = "#1f8f52" },
    { x = 0.63, y = 0.76, width = 0.13, height = 0.05, rounding = 1, angle = 45, color = "#fff" },
    { x = 0.67, y = 0.73, width = 0.22, height = 0.05, rounding = 1, angle = -50, color = "#fff" },
  },
}

---@param puzzle table
---@return slidebox.Brush[]
local function list_finish_brushes(puzzle)
  return { walker.mark_brush(puzzle, "Click to put down a mark. There is one for each crate.") }
end

---@type slidebox.Layers
local LAYERS = {
  walker.start_layer "Porter",
  { field = "finish", label = "Marks", vary = true, brushes = list_finish_brushes },
}

---Tags a cell as `safe`, along with every cell from which a lone crate could be pushed to it.
---@param cell slidebox.Cell
local function tag_safe_cells(cell)
  cell.tags.safe = true
  for direction, crate_cell in pairs(cell.links) do
    local porter_cell = crate_cell.links[direction]
    local can_push = porter_cell and not porter_cell.wall and not crate_cell.wall
    if can_push and not crate_cell.tags.safe then
      tag_safe_cells(crate_cell)
    end
  end
end

---Steps the porter, and the crate in front of it if there is one.
---@param board slidebox.Board
---@param porter slidebox.Piece
---@param direction string
---@return boolean? allowed, string? reason
local function push(board, porter, direction)
  local ahead = board:where(porter)[1].links[direction]
  local crate = ahead and board:at(ahead)
  if crate and not board:step(crate, direction) then
    return false, "There is no room behind the crate."
  end
  board:step(porter, direction)
end

---The cells from which a crate can never reach a mark.
---@param board slidebox.Board
---@return slidebox.Cell[]
local function find_unsafe_cells(board)
  local cells = {}
  for _, cell in ipairs(board.cells) do
    if not cell.wall and not cell.tags.safe then
      table.insert(cells, cell)
    end
  end
  return cells
end

---@param board slidebox.Board
---@return boolean
local function has_crates(board)
  for _, piece in ipairs(board.pieces) do
    if piece.kind == "crate" then
      return true
    end
  end
  return false
end

---Translates a LURD string, such as `ullDR` or `3r2U`. Capitals, which mark pushes, are not checked.
---@param word string
---@return string? move Nil if the word is not such a string.
local function translate_moves(word)
  local path = run_length.expand(word:upper())
  if not path or not path:find "^[LURD]+$" then
    return nil
  end
  return PORTER_ID .. ":" .. path
end

---@param spec slidebox.BlocksSpec `P` is the porter, and every other piece is a crate.
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec, { layers = LAYERS })

  local porter
  ---@type table<slidebox.Cell, true>
  local is_mark = {}
  for _, piece in ipairs(puzzle.pieces) do
    walker.check_size(piece)
    if piece.id == PORTER_ID then
      porter = piece
      piece.kind = nil
      piece.look = walker.look(puzzle, "porter.svg")
    elseif piece.finish then
      piece.kind = "crate"
      piece.look = walker.CRATE_LOOK
      is_mark[piece.finish[1]] = true
      tag_safe_cells(piece.finish[1])
    else
      piece.look = walker.CRATE_LOOK
      local advice = { text = "Put down a mark for every crate.", cells = piece.start }
      slidebox.problem("finish", ("crate %s has no mark in finish"):format(piece.id), nil, advice)
    end
  end
  if not porter then
    slidebox.problem(
      "start",
      "start needs a porter, written P",
      nil,
      { text = "Place the porter." }
    )
  end

  ---Puts a tick on a crate that is on a mark.
  ---@param board slidebox.Board
  ---@param piece slidebox.Piece
  ---@return slidebox.Look?
  local function look(board, piece)
    if piece.kind == "crate" and is_mark[board:where(piece)[1]] then
      return ON_MARK_LOOK
    end
    return nil
  end

  -- These are found at the first use, because a script may change the cells after the plugin. They
  -- are the same in every position, so the hook may keep them.
  ---@type slidebox.Cell[]?
  local unsafe_cells

  ---Whether some crate is on a cell from which it can never reach a mark.
  ---@param board slidebox.Board
  ---@return boolean
  local function has_stranded_crate(board)
    unsafe_cells = unsafe_cells or find_unsafe_cells(board)
    return has_crates(board) and board:any_on("crate", unsafe_cells)
  end

  if not plugin.is_own_field(puzzle, "look") then
    puzzle.look = puzzle.look or look
  end
  puzzle.grab = { porter }
  puzzle.move = puzzle.move or push
  puzzle.lost = puzzle.lost or has_stranded_crate
  puzzle.notation = puzzle.notation or translate_moves
  puzzle.metric = puzzle.metric or "steps"
  puzzle.tray = puzzle.tray or { rim = "#8a5444", floor = "#26282c" }
  if puzzle.payoff == nil and not plugin.is_own_field(puzzle, "payoff") then
    -- A crate stays on its mark, even if that lies at an exit.
    puzzle.payoff = { pieces = {} }
  end
  return puzzle
end
