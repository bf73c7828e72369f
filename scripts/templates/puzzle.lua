-- A plugin supplies the rules.
-- There are also rules.cars, tiles, gates, glide, tilt, crates, hex and more.
local blocks = require "rules.blocks"

return blocks {
  title = "{{title}}",
  goal = "Bring the starred block to the bottom right.",
  difficulty = 1, -- from 0, which is very easy, to 5

  -- A letter or digit is a piece, _ is empty and + is a wall.
  start = [[
    AABC
    AABD
    EFF_
    EG__
    +GH_
  ]],

  -- Where pieces must end up. A dot is "anything", and _ is "must be empty".
  finish = [[
    ....
    ....
    ....
    ..AA
    ..AA
  ]],

  -- Colours and labels, by piece.
  looks = { H = { color = "#9479c4", label = "♪" } },

  -- Take the dashes away to try a rule of your own: pieces glide until something stops them.
  -- move = function(board, piece, direction)
  --   while board:step(piece, direction) do end
  -- end,
}
