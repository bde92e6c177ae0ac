-- Event: "quests.finished" with { player, title }

local survey = require("./survey")

---@class Quest
---@field title string
---@field goal "fell"|"forage"|"harvest"
---@field asset string?
---@field count integer
---@field xp integer?
---@field money integer?
---@field item string?

-- The kind of `asset` depends on the goal, which a schema cannot say.
for _, quest in ipairs(config.quests) do
	local find = quest.goal == "harvest" and assets.node or assets.resource
	assert(not quest.asset or find(quest.asset), quest.title .. ": unknown asset")
end

---@param player Player
---@return Quest? quest, { number: integer, done: integer } progress
local function current(player)
	local progress = storage.get(player.id) or { number = 1, done = 0 }
	return config.quests[progress.number], progress
end

---@param player Player
local function show(player)
	local quest, progress = current(player)
	player:hud(
		quest and lang.get("progress", { title = quest.title, done = progress.done, count = quest.count }, player)
	)
end

---@return string
local function currency()
	-- Version 1.0 of the economy lacks this export.
	local ok, name = pcall(mods.call, "economy", "currency")
	return ok and name or "coins"
end

--- Tells a player what a quest pays, if it pays anything.
---@param player Player
---@param key string
---@param quest Quest
local function tellRewards(player, key, quest)
	local rewards = {}
	if (quest.xp or 0) > 0 then
		table.insert(rewards, lang.get("xp", { xp = quest.xp }, player))
	end
	if (quest.money or 0) > 0 and mods.has("economy") then
		table.insert(rewards, quest.money .. " " .. currency())
	end
	if quest.item then
		table.insert(rewards, assert(assets.item(quest.item)).displayName)
	end
	if #rewards > 0 then
		lang.tell(player, key, { title = quest.title, rewards = table.concat(rewards, ", ") })
	end
end

---@param player Player
---@param quest Quest
local function reward(player, quest)
	player.xp = player.xp + (quest.xp or 0)
	if quest.item then
		player:give(quest.item)
	end
	if quest.money and mods.has("economy") then
		mods.call("economy", "deposit", player, quest.money)
	end
	lang.tell(player, "finished", { title = quest.title })
	tellRewards(player, "paid", quest)
	mods.emit("quests.finished", { player = player, title = quest.title })
end

---@param player Player
---@param goal string
---@param asset Asset
local function count(player, goal, asset)
	local quest, progress = current(player)
	local find = goal == "harvest" and assets.node or assets.resource
	if not quest or quest.goal ~= goal or quest.asset and find(quest.asset) ~= asset then
		return
	end
	local isFinished = progress.done + 1 >= quest.count
	storage.set(player.id, {
		number = progress.number + (isFinished and 1 or 0),
		done = isFinished and 0 or progress.done + 1,
	})
	show(player)
	if isFinished then
		reward(player, quest)
		local following = config.quests[progress.number + 1]
		if following then
			tellRewards(player, "pays", following)
		end
	end
end

--- Kept, since copying a definition is slow.
---@type table<Asset, boolean>
local bushes = {}

---@param asset Asset
---@return boolean
local function isBush(asset)
	if bushes[asset] == nil then
		bushes[asset] = asset:definition().forage == true
	end
	return bushes[asset]
end

hooks.on("onResourceKilled", function(e)
	-- A bush can be cut down too, but that is not felling.
	if e.player and not isBush(e.resource.asset) then
		count(e.player, "fell", e.resource.asset)
	end
end)
hooks.on("onForaged", function(e)
	count(e.player, "forage", e.resource.asset)
end)
hooks.on("onHarvested", function(e)
	count(e.player, "harvest", e.node.asset)
end)
hooks.on("onPlayerJoined", function(e)
	show(e.player)
end)
hooks.on("onLoad", function()
	for _, player in ipairs(world.players()) do
		show(player)
	end
	for _, quest in ipairs(config.quests) do
		if survey.isImpossible(quest) then
			local cause = '"%s" cannot be finished: the world has no %s to %s; change `quests` in config/quests.toml'
			log.warn(cause:format(quest.title, quest.asset or "thing", quest.goal))
		end
	end
end)

commands.add("quest", { description = "Shows your quest, and what it pays", args = {} }, function(ctx)
	local player = ctx.player
	if not player then
		return ctx:refuse(lang.get("no_player"))
	end
	local quest, progress = current(player)
	if not quest then
		return ctx:reply(lang.get("none", nil, player))
	end
	ctx:reply(lang.get("progress", { title = quest.title, done = progress.done, count = quest.count }, player))
	tellRewards(player, "pays", quest)
end)
