-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

local looks = { g = { color = "#e0503f" }, G = { color = "#e0503f" } }
for letter in ("WHITE"):gmatch "." do
  looks[letter] = { color = "#f7f3ea", label = letter, label_color = "#1a1a20" }
end
for letter in ("BLACK"):gmatch "." do
  looks[letter] = { color = "#1a1a20", label = letter, label_color = "#f7f3ea" }
end

return blocks {
  title = "Neo Black & White",
  goal = "Make the words WHITE and BLACK change places.",
  creator = "Minoru Abe, 1985",
  difficulty = 4,
  par = 190,
  info = [[
    Minoru Abe designed this in 1985. Every letter has to cross the middle, where two posts and two bent blocks
    leave very little room. Think about the order in which the letters go through, because sorting them afterwards
    is slow.
  ]],
  start = [[
    WHITE
    gg_+G
    g+_GG
    BLACK
  ]],
  finish = [[
    BLACK
    .....
    .....
    WHITE
  ]],
  looks = looks,
  tray = { rim = "#7b8494", floor = "#3d4554" },
}
