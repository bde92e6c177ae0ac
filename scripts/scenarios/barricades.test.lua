local h, at = require("./helpers"), vector.create
local ana, bo

local SPOT = at(3, 0, 0)

local function build(sim, item, point)
	assert(h.hold(ana, item):place(point or SPOT))
	sim:advance(1.1)
	return world.barricadesNear(point or SPOT, 2)[1]
end

beforeEach(function(sim)
	ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo", at(4.5, 0, 1.6))
end)

describe("placing", function()
	test("ends at 80% of the time, and the player is busy for all of it", function(sim)
		local spawned = h.record("onBarricadeSpawned", "player")
		h.hold(ana, "crate"):place(SPOT)
		sim:advance(0.8)
		expect({ #spawned, ana:count("crate") }):toEqual({ 0, 1 })
		sim:advance(0.02)
		expect({ spawned, ana:count("crate"), ana.busy }):toEqual({ { ana }, 0, true })
	end)

	test("is limited to ten times a second", function(sim)
		sim:define({ items = { crate = { barricade = { use_time = 0 } } } })
		ana:give("crate")
		assert(h.hold(ana, "crate"):place(SPOT))
		sim:advance(0.08)
		expect(h.code(ana:place(-SPOT))):toBe("rate_limited")
		sim:advance(0.02)
		expect(h.code(ana:place(-SPOT))):toBe("ok")
	end)

	test("is checked again at the end", function(sim)
		local refusals = h.record("onActionRefused", "code")
		h.hold(ana, "crate"):place(SPOT)
		world.spawnBarricade("claim_flag", at(20, 1, 0), { owner = bo })
		sim:advance(1.1)
		expect({ refusals, ana:count("crate") }):toEqual({ { "claim" }, 1 })
	end)

	test("is previewed without a change or a hook", function(sim)
		local heard = h.record("onActionRefused")
		h.hold(ana, "crate")
		local preview = ana:preview(SPOT)
		expect({ ana:preview(at(99, 0, 0)).ok, ana.busy, #heard, sim:events() }):toEqual({ false, false, 0, {} })
		expect(build(sim, "crate").position):toBe(preview.position)
	end)

	test("takes a mod's position, rotation, owner and group", function(sim)
		hooks.on("onDeployBarricadeRequested", function(e)
			e.position, e.rotation, e.owner, e.group = at(3, 1, 1), at(0, 45, 0), bo.id, "blue"
		end)
		local crate = build(sim, "crate")
		expect({ crate.position, crate.rotation, crate.owner, crate.group }):toEqual({
			at(3, 1, 1),
			at(0, 45, 0),
			bo.id,
			"blue",
		})
	end)

	test("ignores a position that is not finite or is outside the world", function(sim)
		for _, x in ipairs({ 0 / 0, math.huge, 1e6 }) do
			hooks.on("onDeployBarricadeRequested", function(e)
				e.position = at(x, 0, 0)
			end)
		end
		expect(build(sim, "crate").position):toBeCloseTo(at(3, 0.5, 0))
		expect(#sim:faults()):toBe(3)
	end)
end)

test("melee hurts only a vulnerable barricade, unless the weapon is made for it", function(sim)
	local locker = build(sim, "metal_locker")
	expect(h.code(h.hold(bo, "axe"):hit(locker))):toBe("invulnerable")
	assert(h.hold(bo, "sledgehammer"):hit(locker))
	expect(locker.health):toBe(600 - 80 / 2)
end)

test("a mod edits or cancels damage", function(sim)
	local crate = build(sim, "crate")
	hooks.on("onDamageBarricadeRequested", function(e)
		e.damage = e.damage * 3
	end)
	assert(h.hold(bo, "axe"):hit(crate))
	h.cancel("onDamageBarricadeRequested")
	expect({ crate:damage(10), crate.health }):toEqual({ 0, 140 })
end)

test("salvage needs the owner or group within 20 m, and returns only a whole piece", function(sim)
	ana.group = "red"
	local whole, dented = build(sim, "crate"), build(sim, "crate", -SPOT)
	dented:damage(1)
	expect(h.code(bo:salvage(whole))):toBe("not_owner")
	bo.group, bo.position = "red", at(22.9, 0.5, 0)
	expect({ h.code(bo:salvage(dented)), h.code(bo:salvage(whole)), bo:count("crate") }):toEqual({ "too_far", "ok", 1 })
	local veto = h.cancel("onSalvageBarricadeRequested")
	expect(h.code(ana:salvage(dented))):toBe("cancelled")
	veto:remove()
	expect({ h.code(ana:salvage(dented)), ana:count("crate") }):toEqual({ "ok", 0 })
end)

test("every removal is reported with its cause, while the piece can still be read", function()
	local vehicle, heard = world.spawnVehicle({ position = at(9, 0.5, 0) }), {}
	hooks.on("onBarricadeDestroyed", function(e)
		table.insert(heard, e.cause .. " " .. e.barricade.asset.name .. " " .. world.countBarricades())
	end)
	world.spawnBarricade("crate", SPOT):damage(999)
	ana:salvage(world.spawnBarricade("bed", SPOT, { owner = ana }))
	world.spawnBarricade("tank", SPOT):remove()
	world.spawnBarricade("wire", SPOT, { vehicle = vehicle })
	vehicle:remove()
	expect(heard):toEqual({ "damage crate 0", "salvage bed 0", "removed tank 0", "vehicle wire 0" })
end)

test("a piece and a passenger follow their vehicle, after a restart too", function(sim)
	local vehicle = world.spawnVehicle({ position = at(3, 0.5, -1) })
	local crate = build(sim, "crate", at(3, 1, 0))
	sim:restart()
	assert(ana:sit(vehicle))
	vehicle.position, vehicle.rotation = at(100, 0.5, 0), at(0, 90, 0)
	expect(crate.position):toBeCloseTo(at(101, 1.5, 0))
	expect({ world.barricadesNear(at(101, 1.5, 0), 1), vehicle:barricades(), ana.position }):toEqual({
		{ crate },
		{ crate },
		at(100, 1, 0),
	})
end)

test("a bed is its owner's respawn point while it stands", function(sim)
	local bed = build(sim, "bed", -SPOT)
	ana.health = 0
	ana:respawn()
	expect({ ana.position, ana.bed }):toEqual({ bed.position, bed })
	bed:remove()
	ana.health = 0
	ana:respawn()
	expect(ana.position):toBe(vector.zero)
end)

test("counts follow owners and assets", function(sim)
	local crate = build(sim, "crate")
	build(sim, "bed", -SPOT)
	crate.owner = bo.id
	expect({ world.countBarricades(ana), world.countBarricades(bo, "crate"), world.countBarricades(nil, "bed") }):toEqual({
		1,
		1,
		1,
	})
end)

test("a door opens for its owner only", function()
	world.spawnBarricade("door", at(0, 1.1, 2), { owner = ana })
	bo.position = vector.zero
	expect({ h.code(bo:walk(at(0, 0, 4))), h.code(ana:walk(at(0, 0, 4))) }):toEqual({ "blocked", "ok" })
end)

test("nobody sits down through a wall", function(sim)
	local cy = sim:addPlayer("Cy")
	local cart = world.spawnVehicle({ position = vector.create(4, 0.5, 0) })
	local wall = world.addSolid({ center = vector.create(1, 5, 0), size = vector.create(0.3, 10, 20) })
	expect((select(2, cy:sit(cart)))):toBe("blocked")
	wall:remove()
	assert(cy:sit(cart))
end)
