local helpers = require("./helpers")
local at, code = vector.create, helpers.code

local function atCrop(sim, keys)
	sim:define({ items = { seedling = { barricade = keys or { growth = 300 } } } })
	return sim:addPlayer("Ana"), world.spawnBarricade("seedling", at(2, 0.15, 0))
end

test("a crop ripens by the game clock, and one pick takes it", function(sim)
	local ana, crop = atCrop(sim)
	local asked, rewards = helpers.record("onHarvestPlantRequested"), helpers.record("onRewardsRequested")
	world.clockRate = 100
	sim:advance(2.98)
	expect({ code(ana:use(crop)), #asked, #rewards }):toEqual({ "not_ripe", 1, 0 })
	sim:advance(0.02)
	expect(crop.growsIn):toBe(0)
	assert(ana:use(crop))
	expect({ ana:count("wheat"), ana:count("seedling"), ana.xp, crop.exists }):toEqual({ 1, 0, 1, false })
	expect(rewards[1].source):toBe("farm")
end)

test("a master of agriculture gets two, unless the crop says otherwise", function(sim)
	local ana, crop = atCrop(sim, { growth = 0 })
	ana:setSkill("agriculture", 7)
	assert(ana:use(crop))
	expect(ana:count("wheat")):toBe(2)
	sim:define({ items = { seedling = { barricade = { skill_affects_yield = false } } } })
	assert(ana:use(world.spawnBarricade("seedling", at(2, 0, 0))))
	expect(ana:count("wheat")):toBe(3)
end)

test("a pick deals 2 damage through any armour, and a survivor stays ripe", function(sim)
	local keys = { build = "farm", health = 3, armor_tier = "high", grow_table = "leftovers" }
	sim:define({ items = { vine = { barricade = keys } } })
	local ana, vine = sim:addPlayer("Ana"), world.spawnBarricade("vine", at(2, 0, 0))
	assert(ana:use(vine))
	expect({ vine.health, vine.growsIn }):toEqual({ 1, 0 })
	assert(ana:use(vine))
	expect({ vine.exists, ana:count("empty_can") }):toEqual({ false, 2 })
end)

test("a crop cannot be picked again, or salvaged, within its own pick", function(sim)
	local ana, crop = atCrop(sim, { growth = 0 })
	local bo, codes = sim:addPlayer("Bo"), {}
	crop.owner = bo
	for _, hook in ipairs({ "onRewardsRequested", "onDamageBarricadeRequested" }) do
		hooks.on(hook, function()
			table.insert(codes, code(bo:use(crop)))
			table.insert(codes, code(bo:salvage(crop)))
		end)
	end
	assert(ana:use(crop))
	expect(codes):toEqual({ "busy", "busy", "busy", "busy" })
	expect({ ana:count("wheat"), #bo:inventory() }):toEqual({ 1, 0 })
end)

test("a crop that a mod spares must grow again", function(sim)
	local ana, crop = atCrop(sim)
	hooks.on("onDamageBarricadeRequested", function(e)
		e.damage = e.damage / 2
	end)
	crop.growsIn = 0
	assert(ana:use(crop))
	expect({ crop.growsIn, code(ana:use(crop)), ana:count("wheat") }):toEqual({ 300, "not_ripe", 1 })
end)

test("a cancelled pick leaves the crop", function(sim)
	local ana, crop = atCrop(sim, { growth = 0 })
	helpers.cancel("onHarvestPlantRequested")
	expect({ code(ana:use(crop)), crop.health, ana:count("wheat") }):toEqual({ "cancelled", 10, 0 })
end)

test("fertiliser ripens a crop, and is spent, when its time is up", function(sim)
	local ana, crop = atCrop(sim)
	ana:give("fertilizer")
	assert(helpers.hold(ana, "fertilizer"):use(crop))
	expect({ crop.growsIn, ana:count("fertilizer") }):toEqual({ 300, 2 })
	sim:advance(1.1)
	expect({ crop.growsIn, ana:count("fertilizer") }):toEqual({ 0, 1 })
	assert(ana:use(crop))
	expect({ ana:count("wheat"), ana:count("fertilizer") }):toEqual({ 1, 1 })
end)

test("fertiliser is kept if the crop is far, gone, or does not take it", function(sim)
	local ana, crop = atCrop(sim)
	helpers.hold(ana, "fertilizer")
	expect(code(ana:use(world.spawnBarricade("seedling", at(8, 0, 0))))):toBe("too_far")
	assert(ana:use(crop))
	crop:remove()
	sim:advance(1.1)
	sim:define({ items = { seedling = { barricade = { allow_fertilizer = false } } } })
	expect(code(ana:use(world.spawnBarricade("seedling", at(2, 0, 0))))):toBe("wrong_target")
	expect(ana:count("fertilizer")):toBe(1)
end)
