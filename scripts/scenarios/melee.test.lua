local h, at = require("./helpers"), vector.create
local ana, birch

local function arm(sim, melee, quality)
	melee.range, melee.resource_damage = 2, 100
	sim:define({ items = { blade = { melee = melee } } })
	h.hold(ana, "blade", { quality = quality })
end

beforeEach(function(sim)
	ana, birch = sim:addPlayer("Ana"), world.spawnResource("birch", at(2, 0, 0))
end)

test("reach runs from the eye to the nearest point of the shape", function(sim)
	arm(sim, {})
	expect(h.code(ana:hit(world.spawnResource("birch", at(-2.51, 0, 0))))):toBe("too_far")
	expect(h.code(ana:hit(world.spawnResource("birch", at(0, 0, 2.49))))):toBe("ok")
end)

test("a swing keeps the player busy until the first tick after its time", function(sim)
	arm(sim, { use_time = 0.5 })
	assert(ana:hit(birch))
	sim:advance(0.5)
	expect(h.code(ana:hit(birch))):toBe("busy")
	sim:advance(0.02)
	expect({ h.code(ana:hit(birch)), birch.health }):toEqual({ "ok", 600 })
end)

test("a blade must match, unless the resource is open to all", function(sim)
	sim:define({ resources = { soft = { health = 500, vulnerable_to_all_melee = true } } })
	expect(h.code(ana:hit(birch))):toBe("wrong_item")
	arm(sim, { blades = { 1, 2 } })
	expect({ h.code(ana:hit(birch)), h.code(ana:hit(world.spawnResource("soft", at(0, 0, 2)))) }):toEqual({
		"wrong_item",
		"ok",
	})
end)

test("a stump cannot be hit", function(sim)
	arm(sim, {})
	birch:damage(800)
	expect(h.code(ana:hit(birch))):toBe("depleted")
end)

test("outdoors mastery adds half to damage and drops", function(sim)
	sim:define({ resources = { birch = { health = 150, reward_min = 10, reward_max = 10 } } })
	arm(sim, {})
	ana:setSkill("outdoors", 5)
	assert(ana:hit(birch))
	expect({ birch.dead, h.dropped() }):toEqual({ true, 15 })
end)

test("a worn weapon hurts less, and wears by at least 1", function(sim)
	arm(sim, { durability = 1 }, 25)
	assert(ana:hit(birch))
	expect({ birch.health, ana.held.quality }):toEqual({ 725, 24 })
end)

test("a cancelled hit neither wears the weapon nor keeps the player busy", function(sim)
	arm(sim, { durability = 1, wear = 5 })
	h.cancel("onDamageResourceRequested")
	expect({ h.code(ana:hit(birch)), ana.held.quality, ana.busy }):toEqual({ "cancelled", 100, false })
end)

for damage, bleeds in pairs({ [19] = false, [20] = true }) do
	test(("a hit of %d %s bleeding"):format(damage, bleeds and "starts" or "does not start"), function(sim)
		local bo = sim:addPlayer("Bo", at(0, 0, 2))
		arm(sim, { player_damage = damage })
		assert(ana:hit(bo))
		expect({ bo.health, bo.bleeding }):toEqual({ 100 - damage, bleeds })
	end)
end
