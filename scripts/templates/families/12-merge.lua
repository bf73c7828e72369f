local merge = require "rules.merge"

return merge {
  title = "Merging Tiles",
  target = 16,
  start = [[
    2 _ 4
    _ 8 _
    2 _ _
  ]],
}
