---@class Buff
---@field name string
---@field item string?
---@field seconds number
---@field gathering number?
---@field harm number?

--- The time at which each of a player's buffs ends, by name.
---@param id string
---@return table<string, number>
local function active(id)
	return storage.get(id) or {}
end

---@param player Player
local function show(player)
	local ends, names = active(player.id), {}
	for _, buff in ipairs(config.buffs) do
		table.insert(names, ends[buff.name] and buff.name)
	end
	player:hud(table.concat(names, ", "))
end

---@param player Player
---@param what "gathering"|"harm"
---@return number
local function factor(player, what)
	local ends, product = active(player.id), 1
	for _, buff in ipairs(config.buffs) do
		product = product * (ends[buff.name] and buff[what] or 1)
	end
	return product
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
	assert(buff.name and buff.seconds, "a buff needs a name and seconds")
	if buff.item then
		hooks.on("onConsumePerformed", function(e)
			begin(e.player, buff)
		end, { asset = buff.item })
	end
end

hooks.on("onDamageResourceRequested", function(e)
	e.damage = e.damage * (e.player and factor(e.player, "gathering") or 1)
end, { source = "melee" })

hooks.on("onDamagePlayerRequested", function(e)
	e.damage = math.ceil(e.damage * factor(e.player, "harm"))
end)

hooks.on("onPlayerJoined", function(e)
	show(e.player)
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
