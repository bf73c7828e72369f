-- Robots that slide until a wall, a fence, the edge or another robot stops them, as in Ricochet
-- Robots. Each slide is one step.

local block_layers = require "slidebox.block_layers"
local blocks = require "rules.blocks"
local slide = require "slidebox.slide"
local with_defaults = require "slidebox.with_defaults"

---How one robot and its target are drawn.
---@class robots.Style
---@field picture string
---@field color string The main colour of the picture.
---@field symbol string The sign that the picture has on its chest.

---@type robots.Style[]
local STYLES = {
  { picture = "robot-red.svg", color = "#e8523f", symbol = "★" },
  { picture = "robot-blue.svg", color = "#3f8fdc", symbol = "●" },
  { picture = "robot-yellow.svg", color = "#f2bd3f", symbol = "▲" },
  { picture = "robot-green.svg", color = "#3fae74", symbol = "■" },
  { picture = "robot-purple.svg", color = "#9f78e2", symbol = "◆" },
  { picture = "robot-white.svg", color = "#ece5d6", symbol = "♥" },
}

local LAYERS = { block_layers.start "Robot", { field = "finish", vary = true } }

-- Darkens the middle of a target, so that it does not look like a piece or hide a robot on it.
local TARGET_CENTRE =
  { x = 0.08, y = 0.08, width = 0.84, height = 0.84, rounding = 0.5, color = "#000000b8" }

---Groups the robots that look alike. A kind that has a target is one group, and every other robot
---is a group of its own. The groups with targets come first.
---@param robots slidebox.Block[]
---@return slidebox.Block[][]
local function group_by_look(robots)
  local groups = {}
  local group_by_kind = {}
  for _, robot in ipairs(robots) do
    local kind = tostring(robot.kind or robot.id)
    if robot.finish and not group_by_kind[kind] then
      group_by_kind[kind] = {}
      table.insert(groups, group_by_kind[kind])
    end
  end
  for _, robot in ipairs(robots) do
    local group = group_by_kind[tostring(robot.kind or robot.id)]
    if group then
      table.insert(group, robot)
    else
      table.insert(groups, { robot })
    end
  end
  return groups
end

---@param robot slidebox.Block
---@param style robots.Style
---@param label? string
---@return slidebox.Look
local function robot_look(robot, style, label)
  local look = { color = "transparent", picture = style.picture, label = label }
  if #robot.start > 1 then
    -- The picture alone would not show which cells a large robot covers.
    look.color = style.color
  end
  return look
end

---@param style robots.Style
---@param label? string Replaces the style's symbol.
---@return slidebox.Look
local function target_look(style, label)
  return {
    color = style.color,
    label = label or style.symbol,
    label_color = style.color,
    decals = { TARGET_CENTRE },
    badge = false,
  }
end

---Gives each robot its picture, and tags the cells of its target.
---@param robots slidebox.Block[]
---@return table<string, slidebox.Look> floors The look of each of those tags.
local function set_looks(robots)
  local look_by_tag = {}
  local groups = group_by_look(robots)
  for index, group in ipairs(groups) do
    local style = STYLES[(index - 1) % #STYLES + 1]
    local id = tostring(group[1].id)
    local tag = "target " .. id
    -- When the pictures have to repeat, ids tell the robots apart.
    local label = #groups > #STYLES and id or nil
    for _, robot in ipairs(group) do
      robot.look = robot_look(robot, style, label)
      for _, cell in ipairs(robot.finish or {}) do
        cell.tags[tag] = true
        look_by_tag[tag] = target_look(style, label)
      end
    end
  end
  return look_by_tag
end

---@param spec slidebox.BlocksSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec, { layers = LAYERS })
  local robots = puzzle.pieces --[=[@as slidebox.Block[]]=]
  local target_looks = set_looks(robots)
  puzzle.floors = with_defaults(target_looks, puzzle.floors)
  puzzle.move = puzzle.move or slide
  puzzle.metric = puzzle.metric or "steps"
  puzzle.tray = puzzle.tray or { rim = "#8794a6", floor = "#232a36" }
  puzzle.tween = puzzle.tween or { duration = 240, easing = "easeOutCubic" }
  return puzzle
end
