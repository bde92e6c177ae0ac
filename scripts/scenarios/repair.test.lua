local helpers = require("./helpers")
local at, code = vector.create, helpers.code

local function atWreck(sim, asset, quality)
	local ana = helpers.hold(sim:addPlayer("Ana"), "repair_hammer", { quality = quality })
	local piece = world.spawnBarricade(asset, at(1.5, 0.5, 0), { owner = ana })
	piece.health = 1
	return ana, piece
end

test("a repair heals by the tool, its quality and the mechanic skill", function(sim)
	local ana, locker = atWreck(sim, "metal_locker", 30)
	local healed = helpers.record("onRepaired", "healing")
	ana:setSkill("mechanic", 5)
	assert(ana:hit(locker))
	expect({ locker.health, healed }):toEqual({ 41, { 40 } })
end)

test("a mod sets the healing, which stops at full health", function(sim)
	local ana, crate = atWreck(sim, "crate")
	local healed = helpers.record("onRepaired", "healing")
	hooks.on("onRepairRequested", function(e)
		e.healing = 1e9
	end)
	assert(ana:hit(crate))
	sim:advance(1)
	expect({ crate.health, healed, code(ana:hit(crate)) }):toEqual({ 200, { 199 }, "invalid" })
end)

test("a repair tool does nothing to the unrepairable, or to a player", function(sim)
	local ana, spikes = atWreck(sim, "spikes")
	expect(code(ana:hit(spikes))):toBe("wrong_target")
	expect(code(ana:hit(sim:addPlayer("Bo")))):toBe("wrong_target")
end)

test("salvaging a damaged piece gives one of its supplies, unless it is unsalvageable", function(sim)
	local ana, crate = atWreck(sim, "crate")
	assert(ana:salvage(crate))
	local plank = world.spawnBarricade("plank", at(2, 0, 0), { owner = ana })
	plank.health = 1
	assert(ana:salvage(plank))
	expect({ ana:count("log"), ana:count("crate"), ana:count("plank") }):toEqual({ 1, 0, 0 })
end)

test("a crop cannot be repaired, or it could be picked for ever", function(sim)
	local ana, crop = atWreck(sim, "seedling")
	expect({ code(ana:hit(crop)), crop.health }):toEqual({ "wrong_target", 1 })
end)

test("salvaging gives no supply that made several pieces", function(sim)
	local inputs = { { item = "log" }, { item = "stick", count = 3 } }
	sim:define({
		items = { fence = { barricade = { health = 200 } } },
		blueprints = { fence = { inputs = inputs, outputs = { { item = "fence", count = 3 } } } },
	})
	local ana = sim:addPlayer("Ana")
	for _ = 1, 12 do
		local fence = world.spawnBarricade("fence", at(2, 0, 0), { owner = ana })
		fence.health = 1
		assert(ana:salvage(fence))
	end
	expect({ ana:count("log"), ana:count("stick") }):toEqual({ 0, 12 })
end)

test("only destruction leaves a piece's drops, within 2 m", function(sim)
	sim:define({ items = { crate = { barricade = { drop_item = "stick", drop_min = 3, drop_max = 3 } } } })
	world.spawnBarricade("crate", vector.zero):remove()
	world.spawnBarricade("crate", vector.zero):damage(999)
	expect({ helpers.dropped("stick"), #world.dropsNear(vector.zero, 2) }):toEqual({ 3, 3 })
	expect(assets.item("crate"):definition().barricade.drop_item):toBe("stick")
end)

test("a whole piece is salvaged with the label and data that it was built with", function(sim)
	local ana = helpers.hold(sim:addPlayer("Ana"), "crate", { label = "Prize", data = { rank = 1 } })
	assert(ana:place(at(2, 0, 0)))
	sim:advance(2)
	sim:restart()
	assert(ana:salvage(world.barricades()[1]))
	local item = ana:inventory()[1]
	expect({ ana:count("crate"), item.label, item.data }):toEqual({ 1, "Prize", { rank = 1 } })
end)
