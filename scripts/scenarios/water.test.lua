local h, at = require("./helpers"), vector.create
local ana

local function vessel(asset, amount)
	local barricade = world.spawnBarricade(asset, at(3, 0.6, 0))
	barricade.amount = amount
	return barricade
end

local function object(options)
	options.position, options.capacity = at(3, 0, 0), 5
	return world.spawnWaterObject(options)
end

local function volume(waterType)
	world.addVolume({ kind = "water", waterType = waterType, center = at(3, -1, 0), size = at(4, 2, 4) })
	return at(3, -0.5, 0)
end

local function ocean()
	world.seaLevel = 0
	return at(3, -0.5, 0)
end

beforeEach(function(sim)
	sim:define({ items = { fuel_tank = { barricade = { build = "tank", health = 1, source = "fuel", capacity = 5 } } } })
	ana = sim:addPlayer("Ana")
end)

-- For a container that is empty, clean, salty and dirty: what it holds afterwards, or the refusal.
local OPEN = "container_empty source_full source_full source_full"
local DRY = "source_empty container_full source_empty source_empty"
local VESSEL = "clean container_full clean clean"
local ROOMY = "container_empty empty not_clean not_clean"
local BRIMMING = "container_empty source_full not_clean not_clean"
local OBJECT = "dirty container_full dirty container_full"
local SOURCES = {
	{ "the ocean", ocean, nil, "salty container_full container_full container_full", OPEN },
	{ "a clean volume", volume, { "clean" }, "clean container_full container_full container_full", OPEN },
	{ "a salty volume", volume, { "salty" }, "salty container_full container_full container_full", OPEN },
	{ "a dirty volume", volume, { "dirty" }, "dirty container_full container_full container_full", OPEN },
	{ "an empty barrel", vessel, { "rain_barrel", 0 }, DRY, ROOMY },
	{ "a full barrel", vessel, { "rain_barrel", 1 }, VESSEL, BRIMMING },
	{ "an empty tank", vessel, { "tank", 0 }, DRY, ROOMY },
	{ "a half-full tank", vessel, { "tank", 10 }, VESSEL, ROOMY },
	{ "a full tank", vessel, { "tank", 20 }, VESSEL, BRIMMING },
	{ "a fuel tank", vessel, { "fuel_tank", 3 }, ("no_source "):rep(4), ("no_source "):rep(4) },
	{
		"an empty well",
		object,
		{ { amount = 0 } },
		"source_empty container_full source_empty container_full",
		"container_empty empty empty empty",
	},
	{ "a half-full well", object, { { amount = 3 } }, OBJECT, "container_empty empty empty empty" },
	{ "a full well", object, { { amount = 5 } }, OBJECT, OPEN },
	{
		"a broken well",
		object,
		{ { amount = 3, broken = true } },
		("source_broken "):rep(4),
		("source_broken "):rep(4),
	},
}

for _, source in ipairs(SOURCES) do
	for column, action in pairs({ [4] = "refill", [5] = "pour" }) do
		for place, held in ipairs({ "empty", "clean", "salty", "dirty" }) do
			local expected = source[column]:split(" ")[place]
			test(("%s: %s with a container that is %s gives %s"):format(source[1], action, held, expected), function()
				local target = source[2](table.unpack(source[3] or {}))
				local before = typeof(target) ~= "vector" and target.amount
				local ok, code = ana[action](h.hold(ana, "canteen", { waterType = held }), target)
				expect(ok and ana.held.waterType or code):toBe(expected)
				expect(ok or ana.held.waterType == held):toBe(true)
				if before then
					expect(target.amount - before):toBe(not ok and 0 or action == "pour" and 1 or -1)
				end
			end)
		end
	end
end

test("open water comes before a barrel, and a barrel before a well", function(sim)
	local barrel, well, point = vessel("rain_barrel", 1), object({}), at(3, 0.5, 0)
	assert(h.hold(ana, "canteen"):refill(point))
	expect({ barrel.amount, well.amount }):toEqual({ 0, 5 })
	sim:advance(1.1)
	barrel.amount, world.seaLevel = 1, 1
	ana:take("canteen")
	assert(h.hold(ana, "canteen"):refill(point))
	expect({ ana.held.waterType, barrel.amount }):toEqual({ "salty", 1 })
end)

test("a source must be within 7 m, and dry land is none", function()
	h.hold(ana, "canteen")
	expect(h.code(ana:refill(at(1, 0, 0)))):toBe("no_source")
	world.seaLevel = 5
	expect({ h.code(ana:refill(at(7.1, 1.75, 0))), h.code(ana:refill(at(6.9, 1.75, 0))) }):toEqual({ "too_far", "ok" })
end)

test("bad water spoils the quality and clean water restores it, at once", function(sim)
	assert(h.hold(ana, "canteen"):refill(object({})))
	expect({ ana.held.quality, h.code(ana:drink()) }):toEqual({ 0, "busy" })
	sim:advance(1.1)
	assert(ana:refill(vessel("tank", 1)))
	expect(ana.held.quality):toBe(100)
end)

test("a mod changes the water, or cancels with nothing moved", function(sim)
	local well, done = object({}), h.record("onRefilled")
	local veto = h.cancel("onRefillRequested")
	expect({ h.code(h.hold(ana, "canteen"):refill(well)), well.amount, ana.busy }):toEqual({ "cancelled", 5, false })
	veto:remove()
	hooks.on("onRefillRequested", function(e)
		e.waterType = "salty"
	end)
	assert(ana:refill(well))
	expect({ ana.held.waterType, done[1].source, done[1].mode }):toEqual({ "salty", well, "take" })
	sim:verify()
end)

for waterType, expected in pairs({
	clean = { 60, 70, 85, 54, 80, 90 },
	salty = { 52, 55, 59, 24, 58, 60 },
	dirty = { 56, 62, 71, 36, 68, 74 },
}) do
	test("a drink of " .. waterType .. " water moves all six stats, rounded", function(sim)
		local refill = {
			clean_health = 10,
			clean_food = 20,
			clean_water = 35,
			clean_virus = 4,
			clean_stamina = 30,
			clean_oxygen = 40,
		}
		sim:define({ items = { flask = { refill = refill } } })
		ana.health, ana.food, ana.water, ana.virus, ana.stamina, ana.oxygen = 50, 50, 50, 50, 50, 50
		assert(h.hold(ana, "flask", { waterType = waterType }):drink())
		sim:advance(1)
		expect(ana.water):toBe(50)
		sim:advance(0.02)
		expect({ ana.health, ana.food, ana.water, ana.virus, ana.stamina, ana.oxygen }):toEqual(expected)
		expect(h.code(ana:drink())):toBe("container_empty")
	end)
end

test("a cancelled drink keeps the water, and an edited one can kill", function(sim)
	local veto, performed = h.cancel("onDrinkRequested"), h.record("onDrinkPerformed")
	h.hold(ana, "canteen", { waterType = "clean" }):drink()
	sim:advance(1.1)
	expect(ana.held.waterType):toBe("clean")
	veto:remove()
	hooks.on("onDrinkRequested", function(e)
		e.effects.health = -500
	end)
	ana:drink()
	sim:advance(1.1)
	expect({ ana.dead, performed[1].changes.health }):toEqual({ true, -100 })
end)

test("rain fills barrels again and again, but not tanks", function(sim)
	local barrel, tank = vessel("rain_barrel", 0), vessel("tank", 0)
	sim:command("rain on")
	expect({ world.raining, barrel.amount, tank.amount }):toEqual({ true, 1, 0 })
	barrel.amount = 0
	sim:advance(10)
	expect(barrel.amount):toBe(1)
	barrel.amount, world.raining = 0, false
	sim:advance(30)
	expect(barrel.amount):toBe(0)
end)

test("a stack that has become containers is not filled from one unit", function(sim)
	sim:define({ items = { jar = { stack = 5 } } })
	local cy = sim:addPlayer("Cy")
	cy:give("jar", 5)
	sim:define({ items = { jar = { refill = {} } } })
	local well = world.spawnWaterObject({ position = vector.create(2, 0, 0) })
	assert(cy:equip("jar"))
	expect((select(2, cy:refill(well)))):toBe("wrong_item")
end)
