local words = require "rules.words"

return words {
  title = "Words",
  goal = "Spell the words.",
  start = [[
    _SU
    ISN
  ]],
  finish = [[
    SUN
    IS_
  ]],
}
