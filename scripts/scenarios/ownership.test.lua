local h, at = require("./helpers"), vector.create
local ana, bo

local CART = { vehicles = { { position = { 3, 0 } } } }

local function carts()
	return world.vehiclesNear(vector.zero, 50)
end

beforeEach(function(sim)
	ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo", at(3, 0, 3.5))
end)

test("a vehicle that leaves world.toml stays while it carries a piece, and is not doubled", function(sim)
	sim:layout(CART)
	local cart = carts()[1]
	local crate = world.spawnBarricade("crate", at(3, 1.5, 0), { owner = ana, vehicle = cart })
	sim:layout({})
	sim:restart()
	sim:layout(CART)
	expect({ #carts(), carts()[1].id, world.countBarricades() }):toEqual({ 1, cart.id, 1 })
	world.barricade(crate.id):remove()
	sim:layout({})
	expect(#carts()):toBe(0)
end)

test("entries at one position each keep their own entity", function(sim)
	local node = { asset = "rock", position = { 9, 9 } }
	sim:layout({ nodes = { node, node, node } })
	local first = world.nodesNear(vector.zero, 50)
	sim:layout({ nodes = { node, node } })
	expect(world.nodesNear(vector.zero, 50)):toEqual({ first[1], first[2] })
end)

test("a bed that has changed hands no longer respawns its builder", function()
	local bed = world.spawnBarricade("bed", at(30, 0.5, 0), { owner = ana })
	bed.owner = bo.id
	ana:damage(1000)
	assert(ana:respawn())
	expect(ana.position):toEqual(vector.zero)
	expect(ana.bed):toBe(nil)
end)

test("a claim on a vehicle keeps 64 m from a stranger's", function()
	world.spawnVehicle({ position = at(3, 0.5, 0) })
	world.spawnBarricade("claim_flag", at(50, 1, 0), { owner = bo })
	expect(ana:preview(at(3, 1, 0), { item = "claim_flag" }).code):toBe("claim")
	expect(ana:preview(at(3, 1, 0), { item = "crate" }).ok):toBe(true)
end)

test("anyone may take a charge, unless its asset says otherwise", function(sim)
	assert(ana:salvage(world.spawnBarricade("charge", at(3, 0.5, 0), { owner = bo })))
	expect(ana:count("charge")):toBe(1)
	sim:define({ items = { charge = { barricade = { bypass_pickup_ownership = false } } } })
	expect(h.code(ana:salvage(world.spawnBarricade("charge", at(3, 0.5, 0), { owner = bo })))):toBe("not_owner")
end)

test("not even its owner may take an unpickupable piece", function(sim)
	sim:define({ items = { crate = { barricade = { unpickupable = true } } } })
	expect(h.code(ana:salvage(world.spawnBarricade("crate", at(3, 0.5, 0), { owner = ana })))):toBe("invalid")
	expect(world.countBarricades()):toBe(1)
end)
