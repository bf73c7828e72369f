-- The layers of a layout of blocks: `start`, `finish` and each of the script's `tags`.

local layers = require "slidebox.layers"

local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

-- Matches one character of a grid of tags that gives its cell the tag.
local TAG_MARK = "[^%s/._\128-\191][\128-\191]*"
-- The mark that is offered for a tag that no cell has yet.
local FIRST_TAG_MARK = "x"

local block_layers = {}

---The letters of which the script's `split` makes several pieces, in sorted order.
---@param puzzle table
---@return string[]
function block_layers.split_marks(puzzle)
  local marks = {}
  if type(puzzle.split) == "table" then
    for mark, way in pairs(puzzle.split) do
      if (way == "cells" or way == "parts") and tostring(mark):find "^%w$" then
        table.insert(marks, tostring(mark))
      end
    end
  end
  return marks
end

---The letters and digits that each stand for one piece.
---@param puzzle table
---@return string
function block_layers.piece_marks(puzzle)
  local marks = LETTERS
  for _, mark in ipairs(block_layers.split_marks(puzzle)) do
    marks = marks:gsub(mark, "")
  end
  return marks
end

---The layer `start`, with another name for what its first brush draws.
---@param name string Such as "Car".
---@return slidebox.Layer
function block_layers.start(name)
  local advice = ("Drag from an empty cell for a new %s, or from one to add to it."):format(
    name:lower()
  )

  ---@param puzzle table
  ---@return slidebox.Brush[]
  local function list_brushes(puzzle)
    local brushes = { { label = name, advice = advice, marks = block_layers.piece_marks(puzzle) } }
    for _, mark in ipairs(block_layers.split_marks(puzzle)) do
      table.insert(brushes, { label = name .. " " .. mark, mark = mark })
    end
    table.insert(brushes, layers.WALL)
    return brushes
  end

  return { field = "start", label = "Start", role = "start", blank = "_", brushes = list_brushes }
end

---@param puzzle table
---@return slidebox.Brush[]
local function list_finish_brushes(puzzle)
  local brushes = {}
  for _, mark in ipairs(block_layers.split_marks(puzzle)) do
    table.insert(brushes, { label = "Goal for " .. mark, mark = mark })
  end
  table.insert(brushes, layers.MUST_BE_EMPTY)
  return brushes
end

---@type slidebox.Layers
local START_AND_FINISH = {
  block_layers.start "Piece",
  {
    field = "finish",
    label = "Finish",
    role = "finish",
    blank = ".",
    brushes = list_finish_brushes,
  },
}

---Adds each grid in a table's `tags` to the list that `grids_by_name` has for its tag.
---@param owner any A script's table, or one of its `levels`.
---@param grids_by_name table<string, any[]>
local function collect_tags(owner, grids_by_name)
  if type(owner) ~= "table" or type(owner.tags) ~= "table" then
    return
  end
  for name, text in pairs(owner.tags) do
    -- A dot separates the parts of a field's name, so a tag that has one cannot be a layer.
    if type(name) == "string" and not name:find(".", 1, true) then
      grids_by_name[name] = grids_by_name[name] or {}
      table.insert(grids_by_name[name], text)
    end
  end
end

---The layer of one tag, with a brush for each mark that its grids have.
---@param name string
---@param grids any[]
---@return slidebox.Layer
local function tag_layer(name, grids)
  local short_name = name:sub(1, (utf8.offset(name, 17) or #name + 1) - 1)
  local label = short_name:gsub("^%l", string.upper)

  ---@return slidebox.Brush[]
  local function list_brushes()
    local marks = layers.marks_in(grids, TAG_MARK)
    local brushes = { { label = label, mark = FIRST_TAG_MARK } }
    for index, mark in ipairs(marks) do
      brushes[index] = { label = #marks > 1 and label .. " " .. mark or label, mark = mark }
    end
    return brushes
  end

  return {
    field = "tags." .. name,
    label = label,
    blank = ".",
    show_marks = true,
    brushes = list_brushes,
  }
end

---Declares `start`, `finish`, and each tag that the puzzle or another level of its script has.
---@param puzzle table The result of `plugin.begin`.
function block_layers.declare(puzzle)
  layers.declare(puzzle, START_AND_FINISH)
  local grids_by_name = {}
  collect_tags(puzzle, grids_by_name)
  if type(puzzle.levels) == "table" then
    for _, level in ipairs(puzzle.levels) do
      collect_tags(level, grids_by_name)
    end
  end
  for name, grids in pairs(grids_by_name) do
    layers.declare(puzzle, { tag_layer(name, grids) })
  end
end

return block_layers
