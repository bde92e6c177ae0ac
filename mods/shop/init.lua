local trade = require("./trade")

local GOODS_PER_PAGE = 50
local MAX_COUNT = 1000
local MAX_LABEL = 100

---@type table<Asset, integer>
local wanted = {}
for _, entry in ipairs(config.wanted) do
	wanted[assert(assets.item(entry.item))] = entry.price
end

---@class ShopGood: ShopWare
---@field price integer

---@type ShopGood[]
local goods = {}
for _, entry in ipairs(config.goods) do
	local good = { asset = assert(assets.item(entry.item)), price = entry.price, quality = entry.quality or 100 }
	if entry.label and entry.label ~= "" then
		local isLabel = utf8.len(entry.label) <= MAX_LABEL and not entry.label:find("%c")
		assert(isLabel, "a `label` of the setting `goods` is one line of up to 100 characters")
		good.label = entry.label
	end
	local resale = (wanted[good.asset] or 0) * good.quality / 100
	assert(resale <= good.price, ("the setting `wanted` pays more for %s than it costs"):format(good.asset.name))
	table.insert(goods, good)
end

--- Rounded down, so that selling one at a time gains nothing.
---@param item Item
---@param count integer
---@return integer
local function worth(item, count)
	return math.floor(wanted[item.asset] * count * item.quality / 100)
end

---@param player Player
---@param titleKey string
---@param countKey string
---@param options MenuOption[]
---@return Menu
local function menuOf(player, titleKey, countKey, options)
	return {
		title = trade.text(titleKey, player),
		text = trade.text("balance", player, { price = mods.call("economy", "balance", player) }),
		fields = { { id = "count", label = trade.text(countKey, player), type = "integer", min = 1, max = MAX_COUNT } },
		options = options,
	}
end

---@param player Player
local function showStacks(player)
	---@type table<string, Item>
	local stacks = {}
	local options = {}
	for _, item in ipairs(player:inventory()) do
		if wanted[item.asset] then
			local id = tostring(item.slot)
			local values = { price = worth(item, item.count), count = item.count, quality = item.quality }
			local detail = trade.text("stack", player, values)
			stacks[id] = item
			table.insert(options, { id = id, label = trade.nameOf(item), detail = detail, item = item.asset })
		end
	end
	if #options == 0 then
		return player:tell(trade.text("nothing", player))
	end

	player:menu(menuOf(player, "sell_title", "at_most", options), function(answer)
		if answer.id then
			local item = stacks[answer.id]
			local count = math.min(answer.values.count, item.count)
			trade.sell(player, item, count, worth(item, count))
		end
	end)
end

---@param player Player
---@param first integer The page's first good.
local function showGoods(player, first)
	local last = math.min(first + GOODS_PER_PAGE - 1, #goods)
	local options = {}
	for index = first, last do
		local good = goods[index]
		local detail = trade.text("each", player, { price = good.price, quality = good.quality })
		table.insert(options, { id = tostring(index), label = trade.nameOf(good), detail = detail, item = good.asset })
	end
	if last < #goods then
		table.insert(options, { id = "more", label = trade.text("more", player) })
	end
	table.insert(options, { id = "sell", label = trade.text("sell", player) })

	player:menu(menuOf(player, "buy_title", "count", options), function(answer)
		if answer.id == "more" then
			showGoods(player, last + 1)
		elseif answer.id == "sell" then
			showStacks(player)
		elseif answer.id then
			local good = goods[tonumber(answer.id)]
			trade.buy(player, good, answer.values.count, good.price * answer.values.count)
		end
	end)
end

commands.add("shop", { description = "Shows what you can buy" }, function(ctx)
	if not ctx.player then
		return ctx:refuse(lang.get("no_player"))
	end
	showGoods(ctx.player, 1)
end)

commands.add("sell", { description = "Shows what you can sell" }, function(ctx)
	if not ctx.player then
		return ctx:refuse(lang.get("no_player"))
	end
	showStacks(ctx.player)
end)
