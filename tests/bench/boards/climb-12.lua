return require "rules.blocks" {
  title = "Climb 12",
  start = [[
    ++_++
    A___B
    ACCDB
    ECDDF
    GGXHH
    IXXXJ
  ]],
  finish = [[
    ..X..
    .XXX.
    .....
    .....
    .....
    .....
  ]],
}
