-- Exports, which take a Player or a player's id, and whole amounts:
--   balance(who), deposit(who, amount), withdraw(who, amount) -> whether they had it
--   and currency() -> what the money is called
-- Event: "economy.changed" with { id, balance, change }

local hud = require("./hud")

local MAX_AMOUNT = 1e9
local TOP_ROWS = 10

---@param amount number
---@return boolean
local function isAmount(amount)
	return amount >= 0 and amount <= MAX_AMOUNT and amount % 1 == 0
end

---@param who Player|string
---@return string
local function idOf(who)
	return type(who) == "string" and who or who.id
end

---@param who Player|string
---@return integer
local function balance(who)
	return storage.get(idOf(who)) or config.starting_balance
end

---@param who Player|string
---@param amount integer
---@param sign 1|-1
---@return boolean
local function move(who, amount, sign)
	assert(isAmount(amount), "an amount is a whole number from 0 to a billion")
	local after = balance(who) + sign * amount
	if after < 0 then
		return false
	end
	storage.set(idOf(who), after)
	hud.update(idOf(who))
	mods.emit("economy.changed", { id = idOf(who), balance = after, change = sign * amount })
	return true
end

hud.start(balance)

mods.export("balance", balance)
mods.export("currency", function()
	return config.currency
end)
mods.export("deposit", function(who, amount)
	move(who, amount, 1)
end)
mods.export("withdraw", function(who, amount)
	return move(who, amount, -1)
end)

---@param key string
---@param reader Player?
---@param player Player?
---@param amount integer?
---@return string
local function text(key, reader, player, amount)
	return lang.get(key, { player = player, amount = amount, currency = config.currency }, reader)
end

---@type CommandArg[]
local PLAYER_AND_AMOUNT = { { name = "player", type = "player" }, { name = "amount", type = "integer" } }

commands.add("balance", {
	description = "Shows your money, or another player's",
	aliases = { "bal" },
	args = { { name = "player", type = "player", optional = true } },
}, function(ctx)
	local player = ctx.args.player or ctx.player
	ctx:reply(player and text("balance", ctx.player, player, balance(player)) or text("no_player"))
end)

commands.add("pay", { description = "Gives another player money", args = PLAYER_AND_AMOUNT }, function(ctx)
	local from, to, amount = ctx.player, ctx.args.player, ctx.args.amount
	if not from then
		ctx:refuse(text("no_player"))
	elseif from == to then
		ctx:refuse(text("self", from))
	elseif amount < 1 or amount > MAX_AMOUNT then
		ctx:refuse(text("bad_amount", from))
	elseif not move(from, amount, -1) then
		ctx:refuse(text("short", from, to, amount))
	else
		move(to, amount, 1)
		ctx:reply(text("sent", from, to, amount))
		to:tell(text("received", to, from, amount))
	end
end)

commands.add("mint", {
	description = "Makes money for a player",
	permission = "economy.mint",
	args = PLAYER_AND_AMOUNT,
}, function(ctx)
	local player, amount = ctx.args.player, ctx.args.amount
	if amount < 1 or amount > MAX_AMOUNT then
		return ctx:refuse(text("bad_amount", ctx.player))
	end
	move(player, amount, 1)
	ctx:reply(text("balance", ctx.player, player, balance(player)))
end)

--- The richest players, in order.
---@return { name: string, amount: number }[]
local function richest()
	local rows = {}
	-- Other mods may keep accounts that are no player's, so ask for more than are shown.
	for _, row in ipairs(storage.top("", 10 * TOP_ROWS)) do
		local name = world.playerName(row.key)
		if name then
			table.insert(rows, { name = name, amount = row.value })
		end
	end
	-- Nothing is stored for those who have yet to earn or spend. They are all equal, so a list's worth will do.
	local enough = #rows + TOP_ROWS
	for _, player in ipairs(world.players()) do
		if #rows == enough then
			break
		elseif not storage.get(player.id) then
			table.insert(rows, { name = player.name, amount = config.starting_balance })
		end
	end
	table.sort(rows, function(a, b)
		if a.amount == b.amount then
			return a.name < b.name
		end
		return a.amount > b.amount
	end)
	return table.move(rows, 1, TOP_ROWS, 1, {})
end

commands.add("top", { description = "Lists the richest players", args = {} }, function(ctx)
	local rows = richest()
	if #rows == 0 then
		return ctx:reply(text("nobody", ctx.player))
	end
	for place, row in ipairs(rows) do
		local values = { place = place, player = row.name, amount = row.amount, currency = config.currency }
		ctx:reply(lang.get("top", values, ctx.player))
	end
end)
