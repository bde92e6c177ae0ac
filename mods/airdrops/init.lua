--- How soon an airdrop that could not start is tried again.
local RETRY_SECONDS = 60
local COLOR = "#ff9f1c"

assert(config.min_interval <= config.max_interval, "the setting `min_interval` is above `max_interval`")
local crateItem = assert(assets.item(config.crate))
local crateShape = crateItem:definition().barricade
assert(crateShape and crateShape.slots > 0, "the setting `crate` must name a barricade with slots")

--- The one airdrop under way. It is kept in storage, so it outlives reloads and restarts.
---@class Airdrop
---@field position vector
---@field table string|integer
---@field crate integer? The barricade's id, once it has landed.

--- The name of the nearest place, or else the coordinates.
---@param position vector
---@return string
local function describe(position)
	local name = ("%d, %d"):format(position.x, position.z)
	local nearest = math.huge
	for _, location in ipairs(world.locations()) do
		local distance = vector.magnitude(location.position - position)
		if not location.hidden and distance < nearest then
			name = location.name
			nearest = distance
		end
	end
	return name
end

--- Shows the marker as it should be now, and counts down until the landing.
local function showMarker()
	---@type Airdrop?
	local airdrop = storage.get("airdrop")
	if not airdrop then
		return world.marker("airdrop")
	end
	local text = lang.get("marker_landed")
	if not airdrop.crate then
		text = lang.get("marker_inbound", { seconds = math.round(timers.remaining("land") or 0) })
		timers.after(1, showMarker)
	end
	world.marker("airdrop", { position = airdrop.position, text = text, color = COLOR })
end

local function scheduleNext()
	local spread = config.max_interval - config.min_interval
	timers.schedule("start", config.min_interval + math.random() * spread)
end

--- Announces an airdrop at a random node. Returns false if the map has none to use.
---@return boolean
local function start()
	local nodes = {}
	for _, node in ipairs(world.airdropNodes()) do
		-- Rolling fails if the node's table is not loaded.
		if pcall(assets.roll, node.table) then
			table.insert(nodes, node)
		end
	end
	if #nodes == 0 then
		return false
	end
	local node = nodes[math.random(#nodes)]
	local x, z = node.position.x, node.position.z
	local position = vector.create(x, world.groundHeight(x, z), z)

	storage.set("airdrop", { position = position, table = node.table })
	timers.cancel("start")
	timers.schedule("land", config.countdown)
	lang.broadcast("inbound", { seconds = config.countdown, place = describe(position) })
	showMarker()
	return true
end

timers.define("start", function()
	if #world.players() < config.min_players or not start() then
		timers.schedule("start", RETRY_SECONDS)
	end
end)

timers.define("land", function()
	---@type Airdrop
	local airdrop = storage.get("airdrop")
	-- First, so that the airdrop ends even if something below fails.
	timers.schedule("clear", config.lifetime)

	local crate = world.spawnBarricade(crateItem, airdrop.position + vector.create(0, crateShape.size[2] / 2, 0))
	airdrop.crate = crate.id
	storage.set("airdrop", airdrop)
	local container = assert(crate.container)
	for _ = 1, config.rolls do
		local reward = assets.roll(airdrop.table)
		if reward then
			container:give(reward.item, reward.count)
		end
	end
	for _, player in ipairs(world.playersNear(airdrop.position, config.crush_radius)) do
		player:damage(101, { origin = "airdrop" })
	end
	lang.broadcast("landed", { place = describe(airdrop.position) })
	showMarker()
end)

timers.define("clear", function()
	---@type Airdrop
	local airdrop = storage.get("airdrop")
	storage.set("airdrop", nil)
	showMarker()
	scheduleNext()

	local crate = airdrop.crate and world.barricade(airdrop.crate)
	-- After a wipe that keeps mods' data, the id may be another piece's.
	if crate and crate.container and not crate.owner then
		for _, item in ipairs(crate.container:items()) do
			crate.container:takeSlot(item.slot)
		end
		crate:remove()
	end
end)

hooks.on("onLoad", function()
	-- A wait from older settings may be longer than these allow.
	local wait = timers.remaining("start")
	if not storage.get("airdrop") and (not wait or wait > config.max_interval) then
		timers.cancel("start")
		scheduleNext()
	end
	showMarker()
end)

commands.add("airdrop", { description = "Calls an airdrop now", permission = "airdrops.call", args = {} }, function(ctx)
	if storage.get("airdrop") then
		ctx:refuse(lang.get("busy", nil, ctx.player))
	elseif start() then
		ctx:reply(lang.get("called", nil, ctx.player))
	else
		ctx:refuse(lang.get("no_nodes", nil, ctx.player))
	end
end)
