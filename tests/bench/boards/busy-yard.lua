return require "rules.blocks" {
  title = "Box and Busy Yard",
  start = [[
    BAAC+K_____
    BAAC+___L__
    DEEF+______
    DGHF+_M____
    I__J+____N_
  ]],
  finish = [[
    ...........
    ...........
    ...........
    .AA........
    .AA........
  ]],
}
