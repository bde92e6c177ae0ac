---@class Kit
---@field name string
---@field items { item: string, count: integer? }[]
---@field price integer?
---@field cooldown number?
---@field permission string?

---@type table<string, Kit>
local kits = {}
for _, kit in ipairs(config.kits) do
	kits[kit.name:lower()] = kit
	-- Checked now, so that nobody pays for a kit that cannot be given.
	for _, entry in ipairs(kit.items) do
		assert(assets.item(entry.item), ("the kit %s holds the unknown item %s"):format(kit.name, entry.item))
	end
end

---@param player Player?
---@param kit Kit
---@return boolean
local function isOpenTo(player, kit)
	return not player or not kit.permission or player:can(kit.permission)
end

---@param player Player
---@param kit Kit
local function give(player, kit)
	for _, entry in ipairs(kit.items) do
		player:give(entry.item, entry.count)
	end
	if kit.cooldown then
		storage.set(player.id .. "/" .. kit.name, world.time + kit.cooldown)
	end
	lang.tell(player, "given", { kit = kit.name })
end

---@param ctx CommandContext
local function list(ctx)
	local names = {}
	for _, kit in ipairs(config.kits) do
		if isOpenTo(ctx.player, kit) then
			table.insert(names, ("%s (%d)"):format(kit.name, kit.price or 0))
		end
	end
	ctx:reply(lang.get("list", { kits = table.concat(names, ", ") }, ctx.player))
end

commands.add("kit", {
	description = "Lists the kits, or takes one",
	aliases = { "kits" },
	args = { { name = "name", optional = true } },
}, function(ctx)
	local player, kit = ctx.player, kits[(ctx.args.name or ""):lower()]
	if not ctx.args.name then
		return list(ctx)
	elseif not player then
		return ctx:refuse(lang.get("no_player"))
	elseif not kit or not isOpenTo(player, kit) then
		return ctx:refuse(lang.get("unknown", nil, player))
	end
	local wait = (storage.get(player.id .. "/" .. kit.name) or 0) - world.time
	if wait > 0 then
		ctx:refuse(lang.get("wait", { seconds = math.ceil(wait) }, player))
	elseif not mods.call("economy", "withdraw", player, kit.price or 0) then
		ctx:refuse(lang.get("short", { price = kit.price }, player))
	else
		give(player, kit)
	end
end)

hooks.on("onPlayerJoined", function(e)
	local kit = kits[config.first_join:lower()]
	if e.first and kit then
		give(e.player, kit)
	end
end)
