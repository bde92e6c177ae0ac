---@class Kit
---@field name string
---@field items { item: string, count: integer?, quality: number? }[]
---@field price integer?
---@field cooldown number?
---@field permission string?

--- What a menu can hold. Any other kit is still listed in chat, and taken by name.
local MAX_OPTIONS = 100
local MAX_ID_BYTES = 64

---@type table<string, Kit>
local kits = {}
for _, kit in ipairs(config.kits) do
	assert(not kits[kit.name:lower()], "two kits are called " .. kit.name)
	for _, entry in ipairs(kit.items) do
		assert(assets.item(entry.item), ("the kit %s holds the unknown item %s"):format(kit.name, entry.item))
	end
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

---@param player Player
---@param kit Kit
---@return integer
local function secondsToWait(player, kit)
	local readyAt = storage.get(player.id .. "/" .. kit.name) or 0
	return math.max(math.ceil(readyAt - world.time), 0)
end

--- Sells a kit. Returns why not, if it cannot.
---@param player Player
---@param name string
---@return string?
local function sell(player, name)
	local kit = kits[name:lower()]
	if not kit or not isOpenTo(player, kit) then
		return lang.get("unknown", nil, player)
	elseif player.dead then
		return lang.get("dead", nil, player)
	end
	local wait = secondsToWait(player, kit)
	if wait > 0 then
		return lang.get("wait", { seconds = wait }, player)
	elseif not mods.call("economy", "withdraw", player, kit.price or 0) then
		return lang.get("short", { price = kit.price }, player)
	end
	give(player, kit)
	return nil
end

---@param player Player
---@param kit Kit
---@return MenuOption
local function optionFor(player, kit)
	local price = kit.price or 0
	local wait = secondsToWait(player, kit)
	local detail = "free"
	if wait > 0 then
		detail = "ready_in"
	elseif price > 0 then
		detail = "price"
	end
	local values = { seconds = wait, price = price, currency = mods.call("economy", "currency") }
	return {
		id = kit.name,
		label = kit.name,
		detail = lang.get(detail, values, player),
		item = kit.items[1] and kit.items[1].item,
		disabled = wait > 0 or price > mods.call("economy", "balance", player),
	}
end

---@param player Player
local function showMenu(player)
	local options = {}
	for _, kit in ipairs(config.kits) do
		local fits = #options < MAX_OPTIONS and #kit.name <= MAX_ID_BYTES
		if fits and isOpenTo(player, kit) then
			table.insert(options, optionFor(player, kit))
		end
	end
	if #options == 0 then
		return
	end
	player:menu({ title = lang.get("title", nil, player), options = options }, function(answer)
		local refusal = answer.id and sell(player, answer.id)
		if refusal then
			player:tell(refusal)
		end
	end)
end

commands.add("kit", {
	description = "Shows the kits, or takes one",
	aliases = { "kits" },
	args = { { name = "name", optional = true } },
}, function(ctx)
	if not ctx.args.name then
		list(ctx)
		if ctx.player then
			showMenu(ctx.player)
		end
		return
	elseif not ctx.player then
		return ctx:refuse(lang.get("no_player"))
	end
	local refusal = sell(ctx.player, ctx.args.name)
	if refusal then
		ctx:refuse(refusal)
	end
end)

hooks.on("onPlayerJoined", function(e)
	local kit = kits[config.first_join:lower()]
	if e.first and kit then
		give(e.player, kit)
	end
end)
