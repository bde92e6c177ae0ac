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

hooks.on("onDamageResourceRequested", function(e)
	e.damage = e.damage * rate(e.player, "damage")
end, { source = "melee" })

hooks.on("onRewardsRequested", function(e)
	local drops = rate(e.player, "drops")
	for _, reward in ipairs(e.items) do
		reward.count = math.ceil(reward.count * drops)
	end
	e.xp = e.xp * rate(e.player, "xp")
end, { source = { "fell", "forage", "harvest" } })
