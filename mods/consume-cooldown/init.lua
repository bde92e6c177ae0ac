--- The stored time decides. The timer only tidies up, so losing it blocks nobody.
---@param key string
---@return number
local function secondsLeft(key)
	return (storage.get(key) or 0) - world.time
end

timers.define("ready", function(key)
	if secondsLeft(key) <= 0 then
		storage.delete(key)
	end
end)

--- Makes players wait between uses of an item, on themselves or on others.
---@param name string
---@param seconds number
local function ration(name, seconds)
	---@param player Player
	---@return integer
	local function waitOf(player)
		if player:can("cooldown.bypass") then
			return 0
		end
		return math.ceil(secondsLeft(player.id .. "/" .. name))
	end

	---@param player Player
	local function startWait(player)
		if not player:can("cooldown.bypass") then
			local key = player.id .. "/" .. name
			storage.set(key, world.time + seconds)
			timers.schedule("ready", seconds + 1, key)
		end
	end

	hooks.on("onConsumeRequested", function(e)
		if waitOf(e.player) > 0 then
			e:cancel(lang.get("wait", { item = e.asset, seconds = waitOf(e.player) }, e.player))
		end
	end, { asset = name })

	-- Giver and patient both wait, or two friends would take turns.
	hooks.on("onPerformingAid", function(e)
		if waitOf(e.player) > 0 then
			e:cancel(lang.get("wait", { item = e.asset, seconds = waitOf(e.player) }, e.player))
		elseif waitOf(e.target) > 0 and not e.player:can("cooldown.bypass") then
			local values = { patient = e.target, item = e.asset, seconds = waitOf(e.target) }
			e:cancel(lang.get("patient_waits", values, e.player))
		end
	end, { asset = name })

	-- The wait starts only once no other mod can cancel the use.
	hooks.on("onConsumePerformed", function(e)
		startWait(e.player)
	end, { asset = name })

	hooks.on("onPerformedAid", function(e)
		startWait(e.player)
		startWait(e.target)
	end, { asset = name })
end

for name, seconds in pairs(config.seconds) do
	if seconds > 0 then
		ration(name, seconds)
	end
end
