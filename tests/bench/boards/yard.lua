return require "rules.blocks" {
  title = "Box and Yard",
  start = [[
    BAAC+______
    BAAC+______
    DEEF+______
    DGHF_______
    I__J_______
  ]],
  finish = [[
    .........AA
    .........AA
    ...........
    ...........
    ...........
  ]],
}
