-- Tokens on the vertices of any graph. A token slides along an edge to an empty vertex.

local slidebox = require "slidebox"
local compass = require "slidebox.compass"
local layers = require "slidebox.layers"
local lines = require "slidebox.lines"
local plugin = require "slidebox.plugin"
local shapes = require "slidebox.shapes"
local with_defaults = require "slidebox.with_defaults"

local FIELDS = { "vertices", "edges", "start", "finish" }
local NAME_PATTERN = "^%w+$"
local EMPTY = "_"
local ANYTHING = "."

local MAX_VERTICES = 256
-- A vertex's radius, as a fraction of the distance between the two nearest vertices.
local RADIUS = 0.3
local EDGE_COLOR = "#c9b27c"
-- Two hex digits that are added to a token's colour to tint the vertex where it must finish.
local TARGET_OPACITY = "48"
local COLORS =
  { "#e0503f", "#e8903f", "#f0cb4d", "#58b585", "#4a94d0", "#9c84d4", "#d983a6", "#f2e4c9" }

---A vertex, and where it is drawn. Any unit will do, and `y` grows downwards.
---@class slidebox.Vertex
---@field id string
---@field x number
---@field y number

---@class slidebox.GraphSpec: slidebox.Spec
---@field vertices (string|slidebox.Vertex)[] Those that are only ids lie around a circle of radius 1.
---@field edges string Paths such as `a-b-c-a b-d`. With `>` in place of `-`, an edge is one-way.
---@field start? string The token on each vertex, or `_`. Without it, `finish` is shuffled.
---@field finish? string The token that each vertex must have, `_` for none, or `.` for anything.

---A run of characters with no space in it.
---@class graph.Word
---@field text string
---@field line integer

---@param text string
---@return graph.Word[]
local function split_words(text)
  local words = {}
  for _, line in ipairs(lines.of(text)) do
    for word in line.text:gmatch "%S+" do
      table.insert(words, { text = word, line = line.number })
    end
  end
  return words
end

---@param value any
---@return boolean
local function is_finite(value)
  return type(value) == "number" and math.abs(value) < math.huge
end

---Says what is wrong with an entry of `vertices`, or returns nil if it is valid.
---@param entry any
---@return string?
local function describe_bad_vertex(entry)
  local id = entry
  if type(entry) == "table" then
    id = entry.id
  end
  if type(id) ~= "string" or not id:find(NAME_PATTERN) then
    return 'must be an id of letters and digits, such as "a", or { id = "a", x = 0, y = 0 }'
  elseif type(entry) == "table" and not (is_finite(entry.x) and is_finite(entry.y)) then
    return "needs the numbers x and y"
  end
  return nil
end

---Reads `vertices`. Those that have no position go clockwise around a circle, from its top.
---@param entries any
---@return slidebox.Vertex[]?
local function read_vertices(entries)
  if type(entries) ~= "table" or #entries < 2 or #entries > MAX_VERTICES then
    local message = 'vertices must be a list of 2 to %d vertices, such as { "a", "b", "c" }'
    slidebox.problem("vertices", message:format(MAX_VERTICES))
    return nil
  end

  local vertices = {}
  local on_circle = {}
  for index = 1, #entries do
    local entry = entries[index]
    local mistake = describe_bad_vertex(entry)
    if mistake then
      slidebox.problem("vertices", ("vertex %d %s"):format(index, mistake))
      return nil
    elseif type(entry) == "table" then
      vertices[index] = { id = entry.id, x = entry.x + 0.0, y = entry.y + 0.0 }
    else
      vertices[index] = { id = entry }
      table.insert(on_circle, vertices[index])
    end
  end

  for index, vertex in ipairs(on_circle) do
    local angle = 2 * math.pi * (index - 1) / #on_circle
    vertex.x = math.sin(angle)
    vertex.y = -math.cos(angle)
  end
  return vertices
end

---The distance between the two nearest vertices. Reports two that share an id or a position.
---@param vertices slidebox.Vertex[]
---@return number?
local function find_spacing(vertices)
  local spacing = math.huge
  for index, vertex in ipairs(vertices) do
    for earlier = 1, index - 1 do
      local other = vertices[earlier]
      local distance = math.sqrt((vertex.x - other.x) ^ 2 + (vertex.y - other.y) ^ 2)
      if vertex.id == other.id then
        slidebox.problem("vertices", ("vertices has %s twice"):format(vertex.id))
        return nil
      elseif distance < 1e-9 then
        local message = "vertices %s and %s are in the same place"
        slidebox.problem("vertices", message:format(other.id, vertex.id))
        return nil
      end
      spacing = math.min(spacing, distance)
    end
  end
  return spacing
end

---Adds the edges of one path, such as `a-b>c`. Returns what is wrong with it, if anything.
---@param path string
---@param neighbours table<string, table<string, true>> For each vertex's id, the ids it leads to.
---@return string? mistake
local function add_path(path, neighbours)
  local from, rest = path:match "^(%w+)(.*)$"
  if not from or rest == "" or rest:gsub("[->]%w+", "") ~= "" then
    return ("edges has '%s', which is not a path such as a-b-c or a>b"):format(path)
  end
  for id in path:gmatch "%w+" do
    if not neighbours[id] then
      return ("edges names %s, which is not in vertices"):format(id)
    end
  end
  for sign, to in rest:gmatch "([->])(%w+)" do
    if to == from then
      return ("edges joins %s to itself"):format(to)
    end
    neighbours[from][to] = true
    if sign == "-" then
      neighbours[to][from] = true
    end
    from = to
  end
  return nil
end

---Reads `edges`.
---@param text any
---@param vertices slidebox.Vertex[]
---@return table<string, table<string, true>> neighbours For each vertex's id, the ids it leads to.
local function read_edges(text, vertices)
  local neighbours = {}
  for _, vertex in ipairs(vertices) do
    neighbours[vertex.id] = {}
  end
  if type(text) ~= "string" or not text:find "%S" then
    slidebox.problem("edges", 'edges must be paths separated by spaces, such as "a-b-c-a b-d"')
    return neighbours
  end
  for _, word in ipairs(split_words(text)) do
    local mistake = add_path(word.text, neighbours)
    if mistake then
      slidebox.problem("edges", mistake, word.line)
    end
  end
  return neighbours
end

---Makes a cell for each vertex, with a link for each edge.
---@param vertices slidebox.Vertex[]
---@param neighbours table<string, table<string, true>>
---@param radius number
---@return slidebox.Cell[]
local function make_cells(vertices, neighbours, radius)
  local cells = {}
  for index, vertex in ipairs(vertices) do
    local slot = shapes.disc(vertex.x, vertex.y, radius)
    cells[index] = { id = vertex.id, links = {}, tags = {}, slot = slot }
  end

  for index, from in ipairs(vertices) do
    local headings = {}
    for other, to in ipairs(vertices) do
      if neighbours[from.id][to.id] then
        table.insert(headings, { cell = cells[other], x = to.x - from.x, y = to.y - from.y })
      end
    end
    if #headings <= compass.MAX_LINKS then
      cells[index].links = compass.links(headings)
    else
      local message = "vertex %s has %d edges, but the limit is %d"
      slidebox.problem("edges", message:format(from.id, #headings, compass.MAX_LINKS))
    end
  end
  return cells
end

---Reads `start` or `finish`, which has one word for each vertex.
---@param text any
---@param field string
---@param count integer The number of vertices.
---@return graph.Word[]?
local function read_position(text, field, count)
  if type(text) ~= "string" then
    slidebox.problem(field, field .. ' must list the token on each vertex, such as "1 2 _"')
    return nil
  end
  local words = split_words(text)
  for _, word in ipairs(words) do
    if word.text == ANYTHING and field == "start" then
      slidebox.problem(field, "start has '.', but an empty vertex is written _", word.line)
      return nil
    elseif word.text ~= EMPTY and word.text ~= ANYTHING and not word.text:find(NAME_PATTERN) then
      local message = "%s has '%s', but a token's name is made of letters and digits"
      slidebox.problem(field, message:format(field, word.text), word.line)
      return nil
    end
  end
  if #words ~= count then
    local message = "%s must have a token or _ for each of the %d vertices, but has %d"
    slidebox.problem(field, message:format(field, count, #words))
    return nil
  end
  return words
end

---Makes a token for each name in `start`. The tokens of a repeated name are `A1`, `A2`, ….
---@param start graph.Word[]
---@param cells slidebox.Cell[]
---@param field string The field that `start` was read from.
---@return slidebox.Piece[]
local function make_tokens(start, cells, field)
  local total_by_name = {}
  for _, word in ipairs(start) do
    total_by_name[word.text] = (total_by_name[word.text] or 0) + 1
  end

  local tokens = {}
  local count_by_name = {}
  local is_id_taken = {}
  for index, word in ipairs(start) do
    local name = word.text
    if name:find(NAME_PATTERN) then
      count_by_name[name] = (count_by_name[name] or 0) + 1
      local id = name
      if total_by_name[name] > 1 then
        id = name .. count_by_name[name]
      end
      if is_id_taken[id] then
        local message = "two tokens would have the id %s, because repeated names are numbered"
        slidebox.problem(field, message:format(id), word.line)
      end
      is_id_taken[id] = true
      table.insert(tokens, { id = id, kind = name, start = { cells[index] } })
    end
  end
  return tokens
end

---The first token with a name that has no finish yet, or nil if there is none.
---@param tokens slidebox.Piece[]
---@param name string
---@return slidebox.Piece?
local function find_unfinished(tokens, name)
  for _, token in ipairs(tokens) do
    if token.kind == name and not token.finish then
      return token
    end
  end
  return nil
end

---Sets `finish` on the tokens and `finish_empty` on the cells.
---@param finish graph.Word[]
---@param cells slidebox.Cell[]
---@param tokens slidebox.Piece[]
local function set_finish(finish, cells, tokens)
  for index, word in ipairs(finish) do
    local token = find_unfinished(tokens, word.text)
    if token then
      token.finish = { cells[index] }
    elseif word.text == EMPTY then
      cells[index].finish_empty = true
    elseif word.text ~= ANYTHING then
      local message = "finish has more of '%s' than start has"
      local advice = { text = "No token is left to end up here.", cells = { cells[index] } }
      slidebox.problem("finish", message:format(word.text), word.line, advice)
    end
  end
end

---Gives each name a colour, in sorted order, and tags the cells where its tokens must finish.
---@param tokens slidebox.Piece[]
---@return table<string, slidebox.Look> floors The look of each of those tags.
local function set_looks(tokens)
  local tokens_by_name = {}
  for _, token in ipairs(tokens) do
    tokens_by_name[token.kind] = tokens_by_name[token.kind] or {}
    table.insert(tokens_by_name[token.kind], token)
  end

  local look_by_tag = {}
  local colors_used = 0
  for name, alike in pairs(tokens_by_name) do
    local color = COLORS[colors_used % #COLORS + 1]
    colors_used = colors_used + 1
    local tag = "target " .. name
    for _, token in ipairs(alike) do
      token.look = { color = color, label = name, size = 0.92 }
      if token.finish then
        token.finish[1].tags[tag] = true
        look_by_tag[tag] =
          { color = color .. TARGET_OPACITY, label = name, label_color = "#ffffffc0" }
      end
    end
  end
  return look_by_tag
end

---Makes the tokens of `start` and `finish`. Without a `start`, they start as in `finish`.
---@param spec slidebox.GraphSpec
---@param cells slidebox.Cell[]
---@return slidebox.Piece[]
local function read_tokens(spec, cells)
  local finish = nil
  if spec.finish ~= nil then
    finish = read_position(spec.finish, "finish", #cells)
  end
  local start = finish
  local start_field = "finish"
  if spec.start ~= nil or spec.finish == nil then
    start = read_position(spec.start, "start", #cells)
    start_field = "start"
  end
  if not start then
    return {}
  end

  local tokens = make_tokens(start, cells, start_field)
  if finish then
    set_finish(finish, cells, tokens)
  end
  return tokens
end

---One brush that gives each token a new name, which may be any that the puzzle has had.
---@param puzzle slidebox.GraphSpec
---@return slidebox.Brush[]
local function list_start_brushes(puzzle)
  local usual_names = ("123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"):gsub(".", "%0 ")
  local names = layers.marks_in({ usual_names, puzzle.start or "", puzzle.finish }, "%w+")
  return {
    { label = "Token", advice = "Click a vertex for a new token.", marks = names, unique = true },
  }
end

---@param puzzle slidebox.GraphSpec
---@return string?
local function start_grid(puzzle)
  if puzzle.start == nil and type(puzzle.finish) == "string" then
    return (puzzle.finish:gsub("%.", EMPTY))
  end
  return puzzle.start
end

---@type slidebox.Layers
local LAYERS = {
  shape = "list",
  resize = "never",
  {
    field = "start",
    label = "Start",
    role = "start",
    blank = EMPTY,
    spaced = true,
    brushes = list_start_brushes,
    grid = start_grid,
  },
  {
    field = "finish",
    label = "Finish",
    role = "finish",
    blank = ANYTHING,
    spaced = true,
    brushes = { layers.MUST_BE_EMPTY },
  },
}

---@param spec slidebox.GraphSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, FIELDS)
  layers.declare(puzzle, LAYERS)
  local vertices = read_vertices(puzzle.vertices)
  local spacing = vertices and find_spacing(vertices)
  if not vertices or not spacing then
    return puzzle
  end

  local neighbours = read_edges(puzzle.edges, vertices)
  local cells = make_cells(vertices, neighbours, RADIUS * spacing)
  local tokens = read_tokens(puzzle, cells)
  local target_looks = set_looks(tokens)
  puzzle.floors = with_defaults(target_looks, puzzle.floors)

  puzzle.cells = cells
  puzzle.pieces = tokens
  puzzle.directions = compass.directions(cells)
  puzzle.metric = puzzle.metric or "steps"
  puzzle.tray = puzzle.tray or { rim = "#7a5a44", floor = "#1b1d24" }
  if puzzle.link_lines == nil then
    puzzle.link_lines = EDGE_COLOR
  end
  if puzzle.start == nil then
    plugin.shuffle(puzzle, 40 * #cells)
  end
  return puzzle
end
