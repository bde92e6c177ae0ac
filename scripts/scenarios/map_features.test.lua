local h, at = require("./helpers"), vector.create
local ana

local function hazard(options)
	options.center, options.radius = at(0, 0, 0), 5
	return world.addVolume(options)
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
end)

test("a radius makes any volume a sphere, also after a restart", function(sim)
	local id = world.addVolume({ kind = "water", center = at(20, 0, 0), radius = 5 }).id
	sim:restart()
	expect({ world.waterAt(at(24.9, 0, 0)), world.waterAt(at(24, 0, 4)) or "dry" }):toEqual({ "clean", "dry" })
	local volume = world.volumesAt(at(20, 0, 0))[1]
	expect({ volume.id, volume.radius }):toEqual({ id, 5 })
end)

test("a volume takes either a size or a radius", function()
	for _, shape in { {}, { radius = 1, size = vector.one }, { radius = 0 } } do
		shape.kind, shape.center = "kill", vector.zero
		expect((pcall(world.addVolume, shape))):toBe(false)
	end
end)

test("a deadzone infects and hurts at its rates", function(sim)
	hazard({ kind = "deadzone", damage = 0.5 })
	sim:advance(4)
	expect({ ana.virus, ana.health }):toEqual({ 75, 98 })
end)

test("a worn mask protects, and a full-suit zone wants one more piece", function(sim)
	sim:define({
		items = { mask = { proof_radiation = true }, suit = { proof_radiation = true, tags = { "shirt" } } },
	})
	local function infection(zone)
		ana.virus = 100
		sim:advance(4)
		zone:remove()
		return 100 - ana.virus
	end
	ana:give("mask")
	ana:give("suit")
	expect(infection(hazard({ kind = "deadzone" }))):toBe(25)
	assert(ana:wear("mask"))
	expect(infection(hazard({ kind = "deadzone" }))):toBe(0)
	expect(infection(hazard({ kind = "deadzone", fullSuit = true }))):toBe(25)
	assert(ana:wear("suit"))
	expect(infection(hazard({ kind = "deadzone", fullSuit = true }))):toBe(0)
end)

test("a kill volume may spare players", function(sim)
	hazard({ kind = "kill", killPlayers = false })
	sim:advance(2)
	expect(ana.health):toBe(100)
end)

test("a safezone may forbid fighting from inside, and harm from outside", function(sim)
	ana.position = at(4.5, 0, 0)
	local bo = sim:addPlayer("Bo", at(5.5, 0, 0))
	hazard({ kind = "safezone", allowWeapons = false, allowDamage = false })
	expect({ h.code(ana:hit(bo)), h.code(bo:hit(ana)) }):toEqual({ "safezone", "safezone" })
	world.explode({ position = at(4.5, 1, 2), radius = 9, playerDamage = 30 })
	expect({ ana.health, bo.health < 100 }):toEqual({ 100, true })
	ana:damage(10)
	expect(ana.health):toBe(90)
end)

test("a clip volume stops walking only if it blocks players", function(sim)
	local wall = { kind = "clip", center = at(1, 0, 0), size = at(0.1, 9, 9) }
	world.addVolume(wall)
	sim:advance(1)
	assert(ana:walk(at(2, 0, 0)))
	wall.blockPlayers = true
	world.addVolume(wall)
	expect(h.code(ana:walk(vector.zero))):toBe("blocked")
end)

test("borders stop walking and building, and a bed beyond them is not used", function(sim)
	sim:layout({ borders = { min = { -9, -9 }, max = { 2, 9 } } })
	sim:advance(1)
	expect({ world.bounds.min.x, world.bounds.max.x }):toEqual({ -9, 2 })
	expect(h.code(ana:walk(at(2.5, 0, 0)))):toBe("blocked")
	expect(ana:preview(at(3, 0, 0), { item = "crate" }).code):toBe("clip_volume")
	world.spawnBarricade("bed", at(30, 0.5, 0), { owner = ana })
	ana:damage(1000)
	assert(ana:respawn())
	expect(ana.position):toEqual(vector.zero)
end)

test("a source regains a little after each wait without a change, through a restart", function(sim)
	world.spawnWaterObject({ position = at(2, 0, 0), capacity = 5, amount = 1, reset = 10 })
	world.spawnWaterObject({ position = at(9, 0, 0), capacity = 700, amount = 0, reset = 10, fuel = true })
	local function amounts()
		return { world.waterObjectsNear(vector.zero, 20)[1].amount, world.fuelObjectsNear(vector.zero, 20)[1].amount }
	end
	sim:advance(6)
	assert(h.hold(ana, "canteen"):refill(at(2, 0.5, 0)))
	sim:restart()
	sim:advance(6)
	expect(amounts()):toEqual({ 0, 500 })
	sim:advance(9)
	expect(amounts()):toEqual({ 1, 700 })
end)

test("the end of a rain fills the wells that have a reset, and no pump", function()
	local well = world.spawnWaterObject({ position = at(2, 0, 0), amount = 0, reset = 0 })
	local plain = world.spawnWaterObject({ position = at(4, 0, 0), amount = 0 })
	local pump = world.spawnWaterObject({ position = at(6, 0, 0), amount = 0, reset = 0, fuel = true })
	world.raining = true
	expect(well.amount):toBe(0)
	world.raining = false
	expect({ well.amount, plain.amount, pump.amount }):toEqual({ 10, 0, 0 })
end)

test("a canteen takes nothing from a fuel pump", function()
	local pump = world.spawnWaterObject({ position = at(2, 0, 0), fuel = true })
	expect(h.code(h.hold(ana, "canteen"):refill(pump))):toBe("no_source")
end)

test("a road is found within its width", function(sim)
	sim:layout({ roads = { { points = { { 0, 0 }, { 100, 0 } }, width = 6, surface = "dirt" } } })
	expect(world.roadAt(at(50, 9, 2.9))):toEqual({ id = 1, position = at(50, 0, 0), width = 6, surface = "dirt" })
	expect(world.roadAt(at(50, 0, 3.1))):toBe(nil)
end)

test("commands take a place by its name, or by the start of it", function(sim)
	sim:layout({
		locations = {
			{ name = "Fort Ash", position = { 10, 0 } },
			{ name = "Fort Elm", position = { 20, -5, 0 } },
			{ name = "Bob", position = { 30, 0 } },
		},
	})
	sim:addPlayer("Bobby", at(40, 0, 0))
	for written, x in { ["fort ash"] = 10, ['"Fort Elm"'] = 20, ["Fort E"] = 20, Bob = 30, Bobb = 40 } do
		sim:command("teleport Ana " .. written)
		expect(ana.position):toEqual(at(x, 0, 0))
	end
	expect(sim:command("teleport Ana Fort")):toContain("Fort Ash, Fort Elm")
	expect(sim:command("teleport Ana Fort Esh")):toContain('did you mean "Fort Ash"')
	expect(sim:command("locations")):toContain("Fort Elm")
	expect(world.locations()[1]):toEqual({ name = "Fort Ash", position = at(10, 0, 0) })
end)
