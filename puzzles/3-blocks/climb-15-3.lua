-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 3",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  difficulty = 5,
  par = 394,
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
    N:LLL E:ULU D:UR C:RU B:R A:D N:L B:U H:U G:U J:LLL H:D M:D I:D D:R C:RDDL E:DRDD B:RU N:RDRR A:RR G:UU J:UU H:L
    C:D J:R H:LU K:UR H:DDD J:L C:U K:UL C:DDLD A:DD M:LL I:D E:R N:DD J:RRU A:UR K:UR H:UUU C:LD M:LD N:LDLL I:LL
    L:UU X:RU C:RRR M:DR N:DR H:DDD K:L I:L A:LD E:LL L:U X:U N:RRRD M:URR H:RR I:DD A:LDLD X:LL L:DL D:DDD E:RRUU
    D:UU L:R X:R K:D J:DLL D:LL L:UU X:RU M:U C:UR H:R I:R A:D I:UL H:LU A:RRR H:D M:L C:U A:UR H:R I:DR K:DD M:LLU
    C:LLLL X:DL L:DD D:RR B:D E:L D:U L:UL D:D E:R B:U L:U A:UUL D:DD L:R A:UL L:L D:UU N:UUUL D:DDDD L:R A:U N:UL
    X:RU C:RRRR M:DRR J:DD N:LL X:LL A:D C:UL L:L D:UUUU C:RDDD D:DDD L:RD B:DR A:UUU B:L E:L L:L D:UUUU C:UUUU H:RUU
    I:RR K:RR J:DD M:LLD X:DR N:DD G:DD B:LL E:LL L:UU C:LL D:D L:D E:RRR L:UL D:LU H:UU X:RU K:U I:U J:RRR M:DR N:DD
    G:DD C:LD B:D L:L D:L E:L H:U X:U K:UR G:R N:UUU G:L K:L I:U J:U M:RR G:DR C:DLDD N:DD K:LL I:LL J:UU M:UU G:RR
    I:DD N:RURU C:URUR K:DD C:LU M:LLL N:DRR J:LD X:D H:D E:R D:R L:R B:U C:UL X:LL N:UL H:DD D:DR L:RD E:LLL D:U L:U
    N:UR X:RU J:ULL H:LL N:DDL D:DDD L:R E:R X:R B:R C:U J:U M:U K:U I:L H:D M:RR J:D C:D B:L E:L X:L L:L D:UUU N:RUU
    M:RD J:RRR H:U I:R K:D H:LL J:L M:LL N:DDL D:DDD L:R X:R C:RD H:U X:L L:L D:UUU N:RUU J:R M:RR K:UR H:DDD C:LU
    K:UL I:UU G:LL M:DD J:DD I:RR G:U M:LL J:D I:D N:DLL I:UU G:RR N:D K:R H:UU M:UL J:LLL N:DDRR G:LD I:DL N:UUUU G:R
    M:R J:R H:DD K:L I:L G:UU M:RR J:RR I:DD K:RD C:DR H:UUU K:L I:U J:LL M:D G:D N:DLL G:U M:U J:RR I:D K:D N:DL H:D
    G:L D:DDD L:R E:R X:R B:R C:ULUU N:UU H:UU G:LL D:LL M:UU J:UU I:RR K:RR G:DD D:LL M:LLD X:DL L:DD E:RR A:DRDR
    B:RU A:LLLU N:U L:U X:U M:URR D:RR H:DDR N:LDDD A:DLDD X:LU A:URR N:UU H:L D:LU J:LL M:D A:DRR D:RR J:UU H:RR G:UU
    K:LL I:LL M:DD D:DDR H:RD A:LLD J:RDR A:UU G:R N:DD A:LLD X:DR A:UURU N:UUU G:L J:L X:L L:D B:DR A:RU C:RR N:U X:U
    G:U K:U I:L H:LD J:D L:L D:UU J:R H:UU J:DL D:DD L:R H:U J:U I:R K:D J:LL H:DRD L:L D:UU H:R L:DD D:LL B:DD C:RDRD
    A:DRDR X:RU
  ]],
}
