---@class Zone
---@field name string
---@field x number
---@field z number
---@field radius number

---@type Zone[]
local zones = {}

local function refresh()
	zones = table.clone(config.zones)
	for _, key in ipairs(storage.keys()) do
		table.insert(zones, storage.get(key))
	end
end

for _, zone in ipairs(config.zones) do
	local isWhole = zone.name and tonumber(zone.x) and tonumber(zone.z) and tonumber(zone.radius)
	assert(isWhole, "each of `zones` needs a name, x, z and radius")
end
refresh()

--- Cancels the event if it happens in a zone.
---@param e { cancel: fun(self: any, reason: string?) }
---@param position vector
---@param player Player?
local function guard(e, position, player)
	for _, zone in ipairs(zones) do
		if (position.x - zone.x) ^ 2 + (position.z - zone.z) ^ 2 <= zone.radius ^ 2 then
			if not (player and player:can("zones.bypass")) then
				e:cancel(lang.get("protected", { zone = zone.name }, player))
			end
			return
		end
	end
end

if config.gathering then
	hooks.on("onDamageResourceRequested", function(e)
		guard(e, e.resource.position, e.player)
	end, { priority = 100 })
	hooks.on("onForageRequested", function(e)
		guard(e, e.resource.position, e.player)
	end, { priority = 100 })
	hooks.on("onHarvestRequested", function(e)
		guard(e, e.node.position, e.player)
	end, { priority = 100 })
end

if config.building then
	-- Last, since an earlier handler may move the piece.
	hooks.on("onDeployBarricadeRequested", function(e)
		guard(e, e.position, e.player)
	end, { priority = -100 })
	hooks.on("onDamageBarricadeRequested", function(e)
		guard(e, e.barricade.position, e.player)
	end, { priority = 100 })
end

if config.fighting then
	hooks.on("onDamagePlayerRequested", function(e)
		guard(e, e.player.position, e.attacker)
	end, { priority = 100, source = { "melee", "explosion" } })
end

commands.add("zone", {
	description = "Protects a circle around you, or around x and z",
	permission = "zones.edit",
	args = {
		{ name = "name" },
		{ name = "radius", type = "number" },
		{ name = "x", type = "number", optional = true },
		{ name = "z", type = "number", optional = true },
	},
}, function(ctx)
	local args, here = ctx.args, ctx.player and ctx.player.position or {}
	local zone = { name = args.name, radius = args.radius, x = args.x or here.x, z = args.z or here.z }
	if not zone.z or zone.radius <= 0 or #zone.name == 0 or #zone.name > 32 then
		return ctx:refuse(lang.get("bad_zone", nil, ctx.player))
	end
	storage.set(zone.name:lower(), zone)
	refresh()
	ctx:reply(lang.get("added", { zone = zone.name, radius = zone.radius, x = zone.x, z = zone.z }, ctx.player))
end)

commands.add("unzone", {
	description = "Removes a zone",
	permission = "zones.edit",
	args = { { name = "name" } },
}, function(ctx)
	local key = ctx.args.name:lower()
	local isKnown = table.find(storage.keys(), key)
	if isKnown then
		storage.delete(key)
		refresh()
	end
	ctx:reply(lang.get(isKnown and "removed" or "unknown", { zone = ctx.args.name }, ctx.player))
end)

commands.add("zones", { description = "Lists the protected zones", args = {} }, function(ctx)
	for _, zone in ipairs(zones) do
		ctx:reply(("%s: %g m around %.0f, %.0f"):format(zone.name, zone.radius, zone.x, zone.z))
	end
	if #zones == 0 then
		ctx:reply(lang.get("none", nil, ctx.player))
	end
end)
