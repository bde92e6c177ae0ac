local helpers = require("./helpers")
local at, code = vector.create, helpers.code

local function running(position, options)
	local generator = world.spawnBarricade("generator", position, options)
	generator.fuel, generator.on = 100, true
	return generator
end

test("a lamp is lit from a generator that was filled from a can", function(sim)
	local ana, changes = sim:addPlayer("Ana"), helpers.record("onPowerChanged")
	local generator, lamp = world.spawnBarricade("generator", at(2, 0.5, 0)), world.spawnBarricade("lamp", at(5, 1, 0))
	assert(ana:use(generator))
	assert(ana:use(lamp))
	expect({ code(ana:use(lamp)), lamp.on, lamp.powered }):toEqual({ "rate_limited", true, false })
	assert(helpers.hold(ana, "fuel_can", { fuel = 2 }):use(generator))
	expect({ generator.fuel, ana.held.fuel, lamp.powered }):toEqual({ 2, 0, true })
	sim:advance(39.9)
	expect({ generator.fuel, #changes, changes[1].powered }):toEqual({ 1, 1, true })
	sim:advance(0.1)
	expect({ generator.fuel, generator.on, #changes, changes[2].powered }):toEqual({ 0, true, 2, false })
end)

test("flipping a generator saves no fuel, and one that is off burns none", function(sim)
	local generator = running(at(2, 0, 0))
	for _ = 1, 4 do
		generator.on = true
		sim:advance(15)
		generator.on = false
		sim:advance(30)
	end
	expect(generator.fuel):toBe(97)
end)

test("a piece has power exactly when a running generator is nearer than its range", function(sim)
	math.randomseed(1)
	local function somewhere()
		return at(math.random() * 160 - 80, math.random() * 20, math.random() * 160 - 80)
	end
	local generators, lamps = {}, {}
	for index = 1, 300 do
		lamps[index] = world.spawnBarricade("lamp", somewhere())
	end
	for _ = 1, 15 do
		table.insert(generators, running(somewhere()))
		table.insert(generators, running(somewhere()))
		generators[math.random(#generators)].on = false
		table.remove(generators, math.random(#generators)):remove()
		table.insert(generators, running(somewhere()))
		sim:advance(0.02)
		for _, lamp in ipairs(lamps) do
			local isSupplied = false
			for _, generator in ipairs(generators) do
				isSupplied = isSupplied or generator.on and vector.magnitude(generator.position - lamp.position) < 16
			end
			assert(lamp.powered == isSupplied)
		end
	end
	sim:verify()
end)

test("a vehicle is a circuit of its own, wherever it goes", function(sim)
	local cart = world.spawnVehicle({ position = at(5, 1, 0) })
	local riding, standing =
		world.spawnBarricade("lamp", at(5, 2, 0), { vehicle = cart }), world.spawnBarricade("lamp", at(8, 1, 0))
	local grounded = running(at(9, 0, 0))
	sim:advance(0.02)
	expect({ riding.powered, standing.powered }):toEqual({ false, true })
	grounded:remove()
	running(at(5, 2, 1), { vehicle = cart })
	cart.position = at(6, 1, 0)
	sim:advance(0.02)
	expect({ riding.powered, standing.powered }):toEqual({ true, false })
end)

test("a map with electricity powers everything", function(sim)
	local lamp = world.spawnBarricade("lamp", at(5, 1, 0))
	sim:advance(0.02)
	local changes = helpers.record("onPowerChanged", "barricade")
	sim:layout({ map = { global_electricity = true } })
	sim:advance(0.02)
	expect({ lamp.powered, changes }):toEqual({ true, { lamp } })
end)

test("a handler that flips the generator runs once a tick", function(sim)
	local generator, calls = running(at(2, 0, 0)), 0
	world.spawnBarricade("lamp", at(5, 1, 0))
	hooks.on("onPowerChanged", function(e)
		calls, generator.on = calls + 1, not e.powered
	end)
	sim:advance(0.2)
	expect(calls):toBe(10)
end)

test("a pump gains 1 fuel every 2 s while it has power, up to its capacity", function(sim)
	local pump = world.spawnBarricade("oil_pump", at(5, 1, 0))
	sim:advance(5)
	local generator = running(at(2, 0, 0))
	sim:advance(6.1)
	generator.on = false
	sim:advance(9)
	expect(pump.fuel):toBe(3)
	pump.fuel, generator.on = 2499, true
	sim:advance(9)
	expect(pump.fuel):toBe(2500)
	assert(helpers.hold(sim:addPlayer("Ana"), "fuel_can", { fuel = 100 }):use(pump))
	sim:advance(2.1)
	expect(pump.fuel):toBe(2101)
end)

test("an empty can draws, any other pours, and siphoning tops one up", function(sim)
	local ana, tank = helpers.hold(sim:addPlayer("Ana"), "fuel_can"), world.spawnBarricade("fuel_tank", at(3, 0.75, 0))
	local function levels(action)
		assert(ana[action](ana, tank))
		expect(code(ana[action](ana, tank))):toBe("busy")
		sim:advance(1.1)
		return { ana.held.fuel, tank.fuel }
	end
	tank.fuel = 300
	expect(levels("use")):toEqual({ 300, 0 })
	tank.fuel = 4900
	expect(levels("use")):toEqual({ 200, 5000 })
	expect(code(ana:use(tank))):toBe("source_full")
	expect(levels("siphon")):toEqual({ 500, 4700 })
	expect(code(ana:siphon(tank))):toBe("container_full")
end)

test("a refused transfer says why", function(sim)
	local ana, tank = sim:addPlayer("Ana"), world.spawnBarricade("fuel_tank", at(3, 0.75, 0))
	expect(code(ana:use(tank))):toBe("wrong_item")
	helpers.hold(ana, "fuel_can")
	expect(code(ana:use(tank))):toBe("source_empty")
	expect(code(ana:use(running(at(9, 0, 0))))):toBe("too_far")
	expect(code(ana:siphon(world.spawnBarricade("tank", at(0, 1, 3))))):toBe("wrong_target")
	tank.fuel = 50
	helpers.cancel("onUseRequested")
	expect({ code(ana:siphon(tank)), tank.fuel, ana.held.fuel }):toEqual({ "cancelled", 50, 0 })
end)

test("a can draws from an object that holds fuel", function(sim)
	local ana = helpers.hold(sim:addPlayer("Ana"), "fuel_can")
	local pump = world.spawnWaterObject({ position = at(3, 0, 0), capacity = 900, amount = 900, fuel = true })
	assert(ana:use(pump))
	expect({ ana.held.fuel, pump.amount }):toEqual({ 500, 400 })
end)

test("biofuel is brewed at a lit fire, comes full, and goes with its last unit", function(sim)
	local ana, fire = sim:addPlayer("Ana"), world.spawnBarricade("campfire", at(0, 0.2, 3))
	ana:give("log")
	ana:give("berries", 2)
	expect(code(ana:craft("biofuel"))):toBe("needs_station")
	assert(ana:use(fire))
	sim:advance(0.2)
	assert(ana:craft("biofuel"))
	local generator = world.spawnBarricade("generator", at(2, 0.5, 0))
	generator.fuel = 1990
	assert(ana:equip("biofuel") and ana:use(generator))
	expect(ana.held.fuel):toBe(20)
	sim:advance(1.1)
	generator.fuel = 0
	assert(ana:use(generator))
	expect({ generator.fuel, ana:count("biofuel") }):toEqual({ 20, 0 })
end)

test("an oven is heat only when it is on and has power", function(sim)
	local ana, oven = sim:addPlayer("Ana"), world.spawnBarricade("oven", at(0, 0.5, 3))
	ana:give("wheat", 2)
	oven.on = true
	expect(code(ana:craft("bread"))):toBe("needs_station")
	running(at(9, 0, 0))
	sim:advance(0.2)
	assert(ana:craft("bread"))
end)

test("a lit fire warms those near it, and burns whoever stands in it", function(sim)
	local inside, beside = sim:addPlayer("Ana", at(0, 0.4, 0)), sim:addPlayer("Bo", at(2, 0, 0))
	local fires = { world.spawnBarricade("campfire", at(0, 0.2, 0)), world.spawnBarricade("campfire", at(0, 0.2, 0)) }
	sim:advance(2)
	expect({ inside.health, beside.warmth }):toEqual({ 100, 0 })
	fires[1].on, fires[2].on = true, true
	sim:advance(3 * 0.88)
	expect({ inside.health, beside.health, beside.warmth }):toEqual({ 70, 100, 10 })
end)
