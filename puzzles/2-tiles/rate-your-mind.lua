local words = require "rules.words"

return words {
  title = "Rate Your Mind, Pal",
  goal = "Make the last word PAL. No two tiles can simply be swapped, yet it can be done.",
  creator = "Traditional",
  difficulty = 2,
  start = [[
    RATE
    YOUR
    MIND
    PLA_
  ]],
  finish = [[
    RATE
    YOUR
    MIND
    PAL_
  ]],
}
