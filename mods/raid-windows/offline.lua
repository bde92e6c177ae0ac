-- Decides whether a barricade is safe because nobody is there to defend it.

local offline = {}

--- A blast may hit thousands of barricades, and asks who is online only once.
---@type { time: number?, teams: table<string, boolean>? }
local blast = {}

hooks.on("onExplosionRequested", function()
	blast = { time = world.time }
end)

-- A barricade that was built before its owner joined a team has no group of its own.
hooks.on("onPlayerLeft", function(e)
	storage.set("team/" .. e.player.id, e.player.group)
end)

---@return table<string, boolean>
local function teamsOnline()
	if blast.time == world.time and blast.teams then
		return blast.teams
	end
	local teams = {}
	for _, player in ipairs(world.players()) do
		if player.group then
			teams[player.group] = true
		end
	end
	blast.teams = teams
	return teams
end

--- The storage keys that hold when the barricade's owner, and its group, were last raided.
---@param barricade Barricade
---@return string[]
local function raidKeys(barricade)
	return { "raided/" .. barricade.owner, barricade.group and "raided-team/" .. barricade.group }
end

---@param barricade Barricade
function offline.noteRaid(barricade)
	for _, key in ipairs(raidKeys(barricade)) do
		storage.set(key, world.time)
	end
end

---@param barricade Barricade
---@return boolean
function offline.protects(barricade)
	local owner = assert(barricade.owner)
	if world.player(owner) then
		return false
	end
	for _, key in ipairs(raidKeys(barricade)) do
		local raidedAt = storage.get(key)
		if raidedAt and world.time - raidedAt < config.raid_seconds then
			return false
		end
	end
	local teams = teamsOnline()
	return not (teams[barricade.group] or teams[storage.get("team/" .. owner)])
end

return offline
