-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 3",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  keywords = { "klotski" },
  difficulty = 5,
  par = 101,
  proven = true,
  info = [[
    The third layout for Minoru Abe's Climb Game 15 is full of bent blocks. A bent block with a small square in its
    crook packs as neatly as a big square, so keep such pairs together.
  ]],
  start = [[
    ++_++
    A___N
    BCDEI
    BBDII
    GGHMM
    GGHJJ
    KKXLL
    KXXXL
  ]],
  finish = "..X../.XXX./...../...../...../...../...../.....",
  numbers = false,
  looks = { X = { picture = "mountain.svg" } },
  solution = [[
    N:LLL E:U I:U D:UU C:RDRR B:RR G:UU H:LL M:LLD B:DR D:DDD N:RU A:RR G:U D:L H:U M:L A:DDDD D:RUU B:LL C:LL J:UU
    L:UU A:RDRD M:RR K:U X:L M:DR X:R K:D H:D B:DR C:LD J:LLL L:U B:R C:RU H:RR K:UU X:LU A:LLLL M:DLL B:DD L:DD I:DD
    E:DD D:RR G:RR J:UU K:UU C:L H:U X:U A:U M:L B:L L:D I:D E:R H:R C:R X:U A:URR M:UU B:LL L:LL I:DD A:RD H:D E:L
    D:DDD G:R C:UU E:LU G:D C:RR J:RR K:U X:U M:U L:UL H:LDD D:LL G:DD E:RDR X:R K:D J:LL E:ULUL X:RU G:U A:UR D:U
    H:UR L:RD M:DR K:DD J:DD E:LDL N:DLL X:LU
  ]],
}
