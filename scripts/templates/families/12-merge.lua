local merge = require "rules.merge"

return merge {
  title = "Merging Tiles",
  target = 32,
  start = [[
    2 _ _ 4
    _ 8 _ _
    _ _ + _
    2 _ _ _
  ]],
}
