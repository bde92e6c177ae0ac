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

test("nobody strikes or raids out of a zone", function(sim)
	ana.position = at(9.5, 0, 0)
	local bo = sim:addPlayer("Bo", at(11, 0, 0))
	local crate = world.spawnBarricade("crate", at(10.5, 0.5, 1.5), { owner = bo })
	expect((select(2, ana:hit(bo)))):toBe("cancelled")
	expect(bo:damage(5, { player = ana, origin = "arrow" })):toBe(0)
	expect(crate:damage(5, { player = ana })):toBe(0)
	expect(crate:damage(5, { player = bo })):toBe(5)
end)

test("a meal does not explode in a zone", function(sim)
	ana.position = at(9.5, 0, 0)
	local outside = world.spawnResource("birch", at(11, 0, 0))
	hold("blast_pepper")
	assert(ana:consume())
	sim:advance(1.1)
	expect({ ana.health, outside.health }):toEqual({ 100, 800 })
end)

test("aid heals in a zone, but does not poison", function(sim)
	sim:define({ items = { venom = { consumable = { virus = 40, aid = true } } } })
	local bo = sim:addPlayer("Bo", at(0, 0, 1.5))
	bo.health = 50
	for _, item in ipairs({ "venom", "bandage" }) do
		hold(item)
		assert(ana:aid(bo))
		sim:advance(2.1)
	end
	expect({ bo.virus, bo.health }):toEqual({ 100, 65 })
end)

test("only its owner drains a tank in a zone, and nobody a well", function(sim)
	local tank = world.spawnBarricade("tank", at(2.5, 1, 0), { owner = sim:addPlayer("Bo", at(5, 0, 5)) })
	tank.amount = 5
	hold("canteen")
	expect((select(2, ana:refill(tank)))):toBe("cancelled")
	expect((select(2, ana:refill(world.spawnWaterObject({ position = at(0, 0, 2) }))))):toBe("cancelled")
	tank.owner = ana.id
	expect((ana:refill(tank))):toBe(true)
end)

test("what the dead leave in a zone stays theirs, and other drops are free", function(sim)
	sim:configure({ drop_items_on_death = true })
	local bo = sim:addPlayer("Bo", at(0, 0, 1.5))
	bo:give("medkit")
	bo:damage(100, { origin = "hunger" })
	local remains = world.dropsNear(bo.position, 5)[1]
	expect((select(2, ana:pickUp(remains)))):toBe("cancelled")
	expect((ana:pickUp(world.dropItem("apple", 1, at(1, 0, 0))))):toBe(true)
	assert(bo:respawn())
	bo.position = remains.position
	expect((bo:pickUp(remains))):toBe(true)
end)

test("a crop that is picked in a zone, or from one, is used up", function()
	for _, x in ipairs({ 5, 15 }) do
		local crop = world.spawnBarricade("seedling", at(x, 0, 0))
		crop.growsIn = 0
		assert(ana:use(crop))
		expect(crop.exists):toBe(false)
	end
end)
