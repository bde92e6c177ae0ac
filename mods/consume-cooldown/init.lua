timers.define("ready", storage.delete)

for name, seconds in pairs(config.seconds) do
	---@param player Player
	---@return string
	local function keyOf(player)
		return player.id .. "/" .. name
	end

	hooks.on("onConsumeRequested", function(e)
		local readyAt = storage.get(keyOf(e.player))
		if readyAt and not e.player:can("cooldown.bypass") then
			e:cancel(lang.get("wait", { item = e.asset, seconds = math.ceil(readyAt - world.time) }, e.player))
		end
	end, { asset = name })

	-- The wait starts only once no other mod can cancel the use.
	hooks.on("onConsumePerformed", function(e)
		if not storage.get(keyOf(e.player)) then
			storage.set(keyOf(e.player), world.time + seconds)
			timers.schedule("ready", seconds, keyOf(e.player))
		end
	end, { asset = name })
end
