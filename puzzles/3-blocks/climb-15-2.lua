-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 2",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  keywords = { "klotski" },
  difficulty = 5,
  par = 132,
  proven = true,
  info = [[
    The second layout for Minoru Abe's Climb Game 15 has two big squares to get past. They need the most room of
    anything in the way, so decide early on which side each will come down.
  ]],
  start = [[
    ++_++
    A___B
    CCDEE
    FFDEE
    GGHII
    JGHIK
    JJXKK
    LXXXM
  ]],
  finish = "..X../.XXX./...../...../...../...../...../.....",
  numbers = false,
  looks = { X = { picture = "mountain.svg" } },
  solution = [[
    B:LLU D:U E:U F:RRR D:D A:RR C:U D:LL A:DL H:UUU G:RU J:UR L:UR D:DDDD J:L G:L H:DDD A:RU G:UR J:UU H:LL I:LL K:U
    M:U X:R L:RU X:L M:D K:D L:R I:D F:DLL L:UU K:UU M:U X:R I:D F:DRR H:RR J:DD G:LD A:DLL H:UUU G:RD A:DRR C:DD H:LL
    E:LL L:UU K:UU F:UU G:RR J:RR C:DD A:LD F:LLL G:U J:U C:R D:UU I:L X:L M:D C:RRD J:DR A:RU D:RR I:UU X:LU M:LLLL
    C:DLL J:DD G:DD K:DD L:DD E:RR H:RR F:UU I:UU A:L D:U X:U C:UL J:L G:D K:D L:R D:R A:R X:U C:UR M:UU J:LL G:LL
    K:DD D:DD L:DD E:DD H:RR F:RR A:UR I:U X:U C:U M:U G:UL D:LD L:LD E:D X:R M:U C:L E:L H:DDD A:RU X:R M:RUR I:D
    F:LL M:U X:U H:U E:U L:UR D:UR G:RD C:DR I:DD F:DD M:LL B:DLDL X:LU
  ]],
}
