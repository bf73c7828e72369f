-- The .ini files of Remco Schellekens's SHIMA. docs/formats.md lists the keywords.
local slidebox = require "slidebox"

local GRIDS = { start = true, finish = true }
-- Each keyword, and the field that a fault in it would be reported for.
local FIELDS = {
  title = "title",
  goal = "goal",
  creator = "creator",
  difficulty = "difficulty",
  start = "start",
  finish = "finish",
  preview = "preview",
  background = "background",
  pieces = "picture",
  pospieces = "pospieces",
  info = "info",
  shufflefirst = "shuffle",
  movement = "movement",
}
local ANSWERS = {
  yes = true,
  ["true"] = true,
  ["1"] = true,
  on = true,
  no = false,
  ["false"] = false,
  ["0"] = false,
}

---@param text string
---@return table<string, string> values, table<string, integer> lines By keyword, and by field.
local function parse(text)
  local values, lines, number, grid = {}, {}, 0, nil
  for raw in text:gsub("\u{a0}", " "):gmatch "[^\n]*" do
    local line = raw:match "%S.*%S" or raw:match "%S" or ""
    local keyword, value = line:match "^([%w_ ]-)%s*:%s*(.*)"
    number, keyword = number + 1, keyword and keyword:lower()
    if line == "" or line:find "^#" then
      -- Before the first row, neither ends a grid.
      grid = grid and values[grid] == "" and grid or nil
    elseif keyword and not FIELDS[keyword] then
      grid = slidebox.warn(nil, ("unknown keyword '%s'"):format(keyword), number)
    elseif keyword then
      if values[keyword] and (GRIDS[keyword] or values[keyword] ~= value) then
        local report = (GRIDS[keyword] or keyword == "movement") and slidebox.problem
          or slidebox.warn
        report(nil, keyword .. " is given twice", number)
      end
      grid, lines[FIELDS[keyword]] = GRIDS[keyword] and keyword or nil, number
      values[keyword] = grid and value ~= "" and value:gsub("%s", "") .. "\n" or value
    elseif grid then
      lines[grid] = values[grid] == "" and number or lines[grid]
      values[grid] = values[grid] .. line:gsub("%s", "") .. "\n"
    elseif line:find "^[%w_+.]+$" or not line:find "%S%S" and not line:find "[^%w%s_+.]" then
      slidebox.problem(
        nil,
        "this row belongs to no grid: a blank line or a remark ends start and finish",
        number
      )
    else
      slidebox.warn(nil, "this line is not keyword:value, and is ignored", number)
    end
  end
  for keyword, value in pairs(values) do
    values[keyword] = value ~= "" and value or nil
  end
  return values, lines
end

---@param values table<string, string>
---@param spec table
local function read_looks(values, spec)
  local stars = math.tointeger(tonumber(values.difficulty))
  spec.difficulty = stars and math.max(0, math.min(5, stars))
  if values.difficulty and (not stars or stars ~= spec.difficulty) then
    slidebox.warn("difficulty", "difficulty should be a whole number from 0 to 5")
  end
  local x, y = (values.pospieces or ""):match "^(%d%d?%d?%d?%d?)%s*[,; ]%s*(%d%d?%d?%d?%d?)$"
  if values.pospieces and not x then
    slidebox.warn("pospieces", "pospieces should be two whole numbers, such as 50,50")
  end
  spec.background = values.background
    and { file = values.background, x = tonumber(x), y = tonumber(y) }
  spec.picture = values.pieces and { file = values.pieces, sheet = true }
  spec.preview, spec.info = values.preview, values.info and { picture = values.info }
end

---@type slidebox.Format
return {
  recognise = function(name, head)
    return name:find "%.ini$" and name ~= "desktop.ini" and not head:find "^%s*%["
  end,
  read = function(text, file)
    local values, lines = parse(text)
    local spec = { title = values.title or file.stem, goal = values.goal, creator = values.creator }
    read_looks(values, spec)
    for keyword in pairs(GRIDS) do
      spec[keyword] = values[keyword]
        or slidebox.problem(keyword, ("there are no rows for '%s:'"):format(keyword))
    end
    local shuffled, movement =
      ANSWERS[(values.shufflefirst or "no"):lower()], (values.movement or ""):lower()
    if shuffled == nil then
      slidebox.problem("shuffle", "shufflefirst must be yes or no")
    elseif movement ~= "" and movement ~= "shortest" and movement ~= "longest" then
      slidebox.problem("movement", "movement must be shortest or longest")
    end
    spec.shuffle, spec.across =
      shuffled and { moves = 300, seed = 1 } or nil, movement == "longest" or nil
    if spec.start and spec.finish then
      return movement == "" and "rules.blocks" or "rules.cars", spec, lines
    end
    return nil, nil, lines
  end,
}
