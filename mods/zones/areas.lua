-- Gives each zone an area, which players see, which finds the zone, and which enforces `no_entry` and `no_weapons`.

local areas = {}

local FIRST = { priority = 100 }
local MAX_NAME_BYTES = 64
--- The largest radius and height that a volume may have, which is beyond any map.
local MAX_METRES = 65536
--- How far outside a closed zone an intruder is put, and how many spots around it are tried.
local MARGIN_METRES = 1
local SPOTS = 16

---@type table<Volume, Zone>
local zoneOf = {}
---@type table<Zone, Volume>
local volumeOf = {}
--- The zones that the world has refused an area. They still protect, so they are looked through.
---@type Zone[]
local unplaced = {}

---@param position vector
---@param flag ZoneFlag? Looks only at the zones that have it.
---@return Zone?
function areas.zoneAt(position, flag)
	if next(zoneOf) then
		for _, volume in ipairs(world.volumesAt(position)) do
			local zone = zoneOf[volume]
			if zone and (not flag or zone[flag]) then
				return zone
			end
		end
	end
	for _, zone in ipairs(unplaced) do
		local isInside = (position.x - zone.x) ^ 2 + (position.z - zone.z) ^ 2 <= zone.radius ^ 2
		if isInside and (not flag or zone[flag]) then
			return zone
		end
	end
	return nil
end

local zoneAt = areas.zoneAt

---@param player Player
---@param zone Zone?
---@return boolean
local function isKeptOut(player, zone)
	if not zone or not zone.no_entry or player:can("zones.bypass") then
		return false
	end
	return not player:can("zones.enter." .. zone.name:lower():gsub("[^%w_-]", "_"))
end

--- Why a player may not hold an item where they are, or nil if they may.
---@param player Player
---@param asset Asset?
---@return string?
local function weaponBan(player, asset)
	local zone = asset and asset.isWeapon and zoneAt(player.position, "no_weapons")
	if not zone or player:can("zones.bypass") then
		return nil
	end
	return lang.get("no_weapons", { zone = zone.name }, player)
end

---@param x number
---@param z number
---@return boolean
local function isInWorld(x, z)
	local bounds = world.bounds
	return x > bounds.min.x and x < bounds.max.x and z > bounds.min.z and z < bounds.max.z
end

--- Moves a player to the nearest edge, or further round if that is closed too.
---@param player Player
---@param zone Zone
local function moveOut(player, zone)
	local nearest = math.atan2(player.position.z - zone.z, player.position.x - zone.x)
	local distance = zone.radius + MARGIN_METRES
	for turn = 0, SPOTS - 1 do
		local angle = nearest + 2 * math.pi * turn / SPOTS
		local x = zone.x + distance * math.cos(angle)
		local z = zone.z + distance * math.sin(angle)
		if isInWorld(x, z) and not zoneAt(vector.create(x, 0, z), "no_entry") then
			lang.tell(player, "no_entry", { zone = zone.name })
			player.position = vector.create(x, world.groundHeight(x, z), z)
			return
		end
	end
end

--- Deals with one who is already inside: by a teleport, a respawn, a join or a new flag.
---@param player Player
---@param zone Zone
local function admit(player, zone)
	if isKeptOut(player, zone) then
		return moveOut(player, zone)
	end
	local ban = weaponBan(player, player.held and player.held.asset)
	if ban then
		player:equip(nil)
		player:tell(ban)
	end
end

local isEnforcing = false

--- Waits for the first zone with a flag. If this mod fails, all that it listens to is refused.
local function enforceFlags()
	if isEnforcing then
		return
	end
	isEnforcing = true
	hooks.on("onVolumeEnterRequested", function(e)
		local zone = zoneOf[e.volume]
		if isKeptOut(e.player, zone) then
			e:cancel(lang.get("no_entry", { zone = zone.name }, e.player))
		end
	end, FIRST)
	hooks.on("onVolumeEntered", function(e)
		local zone = zoneOf[e.volume]
		if zone then
			admit(e.player, zone)
		end
	end)
	-- The homes mod asks before it teleports, so the player can stay where they are.
	hooks.on("homes.teleport", function(e)
		local zone = zoneAt(e.position, "no_entry")
		if zone and isKeptOut(e.player, zone) then
			e:cancel(lang.get("no_entry", { zone = zone.name }, e.player))
		end
	end, FIRST)
	hooks.on("onEquipRequested", function(e)
		local ban = weaponBan(e.player, e.item and e.item.asset)
		if ban then
			e:cancel(ban)
		end
	end, FIRST)
	-- A weapon can also be given into a hand that is already open.
	hooks.on("onHitRequested", function(e)
		local ban = weaponBan(e.player, e.weapon)
		if ban then
			e:cancel(ban)
		end
	end, FIRST)
end

---@param zone Zone
---@return string?
local function nameOfArea(zone)
	return #zone.name <= MAX_NAME_BYTES and zone.name or nil
end

--- Returns the area's id, or nil if the world refuses it.
---@param zone Zone
---@return integer?
function areas.add(zone)
	if zone.no_entry or zone.no_weapons then
		enforceFlags()
	end
	local isAdded, volume = pcall(function()
		return world.addVolume({
			kind = "area",
			name = nameOfArea(zone),
			center = vector.create(zone.x, world.groundHeight(zone.x, zone.z), zone.z),
			radius = math.min(zone.radius, MAX_METRES),
			height = MAX_METRES,
		})
	end)
	if not isAdded then
		log.warn(zone.name .. " has no area, so nobody is kept out of it:", volume)
		table.insert(unplaced, zone)
		return nil
	end
	zoneOf[volume] = zone
	volumeOf[zone] = volume
	return volume.id
end

---@param zone Zone
function areas.remove(zone)
	local place = table.find(unplaced, zone)
	if place then
		table.remove(unplaced, place)
	end
	local volume = volumeOf[zone]
	if not volume then
		return
	end
	volumeOf[zone] = nil
	zoneOf[volume] = nil
	if volume.exists then
		volume:remove()
	end
end

--- An area that a command has added is saved with the world, so a crash leaves it behind.
---@param zone Zone
function areas.removeLeftover(zone)
	local volume = zone.area and world.volume(zone.area)
	if volume and not zoneOf[volume] and volume.kind == "area" and volume.name == zone.name then
		volume:remove()
	end
end

return areas
