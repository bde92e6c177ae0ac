---@class Kit
---@field name string
---@field items { item: string, count: integer?, quality: number? }[]
---@field price integer?
---@field cooldown number?
---@field permission string?

---@param value any
---@param low number
---@param high number
---@return boolean
local function isWhole(value, low, high)
	return type(value) == "number" and value >= low and value <= high and value % 1 == 0
end

--- Checked on load, so that nobody pays for a kit that cannot be given.
---@param kit Kit
local function check(kit)
	assert(kit.name and kit.items, "each of the setting `kits` needs a name and items")
	local about = "the kit " .. kit.name
	assert(isWhole(kit.price or 0, 0, 1e9), about .. " needs a price that is a whole number from 0 to a billion")
	assert((kit.cooldown or 0) >= 0, about .. " needs a cooldown of 0 or more")
	for _, entry in ipairs(kit.items) do
		assert(entry.item, about .. " has an entry without an item")
		assert(assets.item(entry.item), about .. " holds the unknown item " .. entry.item)
		assert(isWhole(entry.count or 1, 0, 1e6), about .. " needs counts that are whole numbers from 0 to a million")
		assert(isWhole(entry.quality or 0, 0, 100), about .. " needs qualities that are whole numbers from 0 to 100")
	end
end

---@type table<string, Kit>
local kits = {}
for _, kit in ipairs(config.kits) do
	check(kit)
	assert(not kits[kit.name:lower()], "two kits are called " .. kit.name)
	kits[kit.name:lower()] = kit
end
if config.first_join ~= "" and not kits[config.first_join:lower()] then
	log.warn(
		('`first_join` is "%s", which is no kit, so new players get none; "" means none'):format(config.first_join)
	)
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
	-- The wait comes first, so that a failure halfway cannot be repeated.
	if kit.cooldown then
		storage.set(player.id .. "/" .. kit.name, world.time + kit.cooldown)
	end
	for _, entry in ipairs(kit.items) do
		player:give(entry.item, entry.count, { quality = entry.quality })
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
	elseif player.dead then
		return ctx:refuse(lang.get("dead", nil, player))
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
