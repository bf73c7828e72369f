-- Edit and save this file while the game is running, and the game reloads it.

local tiles = require "rules.tiles"

return tiles {
  title = "Fifteen",
  goal = "Put the tiles in order, with the hole last.",
  creator = "Noyes Chapman, 1870s",
  keywords = { "15 puzzle", "numbers" },
  difficulty = 1,
  info = [[
    Every deal here can be solved. Finish the top row, then the second, and do the last two together, column by
    column from the left. The last two tiles of a row have to go in as a pair.
  ]],
  columns = 4,
  rows = 4,
  tween = { duration = 130, easing = "easeOutQuad" },
  ---@param cell slidebox.Cell
  ---@return slidebox.Slot
  slots = function(cell)
    return { x = cell.column, y = cell.row, width = 1, height = 1 }
  end,
}
