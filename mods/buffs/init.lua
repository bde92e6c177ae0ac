---@class Buff
---@field name string
---@field item string?
---@field seconds number
---@field gathering number?
---@field harm number?

for _, buff in ipairs(config.buffs) do
	assert(buff.name and buff.seconds, "a buff needs a name and seconds")
	assert(buff.seconds > 0 and buff.seconds <= 1e9, buff.name .. ": `seconds` must be above 0, up to a billion")
	for _, what in ipairs({ "gathering", "harm" }) do
		local value = buff[what] or 1
		assert(value >= 0 and value <= 1000, ("%s: `%s` must be from 0 to 1000"):format(buff.name, what))
	end
end

--- The time at which each of a player's buffs ends, by name. That decides, so a lost timer keeps no buff alive.
---@param id string
---@return table<string, number>
local function active(id)
	return storage.get(id) or {}
end

---@param ends table<string, number>
---@param buff Buff
---@return boolean
local function isRunning(ends, buff)
	return (ends[buff.name] or 0) > world.time
end

---@param player Player
local function show(player)
	local ends, names = active(player.id), {}
	for _, buff in ipairs(config.buffs) do
		if isRunning(ends, buff) then
			table.insert(names, buff.name)
		end
	end
	player:hud(table.concat(names, ", "))
end

---@param player Player
---@param what "gathering"|"harm"
---@return number
local function factor(player, what)
	local ends, product = active(player.id), 1
	for _, buff in ipairs(config.buffs) do
		product = product * (isRunning(ends, buff) and buff[what] or 1)
	end
	return product
end

--- What rounding has added to a player's blows so far, by `what` and then by player.
---@type table<string, table<Player, number>>
local excess = { gathering = {}, harm = {} }

--- Damage is a whole number. What one blow is rounded up by comes off the next, so the sum is right.
---@param damage number
---@param player Player
---@param what "gathering"|"harm"
---@return number
local function buffed(damage, player, what)
	local times = factor(player, what)
	if times == 1 then
		return damage
	end
	local due = damage * times - (excess[what][player] or 0)
	local whole = math.max(math.ceil(due), 0)
	excess[what][player] = whole - due
	return whole
end

--- A buff that is running starts again; it does not stack.
---@param player Player
---@param buff Buff
local function begin(player, buff)
	local ends = active(player.id)
	ends[buff.name] = world.time + buff.seconds
	storage.set(player.id, ends)
	timers.schedule("end", buff.seconds, { id = player.id, name = buff.name, at = ends[buff.name] })
	lang.tell(player, "began", { buff = buff.name, seconds = buff.seconds })
	show(player)
end

timers.define("end", function(timer)
	local ends, player = active(timer.id), world.player(timer.id)
	if ends[timer.name] ~= timer.at then
		return
	end
	ends[timer.name] = nil
	storage.set(timer.id, next(ends) and ends)
	if player then
		lang.tell(player, "ended", { buff = timer.name })
		show(player)
	end
end)

for _, buff in ipairs(config.buffs) do
	if buff.item then
		hooks.on("onConsumePerformed", function(e)
			begin(e.player, buff)
		end, { asset = buff.item })
	end
end

hooks.on("onDamageResourceRequested", function(e)
	if e.player then
		e.damage = buffed(e.damage, e.player, "gathering")
	end
end, { source = "melee" })

hooks.on("onDamagePlayerRequested", function(e)
	e.damage = buffed(e.damage, e.player, "harm")
end)

hooks.on("onPlayerJoined", function(e)
	show(e.player)
end)

hooks.on("onPlayerLeft", function(e)
	excess.gathering[e.player] = nil
	excess.harm[e.player] = nil
end)

hooks.on("onLoad", function()
	for _, player in ipairs(world.players()) do
		show(player)
	end
end)

commands.add("buff", {
	description = "Gives a player a buff",
	permission = "buffs.give",
	args = { { name = "player", type = "player" }, { name = "buff", type = "text" } },
}, function(ctx)
	for _, buff in ipairs(config.buffs) do
		if buff.name:lower() == ctx.args.buff:lower() then
			return begin(ctx.args.player, buff)
		end
	end
	ctx:refuse(lang.get("unknown", { buff = ctx.args.buff }, ctx.player))
end)
