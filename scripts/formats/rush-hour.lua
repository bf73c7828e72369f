-- Rush Hour boards of 36 letters, alone or as rows of Michael Fogleman's database (moves, board,
-- cluster size). `o` or `.` is empty, `x` is a wall, and `A` is the car that leaves on the right.

local slidebox = require "slidebox"

local SIDE = 6
local BOARD_PATTERN = "%f[%a.]" .. ("[%a.]"):rep(SIDE * SIDE) .. "%f[^%a.]"
local ROW_PATTERN = ("."):rep(SIDE)

---Whether the cells form one unbroken line, across or down.
---@param cells integer[] In reading order, counted from 0.
---@return boolean
local function is_straight(cells)
  local column = cells[1] % SIDE
  local span = cells[#cells] - cells[1]
  if span == #cells - 1 and column + span < SIDE then
    return true
  end
  for _, cell in ipairs(cells) do
    if cell % SIDE ~= column then
      return false
    end
  end
  return span == SIDE * (#cells - 1)
end

---Checks every car and returns the cells of `A`. Reports a bad board and returns nil.
---@param board string
---@return integer[]? cells Counted from 0.
local function find_red_car(board)
  local cars = {}
  for position, letter in board:gmatch "()([^_+])" do
    cars[letter] = cars[letter] or {}
    table.insert(cars[letter], position - 1)
  end

  local valid = true
  for letter, cells in pairs(cars) do
    if #cells < 2 or not is_straight(cells) then
      local message = "car %s must be two or more cells in one straight line"
      slidebox.problem(nil, message:format(letter))
      valid = false
    end
  end
  if not valid then
    return nil
  end

  local red_car = cars.A
  if not red_car or red_car[2] ~= red_car[1] + 1 then
    slidebox.problem(nil, "the board needs a car A that lies across, to drive out on the right")
    return nil
  end
  return red_car
end

---The board's 36 characters with the red car at the right end of its row, and dots elsewhere.
---@param red_car integer[]
---@return string
local function finish_for(red_car)
  local row_end = (red_car[1] // SIDE + 1) * SIDE
  local before = ("."):rep(row_end - #red_car)
  local after = ("."):rep(SIDE * SIDE - row_end)
  return before .. ("A"):rep(#red_car) .. after
end

---@param _ string
---@param head string
---@return boolean
local function recognise(_, head)
  local line_pattern = '\n[%d \t,;"]*' .. BOARD_PATTERN .. '[%d \t,;"]*[#\n]'
  return ("\n" .. head .. "\n"):find(line_pattern) ~= nil
end

---@param line string
---@param file slidebox.File
---@return string? plugin, table? spec
local function read(line, file)
  local without_comment = line:match "^[^#]*"
  local line_pattern = '^([%s%d,;"]*)(' .. BOARD_PATTERN .. ')([%s%d,;"]*)$'
  local before, letters, after = without_comment:match(line_pattern)
  if not letters then
    local message =
      "expected a board of 36 letters, alone or between its moves and its cluster size"
    slidebox.problem(nil, message)
    return nil
  end

  local board = letters:gsub("[o.]", "_"):gsub("x", "+")
  local red_car = find_red_car(board)
  if not red_car then
    return nil
  end

  local spec = {
    title = "Rush Hour",
    goal = "Drive the starred car to the exit.",
    start = board:gsub(ROW_PATTERN, "%0\n"),
    finish = finish_for(red_car):gsub(ROW_PATTERN, "%0\n"),
  }
  if file.number then
    spec.title = "Rush Hour #" .. file.number
  end

  -- Without a cluster size after the board, the number before it may be just a serial number.
  local moves = math.tointeger(tonumber(before:match "%d+"))
  if moves and after:find "%d" then
    spec.par = moves
    spec.proven = true
    spec.difficulty = math.min(5, 1 + moves // 12)
  end
  return "rules.cars", spec
end

---@type slidebox.Format
return { by_line = true, recognise = recognise, read = read }
