-- Moves money and items. Each trade first fires a hook, which may cancel it or change its `price`:
--   "shop.purchase" and "shop.sale", with { player, asset, count, quality, label, price }

local MAX_PRICE = 1e9

local trade = {}

--- Some items that are alike: one of the setting `goods`, or an Item.
---@class ShopWare
---@field asset Asset
---@field quality integer
---@field label string?

---@param key string
---@param player Player
---@param values table<string, any>?
---@return string
function trade.text(key, player, values)
	values = values or {}
	values.currency = mods.call("economy", "currency")
	return lang.get(key, values, player)
end

---@param ware ShopWare|Item
---@return string
function trade.nameOf(ware)
	return ware.label or ware.asset.displayName
end

--- Any call into another mod may have taken the player offline.
---@param player Player
---@param key string
---@param values table<string, any>?
local function tell(player, key, values)
	if player.exists then
		player:tell(trade.text(key, player, values))
	end
end

--- The price that other mods leave, or nil if the trade is off.
---@param hook string
---@param player Player
---@param ware ShopWare|Item
---@param count integer
---@param price integer
---@return integer?
local function agree(hook, player, ware, count, price)
	if player.dead then
		tell(player, "dead")
		return nil
	end
	local deal, reason = hooks.fire(hook, {
		player = player,
		asset = ware.asset,
		count = count,
		quality = ware.quality,
		label = ware.label,
		price = price,
	})
	if not player.exists then
		return nil
	end
	if not deal then
		player:tell(assert(reason))
		return nil
	end
	assert(deal.price >= 0 and deal.price <= MAX_PRICE, hook .. " needs a price from 0 to a billion")
	return math.round(deal.price)
end

---@param player Player
---@param ware ShopWare
---@param count integer
---@param listPrice integer For all of them.
function trade.buy(player, ware, count, listPrice)
	local price = agree("shop.purchase", player, ware, count, listPrice)
	if not price then
		return
	end
	if not mods.call("economy", "withdraw", player.id, price) then
		return tell(player, "short", { price = price })
	end
	if not player.exists then
		mods.call("economy", "deposit", player.id, price)
		return
	end
	local fitted = player:give(ware.asset, count, { quality = ware.quality, label = ware.label })
	tell(player, "bought", { count = count, name = trade.nameOf(ware), price = price })
	if fitted < count then
		tell(player, "overflow")
	end
end

---@param player Player
---@param item Item Only its exact like is taken.
---@param count integer
---@param listPrice integer For all of them.
function trade.sell(player, item, count, listPrice)
	if listPrice == 0 then
		return tell(player, "worthless")
	end
	local price = agree("shop.sale", player, item, count, listPrice)
	if not price then
		return
	end
	if not player:take(item, count) then
		return tell(player, "gone")
	end
	mods.call("economy", "deposit", player.id, price)
	tell(player, "sold", { count = count, name = trade.nameOf(item), price = price })
end

return trade
