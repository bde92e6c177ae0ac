---@param player Player?
---@param what "damage"|"drops"|"xp"
---@return number
local function rate(player, what)
	for _, tier in ipairs(config.tiers) do
		if player and player:can(tier.permission) then
			return config[what] * (tier[what] or 1)
		end
	end
	return config[what]
end

--- The game cuts fractions off. So 1.1 becomes 2 one time in ten, which is right on average.
---@param amount number
---@param factor number
---@return number
local function multiply(amount, factor)
	if factor == 1 then
		return amount
	end
	return math.floor(amount * factor + math.random())
end

hooks.on("onDamageResourceRequested", function(e)
	e.damage = multiply(e.damage, rate(e.player, "damage"))
end, { source = "melee" })

hooks.on("onRewardsRequested", function(e)
	local drops = rate(e.player, "drops")
	for _, reward in ipairs(e.items) do
		reward.count = multiply(reward.count, drops)
	end
	e.xp = multiply(e.xp, rate(e.player, "xp"))
end, { source = { "fell", "forage", "harvest" } })
