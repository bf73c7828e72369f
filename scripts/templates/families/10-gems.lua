local gems = require "rules.gems"

return gems {
  title = "Gems",
  goal = "Clear every gem. Those of one colour vanish when they touch.",
  metric = "steps",
  start = [[
    R___B
    +___+
    _B_R_
  ]],
}
