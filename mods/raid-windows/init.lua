local DAY = 24 * 60
local WEEK = 7 * DAY
--- In order from 1 January 1970.
local DAYS = { "thu", "fri", "sat", "sun", "mon", "tue", "wed" }

---@param time string
---@return integer
local function minutes(time)
	local hour, minute = tostring(time):match("^(%d%d?):([0-5]%d)$")
	assert(hour and tonumber(hour) <= 24, 'a window needs `from` and `to`, written like "18:00"')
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

---@return boolean
local function isOpen()
	local now = os.time() / 60 + config.utc_offset * 60
	for _, opening in ipairs(openings) do
		if (now - opening.start) % WEEK < opening.length then
			return true
		end
	end
	return false
end

hooks.on("onDamageBarricadeRequested", function(e)
	local player, owner, group = e.player, e.barricade.owner, e.barricade.group
	if
		not owner
		or player and (player.id == owner or group and player.group == group or player:can("raid.anytime"))
	then
		return
	elseif not isOpen() then
		e:cancel(lang.get("closed", nil, player))
	elseif config.protect_offline and not world.player(owner) then
		e:cancel(lang.get("offline", nil, player))
	end
end, { source = { "melee", "explosion" } })

commands.add("raid", { description = "Shows when raiding is open", args = {} }, function(ctx)
	ctx:reply(lang.get(isOpen() and "open" or "shut", nil, ctx.player))
	for _, window in ipairs(config.windows) do
		local days = window.days and table.concat(window.days, ", ") or lang.get("daily", nil, ctx.player)
		ctx:reply(("%s to %s (UTC%+g), %s"):format(window.from, window.to, config.utc_offset, days))
	end
end)
