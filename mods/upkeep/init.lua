-- A round charges each piece once, oldest first, a few in each tick.
-- The named timer holds the last id charged, so no reload or restart skips a piece or charges it twice.

local PIECES_PER_TICK = 10
local TICK = 0.02
local POINTING_METRES = 8

local ITEM = assert(assets.item(config.item))

---@type table<string, boolean>
local free = {}
for _, build in ipairs(config.free) do
	local isKnown, problem = pcall(world.barricades, { build = build, limit = 1 })
	assert(isKnown, ("the setting `free` takes build types: %s"):format(tostring(problem)))
	free[build:lower()] = true
end

--- The owners who have been told of decay in this round.
---@type table<string, boolean>
local warned = {}

---@param piece Barricade
---@return boolean
local function owes(piece)
	return piece.owner ~= nil and piece.asset.exists and not free[piece.asset.build]
end

--- The nearest container that can pay. A stranger's never does, or building beside it would empty it.
---@param piece Barricade
---@return Container?
local function payerOf(piece)
	local owner = piece.owner
	local group = piece.group
	for _, other in ipairs(world.barricadesNear(piece.position, config.radius)) do
		local container = other.container
		local isShared = container and (other.owner == owner or (group and other.group == group))
		if container and isShared and container:count(ITEM) >= config.count then
			return container
		end
	end
	return nil
end

---@param piece Barricade
local function decay(piece)
	local owner = world.player(assert(piece.owner))
	local fullHealth = piece.asset:definition().barricade.health
	local lost = piece:damage(math.max(1, math.round(fullHealth * config.decay)), { origin = "decay" })
	if lost > 0 and owner and owner.exists and not warned[owner.id] then
		warned[owner.id] = true
		lang.tell(owner, "decaying", { item = ITEM, radius = config.radius })
	end
end

---@param piece Barricade
local function charge(piece)
	local payer = payerOf(piece)
	if payer then
		payer:take(ITEM, config.count)
	else
		decay(piece)
	end
end

---@param lastId integer? Nil at the start of a round.
timers.define("round", function(lastId)
	local pieces = world.barricades({ after = lastId, limit = PIECES_PER_TICK })
	-- Scheduled first, so that a fault below does not end the rounds.
	if #pieces == PIECES_PER_TICK then
		timers.schedule("round", TICK, pieces[#pieces].id)
	else
		timers.schedule("round", config.interval)
	end
	if not lastId then
		warned = {}
	end
	for _, piece in ipairs(pieces) do
		-- Another mod may have removed it as an earlier one decayed.
		if piece.exists and owes(piece) then
			charge(piece)
		end
	end
end)

hooks.on("onLoad", function()
	local wait = timers.remaining("round")
	if not wait or wait > config.interval then
		timers.cancel("round")
		timers.schedule("round", config.interval)
	end
end)

commands.add("upkeep", { description = "Shows the cost, and whether the piece you point at is paid for" }, function(ctx)
	local player = ctx.player
	local minutes = math.ceil((timers.remaining("round") or 0) / 60)
	local terms = { count = config.count, item = ITEM, radius = config.radius, minutes = minutes }
	ctx:reply(lang.get("terms", terms, player))
	if not player then
		return
	end

	local hit = world.raycast(player.eye, player.facing, POINTING_METRES)
	local piece = hit and hit.entity --[[@as Barricade?]]
	if not piece or piece.type ~= "Barricade" or not owes(piece) then
		return
	end
	if piece.owner == player.id or (piece.group and piece.group == player.group) then
		ctx:reply(lang.get(payerOf(piece) and "stocked" or "unstocked", { piece = piece.asset }, player))
	end
end)
