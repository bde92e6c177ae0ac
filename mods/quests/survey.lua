-- Finds out whether the world has what a quest asks for.

local survey = {}

--- The search widens from the middle of the map, since most quests are met close by.
local FIRST_METRES = 64
--- A world with more things than this gets the benefit of the doubt, to keep within the mod's budget.
local MOST_THINGS = 10000

--- What has been found so far. All quests share it, so nothing is searched twice.
---@class Search
---@field found table<Asset, boolean>
---@field radius number
---@field looked integer How many things lay within the last radius.
---@field isDone boolean?

---@type table<string, Search>
local searches = {
	node = { found = {}, radius = FIRST_METRES, looked = 0 },
	resource = { found = {}, radius = FIRST_METRES, looked = 0 },
}

--- Searches twice as far as before.
---@param kind "node"|"resource"
local function widen(kind)
	local search = searches[kind]
	local bounds = world.bounds
	search.isDone = search.radius >= math.min(bounds.max.x - bounds.min.x, 2 ^ 14) / 2
	local things
	-- They come nearest first, so the first ones have been looked at.
	local first = search.looked + 1
	if kind == "node" then
		things = world.nodesNear(vector.zero, search.isDone and 2 ^ 16 or search.radius)
	elseif search.isDone then
		-- Only this has what is felled or picked just now.
		things = world.resources()
		first = 1
	else
		things = world.resourcesNear(vector.zero, search.radius)
	end
	search.looked = #things
	search.radius = search.radius * 2
	for index = first, math.min(#things, MOST_THINGS) do
		search.found[things[index].asset] = true
	end
end

---@param found table<Asset, boolean>
---@param quest Quest
---@return boolean
local function holdsTarget(found, quest)
	local find = quest.goal == "harvest" and assets.node or assets.resource
	local wanted = quest.asset and find(quest.asset)
	for asset in pairs(found) do
		if asset.exists and (not wanted or asset == wanted) then
			local isBush = asset:definition().forage == true
			if isBush == (quest.goal == "forage") then
				return true
			end
		end
	end
	return false
end

---@param quest Quest
---@return boolean
function survey.isImpossible(quest)
	local kind = quest.goal == "harvest" and "node" or "resource"
	local search = searches[kind]
	while search.looked <= MOST_THINGS and not holdsTarget(search.found, quest) do
		if search.isDone then
			return true
		end
		widen(kind)
	end
	return false
end

return survey
