-- Storage holds a DownedBlow under the id of each player who is down.
-- Their time is a named timer, so it runs on through reloads, restarts and log-offs.
-- Export: isDown(id)

local COLOR = "#cc3333"
local DEADLY_DAMAGE = 65535
local ALLOWED_ACTIONS = { say = true, look = true, close = true, choose = true, stand = true }
-- Protection has its say before a player is downed.
local LAST = { priority = -100 }

---@class DownedBlow
---@field attacker string?
---@field origin string

--- The countdowns on the screens of those who are online.
---@type table<Player, Timer>
local countdowns = {}

---@param player Player
---@return boolean
local function isDown(player)
	return storage.get(player.id) ~= nil
end

---@param player Player
local function show(player)
	local function count()
		local seconds = math.round(timers.remaining("die", player.id) or 0)
		player:hud(lang.get("hud", { seconds = seconds }, player), { bar = seconds / config.time, color = COLOR })
	end
	count()
	countdowns[player] = timers.every(1, count)
	player:setTag(lang.get("tag"), { color = COLOR })
	player:addModifier("speed", { key = "crawl", multiply = config.speed })
end

---@param player Player
local function hide(player)
	if countdowns[player] then
		countdowns[player]:cancel()
		countdowns[player] = nil
		player:hud()
		player:setTag()
		player:removeModifier("speed", "crawl")
	end
end

---@param player Player
local function release(player)
	storage.delete(player.id)
	timers.cancel("die", player.id)
	hide(player)
end

--- Whoever downed them gets the kill, if they are online.
---@param player Player
local function finish(player)
	---@type DownedBlow
	local blow = storage.get(player.id)
	player:damage(DEADLY_DAMAGE, { player = blow.attacker and world.player(blow.attacker), origin = blow.origin })
	-- They may have crawled to where no damage is allowed.
	if player.exists and isDown(player) then
		player.health = 0
	end
	-- Another mod has cancelled even that.
	if player.exists and isDown(player) then
		release(player)
	end
end

---@param player Player
local function resume(player)
	if not isDown(player) then
		return
	end
	if player.dead then
		release(player)
	elseif timers.remaining("die", player.id) then
		hide(player)
		show(player)
	else
		finish(player)
	end
end

-- One who is offline now dies when they come back.
timers.define("die", function(id)
	local player = world.player(id)
	if player and isDown(player) then
		finish(player)
	end
end)

hooks.on("onDeathRequested", function(e)
	local player = e.player
	if isDown(player) or table.find(config.fatal, e.origin) then
		return
	end
	e:cancel(nil, { silent = true })
	player.health = config.health
	player.bleeding = false
	storage.set(player.id, { attacker = e.attacker and e.attacker.id, origin = e.origin })
	timers.schedule("die", config.time, player.id)
	show(player)
	lang.tell(player, "downed")
	-- This also ends whatever they had begun with it.
	player:equip(nil)
	if player.exists and player.opened then
		player:close()
	end
end, LAST)

hooks.on("onPerformedAid", function(e)
	if e.effects.health > 0 and isDown(e.target) then
		release(e.target)
		lang.tell(e.target, "revived", { player = e.player })
		lang.tell(e.player, "you_revived", { player = e.target })
	end
end)

hooks.on("onPlayerDied", function(e)
	release(e.player)
end)

hooks.on("onPlayerLeft", function(e)
	hide(e.player)
end)

hooks.on("onPlayerJoined", function(e)
	resume(e.player)
end)

hooks.on("onLoad", function()
	for _, player in ipairs(world.players()) do
		resume(player)
	end
end)

---@param e { player: Player, cancel: function }
local function refuseIfDown(e)
	if isDown(e.player) then
		e:cancel(lang.get("refused", nil, e.player))
	end
end

hooks.on("onActionRequested", function(e)
	if not ALLOWED_ACTIONS[e.action] then
		refuseIfDown(e)
	end
end)

hooks.on("onCommandRequested", function(e)
	if not table.find(config.commands, e.command) and not e.player:can("downed.commands") then
		refuseIfDown(e)
	end
end)

-- These may have been begun before the blow.
hooks.on("onHarvestRequested", refuseIfDown)
hooks.on("homes.teleport", refuseIfDown)

commands.add("giveup", { description = "Dies at once, if you are down" }, function(ctx)
	local player = ctx.player
	if not player or not isDown(player) then
		return ctx:refuse(lang.get("not_down", nil, player))
	end
	finish(player)
end)

mods.export("isDown", function(id)
	return storage.get(id) ~= nil
end)
