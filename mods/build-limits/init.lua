---@param limit any
---@param setting string
local function checkCount(limit, setting)
	local isCount = type(limit) == "number" and limit >= 0 and limit == math.floor(limit)
	assert(isCount, ("the setting `%s` must be a whole number, 0 or more"):format(setting))
end

checkCount(config.count, "count")
assert(config.height >= 0, "the setting `height` must be 0 or more")
for _, tier in ipairs(config.tiers) do
	assert(tier.permission, "each of the setting `tiers` needs a permission")
	checkCount(tier.count, "tiers.count")
end

---@type table<Asset, integer>
local itemLimits = {}
for name, limit in pairs(config.items) do
	local asset = assert(assets.item(name), "`items` names the unknown item " .. name)
	checkCount(limit, "items." .. name)
	itemLimits[asset] = limit
end

---@param player Player
---@return integer
local function countLimit(player)
	local limit = config.count
	for _, tier in ipairs(config.tiers) do
		if player:can(tier.permission) then
			limit = math.max(limit, tier.count)
		end
	end
	return limit
end

-- Late, since an earlier handler may move the piece or change its owner.
hooks.on("onDeployBarricadeRequested", function(e)
	local player, at = e.player, e.position
	if player:can("build.unlimited") then
		return
	end
	local owner, limit, itemLimit = e.owner or player, countLimit(player), itemLimits[e.asset]
	if at.y - world.groundHeight(at.x, at.z) > config.height then
		e:cancel(lang.get("too_high", { limit = config.height }, player))
	elseif world.countBarricades(owner) >= limit then
		e:cancel(lang.get("too_many", { limit = limit }, player))
	elseif itemLimit and world.countBarricades(owner, e.asset) >= itemLimit then
		e:cancel(lang.get("too_many_of", { limit = itemLimit }, player))
	end
end, { priority = -50 })
