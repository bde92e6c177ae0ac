-- Keeps the zones and their commands. What a zone forbids is in guards.lua.

local addGuards = require("./guards")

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
	local isWhole = type(zone) == "table" and zone.name and tonumber(zone.x) and tonumber(zone.z)
	assert(isWhole and (tonumber(zone.radius) or 0) > 0, "each of `zones` needs a name, x, z and a radius above 0")
end
refresh()

---@param position vector
---@return Zone?
local function zoneAt(position)
	for _, zone in ipairs(zones) do
		if (position.x - zone.x) ^ 2 + (position.z - zone.z) ^ 2 <= zone.radius ^ 2 then
			return zone
		end
	end
	return nil
end

addGuards(zoneAt)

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
	if not zone.z or args.x and not args.z or zone.radius <= 0 or #zone.name == 0 or #zone.name > 32 then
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
