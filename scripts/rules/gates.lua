-- Blocks on a floor with gates and arrows. Only its owner may enter a gate, and a block may enter
-- or leave an arrow only in the direction that it points.

local slidebox = require "slidebox"
local blocks = require "rules.blocks"
local plugin = require "slidebox.plugin"

local OWNER_COLORS = { "#3f9fd0", "#f0b94d", "#5fbe7f", "#a688dc", "#e58a4e", "#d983a6" }
local PLAIN_BLOCK_COLOR = "#d8cdb6"
local GATE_OPENING =
  { x = 0.1, y = 0.1, width = 0.8, height = 0.84, rounding = 0.12, color = "#000000c8" }

local LABEL_BY_ARROW = { ["^"] = "⬆", v = "⬇", ["<"] = "⬅", [">"] = "➡" }
local ARROW_BY_DIRECTION = { U = "^", D = "v", L = "<", R = ">" }
local OPPOSITE = { U = "D", D = "U", L = "R", R = "L" }

---A brush for the gate of each block whose id can stand in a grid.
---@param puzzle slidebox.Puzzle
---@return slidebox.Brush[]
local function list_gate_brushes(puzzle)
  local brushes = {}
  for _, piece in ipairs(puzzle.pieces) do
    local id = tostring(piece.id)
    if #id == 1 then
      local advice = ("Only block %s may enter these cells."):format(id)
      table.insert(brushes, { label = "Gate for " .. id, advice = advice, mark = id })
    end
  end
  return brushes
end

---@type slidebox.Layers
local LAYERS = {
  {
    field = "tags.gate",
    label = "Gates",
    blank = ".",
    show_marks = false,
    vary = true,
    brushes = list_gate_brushes,
  },
  {
    field = "tags.arrow",
    label = "Arrows",
    blank = ".",
    show_marks = false,
    vary = true,
    brushes = {
      { label = "Up", mark = "^" },
      { label = "Down", mark = "v" },
      { label = "Left", mark = "<" },
      { label = "Right", mark = ">" },
    },
  },
}

---Whether the gates and arrows let a piece step onto some cells.
---@param piece slidebox.Piece
---@param direction string
---@param cells slidebox.Cell[]
---@return boolean
local function floor_allows_step(piece, direction, cells)
  local forward_arrow = ARROW_BY_DIRECTION[direction]
  for _, cell in ipairs(cells) do
    local entering = cell.tags
    local leaving = cell.links[OPPOSITE[direction]].tags
    if entering.gate and entering.gate ~= piece.id then
      return false
    elseif entering.arrow and entering.arrow ~= forward_arrow then
      return false
    elseif leaving.arrow and leaving.arrow ~= forward_arrow then
      return false
    end
  end
  return true
end

---Whether no block stands on another's gate, where no move could have taken it.
---@param board slidebox.Board
---@return boolean
local function respects_gates(board)
  for _, cell in ipairs(board.cells) do
    local piece = cell.tags.gate and board:at(cell)
    if piece and piece.id ~= cell.tags.gate then
      return false
    end
  end
  return true
end

---Tags a cell so that its floor has `look`, unless the script has its own look for that tag.
---@param floors table<string, slidebox.Look>
---@param cell slidebox.Cell
---@param tag string
---@param look slidebox.Look
local function paint_floor(floors, cell, tag, look)
  cell.tags[tag] = true
  floors[tag] = floors[tag] or look
end

---@param arrow string
---@return slidebox.Look
local function arrow_look(arrow)
  return { color = "#1c4a42", label = LABEL_BY_ARROW[arrow], label_color = "#7fe0c8" }
end

---@param owner slidebox.Block
---@return slidebox.Look
local function gate_look(owner)
  local color = owner.look.color
  return { color = color, label = owner.look.label, label_color = color, decals = { GATE_OPENING } }
end

---Checks and paints the gates and arrows. A gate and its owner get the same colour and label.
---@param cells slidebox.Cell[]
---@param piece_by_id table<string, slidebox.Block>
---@param floors table<string, slidebox.Look> The floors' looks are added to this.
local function set_up_floor(cells, piece_by_id, floors)
  local colors_used = 0
  for _, cell in ipairs(cells) do
    local gate = cell.tags.gate
    local arrow = cell.tags.arrow
    local owner = piece_by_id[gate]
    if gate and not owner then
      local message = "the gate at %s is for piece %s, which is not in start"
      local text = ("This gate is for block %s. Draw that block, or erase the gate."):format(gate)
      slidebox.problem(
        "tags.gate",
        message:format(cell.id, gate),
        nil,
        { text = text, cells = { cell } }
      )
    elseif arrow and not LABEL_BY_ARROW[arrow] then
      local message = "tags.arrow has a stray '%s': it takes ^, v, <, > and ."
      slidebox.problem("tags.arrow", message:format(arrow))
    elseif arrow then
      paint_floor(floors, cell, "arrow " .. arrow, arrow_look(arrow))
    end

    if owner then
      -- No other block can stand in for a gate's owner.
      owner.kind = nil
      if not owner.look.label then
        owner.look = { color = OWNER_COLORS[colors_used % #OWNER_COLORS + 1], label = gate }
        colors_used = colors_used + 1
      end
      paint_floor(floors, cell, "gate " .. gate, gate_look(owner))
    end
  end
end

---@param spec slidebox.BlocksSpec The tag `gate` holds owners' ids, and `arrow` holds `^ v < >`.
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec, { layers = LAYERS })

  local piece_by_id = {}
  for _, piece in ipairs(puzzle.pieces) do
    piece_by_id[piece.id] = piece
    if not piece.finish then
      piece.look.color = PLAIN_BLOCK_COLOR
    end
  end

  puzzle.floors = puzzle.floors or {}
  if type(puzzle.floors) == "table" then
    set_up_floor(puzzle.cells, piece_by_id, puzzle.floors)
  else
    -- The host reports the bad `floors`. The gates and arrows are still worth checking.
    set_up_floor(puzzle.cells, piece_by_id, {})
  end

  plugin.accept_only(puzzle, respects_gates)

  local script_can_step = puzzle.can_step
  if script_can_step then
    ---@param piece slidebox.Piece
    ---@param direction string
    ---@param cells slidebox.Cell[]
    ---@return any
    function puzzle.can_step(piece, direction, cells)
      return floor_allows_step(piece, direction, cells) and script_can_step(piece, direction, cells)
    end
  else
    puzzle.can_step = floor_allows_step
  end
  return puzzle
end
