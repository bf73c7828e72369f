-- Tile positions, one to a line, such as `1 2 3/4 5 6/7 0 8`. The hole is 0.

-- A line that begins with two or more numbers, and has a slash and more numbers after them.
local LINE_PATTERN = "\n[ \t]*[%d_]+[ \t,]+[%d_][%d_ \t,]*/[%d_ \t,/]+[#\n]"

---@param _ string
---@param head string
---@return boolean
local function recognise(_, head)
  return ("\n" .. head .. "\n"):find(LINE_PATTERN) ~= nil
end

---@param line string
---@param file slidebox.File
---@return string plugin, table spec
local function read(line, file)
  local without_comment = line:match "^[^#]*"
  local spec = {
    title = "Tiles",
    goal = "Put the tiles in order, with the hole last.",
    start = without_comment,
  }
  if file.number then
    spec.title = "Tiles #" .. file.number
  end
  return "rules.tiles", spec
end

---@type slidebox.Format
return { by_line = true, recognise = recognise, read = read }
