local ana, well

beforeEach(function(sim)
	ana, well = sim:addPlayer("Ana"), world.spawnWaterObject({ position = vector.create(2, 0, 0) })
	ana:give("canteen")
	ana:equip("canteen")
end)

test("one tablet makes well water clean", function(sim)
	ana:give("purifier_tablet", 2)
	assert(ana:refill(well))
	expect({ ana.held.waterType, ana:count("purifier_tablet"), well.amount }):toEqual({ "clean", 1, 9 })
	expect(sim:messages(ana)):toEqual({ "A Purifier Tablet has made the water clean." })
end)

test("without a tablet the water stays dirty", function()
	assert(ana:refill(well))
	expect(ana.held.waterType):toBe("dirty")
end)

test("no tablet goes on a cancelled refill, or on water that is clean", function()
	ana:give("purifier_tablet")
	local veto = hooks.on("onRefillRequested", function(e)
		e:cancel()
	end)
	ana:refill(well)
	veto:remove()
	local barrel = world.spawnBarricade("rain_barrel", vector.create(-2, 0.6, 0))
	barrel.amount = 1
	assert(ana:refill(barrel))
	expect(ana:count("purifier_tablet")):toBe(1)
end)

test("bushes hide tablets", function(sim)
	assert(sim:loadMod("purifier", { config = { forage_chance = 1 } }))
	ana:forage(world.spawnResource("berry_bush", vector.create(0, 0, 3)))
	expect(ana:count("purifier_tablet")):toBe(1)
end)

test("an unknown kind of water, or a chance in percent, is refused on load", function(sim)
	expect(select(2, sim:loadMod("purifier", { config = { cleans = { "muddy" } } }))):toContain('not "muddy"')
	expect(select(2, sim:loadMod("purifier", { config = { forage_chance = 10 } }))):toContain("from 0 to 1")
end)
