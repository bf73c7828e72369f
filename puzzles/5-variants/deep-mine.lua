local gems = require "rules.gems"

return gems {
  title = "The Deep Mine",
  goal = "Clear every gem. They slide sideways, fall, and vanish on touching their colour, so leave none alone.",
  creator = "Slidebox",
  family = "Matching",
  keywords = { "puzznic", "vexed" },
  difficulty = 4,
  par = 26,
  proven = true,
  metric = "steps",
  info = [[
    Gems never climb, so every fall is for good. Count each colour first: where there are three, they must all meet
    at once. A gem can serve as a bridge before its own turn comes.
  ]],
  start = [[
    _____RG
    _+YB_++
    __++___
    G__G_+_
    +__+RY_
    +_+_BR+
  ]],
  tray = { rim = "#5b5470", floor = "#17141f" },
  solution = [[
    G6:R B4:R Y3:RR R1:LLL G2:L Y3:L B4:R G6:LL G2:L B4:L Y3:R R1:R G2:L R1:R Y3:RR R1:RRL G6:L G2:L G5:R
  ]],
}
