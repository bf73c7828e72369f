-- Blocks on a floor with gates, which admit one block each, and arrows, which are crossed one way only.

local slidebox = require "slidebox"
local blocks = require "rules.blocks"

local LIVERIES = { "#3f9fd0", "#f0b94d", "#5fbe7f", "#a688dc", "#e58a4e", "#d983a6" }
local PLAIN, MINT = "#d8cdb6", "#7fe0c8"
local OPENING =
  { x = 0.1, y = 0.1, width = 0.8, height = 0.84, rounding = 0.12, color = "#000000c8" }
local SIGNS = { ["^"] = "⬆", v = "⬇", ["<"] = "⬅", [">"] = "➡" }
local ALONG, BACK = { U = "^", D = "v", L = "<", R = ">" }, { U = "D", D = "U", L = "R", R = "L" }

---@param piece slidebox.Piece
---@param direction string
---@param cells slidebox.Cell[]
---@return boolean
local function may_pass(piece, direction, cells)
  local along = ALONG[direction]
  for _, cell in ipairs(cells) do
    local onto, off = cell.tags, cell.links[BACK[direction]].tags
    if
      (onto.gate or piece.id) ~= piece.id
      or (onto.arrow or along) ~= along
      or (off.arrow or along) ~= along
    then
      return false
    end
  end
  return true
end

---@param spec slidebox.BlocksSpec With the tags `gate`, of the blocks' ids, and `arrow`, of `^`, `v`, `<` and `>`.
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec)
  local permitted, by_id, owners = puzzle.can_step, {}, 0
  local floors = type(puzzle.floors) == "table" and puzzle.floors or {}
  for _, piece in ipairs(puzzle.pieces) do
    by_id[piece.id], piece.look.color = piece, piece.finish and piece.look.color or PLAIN
  end
  for _, cell in ipairs(puzzle.cells) do
    local gate, arrow, owner = cell.tags.gate, cell.tags.arrow, by_id[cell.tags.gate]
    if gate and not owner then
      slidebox.problem(
        "tags.gate",
        ("the gate at %s is for piece %s, which is not in start"):format(cell.id, gate)
      )
    elseif arrow and not SIGNS[arrow] then
      slidebox.problem(
        "tags.arrow",
        ("tags.arrow has a stray '%s': it takes ^, v, <, > and ."):format(arrow)
      )
    elseif arrow then
      local tag = "arrow " .. arrow
      cell.tags[tag], floors[tag] =
        true, floors[tag] or { color = "#1c4a42", label = SIGNS[arrow], label_color = MINT }
    end
    if owner and not owner.look.label then
      owner.look, owners = { color = LIVERIES[owners % #LIVERIES + 1], label = gate }, owners + 1
    end
    if owner then
      local color, tag = owner.look.color, "gate " .. gate
      local gateway =
        { color = color, label = owner.look.label, label_color = color, decals = { OPENING } }
      cell.tags[tag], floors[tag], owner.kind = true, floors[tag] or gateway, nil
    end
  end
  puzzle.floors = puzzle.floors or floors
  puzzle.can_step = permitted and function(...)
    return may_pass(...) and permitted(...)
  end or may_pass
  return puzzle
end
