-- What a zone forbids. These are the hooks that can be cancelled and are left alone:
--   onConsumeRequested, onDrinkRequested   touch only the player; an exploding meal is guarded as a blast
--   onCraftBlueprintRequested              touches only the player
--   onDropRequested, onRepairRequested     give, and take nothing
--   onRewardsRequested, onDeathRequested   follow a deed that has been allowed
--   onActionRequested, onMoveRequested     have narrower hooks, here and in areas.lua
--   onRespawnRequested, onJoinRequested    areas.lua moves out whoever appears in a closed zone
--   onResourceRespawnRequested             is nobody's deed, like onLootSpawnRequested
--   onChatRequested, onCommandRequested    harm nothing

--- Before other mods, so that they never see what is forbidden.
local FIRST = { priority = 100 }
--- After other mods, which may move a piece or change an item's effects.
local LAST = { priority = -100 }
local SILENT = { silent = true }
--- Food below this quality infects.
local SPOILED = 50

---@type fun(position: vector): Zone?
local zoneAt

--- Cancels the event if it happens in a zone. Returns whether it did.
---@param e { cancel: fun(self: any, reason: string?) }
---@param position vector
---@param player Player?
---@return boolean
local function guard(e, position, player)
	local zone = zoneAt(position)
	if not zone or player and player:can("zones.bypass") then
		return false
	end
	e:cancel(lang.get("protected", { zone = zone.name }, player))
	return true
end

--- Nobody strikes into a zone, or out of its shelter.
---@param e { cancel: fun(self: any, reason: string?) }
---@param victim Player
---@param attacker Player?
local function guardFight(e, victim, attacker)
	if not guard(e, victim.position, attacker) and attacker then
		guard(e, attacker.position, attacker)
	end
end

---@param barricade Barricade
---@param player Player
---@return boolean
local function belongsTo(barricade, player)
	return barricade.owner == player.id or player.group ~= nil and barricade.group == player.group
end

--- Guards a piece that is somebody else's. One without an owner, such as an airdrop, is free to all.
---@param e { player: Player, cancel: fun(self: any, reason: string?) }
---@param barricade Barricade?
local function guardProperty(e, barricade)
	if barricade and barricade.owner and not belongsTo(barricade, e.player) then
		guard(e, barricade.position, e.player)
	end
end

---@param effects Effects
---@param quality number
---@return boolean
local function isHarmful(effects, quality)
	local drains = math.min(effects.health, effects.food, effects.water, effects.energy, effects.disinfectant) < 0
	local infects = effects.virus > 0 or quality < SPOILED and effects.food + effects.water > 0
	local wounds = effects.bleeding == "cut" or effects.bones == "break"
	return drains or infects or wounds or effects.vision > 0 or effects.experience < 0
end

--- Whether a piece is being used up. If that were cancelled, a crop could be picked for ever.
---@param origin string
---@return boolean
local function isWear(origin)
	return origin == "harvest" or origin == "wear"
end

local function guardGathering()
	hooks.on("onDamageResourceRequested", function(e)
		guard(e, e.resource.position, e.player)
	end, FIRST)
	hooks.on("onForageRequested", function(e)
		guard(e, e.resource.position, e.player)
	end, FIRST)
	hooks.on("onHarvestRequested", function(e)
		guard(e, e.node.position, e.player)
	end, FIRST)
	hooks.on("onHarvestPlantRequested", function(e)
		guardProperty(e, e.barricade)
	end, FIRST)
	hooks.on("onFuelTransferRequested", function(e)
		if e.mode == "take" and e.source.type == "WaterObject" then
			guard(e, e.source.position, e.player)
		end
	end, FIRST)
	-- A well runs dry. Open water does not, and is free to all.
	hooks.on("onRefillRequested", function(e)
		if e.mode == "take" and e.source and e.source.type == "WaterObject" then
			guard(e, e.source.position, e.player)
		end
	end, FIRST)
end

local function guardBuilding()
	hooks.on("onDeployBarricadeRequested", function(e)
		guard(e, e.position, e.player)
	end, LAST)
	hooks.on("onPreviewRequested", function(e)
		guard(e, e.position, e.player)
	end, LAST)
	hooks.on("onDamageBarricadeRequested", function(e)
		if not isWear(e.origin) then
			guard(e, e.barricade.position, e.player)
		end
	end, FIRST)
	-- Owners may still take their own things down, and use their own tanks.
	hooks.on("onSalvageBarricadeRequested", function(e)
		if not belongsTo(e.barricade, e.player) then
			guard(e, e.barricade.position, e.player)
		end
	end, FIRST)
	for _, hook in ipairs({ "onRefillRequested", "onFuelTransferRequested" }) do
		hooks.on(hook, function(e)
			local tank = e.source --[[@as Barricade?]]
			if tank and tank.type == "Barricade" and not belongsTo(tank, e.player) then
				guard(e, tank.position, e.player)
			end
		end, FIRST)
	end
	hooks.on("onModifySignRequested", function(e)
		guardProperty(e, e.barricade)
	end, FIRST)
	-- Doors, switches and beds have no request of their own.
	hooks.on("onUseRequested", function(e)
		if e.target.type ~= "Barricade" then
			return
		end
		local piece = e.target --[[@as Barricade]]
		if piece.open ~= nil or piece.on ~= nil or piece.asset.build == "bed" then
			guardProperty(e, piece)
		end
	end, FIRST)
end

local function guardFighting()
	-- Hunger, bleeding and the like go on.
	hooks.on("onDamagePlayerRequested", function(e)
		if e.origin == "trap" or e.origin == "fire" then
			-- It does not matter where the owner stands.
			if zoneAt(e.player.position) then
				e:cancel(nil, SILENT)
			end
		elseif e.attacker or e.origin == "melee" or e.origin == "explosion" then
			guardFight(e, e.player, e.attacker)
		end
	end, FIRST)
	hooks.on("onTrapTriggerRequested", function(e)
		if zoneAt(e.barricade.position) or zoneAt(e.player.position) then
			e:cancel(nil, SILENT)
		end
	end, FIRST)
	hooks.on("onPerformingAid", function(e)
		if isHarmful(e.effects, e.quality) then
			guardFight(e, e.target, e.player)
		end
	end, LAST)
	-- A blast from outside goes off, and each thing inside is guarded by itself.
	hooks.on("onExplosionRequested", function(e)
		if e.player then
			guard(e, e.position, e.player)
		end
	end, FIRST)
	hooks.on("onDamageBarricadeRequested", function(e)
		-- Nobody raids from a zone's shelter. Whether pieces inside are safe is up to `building`.
		local raider = not isWear(e.origin) and e.player
		if raider and not zoneAt(e.barricade.position) and not belongsTo(e.barricade, raider) then
			guard(e, raider.position, raider)
		end
	end, FIRST)
end

local function guardStorage()
	hooks.on("onOpenStorageRequested", function(e)
		guardProperty(e, e.barricade)
	end, FIRST)
	-- A container may have been open since before the zone was made.
	hooks.on("onItemMoveRequested", function(e)
		guardProperty(e, e.from.barricade or e.to.barricade)
	end, FIRST)
end

--- Players trade by dropping things, so only what the dead and salvaged storage leave is guarded.
local function guardDrops()
	--- Whose each such drop is. A reload forgets them.
	---@type table<Drop, string>
	local owners = {}
	hooks.on("onDropSpawned", function(e)
		local isLeftBehind = e.cause == "death" or e.cause == "container"
		if isLeftBehind and e.player and e.drop.exists and zoneAt(e.drop.position) then
			owners[e.drop] = e.player.id
		end
	end)
	timers.every(60, function()
		for drop in pairs(owners) do
			if not drop.exists then
				owners[drop] = nil
			end
		end
	end)
	hooks.on("onPickUpRequested", function(e)
		local owner = owners[e.drop]
		if owner and owner ~= e.player.id then
			guard(e, e.drop.position, e.player)
		end
	end, FIRST)
end

---@param findZone fun(position: vector): Zone?
return function(findZone)
	zoneAt = findZone
	if config.gathering then
		guardGathering()
	end
	if config.building then
		guardBuilding()
	end
	if config.fighting then
		guardFighting()
	end
	if config.looting then
		guardStorage()
		guardDrops()
	end
end
