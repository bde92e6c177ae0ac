timers.define("forget", storage.delete)

hooks.on("onPerformedAid", function(e)
	local healed = e.changes.health
	if healed <= 0 or storage.get(e.target.id) then
		return
	end
	storage.set(e.target.id, true)
	timers.schedule("forget", config.patient_cooldown, e.target.id)

	local xp = math.floor(healed * config.xp_per_health)
	e.player.xp = e.player.xp + xp
	if mods.has("economy") then
		mods.call("economy", "deposit", e.player, math.floor(healed * config.money_per_health))
	end
	lang.tell(e.player, "paid", { xp = xp, patient = e.target })
end)
