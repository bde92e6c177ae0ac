assert(config.max_age > 0, "the setting `max_age` must be above 0")

---@class GlobalChatLine
---@field name string The speaker's.
---@field text string
---@field time integer Seconds since 1970.

-- Last of all, so that what other mods have muted or reworded stays so.
local LAST = -1000000

hooks.on("onChatRequested", function(e)
	-- If an outage has filled the queue, the line is heard only here.
	pcall(cluster.send, "*", "said", { name = e.player.name, text = e.text, time = os.time() })
end, { priority = LAST })

---@param line GlobalChatLine
cluster.on("said", function(line, result)
	if os.time() - line.time <= config.max_age then
		world.broadcast(lang.get("line", { server = result.from, name = line.name, text = line.text }))
	end
end)
