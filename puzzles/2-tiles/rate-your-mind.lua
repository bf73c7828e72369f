local words = require "rules.words"

return words {
  title = "Rate Your Mind, Pal",
  goal = "Make the last word PAL. No two tiles can simply be swapped, yet it can be done.",
  creator = "Traditional",
  keywords = { "letters", "words" },
  difficulty = 2,
  info = [[
    Sliding can never swap just two tiles and leave the rest in place, so PLA seems stuck. But two swaps at once are
    possible. Look for a pair of tiles that could change places without anyone noticing.
  ]],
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
