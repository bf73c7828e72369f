-- Rush Hour boards. `o` or `.` is empty, `x` is a wall, and any other letter is part of a car. The
-- red car, which must leave on the right, is `X` if there is one and otherwise `A`.

local slidebox = require "slidebox"
local lines = require "slidebox.lines"
local syntax = require "formats.rush-hour.syntax"

-- On the usual board, the exit is in the third of six rows.
local USUAL_SIDE = 6
local USUAL_EXIT_ROW = 3

---Whether the cells form one unbroken line, across or down.
---@param cells integer[] In reading order, counted from 0.
---@param side integer
---@return boolean
local function is_straight(cells, side)
  local column = cells[1] % side
  local span = cells[#cells] - cells[1]
  if span == #cells - 1 and column + span < side then
    return true
  end
  for _, cell in ipairs(cells) do
    if cell % side ~= column then
      return false
    end
  end
  return span == side * (#cells - 1)
end

---Returns the cells of each car, by its letter. Reports every bad car and returns nil.
---@param start string The board's cells, with `_` for empty and `+` for a wall.
---@param side integer
---@return table<string, integer[]>? cars Cells are counted from 0.
local function find_cars(start, side)
  local cars = {}
  for position = 1, #start do
    local letter = start:sub(position, position)
    local car = cars[letter]
    if car then
      car[#car + 1] = position - 1
    elseif letter ~= "_" and letter ~= "+" then
      cars[letter] = { position - 1 }
    end
  end

  local valid = true
  for letter, cells in pairs(cars) do
    if #cells < 2 or not is_straight(cells, side) then
      local message = "car %s must be two or more cells in one straight line"
      slidebox.problem(nil, message:format(letter), cells[1] // side + 1)
      valid = false
    end
  end
  return valid and cars or nil
end

---Returns the cells of a finish, with the red car at the right end of its row and dots elsewhere.
---Reports a red car that is missing or cannot drive there, and returns nil.
---@param cars table<string, integer[]>
---@param side integer
---@return string?
local function finish_for(cars, side)
  local letter = cars.X and "X" or "A"
  local red_car = cars[letter]
  if not red_car then
    slidebox.problem(nil, "the board needs a red car, written X or A")
    return nil
  elseif red_car[2] ~= red_car[1] + 1 then
    local message = "the red car %s must lie across, to drive out on the right"
    slidebox.problem(nil, message:format(letter))
    return nil
  end
  local row_end = (red_car[1] // side + 1) * side
  local before = ("."):rep(row_end - #red_car)
  local after = ("."):rep(side * side - row_end)
  return before .. letter:rep(#red_car) .. after
end

---Warns if `A` is taken to be the red car, although something else lies across the usual exit row.
---@param board rush_hour.Board
local function warn_of_doubtful_red_car(board)
  if board.side ~= USUAL_SIDE or board.cells:find "X" then
    return
  end
  local row_end = USUAL_EXIT_ROW * USUAL_SIDE
  local row = board.cells:sub(row_end - USUAL_SIDE + 1, row_end)
  local other = row:match "([^o.])%1"
  if other and not row:find "A" then
    local message = "A is taken to be the red car: if that is %s, in row %d, write it as X"
    slidebox.warn(nil, message:format(other, USUAL_EXIT_ROW))
  end
end

---@param name string
---@param head string
---@return boolean
local function recognise(name, head)
  -- The grids of an .ini file can look like boards.
  return not name:find "%.ini$" and #syntax.find_boards(head, 1) > 0
end

---@param text string
---@return slidebox.FoundPuzzle[]
local function find_puzzles(text)
  local boards, prose = syntax.find_boards(text)
  lines.warn_of_prose(prose, "a board")
  return boards
end

---@param text string
---@param file slidebox.File
---@return string? plugin, table? spec
local function read(text, file)
  local board = syntax.read_board(text)
  if not board then
    return nil
  end
  local start = board.cells:gsub("[o.]", "_"):gsub("x", "+")
  local cars = find_cars(start, board.side)
  local finish = cars and finish_for(cars, board.side)
  if not finish then
    return nil
  end
  warn_of_doubtful_red_car(board)

  local row_pattern = ("."):rep(board.side)
  local spec = {
    title = "Rush Hour",
    goal = "Drive the starred car to the exit.",
    start = start:gsub(row_pattern, "%0\n"),
    finish = finish:gsub(row_pattern, "%0\n"),
  }
  if file.number then
    spec.title = "Rush Hour #" .. file.number
  end
  if board.moves then
    spec.par = board.moves
    spec.proven = true
    spec.difficulty = math.min(5, 1 + board.moves // 12)
  end
  return "rules.cars", spec
end

---@type slidebox.Format
return {
  description = "Rush Hour boards",
  by_line = true,
  recognise = recognise,
  find_puzzles = find_puzzles,
  read = read,
}
