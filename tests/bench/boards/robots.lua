local robots = require "rules.robots"

return robots(require "robot-layout")
