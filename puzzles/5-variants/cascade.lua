local gems = require "rules.gems"

return gems {
  title = "Cascade",
  goal = "Slide gems sideways. They fall, and those of one colour vanish when they touch: clear them all.",
  creator = "Slidebox",
  family = "Matching",
  keywords = { "puzznic", "vexed" },
  difficulty = 2,
  par = 7,
  proven = true,
  metric = "steps",
  info = [[
    One slide can set off a chain of falls. Count each colour first: where there are three, they must all meet at
    once, or one is left over.
  ]],
  start = [[
    _R_B_
    +G++_
    _B_G_
    _R_R_
  ]],
  tray = { rim = "#5b5470", floor = "#17141f" },
}
