local ana, birch, bush

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
	ana:give("axe")
	ana:equip("axe")
	birch = world.spawnResource("birch", vector.create(2, 0, 0))
	bush = world.spawnResource("berry_bush", vector.create(0, 0, 3))
end)

test("nothing changes by default", function()
	ana:forage(bush)
	ana:hit(birch)
	expect({ birch.health, ana:count("berries"), ana.xp }):toEqual({ 700, 1, 1 })
end)

test("a tier multiplies the rates for everybody", function(sim)
	assert(sim:loadMod("gather-rates", { config = { damage = 1.5, drops = 1.5, xp = 4 } }))
	sim:grant(ana, "gather.vip")
	ana:forage(bush)
	ana:hit(birch)
	expect({ birch.health, ana:count("berries"), ana.xp }):toEqual({ 500, 3, 4 })
end)

test("explosions and meals are left alone", function(sim)
	assert(sim:loadMod("gather-rates", { config = { damage = 5, drops = 5 } }))
	world.explode({ position = vector.create(2, 1, 0), radius = 5, resourceDamage = 100 })
	ana:give("stew")
	ana:equip("stew")
	ana:consume()
	sim:advance(2.1)
	expect({ birch.health, ana:count("empty_can") }):toEqual({ 700, 1 })
end)

for _, rate in ipairs({ 0.25, 1.1, 2.5 }) do
	test("a rate of " .. rate .. " is right on average", function(sim)
		assert(sim:loadMod("gather-rates", { config = { damage = rate, drops = rate, xp = rate } }))
		local damage = 0
		for _ = 1, 400 do
			assert(ana:forage(bush))
			bush:revive()
			damage = damage + birch:damage(1, { player = ana, origin = "melee" })
			birch:remove()
			birch = world.spawnResource("birch", vector.create(2, 0, 0))
			sim:advance(0.2)
		end
		local berries = ana:count("berries")
		for _, drop in ipairs(world.dropsNear(ana.position, 10)) do
			berries = berries + drop.count
		end
		for _, total in ipairs({ damage, berries, ana.xp }) do
			expect(total):toBeCloseTo(400 * rate, 40)
		end
	end)
end

test("a negative rate is refused on load", function(sim)
	local _, problem = sim:loadMod("gather-rates", { config = { tiers = { { permission = "a", drops = -1 } } } })
	expect(problem):toContain("`tiers.1.drops` must be from 0")
end)
