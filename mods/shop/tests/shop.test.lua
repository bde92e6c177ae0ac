local ana, id

local function money()
	return mods.call("economy", "balance", id)
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
	id = ana.id
end)

test("a purchase gives exactly what was on offer, once", function(sim)
	ana:say("/shop")
	expect(sim:menu(ana).options[3].label):toBe("Used axe")
	assert(ana:choose("3", { count = 2 }))
	assert(not ana:choose("3"))

	expect(ana:count("axe", { quality = 50, label = "Used axe" })):toBe(2)
	expect(money()):toBe(60)
	expect(sim:messages(ana)):toContain("You bought 2 × Used axe for 40 coins.")
end)

test("nothing is sold to the poor or the dead", function(sim)
	ana:say("/shop")
	ana:choose("4")
	expect(sim:messages(ana)):toEqual({ "You do not have 150 coins." })
	ana:say("/shop")
	ana.health = 0
	ana:choose("1")
	expect({ money(), ana:inventory() }):toEqual({ 100, {} })
end)

test("what does not fit lands on the ground", function(sim)
	for quality = 1, 42 do
		ana:give("axe", 1, { quality = quality })
	end
	local before = #world.dropsNear(ana.position, 5)
	ana:say("/shop")
	ana:choose("1", { count = 3 })
	expect(#world.dropsNear(ana.position, 5)):toBe(before + 1)
	expect(sim:messages(ana)):toContain("What did not fit lies at your feet.")
end)

test("a sale takes the chosen item, and pays by its quality", function()
	ana:give("steel_axe", 1, { label = "Heirloom" })
	ana:give("steel_axe", 1, { quality = 50 })
	ana:say("/shop")
	assert(ana:choose("sell"))
	assert(ana:choose("2", { count = 9 }))

	expect(money()):toBe(130)
	expect(ana:count("steel_axe")):toBe(1)
	expect(ana:inventory()[1].label):toBe("Heirloom")
end)

test("an item that was exchanged while the menu was open is not paid for", function(sim)
	ana:give("steel_axe")
	ana:say("/sell")
	ana:takeSlot(1)
	ana:give("steel_axe", 1, { quality = 1 })
	ana:choose("1")

	expect({ money(), ana:count("steel_axe") }):toEqual({ 100, 1 })
	expect(sim:messages(ana)):toEqual({ "You no longer have that." })
end)

test("other mods can change a price, or refuse", function(sim)
	hooks.on("shop.purchase", function(e)
		e.price = e.price / 2
	end)
	hooks.on("shop.sale", function(e)
		e:cancel("No " .. e.asset.name .. " today.")
	end)
	ana:give("log", 5)
	ana:say("/shop")
	ana:choose("2")
	ana:say("/sell")
	ana:choose("1")

	expect({ money(), ana:count("bandage"), ana:count("log") }):toEqual({ 95, 1, 5 })
	expect(sim:messages(ana)):toContain("No log today.")
end)

test("a buyer who is kicked as they pay has the goods or the money", function(sim)
	mods.on("economy.changed", function()
		if ana.exists then
			ana:kick()
		end
	end)
	ana:say("/shop")
	ana:choose("2")
	sim:advance(0.1)
	expect(money() + 10 * sim:addPlayer("Ana"):count("bandage")):toBe(100)
end)

test("a reload or a log-off closes the menu, and trades nothing", function(sim)
	ana:say("/shop")
	assert(sim:loadMod("shop"))
	assert(not ana:choose("1"))
	ana:say("/shop")
	sim:removePlayer(ana)
	expect(money()):toBe(100)
end)

test("many goods come in pages", function(sim)
	local goods = {}
	for price = 1, 120 do
		goods[price] = { item = "apple", price = price }
	end
	assert(sim:loadMod("shop", { config = { goods = goods } }))
	ana:say("/shop")
	assert(ana:choose("more"))
	assert(ana:choose("51"))
	expect(money()):toBe(49)
end)

test("prices that would make money from nothing are refused", function(sim)
	local loaded, problem = sim:loadMod("shop", { config = { wanted = { { item = "bread", price = 6 } } } })
	expect(loaded):toBe(false)
	expect(problem):toContain("pays more for bread than it costs")
end)
