-- Floors that a plugin paints, and that a script can repaint through its own `floors`.

local floors = {}

---Adds a plugin's looks to the puzzle's `floors`. The script's look for the same tag is kept.
---@param puzzle table
---@param look_by_tag table<string, slidebox.Look>
function floors.add(puzzle, look_by_tag)
  local given = puzzle.floors or {}
  if type(given) ~= "table" then
    -- The host reports a `floors` that is not a table.
    return
  end
  -- The puzzles of a pack may share the script's table, so it must not be changed.
  puzzle.floors = {}
  for tag, look in pairs(look_by_tag) do
    puzzle.floors[tag] = look
  end
  for tag, look in pairs(given) do
    puzzle.floors[tag] = look
  end
end

return floors
