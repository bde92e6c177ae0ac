local addCommand = require("./command")
local landing = require("./landing")
local travel = require("./travel")
require("./requests")

local DEFAULT_NAME = "home"
local MAX_NAME = 24

---@type CommandArg[]
local NAME = { { name = "name", optional = true } }

---@param player Player
---@param name string
---@return string
local function keyOf(player, name)
	return "home/" .. player.id .. "/" .. name:lower()
end

---@param player Player
---@return string[]
local function namesOf(player)
	local prefix = keyOf(player, "")
	local names = {}
	for _, key in ipairs(storage.keys(prefix)) do
		table.insert(names, key:sub(#prefix + 1))
	end
	return names
end

---@param player Player
---@return integer
local function limitOf(player)
	local limit = config.homes
	for _, tier in ipairs(config.tiers) do
		if player:can(tier.permission) then
			limit = math.max(limit, tier.homes)
		end
	end
	return limit
end

--- The name of the home that they mean, if they have it. An only home needs no name.
---@param player Player
---@param given string?
---@return string?
local function findHome(player, given)
	local names = namesOf(player)
	if not given and #names == 1 then
		return names[1]
	end
	local name = (given or DEFAULT_NAME):lower()
	return table.find(names, name) and name or nil
end

addCommand("sethome", { description = "Makes this spot a home of yours", args = NAME }, function(player, args)
	local name = (args.name or DEFAULT_NAME):lower()
	if name == "" or utf8.len(name) > MAX_NAME then
		return "bad_name"
	end
	if player.dead then
		return "dead"
	end
	if not findHome(player, name) and #namesOf(player) >= limitOf(player) then
		return "too_many", { limit = limitOf(player) }
	end
	local spot, problem = landing.find(player.position, player)
	if not spot then
		return problem
	end
	storage.set(keyOf(player, name), spot)
	return "set", { name = name }
end)

addCommand("home", { description = "Teleports you to a home of yours", args = NAME }, function(player, args)
	local name = findHome(player, args.name)
	if not name then
		return #namesOf(player) == 0 and "none" or "unknown", { name = args.name or DEFAULT_NAME }
	end
	travel.begin(player, function()
		return storage.get(keyOf(player, name)), player
	end)
	return nil
end)

addCommand("delhome", { description = "Forgets a home of yours", args = NAME }, function(player, args)
	local name = findHome(player, args.name)
	if not name then
		return "unknown", { name = args.name or DEFAULT_NAME }
	end
	storage.delete(keyOf(player, name))
	return "deleted", { name = name }
end)

addCommand("homes", { description = "Lists your homes" }, function(player)
	local names = namesOf(player)
	return #names == 0 and "none" or "list", { names = table.concat(names, ", ") }
end)
