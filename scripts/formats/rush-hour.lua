-- Rush Hour boards of 36 letters, alone or as rows of Michael Fogleman's database: moves, board, cluster size.
-- `o` or `.` is empty, `x` is a wall, and `A` is the car that must leave on the right.
local slidebox = require "slidebox"

local BOARD = "%f[%a.]" .. ("[%a.]"):rep(36) .. "%f[^%a.]"

---Reports a car that is not one straight run of two or more cells, and returns where `A` lies.
---@param board string
---@return integer[]?
local function find_red_car(board)
  local cars, sound = {}, true
  for place, letter in board:gmatch "()([^_+])" do
    cars[letter] = cars[letter] or {}
    table.insert(cars[letter], place - 1)
  end
  for letter, cells in pairs(cars) do
    local first, span = cells[1], cells[#cells] - cells[1]
    local straight = span == #cells - 1 and first % 6 + span < 6
    for _, cell in ipairs(straight and {} or cells) do
      straight = span == 6 * (#cells - 1) and cell % 6 == first % 6
      if not straight then
        break
      end
    end
    if #cells < 2 or not straight then
      sound = slidebox.problem(
        nil,
        ("car %s must be two or more cells in one straight line"):format(letter)
      ) or false
    end
  end
  if sound and not (cars.A and cars.A[2] == cars.A[1] + 1) then
    return slidebox.problem(
      nil,
      "the board needs a car A that lies across, to drive out on the right"
    )
  end
  return sound and cars.A or nil
end

---@type slidebox.Format
return {
  by_line = true,
  recognise = function(_, head)
    return ("\n" .. head .. "\n"):find('\n[%d \t,;"]*' .. BOARD .. '[%d \t,;"]*[#\n]')
  end,
  read = function(line, file)
    local before, letters, after =
      line:match("^[^#]*"):match('^([%s%d,;"]*)(' .. BOARD .. ')([%s%d,;"]*)$')
    if not letters then
      return slidebox.problem(
        nil,
        "expected a board of 36 letters, alone or between its moves and its cluster size"
      )
    end
    local board = letters:gsub("[o.]", "_"):gsub("x", "+")
    local red = find_red_car(board)
    if not red then
      return
    end
    local exit = red[1] // 6 * 6 + 6
    local finish = ("."):rep(exit - #red) .. ("A"):rep(#red) .. ("."):rep(36 - exit)
    -- A number with no cluster size after it may only be a place in a list.
    local par = after:find "%d" and math.tointeger(tonumber(before:match "%d+"))
    return "rules.cars",
      {
        title = file.number and "Rush Hour #" .. file.number or "Rush Hour",
        goal = "Drive the starred car to the exit.",
        difficulty = par and math.min(5, 1 + par // 12),
        par = par,
        proven = par and true,
        start = board:gsub("......", "%0\n"),
        finish = finish:gsub("......", "%0\n"),
      }
  end,
}
