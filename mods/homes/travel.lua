-- The warm-up and the teleport. Just before a teleport, a hook may cancel it:
--   "homes.teleport", with { player, position }

local landing = require("./landing")

local travel = {}

--- Gives the destination as it is now, and whose welcome counts there; nil if it is gone.
---@alias HomesGoal fun(): vector?, Player?

---@type table<Player, { timer: Timer, from: vector }>
local trips = {}

--- There is a handler of steps only during a warm-up, so walking costs nothing otherwise.
---@type Registration?
local stepWatch

---@param player Player
---@param key string? What to tell them.
local function stop(player, key)
	local trip = trips[player]
	if not trip then
		return
	end
	trips[player] = nil
	trip.timer:cancel()
	if stepWatch and not next(trips) then
		stepWatch:remove()
		stepWatch = nil
	end
	if key then
		lang.tell(player, key)
	end
end

local function watchSteps()
	-- Last, since a step that another mod refuses is no movement.
	stepWatch = stepWatch
		or hooks.on("onMoveRequested", function(e)
			if e.to ~= e.from then
				stop(e.player, "moved")
			end
		end, { priority = -1000 })
end

--- Why they cannot set out now, or nil if they can.
---@param player Player
---@return string?
function travel.objection(player)
	local wait = (storage.get("arrived/" .. player.id) or -math.huge) + config.cooldown - os.time()
	if player.dead then
		return lang.get("dead", nil, player)
	elseif player.vehicle then
		return lang.get("seated", nil, player)
	elseif trips[player] then
		return lang.get("under_way", nil, player)
	elseif wait > 0 and not player:can("homes.instant") then
		return lang.get("cooldown", { seconds = math.ceil(wait) }, player)
	end
	return nil
end

--- Where they would land, or nil once they have been told why not.
---@param player Player
---@param goal HomesGoal
---@return vector?
local function findSpot(player, goal)
	local position, host = goal()
	if not position then
		lang.tell(player, "gone")
		return nil
	end
	local spot, problem = landing.find(position, assert(host))
	if not spot then
		lang.tell(player, assert(problem))
	end
	return spot
end

---@param player Player
---@param goal HomesGoal
local function arrive(player, goal)
	local spot = findSpot(player, goal)
	if not spot then
		return
	end
	local allowed, reason = hooks.fire("homes.teleport", { player = player, position = spot })
	if not player.exists then
		return
	end
	if not allowed then
		return player:tell(assert(reason))
	end
	storage.set("arrived/" .. player.id, os.time())
	lang.tell(player, "arrived")
	player.position = spot
end

--- Returns whether they have set out. If not, they have been told why.
---@param player Player
---@param goal HomesGoal
---@return boolean
function travel.begin(player, goal)
	local objection = travel.objection(player)
	if objection then
		player:tell(objection)
		return false
	end
	if not findSpot(player, goal) then
		return false
	end
	if config.warm_up == 0 or player:can("homes.instant") then
		arrive(player, goal)
		return true
	end

	local timer = timers.after(config.warm_up, function()
		-- A seat or another teleport moves them without a step.
		if player.vehicle or player.position ~= trips[player].from then
			return stop(player, "moved")
		end
		stop(player)
		arrive(player, goal)
	end)
	trips[player] = { timer = timer, from = player.position }
	watchSteps()
	lang.tell(player, "warm_up", { seconds = config.warm_up })
	return true
end

hooks.on("onPlayerDamaged", function(e)
	stop(e.player, "hurt")
end)

hooks.on("onPlayerDied", function(e)
	stop(e.player, "hurt")
end)

hooks.on("onPlayerLeft", function(e)
	stop(e.player)
end)

hooks.on("onUnload", function()
	for _, player in ipairs(world.players()) do
		stop(player, "interrupted")
	end
end)

return travel
