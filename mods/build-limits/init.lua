---@type table<Asset, integer>
local itemLimits = {}
for name, limit in pairs(config.items) do
	local asset = assert(assets.item(name), "`items` names the unknown item " .. name)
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

--- Why a piece may not be built, or nil if it may.
---@param player Player
---@param owner Player | string
---@param asset Asset
---@param at vector
---@return string?
local function objection(player, owner, asset, at)
	if player:can("build.unlimited") then
		return nil
	end
	local limit = countLimit(player)
	local itemLimit = itemLimits[asset]
	if at.y - world.groundHeight(at.x, at.z) > config.height then
		return lang.get("too_high", { limit = config.height }, player)
	elseif world.countBarricades(owner) >= limit then
		return lang.get("too_many", { limit = limit }, player)
	elseif itemLimit and world.countBarricades(owner, asset) >= itemLimit then
		return lang.get("too_many_of", { limit = itemLimit }, player)
	end
	return nil
end

-- Late, since an earlier handler may move the piece or change its owner.
hooks.on("onDeployBarricadeRequested", function(e)
	local reason = objection(e.player, e.owner or e.player, e.asset, e.position)
	if reason then
		e:cancel(reason)
	end
end, { priority = -50 })

hooks.on("onPreviewRequested", function(e)
	local reason = objection(e.player, e.player, e.asset, e.position)
	if reason then
		e:cancel(reason)
	end
end)
