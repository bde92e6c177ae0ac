-- A player's account is the cluster's number under their id.
-- A write is saved together with the wallet's change, so no crash makes or loses money.

local MAX_AMOUNT = 1e9

---@class BankTransfer
---@field id string The player's.
---@field amount integer

---@param id string A player who may have left by now.
---@param key string
---@param amount number?
---@param balance number?
local function tell(id, key, amount, balance)
	local player = world.player(id)
	if player then
		local values = { amount = amount, balance = balance, currency = mods.call("economy", "currency") }
		player:tell(lang.get(key, values, player))
	end
end

---@param transfer BankTransfer
cluster.on("deposited", function(transfer, result)
	if result.ok then
		tell(transfer.id, "deposited", transfer.amount, result.value)
	else
		mods.call("economy", "deposit", transfer.id, transfer.amount)
		tell(transfer.id, "refused", transfer.amount)
	end
end)

---@param transfer BankTransfer
cluster.on("withdrawn", function(transfer, result)
	if result.ok then
		mods.call("economy", "deposit", transfer.id, transfer.amount)
	end
	tell(transfer.id, result.ok and "withdrew" or "bank_short", transfer.amount, result.value)
end)

-- Both return the key of a refusal. A write fails only while an outage has filled the queue.

---@param transfer BankTransfer
---@return string?
local function deposit(transfer)
	if not mods.call("economy", "withdraw", transfer.id, transfer.amount) then
		return "short"
	end
	if not pcall(cluster.add, transfer.id, transfer.amount, { done = "deposited", data = transfer }) then
		mods.call("economy", "deposit", transfer.id, transfer.amount)
		return "closed"
	end
end

---@param transfer BankTransfer
---@return string?
local function withdraw(transfer)
	if not pcall(cluster.add, transfer.id, -transfer.amount, { min = 0, done = "withdrawn", data = transfer }) then
		return "closed"
	end
end

---@param name string
---@param description string
---@param move fun(transfer: BankTransfer): string?
local function addCommand(name, description, move)
	commands.add(name, { description = description, args = { { name = "amount", type = "integer" } } }, function(ctx)
		local player = ctx.player
		local amount = ctx.args.amount
		local refusal
		if not player then
			refusal = "no_player"
		elseif amount < 1 or amount > MAX_AMOUNT then
			refusal = "bad_amount"
		else
			refusal = move({ id = player.id, amount = amount })
		end
		if refusal then
			ctx:refuse(lang.get(refusal, { amount = amount, currency = mods.call("economy", "currency") }, player))
		end
	end)
end

addCommand("deposit", "Puts money in the bank, which all servers share", deposit)
addCommand("withdraw", "Takes money out of the bank", withdraw)

commands.add("bank", { description = "Shows your money in the bank" }, function(ctx)
	if not ctx.player then
		return ctx:refuse(lang.get("no_player"))
	end
	local id = ctx.player.id
	local asked = pcall(cluster.get, id, function(balance, problem)
		tell(id, problem and "closed" or "balance", balance or 0)
	end)
	if not asked then
		tell(id, "closed")
	end
end)
