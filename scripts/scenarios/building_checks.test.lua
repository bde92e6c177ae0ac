local h, at = require("./helpers"), vector.create
local ana, bo

local SPOT, DECK = at(3, 0, 0), at(3, 1, 0)

local function verdict(item, point)
	return ana:preview(point or SPOT, { item = item }).code or "ok"
end

local function volume(kind, options)
	options = options or {}
	options.kind, options.center, options.size = kind, options.center or SPOT, at(2, 4, 2)
	return world.addVolume(options)
end

local function cart(placement)
	return world.spawnVehicle({ position = at(3, 0.5, 0), placement = placement })
end

beforeEach(function(sim)
	ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo", at(3, 0, 3.5))
end)

test("a piece on a vehicle stays within 64 m of the hull, and a trap within 16 m", function()
	local vehicle = world.spawnVehicle({ position = at(25, 0.5, 0) })
	world.spawnBarricade("crate", at(3, 0.5, 0), { vehicle = vehicle })
	expect({ verdict("crate", DECK), verdict("wire", DECK) }):toEqual({ "ok", "too_far" })
	local far = world.spawnVehicle({ position = at(-70, 0.5, 0) })
	world.spawnBarricade("crate", at(-3, 0.5, 0), { vehicle = far })
	expect(verdict("crate", at(-3, 1, 0))):toBe("too_far")
end)

test("a safezone volume forbids building, unless it allows it; a safezone barricade does not", function()
	volume("safezone", { allowBuilding = true })
	world.spawnBarricade("safezone", at(20, 0.5, 0))
	expect({ verdict("crate"), world.inSafezone(at(43, 0, 0)), world.inSafezone(at(45, 0, 0)) }):toEqual({
		"ok",
		true,
		false,
	})
	volume("safezone")
	expect(verdict("crate")):toBe("safezone")
end)

test("beds and sentries stay off vehicles, and a rule keeps everything off", function(sim)
	local vehicle = cart()
	expect({ verdict("crate", DECK), verdict("bed", DECK), verdict("sentry", DECK) }):toEqual({
		"ok",
		"not_on_vehicle",
		"not_on_vehicle",
	})
	sim:configure({ build_on_vehicles = false })
	expect(verdict("crate", DECK)):toBe("not_on_vehicle")
	vehicle:remove()
	cart("always")
	expect(verdict("sentry", DECK)):toBe("ok")
end)

test("a beacon needs a navigation area that allows it", function()
	expect(verdict("beacon")):toBe("no_nav")
	local area = volume("nav", { allowBeacons = false })
	expect(verdict("beacon")):toBe("no_beacons")
	area:remove()
	volume("nav")
	expect(verdict("beacon")):toBe("ok")
end)

test("a claim admits its owner, its group and charges", function()
	bo.group = "red"
	local flag = world.spawnBarricade("claim_flag", at(34.9, 0.5, 0), { owner = bo })
	expect({ verdict("crate"), verdict("charge"), verdict("crate", at(2.5, 0, 0)) }):toEqual({ "claim", "ok", "ok" })
	expect(world.claimAt(at(10, 0, 0))):toBe(flag)
	ana.group = "red"
	expect(verdict("crate")):toBe("ok")
end)

test("a claim keeps strangers' claims 64 m away", function()
	world.spawnBarricade("claim_flag", at(66.9, 1, 0), { owner = bo })
	expect({ verdict("claim_flag"), verdict("claim_flag", at(2.5, 0, 0)) }):toEqual({ "claim", "ok" })
end)

test("a claim on a vehicle protects only that vehicle", function()
	world.spawnBarricade("claim_flag", at(3, 2, 1.8), { owner = bo, vehicle = cart() })
	expect({ verdict("crate", DECK), verdict("crate", at(-3, 0, 0)) }):toEqual({ "vehicle_claim", "ok" })
end)

test("a clip volume admits only charges", function()
	volume("clip")
	expect({ verdict("crate"), verdict("charge") }):toEqual({ "clip_volume", "ok" })
end)

test("no bed goes in a kill volume or an arena", function(sim)
	volume("kill")
	expect({ verdict("bed"), verdict("bed", at(-3, 0, 0)) }):toEqual({ "no_beds", "ok" })
	sim:configure({ mode = "arena" })
	expect(verdict("bed", at(-3, 0, 0))):toBe("no_beds")
end)

test("a vehicle's own rule can forbid building", function()
	cart("never")
	expect(verdict("crate", DECK)):toBe("vehicle_rule")
end)

test("freeform building can be left to admins", function(sim)
	expect(verdict("plank")):toBe("ok")
	sim:configure({ freeform_building = false })
	expect(verdict("plank")):toBe("freeform")
	ana.admin = true
	expect(verdict("plank")):toBe("ok")
end)

test("nobody builds on an occupied vehicle, or from a seat", function()
	assert(bo:sit(cart()))
	expect({ verdict("crate", DECK), bo:preview(at(5.5, 0, 0), { item = "crate" }).code }):toEqual({
		"vehicle_occupied",
		"seated",
	})
	assert(bo:stand())
	bo.position = at(9, 0, 0)
	expect(verdict("crate", DECK)):toBe("ok")
end)

test("nothing goes within 16 m of a spawn point, except in an arena", function(sim)
	world.addSpawnPoint(at(18.9, 0.5, 0))
	expect({ verdict("crate"), verdict("crate", at(2.5, 0, 0)) }):toEqual({ "spawn", "ok" })
	sim:configure({ mode = "arena" })
	expect(verdict("crate")):toBe("ok")
end)

test("a pending build holds its spot until it is aborted", function()
	assert(h.hold(bo, "crate"):place(SPOT))
	expect({ verdict("crate"), verdict("crate", at(3.2, 0, 0)) }):toEqual({ "pending", "ok" })
	bo:equip()
	expect(verdict("crate")):toBe("ok")
end)

test("fire does not go under water", function()
	expect(verdict("campfire")):toBe("ok")
	volume("water")
	expect({ verdict("campfire"), verdict("crate") }):toEqual({ "underwater", "ok" })
end)

test("the first failing check is the answer, and overlap comes last", function()
	local obstacles =
		{ volume("safezone"), world.spawnBarricade("claim_flag", at(20, 1, 0), { owner = bo }), volume("clip") }
	table.insert(obstacles, world.addSpawnPoint(SPOT))
	table.insert(obstacles, volume("water"))
	table.insert(obstacles, world.spawnResource("birch", at(3.6, 0, 0)))
	for place, code in ipairs({ "safezone", "claim", "clip_volume", "spawn", "underwater", "blocked" }) do
		expect(verdict("campfire")):toBe(code)
		obstacles[place]:remove()
	end
	expect(verdict("campfire")):toBe("ok")
end)

test("the padded box keeps clear of players and vehicles, and the sphere of the rest", function()
	expect({ verdict("crate", at(1.3, 0, 0)), verdict("crate", at(1.5, 0, 0)) }):toEqual({ "blocked", "ok" })
	local vehicle = world.spawnVehicle({ position = at(4.9, 0.5, 0) })
	expect(verdict("crate")):toBe("blocked")
	vehicle:remove()
	world.spawnBarricade("crate", at(3.97, 0.5, 0))
	expect({ verdict("crate"), verdict("crate", at(3.05, 0, 0)) }):toEqual({ "ok", "blocked" })
end)

test("a stump blocks, and a bed needs more room", function()
	world.spawnResource("birch", at(4.3, 0, 0)):damage(800)
	expect({ verdict("crate"), verdict("crate", at(3.4, 0, 0)), verdict("bed") }):toEqual({ "ok", "blocked", "blocked" })
end)
