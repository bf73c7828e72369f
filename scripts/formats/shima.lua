-- The .ini files of Remco Schellekens's SHIMA. docs/formats.md lists the keywords.

local slidebox = require "slidebox"
local lines = require "slidebox.lines"

-- The keywords whose value is a grid, which goes on over the following lines.
local GRID_KEYWORDS = { start = true, finish = true }

-- Every keyword, with the field under which an error in its value is reported.
local FIELD_BY_KEYWORD = {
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

local BOOLEAN_BY_WORD = {
  yes = true,
  y = true,
  on = true,
  ["true"] = true,
  ["1"] = true,
  no = false,
  n = false,
  off = false,
  ["false"] = false,
  ["0"] = false,
}

---What has been read of an .ini file so far.
---@class shima.Ini
---@field values table<string, string> The text of each keyword.
---@field lines table<string, integer> The line on which each field begins.
---@field open_grid? string The keyword of the grid that the next row belongs to.

---@param text string
---@return string
local function without_comment(text)
  return lines.trim(text:match "^[^#]*")
end

---Whether a line could be a row of a grid, with or without spaces between all of its cells.
---@param line string
---@return boolean
local function looks_like_row(line)
  if line:find "^[%w_+.]+$" then
    return true
  end
  return not line:find "%S%S" and not line:find "[^%w%s_+.]"
end

---@param ini shima.Ini
---@param grid string The grid's keyword.
---@param row string
local function append_row(ini, grid, row)
  ini.values[grid] = ini.values[grid] .. without_comment(row):gsub("%s", "") .. "\n"
end

---Reports a keyword that appears for the second time, unless that is harmless.
---@param keyword string
---@param is_same_value boolean
---@param line_number integer
local function report_repeat(keyword, is_same_value, line_number)
  local message = keyword .. " is given twice"
  if GRID_KEYWORDS[keyword] or (keyword == "movement" and not is_same_value) then
    slidebox.problem(nil, message, line_number)
  elseif not is_same_value then
    slidebox.warn(nil, message, line_number)
  end
end

---Reads a `keyword:value` line.
---@param ini shima.Ini
---@param keyword string In lower case.
---@param value string
---@param line_number integer
local function read_keyword(ini, keyword, value, line_number)
  ini.open_grid = nil
  local field = FIELD_BY_KEYWORD[keyword]
  if not field then
    slidebox.warn(nil, ("unknown keyword '%s'"):format(keyword), line_number)
    return
  end
  if ini.values[keyword] then
    report_repeat(keyword, ini.values[keyword] == value, line_number)
  end

  ini.lines[field] = line_number
  if GRID_KEYWORDS[keyword] then
    ini.open_grid = keyword
    ini.values[keyword] = ""
    if without_comment(value) ~= "" then
      append_row(ini, keyword, value)
    end
  elseif keyword == "shufflefirst" and without_comment(value) == "" then
    ini.values[keyword] = "yes"
  else
    ini.values[keyword] = value
  end
end

---@param ini shima.Ini
---@param line string With no spaces at either end.
---@param line_number integer
local function read_line(ini, line, line_number)
  local grid = ini.open_grid
  local keyword, value = line:match "^([%w_ ]-)%s*:%s*(.*)"
  if line == "" or line:find "^#" then
    -- A blank line or a comment ends a grid, but only after its first row.
    if grid and ini.values[grid] ~= "" then
      ini.open_grid = nil
    end
  elseif keyword then
    read_keyword(ini, keyword:lower(), value, line_number)
  elseif grid then
    if ini.values[grid] == "" then
      ini.lines[grid] = line_number
    end
    append_row(ini, grid, line)
  elseif looks_like_row(without_comment(line)) then
    local message = "this row belongs to no grid: a blank line or a comment ends start and finish"
    slidebox.problem(nil, message, line_number)
  else
    slidebox.warn(nil, "this line is not keyword:value, and is ignored", line_number)
  end
end

---Reads a whole file. A keyword whose value ends up empty counts as missing.
---@param text string
---@return shima.Ini
local function parse(text)
  ---@type shima.Ini
  local ini = { values = {}, lines = {} }
  for _, line in ipairs(lines.of(text)) do
    read_line(ini, lines.trim(line.text), line.number)
  end
  for keyword, value in pairs(ini.values) do
    if value == "" then
      ini.values[keyword] = nil
    end
  end
  return ini
end

---Warns unless the text is a whole number of stars from 0 to 5, and returns the nearest that is.
---@param text string
---@return integer? stars Nil if the text is not a whole number.
local function read_difficulty(text)
  local stars = math.tointeger(tonumber(text))
  if not stars or stars < 0 or stars > 5 then
    slidebox.warn("difficulty", "difficulty should be a whole number from 0 to 5")
  end
  return stars and math.max(0, math.min(5, stars))
end

---Reads `pospieces`, which says where the grid lies on the background, in pixels.
---@param text? string
---@return number? x, number? y
local function read_offset(text)
  if not text then
    return nil, nil
  end
  local x, y = text:match "^(%d%d?%d?%d?%d?)%s*[,; ]%s*(%d%d?%d?%d?%d?)$"
  if not x then
    slidebox.warn("pospieces", "pospieces should be two whole numbers, such as 50,50")
  end
  return tonumber(x), tonumber(y)
end

---@param spec table
---@param values table<string, string>
local function set_pictures(spec, values)
  local x, y = read_offset(values.pospieces)
  if values.background then
    spec.background = { file = values.background, x = x, y = y }
  end
  if values.pieces then
    spec.picture = { file = values.pieces, sheet = true }
  end
  if values.info then
    spec.info = { picture = values.info }
  end
  spec.preview = values.preview
end

---Applies `shufflefirst` and `movement`.
---@param spec table
---@param values table<string, string>
---@return string plugin The name of the rule plugin that `movement` calls for.
local function set_rules(spec, values)
  local shuffle_first = BOOLEAN_BY_WORD[without_comment(values.shufflefirst or "no"):lower()]
  local movement = values.movement and values.movement:lower()
  if shuffle_first == nil then
    slidebox.problem("shuffle", "shufflefirst must be yes or no")
  elseif movement and movement ~= "shortest" and movement ~= "longest" then
    slidebox.problem("movement", "movement must be shortest or longest")
  end

  if shuffle_first then
    spec.shuffle = { moves = 300, seed = 1 }
  end
  if movement == "longest" then
    spec.across = true
  end
  if movement then
    return "rules.cars"
  end
  return "rules.blocks"
end

---Claims .ini files, except those of other programs, which begin with a `[section]`.
---@param name string
---@param head string
---@return boolean
local function recognise(name, head)
  if not name:find "%.ini$" or name == "desktop.ini" then
    return false
  end
  return not head:find "^%s*%["
end

---@param text string
---@param file slidebox.File
---@return string? plugin, table? spec, table<string, integer> lines
local function read(text, file)
  local ini = parse(text)
  local values = ini.values
  local spec = {
    title = values.title or file.stem,
    goal = values.goal,
    creator = values.creator,
    start = values.start,
    finish = values.finish,
  }
  if values.difficulty then
    spec.difficulty = read_difficulty(values.difficulty)
  end
  set_pictures(spec, values)
  for keyword in pairs(GRID_KEYWORDS) do
    if not values[keyword] then
      slidebox.problem(keyword, ("there are no rows for '%s:'"):format(keyword))
    end
  end
  local plugin = set_rules(spec, values)

  if not spec.start or not spec.finish then
    return nil, nil, ini.lines
  end
  return plugin, spec, ini.lines
end

---@type slidebox.Format
return { description = "SHIMA's .ini files", recognise = recognise, read = read }
