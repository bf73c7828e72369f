-- Turns the `start`, `finish` and `tags` grids of a script into cells and pieces.

local slidebox = require "slidebox"
local grid = require "slidebox.grid"

local layout = {}

---Reads a grid that lies over `start`, and so must have its size.
---@param start slidebox.Grid
---@param text any
---@param field string
---@param alphabet string
---@param legend string
---@return slidebox.Grid?
local function read_overlay(start, text, field, alphabet, legend)
  local overlay = grid.read(text, field, alphabet, legend)
  if overlay and (overlay.columns ~= start.columns or overlay.rows ~= start.rows) then
    local sizes = ("%dx%d but start is %dx%d"):format(
      overlay.columns,
      overlay.rows,
      start.columns,
      start.rows
    )
    return slidebox.problem(field, ("%s is %s"):format(field, sizes))
  end
  return overlay
end

---The cells under each letter or digit, in the order in which they first appear.
---@param marks slidebox.Grid
---@param cells slidebox.Cell[]
---@return { id: string, line: integer, cells: slidebox.Cell[] }[]
local function groups(marks, cells)
  local list, by_id = {}, {}
  for index, id in ipairs(marks.marks) do
    if id ~= "_" and id ~= "+" and id ~= "." then
      if not by_id[id] then
        by_id[id] = { id = id, line = marks.lines[index], cells = {} }
        list[#list + 1] = by_id[id]
      end
      table.insert(by_id[id].cells, cells[index])
    end
  end
  return list
end

---@param finish slidebox.Grid
---@param cells slidebox.Cell[]
---@param pieces table<string, slidebox.Block>
local function set_goal(finish, cells, pieces)
  for index, mark in ipairs(finish.marks) do
    local cell = cells[index]
    if mark ~= "." and (mark == "+") ~= cell.wall then
      local message = cell.wall and "finish has '%s' on the wall in column %d"
        or "finish has '%s' in column %d, where start has no wall"
      slidebox.problem("finish", message:format(mark, cell.column), finish.lines[index])
    end
    cell.finish_empty = mark == "_"
  end
  for _, group in ipairs(groups(finish, cells)) do
    local piece, width, height, shape = pieces[group.id], grid.measure(group.cells)
    local fault
    if not piece then
      fault = "is in finish but not in start"
    elseif width ~= piece.width or height ~= piece.height then
      fault = ("is %dx%d in start but %dx%d in finish"):format(
        piece.width,
        piece.height,
        width,
        height
      )
    elseif shape ~= piece.shape then
      fault = "has one shape in start and another in finish"
    else
      piece.finish = group.cells
    end
    if fault then
      slidebox.problem("finish", ("piece %s %s"):format(group.id, fault), group.line)
    end
  end
end

---@param tags any
---@param start slidebox.Grid
---@param cells slidebox.Cell[]
local function set_tags(tags, start, cells)
  if type(tags) ~= "table" then
    slidebox.problem("tags", "tags must be a table of grids, by name")
    return
  end
  for name, text in pairs(tags) do
    local overlay =
      read_overlay(start, text, "tags." .. tostring(name), "%S", "anything but spaces")
    for index, mark in ipairs(overlay and overlay.marks or {}) do
      cells[index].tags[name] = mark ~= "." and mark ~= "_" and mark or nil
    end
  end
end

---@param kinds any What the script gives as a table of kinds by piece.
---@param pieces slidebox.Block[]
function layout.set_kinds(kinds, pieces)
  if type(kinds) ~= "table" then
    slidebox.problem("kinds", 'kinds must be "shape" or a table of kinds by piece')
    return
  end
  local by_id = {}
  for _, piece in ipairs(pieces) do
    by_id[piece.id] = piece
  end
  for id, kind in pairs(kinds) do
    if by_id[tostring(id)] then
      by_id[tostring(id)].kind = kind
    elseif #pieces > 0 then
      slidebox.problem(
        "kinds." .. tostring(id),
        ("kinds names piece %s, which is not in start"):format(id)
      )
    end
  end
end

---@param spec slidebox.BlocksSpec
---@return slidebox.Cell[] cells, slidebox.Block[] pieces
function layout.read(spec)
  local start =
    grid.read(spec.start, "start", "[%w_+]", "letters, digits, _ for empty and + for a wall")
  if not start then
    return {}, {}
  end
  local cells = grid.cells(start.columns, start.rows)
  for index, cell in ipairs(cells) do
    cell.wall = start.marks[index] == "+"
  end

  local pieces, by_id = {}, {}
  for index, group in ipairs(groups(start, cells)) do
    local width, height, shape = grid.measure(group.cells)
    pieces[index] =
      { id = group.id, start = group.cells, width = width, height = height, shape = shape }
    by_id[group.id] = pieces[index]
  end

  local legend = "letters, digits, . for anything, _ for empty and + for a wall"
  local finish = spec.finish ~= nil
    and read_overlay(start, spec.finish, "finish", "[%w_+.]", legend)
  if finish then
    set_goal(finish, cells, by_id)
  end
  set_tags(spec.tags or {}, start, cells)
  return cells, pieces
end

return layout
