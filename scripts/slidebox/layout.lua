-- Turns the `start`, `finish` and `tags` grids of a script into cells and pieces.

local slidebox = require "slidebox"
local block_layers = require "slidebox.block_layers"
local grid = require "slidebox.grid"
local groups = require "slidebox.groups"

local START_LEGEND = "letters, digits, _ for empty and + for a wall"
local FINISH_LEGEND = "letters, digits, . for anything, _ for empty and + for a wall"

local layout = {}

---Makes pieces of one split mark interchangeable if they have the same shape. The kind of the first
---shape is the mark itself.
---@param piece slidebox.Block
---@param kind_by_shape table<string, string> The kinds that the piece's mark has so far.
local function set_split_kind(piece, kind_by_shape)
  if not kind_by_shape[piece.shape] then
    local is_first_shape = next(kind_by_shape) == nil
    kind_by_shape[piece.shape] = is_first_shape and piece.id:sub(1, 1) or "like " .. piece.id
  end
  piece.kind = kind_by_shape[piece.shape]
end

---Makes the pieces of `start`, and warns of each one that is in several parts by mistake.
---@param start slidebox.Grid
---@param cells slidebox.Cell[]
---@param grouping slidebox.Grouping
---@return slidebox.Block[]
local function make_pieces(start, cells, grouping)
  local pieces = {}
  local kinds_by_mark = {}
  local start_groups, part_counts = groups.find(start, cells, grouping)
  for index, group in ipairs(start_groups) do
    local mark = group.mark
    local width, height, shape = grid.measure(group.cells)
    local id = mark .. (group.number or "")
    pieces[index] = { id = id, start = group.cells, width = width, height = height, shape = shape }
    if group.number then
      kinds_by_mark[mark] = kinds_by_mark[mark] or {}
      set_split_kind(pieces[index], kinds_by_mark[mark])
    elseif part_counts[mark] > 1 and grouping.split[mark] == nil then
      local message = "piece %s is in %d parts that move as one: give each part its own letter, "
        .. 'or set split = { ["%s"] = "parts" }, or false if that is meant'
      local advice = {
        text = ("Piece %s is in parts that do not touch, and they move as one."):format(mark),
        cells = group.cells,
      }
      slidebox.warn("start", message:format(mark, part_counts[mark], mark), group.line, advice)
    end
  end
  return pieces
end

---@param pieces slidebox.Block[]
---@return table<string, slidebox.Block>
local function index_by_id(pieces)
  local piece_by_id = {}
  for _, piece in ipairs(pieces) do
    piece_by_id[piece.id] = piece
  end
  return piece_by_id
end

---Reports each cell where `finish` and `start` disagree about a wall.
---@param finish slidebox.Grid
---@param cells slidebox.Cell[]
local function check_walls(finish, cells)
  for index, mark in ipairs(finish.marks) do
    local cell = cells[index]
    local message
    if cell.wall and mark ~= "+" and mark ~= "." then
      message = "finish has '%s' on the wall in column %d"
    elseif mark == "+" and not cell.wall then
      message = "finish has '%s' in column %d, where start has no wall"
    end
    if message then
      slidebox.problem("finish", message:format(mark, cell.column), finish.lines[index])
    end
  end
end

---Says why a piece cannot finish on some cells, or returns nil if it can.
---@param piece? slidebox.Block
---@param cells slidebox.Cell[]
---@param can_reshape boolean Whether a move may turn the piece, or change its shape.
---@return string?
local function describe_mismatch(piece, cells, can_reshape)
  local width, height, shape = grid.measure(cells)
  if not piece then
    return "is in finish but not in start"
  elseif can_reshape then
    return nil
  elseif width ~= piece.width or height ~= piece.height then
    return ("is %dx%d in start but %dx%d in finish"):format(
      piece.width,
      piece.height,
      width,
      height
    )
  elseif shape ~= piece.shape then
    return "has one shape in start and another in finish"
  end
  return nil
end

---The first piece of a split mark that has no finish yet, or nil if there is none.
---@param pieces slidebox.Block[]
---@param mark string
---@param shape? string The shape that the piece must have. Nil accepts any.
---@return slidebox.Block?
local function find_unfinished(pieces, mark, shape)
  for _, piece in ipairs(pieces) do
    local has_shape = shape == nil or piece.shape == shape
    if not piece.finish and has_shape and piece.id:byte() == mark:byte() then
      return piece
    end
  end
  return nil
end

---Gives a group of `finish` to a piece of its split mark, preferably one that has its shape.
---@param group slidebox.CellGroup
---@param pieces slidebox.Block[]
---@param can_reshape boolean Whether a move may turn a piece, or change its shape.
local function set_finish_of_split(group, pieces, can_reshape)
  local _, _, shape = grid.measure(group.cells)
  local piece = find_unfinished(pieces, group.mark, shape)
  if not piece and can_reshape then
    piece = find_unfinished(pieces, group.mark)
  end
  if piece then
    piece.finish = group.cells
  else
    local message = "finish has more pieces %s of this shape than start has"
    local advice =
      { text = "No piece is left to end up here. Add one, or erase this.", cells = group.cells }
    slidebox.problem("finish", message:format(group.mark), group.line, advice)
  end
end

---Sets `finish_empty` on the cells and `finish` on the pieces.
---@param finish slidebox.Grid
---@param cells slidebox.Cell[]
---@param pieces slidebox.Block[]
---@param grouping slidebox.Grouping
---@param can_reshape boolean Whether a move may turn a piece, or change its shape.
local function set_finish(finish, cells, pieces, grouping, can_reshape)
  for index, mark in ipairs(finish.marks) do
    cells[index].finish_empty = mark == "_"
  end
  local piece_by_id = index_by_id(pieces)
  local finish_groups = groups.find(finish, cells, grouping)
  for _, group in ipairs(finish_groups) do
    local piece = piece_by_id[group.mark]
    local mismatch = describe_mismatch(piece, group.cells, can_reshape)
    if group.number then
      set_finish_of_split(group, pieces, can_reshape)
    elseif mismatch then
      local message = ("piece %s %s"):format(group.mark, mismatch)
      local advice =
        { text = "No piece fits this goal. Erase it in the finish.", cells = group.cells }
      slidebox.problem("finish", message, group.line, advice)
    else
      piece.finish = group.cells
    end
  end
end

---Copies the characters of each grid in `tags` to the cells.
---@param tags any
---@param start slidebox.Grid
---@param cells slidebox.Cell[]
local function set_tags(tags, start, cells)
  if type(tags) ~= "table" then
    slidebox.problem("tags", "tags must be a table of grids, by name")
    return
  end
  for name, text in pairs(tags) do
    local field = "tags." .. tostring(name)
    local overlay = grid.read_overlay(start, text, field, "%S", "anything but spaces")
    if overlay then
      for index, mark in ipairs(overlay.marks) do
        if mark ~= "." and mark ~= "_" then
          cells[index].tags[name] = mark
        end
      end
    end
  end
end

---Gives pieces the kinds that a script lists for them.
---@param kinds any The script's table of kinds, by piece id.
---@param pieces slidebox.Block[]
---@param is_level? boolean Whether the list is shared by levels, which may each lack some pieces.
function layout.set_kinds(kinds, pieces, is_level)
  if type(kinds) ~= "table" then
    slidebox.problem("kinds", 'kinds must be "shape" or a table of kinds by piece')
    return
  end
  local piece_by_id = index_by_id(pieces)
  for key, kind in pairs(kinds) do
    local id = tostring(key)
    if piece_by_id[id] then
      piece_by_id[id].kind = kind
    elseif #pieces > 0 and not is_level then
      local message = ("kinds names piece %s, which is not in start"):format(id)
      local advice = { text = ("The rules need a piece %s. Draw one with that letter."):format(id) }
      slidebox.problem("kinds." .. id, message, nil, advice)
    end
  end
end

---Makes a script's cells and pieces, and declares the layers that they come from. Both lists are
---empty if its `start` is not a grid.
---@param spec slidebox.BlocksSpec
---@param grouping? slidebox.Grouping By default, each letter or digit is one piece.
---@return slidebox.Cell[] cells, slidebox.Block[] pieces
function layout.read(spec, grouping)
  grouping = grouping or { split = {}, neighbours = groups.SQUARE_NEIGHBOURS }
  block_layers.declare(spec)
  local start = grid.read(spec.start, "start", "[%w_+]", START_LEGEND)
  if not start then
    return {}, {}
  end

  local cells = grid.cells(start.columns, start.rows)
  for index, cell in ipairs(cells) do
    cell.wall = start.marks[index] == "+"
  end

  local pieces = make_pieces(start, cells, grouping)
  if spec.finish ~= nil then
    local finish = grid.read_overlay(start, spec.finish, "finish", "[%w_+.]", FINISH_LEGEND)
    if finish then
      check_walls(finish, cells)
      set_finish(finish, cells, pieces, grouping, spec.move ~= nil)
    end
  end
  if spec.tags then
    set_tags(spec.tags, start, cells)
  end
  return cells, pieces
end

return layout
