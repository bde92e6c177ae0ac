-- Keeps the zones and their commands. What a zone forbids is in guards.lua, and its flags in areas.lua.

local addGuards = require("./guards")
local areas = require("./areas")

---@alias ZoneFlag "no_entry"|"no_weapons"

---@class Zone
---@field name string
---@field x number
---@field z number
---@field radius number
---@field no_entry boolean?
---@field no_weapons boolean?
---@field area integer? The id of the area that a command last gave it.

local FLAGS = { "no_entry", "no_weapons" }
local KEYS = { "name", "x", "z", "radius", table.unpack(FLAGS) }

for _, zone in ipairs(config.zones) do
	for key in pairs(zone) do
		if not table.find(KEYS, key) then
			log.warn(("%s: `%s` does nothing; a zone takes %s"):format(zone.name, key, table.concat(KEYS, ", ")))
		end
	end
end

--- Those made by command, by their key in storage.
---@type table<string, Zone>
local made = {}
for _, key in ipairs(storage.keys()) do
	made[key] = storage.get(key)
end

--- Those of the settings, and then the others.
---@type Zone[]
local zones = {}

local function refresh()
	zones = table.clone(config.zones)
	for _, key in ipairs(storage.keys()) do
		table.insert(zones, made[key])
	end
end

refresh()

addGuards(areas.zoneAt)

hooks.on("onLoad", function()
	for _, zone in ipairs(zones) do
		areas.removeLeftover(zone)
		areas.add(zone)
	end
end)

hooks.on("onUnload", function()
	for _, zone in ipairs(zones) do
		areas.remove(zone)
	end
end)

--- Makes, replaces or removes a zone.
---@param key string
---@param zone Zone?
local function store(key, zone)
	if made[key] then
		areas.remove(made[key])
	end
	made[key] = zone
	if zone then
		zone.area = areas.add(zone)
	end
	storage.set(key, zone)
	refresh()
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
	local args = ctx.args
	local here = ctx.player and ctx.player.position or {}
	local zone = { name = args.name, radius = args.radius, x = args.x or here.x, z = args.z or here.z }
	if not zone.z or args.x and not args.z or zone.radius <= 0 or #zone.name == 0 or #zone.name > 32 then
		return ctx:refuse(lang.get("bad_zone", nil, ctx.player))
	end
	local key = zone.name:lower()
	-- Moving or resizing a zone must not open it.
	for _, flag in ipairs(FLAGS) do
		zone[flag] = made[key] and made[key][flag]
	end
	store(key, zone)
	ctx:reply(lang.get("added", { zone = zone.name, radius = zone.radius, x = zone.x, z = zone.z }, ctx.player))
end)

commands.add("unzone", {
	description = "Removes a zone",
	permission = "zones.edit",
	args = { { name = "name" } },
}, function(ctx)
	local key = ctx.args.name:lower()
	local isKnown = made[key] ~= nil
	if isKnown then
		store(key, nil)
	end
	ctx:reply(lang.get(isKnown and "removed" or "unknown", { zone = ctx.args.name }, ctx.player))
end)

---@param zone Zone
---@return string
local function summary(zone)
	local parts = { ("%s: %g m around %.0f, %.0f"):format(zone.name, zone.radius, zone.x, zone.z) }
	for _, flag in ipairs(FLAGS) do
		if zone[flag] then
			table.insert(parts, flag)
		end
	end
	return table.concat(parts, ", ")
end

commands.add("zoneflag", {
	description = "Turns a zone's no_entry or no_weapons on or off",
	permission = "zones.edit",
	args = { { name = "name" }, { name = "flag" }, { name = "state" } },
}, function(ctx)
	local key = ctx.args.name:lower()
	local flag = ctx.args.flag:lower()
	local state = ctx.args.state:lower()
	local zone = made[key]
	if not zone then
		return ctx:refuse(lang.get("unknown", { zone = ctx.args.name }, ctx.player))
	elseif not table.find(FLAGS, flag) or state ~= "on" and state ~= "off" then
		return ctx:refuse(lang.get("bad_flag", nil, ctx.player))
	end
	zone[flag] = state == "on" or nil
	-- With a new area, those who are inside count as entering.
	store(key, zone)
	ctx:reply(summary(zone))
end)

commands.add("zones", { description = "Lists the protected zones", args = {} }, function(ctx)
	for _, zone in ipairs(zones) do
		ctx:reply(summary(zone))
	end
	if #zones == 0 then
		ctx:reply(lang.get("none", nil, ctx.player))
	end
end)
