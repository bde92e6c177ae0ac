-- A vault is this mod's container under its owner's id, so the world saves it and moves its items.

---@type table<Asset, boolean>
local forbidden = {}
for _, name in ipairs(config.forbidden) do
	forbidden[assert(assets.item(name))] = true
end

---@param id string
---@return integer
local function slotsOf(id)
	local slots = config.slots
	for _, tier in ipairs(config.tiers) do
		if permissions.check(id, tier.permission) then
			slots = math.max(slots, tier.slots)
		end
	end
	return slots
end

---@param ctx CommandContext
---@param ownerId string? By default, the player's own.
local function open(ctx, ownerId)
	local player = ctx.player
	if not player then
		return ctx:refuse(lang.get("no_player"))
	end
	local id = ownerId or player.id
	local title = lang.get("title", { name = world.playerName(id) or id }, player)
	local isOpen, code, message = player:open(world.container(id, { slots = slotsOf(id), title = title }))
	-- The reason of a cancel has reached them already.
	if not isOpen and code ~= "cancelled" then
		ctx:refuse(assert(message))
	end
end

commands.add("vault", { description = "Opens your vault", args = {} }, function(ctx)
	open(ctx)
end)

commands.add("vault of", {
	description = "Opens another player's vault, online or not",
	permission = "vault.inspect",
	args = { { name = "owner", type = "account" } },
}, function(ctx)
	open(ctx, ctx.args.owner)
end)

hooks.on("onItemMoveRequested", function(e)
	-- Only this mod's own containers show it a key.
	if e.to.key and not e.from.key and forbidden[e.item.asset] then
		e:cancel(lang.get("forbidden", { item = e.item.asset }, e.player))
	end
end)
