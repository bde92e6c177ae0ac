local at = vector.create
local ana, birch

local function hold(item)
	ana:give(item)
	ana:equip(item)
end

beforeEach(function(sim)
	ana, birch = sim:addPlayer("Ana"), world.spawnResource("birch", at(-2, 0, 0))
	hold("axe")
	sim:command("zone Market 10 0 0")
end)

test("nothing is gathered, built or hurt in a zone", function(sim)
	local bo, crate = sim:addPlayer("Bo", at(0, 0, 1.5)), world.spawnBarricade("crate", at(0, 0.5, -2))
	expect({ ana:hit(birch) }):toEqual({ false, "cancelled", "Market is protected." })
	expect((select(2, ana:hit(bo)))):toBe("cancelled")
	expect((select(2, ana:hit(crate)))):toBe("cancelled")
	expect((select(2, ana:forage(world.spawnResource("berry_bush", at(5, 0, 5)))))):toBe("cancelled")
	assert(ana:harvest(world.spawnNode("reeds", at(-1.5, 0, 1.5))))
	sim:advance(1.1)
	hold("crate")
	assert(ana:place(at(2.5, 0, 0)))
	sim:advance(1.1)
	expect({ ana:count("fiber"), ana:count("crate") }):toEqual({ 0, 1 })
end)

test("a zone has an edge, a bypass and an end", function(sim)
	expect(world.spawnResource("birch", at(10.1, 0, 0)):damage(5)):toBe(5)
	sim:grant(ana, "zones.bypass")
	expect((ana:hit(birch))):toBe(true)
	expect(sim:command("unzone market")):toContain("no longer")
	expect(birch:damage(5)):toBe(5)
	expect(sim:command("zones")):toBe("There are no zones.")
end)

test("zones come from the settings too, and survive a restart", function(sim)
	assert(sim:loadMod("zones", { config = { zones = { { name = "Farm", x = 50, z = 0, radius = 5 } } } }))
	sim:restart()
	expect(sim:command("zones")):toBe("Farm: 5 m around 50, 0\nMarket: 10 m around 0, 0")
	expect(sim:command("zone Nowhere 5")):toContain("also x and z")
end)

test("hunger still hurts in a zone", function()
	expect(ana:damage(5, { origin = "hunger" })):toBe(5)
end)
