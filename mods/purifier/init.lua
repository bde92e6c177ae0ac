local tablet = assert(assets.item(config.tablet))

---@type table<string, boolean>
local cleans = {}
for _, kind in ipairs(config.cleans) do
	cleans[kind] = true
end

--- Who is taking water that this mod has made clean.
---@type Player?
local purifying

-- The tablet is spent only afterwards, when no other mod can cancel any more.
hooks.on("onRefillRequested", function(e)
	purifying = nil
	if e.mode == "take" and cleans[e.waterType] and e.player:count(tablet) > 0 then
		e.waterType = "clean"
		purifying = e.player
	end
end)

hooks.on("onRefilled", function(e)
	if e.player == purifying and e.waterType == "clean" and e.player:take(tablet) then
		lang.tell(e.player, "purified", { tablet = tablet })
	end
end)

hooks.on("onRewardsRequested", function(e)
	if math.random() < config.forage_chance then
		table.insert(e.items, { item = tablet, count = 1 })
	end
end, { source = "forage" })
