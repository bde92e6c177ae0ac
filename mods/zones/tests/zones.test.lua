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

test("a zone that version 0.1 stored protects, and has an area", function(sim)
	local source = [[
		storage.set("old", { name = "Old", radius = 5, x = 50, z = 0 })
		hooks.on("onChatRequested", function() end)
	]]
	assert(sim:loadMod("zones", { source = source, manifest = { fail_closed = false } }))
	assert(sim:loadMod("zones"))
	expect(world.spawnResource("birch", at(52, 30, 0)):damage(5)):toBe(0)
	expect(world.volumesAt(at(52, 0, 0))[1].name):toBe("Old")
end)

test("a zone has one area, through changes, reloads and restarts, and none once it is gone", function(sim)
	sim:command("zone market 12 0 0")
	sim:restart()
	sim:command("zoneflag market no_weapons on")
	assert(sim:loadMod("zones"))
	expect(#world.volumesAt(vector.zero)):toBe(1)
	sim:command("unzone market")
	expect(world.volumesAt(vector.zero)):toEqual({})
end)

test("a zone may be larger than the world, or beside it", function(sim)
	sim:command("zone Far 5 1e7 0")
	sim:command("zone All 1e9 0 0")
	sim:restart()
	expect(world.spawnResource("birch", at(500, 0, 0)):damage(5)):toBe(0)
end)

describe("no_entry", function()
	beforeEach(function(sim)
		expect(sim:command("zoneflag market no_entry on")):toBe("Market: 10 m around 0, 0, no_entry")
		sim:advance(1)
	end)

	test("moves players out, and keeps them out", function(sim)
		expect(ana.position):toBeCloseTo(at(11, 0, 0))
		expect({ ana:walk(at(9.5, 0, 0)) }):toEqual({ false, "cancelled", "You may not enter Market." })
		sim:command("zone Market 10 0 0")
		sim:restart()
		ana.position = at(0, 0, -3)
		expect(ana.position):toBeCloseTo(at(0, 0, -11))
		expect(hooks.fire("homes.teleport", { player = ana, position = vector.zero })):toBe(nil)
	end)

	test("holds at any height", function()
		ana.position = at(9, 300, 0)
		expect(ana.position):toBeCloseTo(at(11, 0, 0))
	end)

	test("does not move them into another closed zone", function(sim)
		sim:command("zone Yard 8 -14 0")
		sim:command("zoneflag yard no_entry on")
		ana.position = at(-3, 0, 0)
		expect(world.volumesAt(ana.position)):toEqual({})
	end)

	test("lets in those with the zone's permission", function(sim)
		sim:grant(ana, "zones.enter.market")
		assert(ana:walk(at(9.5, 0, 0)))
	end)

	test("can be turned off, and takes no other words", function(sim)
		expect(sim:command("zoneflag market no_entry maybe")):toContain("then on or off")
		sim:command("zoneflag market no_entry off")
		assert(ana:walk(at(9.5, 0, 0)))
	end)
end)

test("no_weapons empties the hand, and allows other items", function(sim)
	local temple = { name = "Temple", x = 50, z = 0, radius = 5, no_weapons = true }
	assert(sim:loadMod("zones", { config = { zones = { temple } } }))
	ana.position = at(48, 0, 0)
	expect(ana.held):toBe(nil)
	expect({ ana:equip("axe") }):toEqual({ false, "cancelled", "No weapons in Temple." })
	hold("apple")
	expect(ana.held.asset.name):toBe("apple")
end)

for _, item in ipairs({ "crate", "seedling", "door", "lamp", "bed" }) do
	test("only its owner uses a " .. item .. " in a zone", function(sim)
		local piece = world.spawnBarricade(item, at(3, 1, 0), { owner = sim:addPlayer("Bo", at(5, 0, 5)) })
		if piece.locked then
			piece.locked = false
		elseif piece.growsIn then
			piece.growsIn = 0
		end
		expect({ ana:use(piece) }):toEqual({ false, "cancelled", "Market is protected." })
		piece.owner = ana.id
		sim:advance(1)
		assert(ana:use(piece))
	end)
end

test("a stranger's fuel, sign and open crate are safe in a zone, and so is a fuel pump", function(sim)
	local owner = { owner = sim:addPlayer("Bo", at(5, 0, 5)) }
	local generator = world.spawnBarricade("generator", at(3, 0.5, 0), owner)
	local sign = world.spawnBarricade("sign", at(0, 1, 3), owner)
	local crate = world.spawnBarricade("crate", at(0, 0.5, -3), { owner = ana })
	local pump = world.spawnWaterObject({ position = at(-3, 0, 3), fuel = true })
	generator.fuel, sign.locked = 50, false
	crate.container:give("log")
	assert(ana:use(crate))
	crate.owner = generator.owner
	sim:define({ items = { can = { fuel = { capacity = 100 } } } })
	hold("can")
	expect((select(2, ana:moveItem("opened", 1, "own")))):toBe("cancelled")
	expect((select(2, ana:write(sign, "Mine")))):toBe("cancelled")
	expect((select(2, ana:siphon(generator)))):toBe("cancelled")
	expect((select(2, ana:siphon(pump)))):toBe("cancelled")
end)

test("traps and fires hurt nobody in a zone", function(sim)
	for _, item in ipairs({ "spikes", "landmine", "campfire" }) do
		local piece = world.spawnBarricade(item, at(5, 0.1, 0))
		if piece.on ~= nil then
			piece.on = true
		end
	end
	sim:advance(1)
	ana.position = at(5, 0, 0)
	sim:advance(2)
	expect({ ana.health, sim:messages(ana) }):toEqual({ 100, {} })
end)

for _, item in ipairs({ "spikes", "landmine" }) do
	test(item .. " outside still hurt, while their owner is offline", function(sim)
		local bo = sim:addPlayer("Bo", at(60, 0, 0))
		world.spawnBarricade(item, at(30, 0.1, 0), { owner = bo })
		sim:removePlayer(bo)
		sim:advance(1)
		ana.position = at(30, 0, 0)
		sim:advance(0.1)
		expect(ana.health):toBeBetween(0, 99)
	end)
end

test("a charge harms nothing in a zone, and is no weapon from its shelter", function(sim)
	local bo = sim:addPlayer("Bo", at(60, 0, 0))
	local inside = world.spawnBarricade("crate", at(8, 0.5, 0), { owner = bo })
	local outside = world.spawnBarricade("crate", at(30, 0.5, 0), { owner = bo })
	local health = inside.health
	world.spawnBarricade("charge", at(9, 0.5, 0), { owner = ana })
	world.spawnBarricade("charge", at(31, 0.5, 0), { owner = ana })
	hold("detonator")
	assert(ana:detonate())
	sim:advance(2)
	expect({ inside.health, outside.health }):toEqual({ health, health })
end)

test("a misspelt flag in the settings is logged", function(sim)
	local farm = { name = "Farm", x = 50, z = 0, radius = 5, no_entri = true }
	assert(sim:loadMod("zones", { config = { zones = { farm } } }))
	expect(table.concat(sim:logs())):toContain("Farm: `no_entri` does nothing")
end)
