local guardUses = require("./uses")
local offline = require("./offline")

local DAY = 24 * 60
local WEEK = 7 * DAY
--- In order from 1 January 1970.
local DAYS = { "thu", "fri", "sat", "sun", "mon", "tue", "wed" }

local hasZone = config.time_zone ~= ""
if hasZone and not pcall(os.date, "%H", 0, config.time_zone) then
	error(('the setting `time_zone` must be a zone such as "Europe/Berlin", not %q'):format(config.time_zone))
end

---@param time string
---@return integer
local function minutes(time)
	local hour, minute = tostring(time):match("^(%d%d?):([0-5]%d)$")
	assert(hour and hour * 60 + minute <= DAY, 'a window needs `from` and `to`, written like "18:00"')
	return hour * 60 + minute
end

--- Each opening's minute of the week, and its length.
---@type { start: integer, length: integer }[]
local openings = {}
for _, window in ipairs(config.windows) do
	local from, to = minutes(window.from), minutes(window.to)
	for _, day in ipairs(window.days or DAYS) do
		local number = assert(table.find(DAYS, day:lower():sub(1, 3)), day .. " is not a day; write mon, tue and so on")
		table.insert(openings, { start = (number - 1) * DAY + from, length = (to - from - 1) % DAY + 1 })
	end
end

--- What the wall clock says, in minutes since a Thursday's midnight.
---@return number
local function localMinutes()
	if not hasZone then
		return os.time() / 60 + config.utc_offset * 60
	end
	local clock = os.date("*t", nil, config.time_zone) --[[@as osdate]]
	-- `wday` is 5 on a Thursday.
	return (clock.wday - 5) * DAY + clock.hour * 60 + clock.min
end

---@return boolean
local function isOpen()
	local now = localMinutes()
	for _, opening in ipairs(openings) do
		if (now - opening.start) % WEEK < opening.length then
			return true
		end
	end
	return false
end

---@param player Player?
---@param barricade Barricade
---@return boolean
local function isRaid(player, barricade)
	if not barricade.owner then
		return false
	elseif not player then
		return true
	end
	local isOurs = player.id == barricade.owner or player.group ~= nil and player.group == barricade.group
	return not isOurs and not player:can("raid.anytime")
end

--- Cancels what a player does to a barricade, if that is a raid and none is allowed now.
---@param e { player: Player?, cancel: fun(self: any, reason: string?) }
---@param barricade Barricade?
local function guard(e, barricade)
	if not barricade or not isRaid(e.player, barricade) then
		return
	elseif not isOpen() then
		e:cancel(lang.get("closed", nil, e.player))
	elseif config.protect_offline and offline.protects(barricade) then
		e:cancel(lang.get("offline", nil, e.player))
	end
end

--- Charges and mines do their damage as explosions. Wear and decay are no raid.
local BLOWS = { "melee", "explosion" }

hooks.on("onDamageBarricadeRequested", function(e)
	guard(e, e.barricade)
end, { source = BLOWS })

if config.protect_use then
	guardUses(guard)
end

if config.protect_offline then
	-- Last, so that a blow that another mod cancels starts no raid.
	hooks.on("onDamageBarricadeRequested", function(e)
		if isRaid(e.player, e.barricade) then
			offline.noteRaid(e.barricade)
		end
	end, { source = BLOWS, priority = -1000 })
end

commands.add("raid", { description = "Shows when raiding is open", args = {} }, function(ctx)
	ctx:reply(lang.get(isOpen() and "open" or "shut", nil, ctx.player))
	local zone = hasZone and config.time_zone or ("UTC%+g"):format(config.utc_offset)
	for _, window in ipairs(config.windows) do
		local days = window.days and table.concat(window.days, ", ") or lang.get("daily", nil, ctx.player)
		ctx:reply(("%s to %s (%s), %s"):format(window.from, window.to, zone, days))
	end
end)
