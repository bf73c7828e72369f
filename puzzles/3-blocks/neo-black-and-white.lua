-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

-- The two bent blocks are red, and each letter has the colour that its word names.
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
  keywords = { "klotski" },
  difficulty = 4,
  par = 190,
  proven = true,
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
  solution = [[
    I:DD H:RD W:RR g:U B:U L:L A:L H:L I:D W:DD H:R g:R B:UU L:UU A:LU I:LL C:LL W:DR C:RU I:RR A:DR L:DD B:DD g:L H:L
    C:UU I:UU A:RU W:LL A:DR I:DD H:RD C:D g:R B:UU L:UU W:LU I:LL A:LL K:LL G:D H:R E:D C:D T:R g:R B:R L:R W:UU L:LD
    B:DL g:L T:L E:U C:U H:L G:U K:RR H:DR A:RU I:RR L:DR B:DD W:DD g:L C:L A:UU I:U L:R B:R W:D C:R g:D A:LL T:LL
    C:UR I:UU L:UU B:RU H:LL K:LL G:D E:D C:R I:R L:U B:R K:UU B:L G:L E:DD C:DD I:RD L:RR T:RR K:UL T:LD L:LL I:UL
    C:UU E:UU G:R B:D T:DR L:DD K:RD I:LL K:UR L:UU B:UU T:L G:L E:DD C:DD K:RD L:RR B:UR I:RD A:RR g:U W:U I:L H:L
    T:U G:L C:LD E:UL K:DD E:RU C:UR G:R H:R T:D W:D I:R g:D A:LL B:LL L:LL E:UL C:UU K:UU G:R T:R I:DD L:DD E:LD B:RR
    A:RR g:U E:L W:U H:L I:L L:D T:LU L:U G:L K:DD C:DD B:RD A:RR T:UR E:RU L:UL E:DD T:LD A:LL B:UL C:UU K:UU G:R E:D
    T:D A:D B:L C:L K:U G:U E:RR T:DR I:R A:D L:R H:R W:D g:D B:LL L:UL A:UU
  ]],
}
