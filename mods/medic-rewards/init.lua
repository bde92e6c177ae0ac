--- The stored time decides. The timer only tidies up, so losing it blocks nobody.
---@param id string
---@return boolean
local function paidLately(id)
	local paysAt = storage.get(id)
	if paysAt == true then
		-- Version 1.0 stored no time.
		return timers.remaining("forget", id) ~= nil
	end
	return paysAt ~= nil and paysAt > world.time
end

timers.define("forget", function(id)
	if not paidLately(id) then
		storage.delete(id)
	end
end)

--- Rounds up as often as the fraction says, which is right on average.
---@param amount number
---@return integer
local function whole(amount)
	return math.floor(amount + math.random())
end

---@return string
local function currency()
	-- Version 1.0 of the economy lacks this export.
	local ok, name = pcall(mods.call, "economy", "currency")
	return ok and name or "coins"
end

hooks.on("onPerformedAid", function(e)
	local healed = e.changes.health
	if healed <= 0 or paidLately(e.target.id) then
		return
	end
	storage.set(e.target.id, world.time + config.patient_cooldown)
	timers.schedule("forget", config.patient_cooldown + 1, e.target.id)

	local bonus = whole(healed * config.xp_per_health)
	e.player.xp = e.player.xp + bonus
	-- The rules have paid `e.xp` already, and the medic sees the sum.
	local earned = { xp = e.xp + bonus, patient = e.target }

	local money = mods.has("economy") and whole(healed * config.money_per_health) or 0
	if money == 0 then
		return lang.tell(e.player, "paid", earned)
	end
	mods.call("economy", "deposit", e.player, money)
	earned.money = money
	earned.currency = currency()
	lang.tell(e.player, "paid_money", earned)
end)
