return require "rules.blocks" {
  title = "Huarong Dao",
  start = [[
    ABBC
    ABBC
    DEEF
    DGHF
    I__J
  ]],
  finish = [[
    ....
    ....
    ....
    .BB.
    .BB.
  ]],
  kinds = "shape",
  move = function(board, piece, direction)
    board:step(piece, direction)
  end,
}
