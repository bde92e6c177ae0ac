-- Event: "quests.finished" with { player, title }

---@class Quest
---@field title string
---@field goal "fell"|"forage"|"harvest"
---@field asset string?
---@field count integer
---@field xp integer?
---@field money integer?
---@field item string?

for _, quest in ipairs(config.quests) do
	local find = ({ fell = assets.resource, forage = assets.resource, harvest = assets.node })[quest.goal]
	assert(
		find and quest.title and quest.count,
		"a quest needs a title, a count, and a goal of fell, forage or harvest"
	)
	assert(not quest.asset or find(quest.asset), quest.title .. ": unknown asset")
	assert(not quest.item or assets.item(quest.item), quest.title .. ": unknown item")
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
	end
end

hooks.on("onResourceKilled", function(e)
	if e.player and #e.items > 0 then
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
end)
