---@class Buff
---@field name string
---@field item string?
---@field seconds number
---@field gathering number?
---@field harm number?
---@field speed number?

--- The stat that each of a buff's settings multiplies.
---@type { setting: string, stat: ModifierStat }[]
local EFFECTS = {
	{ setting = "gathering", stat = "gathering" },
	{ setting = "harm", stat = "damage_taken" },
	{ setting = "speed", stat = "speed" },
}

--- The time at which each of a player's buffs ends, by name.
---@param id string
---@return table<string, number>
local function active(id)
	return storage.get(id) or {}
end

---@param player Player
---@param buff Buff
---@param seconds number
local function addModifiers(player, buff, seconds)
	for _, effect in ipairs(EFFECTS) do
		local factor = buff[effect.setting]
		if factor then
			player:addModifier(effect.stat, { key = buff.name, multiply = factor, seconds = seconds })
		end
	end
end

---@param player Player
local function removeModifiers(player)
	for _, modifier in ipairs(player:modifiers()) do
		if modifier.mod == mods.name then
			player:removeModifier(modifier.stat, modifier.key)
		end
	end
end

--- Makes a player's modifiers and HUD agree with what is stored, and with today's settings.
---@param player Player
local function refresh(player)
	removeModifiers(player)
	local ends = active(player.id)
	local names = {}
	for _, buff in ipairs(config.buffs) do
		local secondsLeft = (ends[buff.name] or 0) - world.time
		if secondsLeft > 0 then
			addModifiers(player, buff, secondsLeft)
			table.insert(names, buff.name)
		end
	end
	player:hud(table.concat(names, ", "))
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
	refresh(player)
end

timers.define("end", function(timer)
	local ends = active(timer.id)
	if ends[timer.name] ~= timer.at then
		return
	end
	ends[timer.name] = nil
	storage.set(timer.id, next(ends) and ends)
	local player = world.player(timer.id)
	if player then
		lang.tell(player, "ended", { buff = timer.name })
		refresh(player)
	end
end)

for _, buff in ipairs(config.buffs) do
	if buff.item then
		hooks.on("onConsumePerformed", function(e)
			begin(e.player, buff)
		end, { asset = buff.item })
	end
end

hooks.on("onPlayerJoined", function(e)
	refresh(e.player)
end)

hooks.on("onLoad", function()
	for _, player in ipairs(world.players()) do
		refresh(player)
	end
end)

-- Timed modifiers would outlast a disabled mod.
hooks.on("onUnload", function()
	for _, player in ipairs(world.players()) do
		removeModifiers(player)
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
