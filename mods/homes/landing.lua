-- Decides where a player may be put.

local EYE = vector.create(0, 1.75, 0)
local HAZARD_METRES = 1.5
local TRAPS = { spike = true, wire = true }

local landing = {}

---@param spot vector
---@return boolean
local function isDangerous(spot)
	if world.waterAt(spot + EYE) then
		return true
	end
	for _, volume in ipairs(world.volumesAt(spot)) do
		if volume.kind == "kill" or volume.kind == "deadzone" then
			return true
		end
	end
	for _, piece in ipairs(world.barricadesNear(spot, HAZARD_METRES)) do
		local build = piece.asset.build
		if TRAPS[build] or (build == "campfire" and piece.on) then
			return true
		end
	end
	return false
end

--- Where their feet would be, or nil and the key of a text that says why not.
---@param position vector
---@param host Player A claim there must be theirs or their team's.
---@return vector?, string?
function landing.find(position, host)
	local spot = world.standingSpot(position)
	if not spot then
		return nil, "blocked"
	end
	if isDangerous(spot) then
		return nil, "dangerous"
	end
	local claim = world.claimAt(spot)
	if claim and claim.owner ~= host.id and not (claim.group and claim.group == host.group) then
		return nil, "claimed"
	end
	return spot
end

return landing
