-- /tpa and its answers.

local addCommand = require("./command")
local travel = require("./travel")

--- By the player who was asked, and then by the asker's id: the `world.time` at which a request lapses.
---@type table<Player, table<string, number>>
local requests = {}

--- Those who are online, and wait for this player's answer.
---@param host Player
---@return Player[]
local function askersOf(host)
	local askers = {}
	for id, lapsesAt in pairs(requests[host] or {}) do
		local asker = world.player(id)
		if asker and lapsesAt > world.time then
			table.insert(askers, asker)
		else
			requests[host][id] = nil
		end
	end
	return askers
end

addCommand("tpa", {
	description = "Asks to teleport to a player",
	args = { { name = "player", type = "player" } },
}, function(player, args)
	local host = args.player
	if host == player then
		return "self"
	end
	if table.find(askersOf(host), player) then
		return "already_asked"
	end
	local objection = travel.objection(player)
	if objection then
		player:tell(objection)
		return nil
	end
	requests[host] = requests[host] or {}
	requests[host][player.id] = world.time + config.request_time
	lang.tell(host, "request", { player = player })
	return "asked", { player = host }
end)

---@param name string
---@param description string
---@param answer fun(host: Player, asker: Player): string Returns the key of what the host is told.
local function addAnswer(name, description, answer)
	local args = { { name = "player", type = "player", optional = true } }
	addCommand(name, { description = description, args = args }, function(host, given)
		local askers = askersOf(host)
		-- With two waiting, a guess could let an enemy in.
		if not given.player and #askers > 1 then
			local names = {}
			for _, asker in ipairs(askers) do
				table.insert(names, asker.name)
			end
			table.sort(names)
			return "which", { names = table.concat(names, ", ") }
		end
		local asker = given.player or askers[1]
		if not asker or not table.find(askers, asker) then
			return "no_request"
		end
		requests[host][asker.id] = nil
		local values = { player = asker.name }
		return answer(host, asker), values
	end)
end

addAnswer("tpaccept", "Lets a player teleport to you", function(host, asker)
	local hasSetOut = travel.begin(asker, function()
		if host.exists and not host.dead then
			return host.position, host
		end
		return nil
	end)
	return hasSetOut and "accepted" or "cannot_come"
end)

addAnswer("tpdeny", "Refuses a request to teleport to you", function(host, asker)
	lang.tell(asker, "denied", { player = host })
	return "you_denied"
end)

hooks.on("onPlayerLeft", function(e)
	requests[e.player] = nil
end)
