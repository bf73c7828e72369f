-- Sokoban levels, alone or in collections, as in .xsb and .sok files.

local slidebox = require "slidebox"
local grid = require "slidebox.grid"
local syntax = require "formats.sokoban.syntax"

local PORTER_ID = "P"
local CRATE_IDS = "ABCDEFGHIJKLMNOQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

-- The letter of every crate, in a level that has more of them than there are letters.
local SHARED_CRATE_ID = "C"

---What one character of a level stands for.
---@class sokoban.Square
---@field wall? boolean
---@field porter? boolean
---@field crate? boolean
---@field mark? boolean

---@type table<string, sokoban.Square>
local SQUARE_BY_CHARACTER = {
  ["#"] = { wall = true },
  [" "] = {},
  ["-"] = {},
  ["_"] = {},
  ["."] = { mark = true },
  ["@"] = { porter = true },
  ["p"] = { porter = true },
  ["+"] = { porter = true, mark = true },
  ["P"] = { porter = true, mark = true },
  ["$"] = { crate = true },
  ["b"] = { crate = true },
  ["*"] = { crate = true, mark = true },
  ["B"] = { crate = true, mark = true },
}
local WALL = SQUARE_BY_CHARACTER["#"]

---Reads rows into a rectangle of squares, in which short rows are filled up with walls. Reports a
---stray character and returns nil.
---@param rows slidebox.Line[]
---@param columns integer
---@return sokoban.Square[]?
local function read_squares(rows, columns)
  local squares = {}
  for _, row in ipairs(rows) do
    for column = 1, columns do
      local character = row.text:sub(column, column)
      local square = character == "" and WALL or SQUARE_BY_CHARACTER[character]
      if not square then
        local stray = row.text:match(".[\128-\191]*", column):gsub("\t", "tab")
        local message = "the level has a stray '%s': it takes # @ + $ * . and a space, - or _"
        slidebox.problem(nil, message:format(stray), row.number)
        return nil
      end
      squares[#squares + 1] = square
    end
  end
  return squares
end

---@param squares sokoban.Square[]
---@param content "porter"|"crate"|"mark"
---@return integer[] indices
local function find_all(squares, content)
  local indices = {}
  for index = 1, #squares do
    if squares[index][content] then
      indices[#indices + 1] = index
    end
  end
  return indices
end

---Reports a level that has not one porter, or not one mark for each crate.
---@param squares sokoban.Square[]
---@return boolean is_valid
local function check_counts(squares)
  local porters = #find_all(squares, "porter")
  local crates = #find_all(squares, "crate")
  local marks = #find_all(squares, "mark")
  if porters ~= 1 then
    slidebox.problem(
      nil,
      ("the level needs one player, written @ or +, and has %d"):format(porters)
    )
    return false
  elseif crates ~= marks or crates == 0 then
    local message = "the level needs as many goals as boxes, and at least one: it has %d for %d"
    slidebox.problem(nil, message:format(marks, crates))
    return false
  end
  return true
end

---Finds the squares that the porter could reach if there were no crates.
---@param squares sokoban.Square[]
---@param columns integer
---@return table<integer, true> is_inside By the index of the square.
local function find_inside(squares, columns)
  local is_inside = {}

  ---@param index integer
  local function visit(index)
    local square = squares[index]
    if not square or square.wall or is_inside[index] then
      return
    end
    is_inside[index] = true
    visit(index - columns)
    visit(index + columns)
    local column = (index - 1) % columns + 1
    if column > 1 then
      visit(index - 1)
    end
    if column < columns then
      visit(index + 1)
    end
  end

  visit(find_all(squares, "porter")[1])
  return is_inside
end

---Turns the floor that the porter could never reach, such as that around the level, into walls.
---@param squares sokoban.Square[]
---@param columns integer
local function fill_outside(squares, columns)
  local is_inside = find_inside(squares, columns)
  for index, square in ipairs(squares) do
    -- A crate without a mark, or a mark without a crate, still has to be solved.
    if not is_inside[index] and square.crate == square.mark then
      squares[index] = WALL
    end
  end
end

---@param marks string[]
---@param columns integer
---@return string
local function write_grid(marks, columns)
  local rows = {}
  for last = columns, #marks, columns do
    table.insert(rows, table.concat(marks, "", last - columns + 1, last))
  end
  return table.concat(rows, "\n")
end

---Sets `start` and `finish` and, if there are too many crates for a letter each, `split`.
---@param spec table
---@param squares sokoban.Square[]
---@param columns integer
local function set_grids(spec, squares, columns)
  local start = {}
  local finish = {}
  for index, square in ipairs(squares) do
    start[index] = square.wall and "+" or "_"
    finish[index] = "."
  end
  start[find_all(squares, "porter")[1]] = PORTER_ID

  local crates = find_all(squares, "crate")
  local marks = find_all(squares, "mark")
  if #crates > #CRATE_IDS then
    spec.split = { [SHARED_CRATE_ID] = "cells" }
  end
  for number, index in ipairs(crates) do
    local id = spec.split and SHARED_CRATE_ID or CRATE_IDS:sub(number, number)
    start[index] = id
    finish[marks[number]] = id
  end
  spec.start = write_grid(start, columns)
  spec.finish = write_grid(finish, columns)
end

---A level that has no title, or only a number, is named after its file.
---@param title? string
---@param file slidebox.File
---@return string
local function full_title(title, file)
  if title and not title:find "^%d+$" then
    return title
  end
  local collection = file.stem and file.stem:gsub("^%l", string.upper) or "Sokoban"
  local number = title or file.number
  return number and collection .. " #" .. number or collection
end

---@param name string
---@param head string
---@return boolean
local function recognise(name, head)
  return name:find "%.xsb$" ~= nil or name:find "%.sok$" ~= nil or #syntax.find_levels(head) > 0
end

---@param text string
---@param file slidebox.File
---@return string? plugin, table? spec
local function read(text, file)
  local level = syntax.read_level(text)
  if not level then
    return nil
  end
  local columns = 0
  for _, row in ipairs(level.rows) do
    columns = math.max(columns, #row.text)
  end
  if columns * #level.rows > grid.MAX_CELLS then
    slidebox.problem(nil, ("the level is past the limit of %d cells"):format(grid.MAX_CELLS))
    return nil
  end
  local squares = read_squares(level.rows, columns)
  if not squares or not check_counts(squares) then
    return nil
  end
  fill_outside(squares, columns)

  local spec = {
    title = full_title(level.title, file),
    goal = "Push every crate onto a mark.",
    creator = level.author,
  }
  set_grids(spec, squares, columns)
  return "rules.crates", spec
end

---@type slidebox.Format
return {
  description = "Sokoban levels",
  recognise = recognise,
  find_puzzles = syntax.find_levels,
  read = read,
}
