-- Finds out whether the world has what a quest asks for.

local survey = {}

--- The search widens from the middle of the map, since most quests are met close by.
local FIRST_METRES = 64
local LAST_METRES = 2 ^ 16
--- A world with more things than this gets the benefit of the doubt, to keep within the mod's budget.
local MOST_THINGS = 10000

---@param things (Resource|Node)[]
---@param quest Quest
---@return boolean
local function holdsTarget(things, quest)
	local find = quest.goal == "harvest" and assets.node or assets.resource
	local wanted = quest.asset and find(quest.asset)
	local seen = {}
	for _, thing in ipairs(things) do
		local asset = thing.asset
		if not seen[asset] and asset.exists and (not wanted or asset == wanted) then
			local isBush = asset:definition().forage == true
			if isBush == (quest.goal == "forage") then
				return true
			end
		end
		seen[asset] = true
	end
	return false
end

---@param quest Quest
---@return boolean
function survey.isImpossible(quest)
	local near = quest.goal == "harvest" and world.nodesNear or world.resourcesNear
	local radius = FIRST_METRES
	local searched = 0
	while radius <= LAST_METRES do
		local things = near(vector.zero, radius)
		-- They come nearest first, so the first ones have been looked at.
		if #things > MOST_THINGS or holdsTarget(table.move(things, searched + 1, #things, 1, {}), quest) then
			return false
		end
		searched = #things
		radius = radius * 2
	end
	-- That search left out what is felled or picked just now.
	return quest.goal == "harvest" or not holdsTarget(world.resources(), quest)
end

return survey
