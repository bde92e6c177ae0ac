local h, at = require("./helpers"), vector.create

local function blast(options)
	local explosion =
		{ position = at(0, 1, 0), radius = 10, playerDamage = 80, resourceDamage = 200, barricadeDamage = 100 }
	for key, value in pairs(options or {}) do
		explosion[key] = value
	end
	return world.explode(explosion)
end

test("damage falls with distance to the shape, and for players with its square", function(sim)
	local birch, crate = world.spawnResource("birch", at(5.5, 0, 0)), world.spawnBarricade("crate", at(-5.5, 1, 0))
	local near, far = sim:addPlayer("Near", at(0, 0, 5.4)), sim:addPlayer("Far", at(0, 0, -10.5))
	blast()
	expect({ birch.health, crate.health, far.health, near.bleeding }):toEqual({ 700, 150, 100, true })
	expect(near.health):toBeBetween(40, 41)
end)

for name, case in pairs({
	["a solid shields"] = { 100, world.addSolid, { center = at(2, 1, 0), size = at(1, 4, 4) } },
	["a tree shields"] = { 100, world.spawnResource, "birch", at(2, 0, 0) },
	["a barricade shields"] = { 100, world.spawnBarricade, "metal_locker", at(2, 1, 0) },
	["a barricade that the blast destroys does not shield"] = { 40, world.spawnBarricade, "glass", at(2, 1, 0) },
	["a vehicle does not shield"] = { 40, world.spawnVehicle, { position = at(2, 1, 0) } },
}) do
	test(name, function(sim)
		local ana = sim:addPlayer("Ana", at(5.4, 0, 0))
		case[2](case[3], case[4])
		blast()
		expect(ana.health):toBeCloseTo(case[1], 1)
	end)
end

test("the ground shields, and a stump does not", function(sim)
	local ana = sim:addPlayer("Ana", at(5.4, -4, 0))
	blast()
	expect(ana.health):toBe(100)
	ana.position = at(5.4, 0, 0)
	world.spawnResource("birch", at(2, 0, 0)):damage(800)
	blast({ position = at(0, 0.5, 0) })
	expect(ana.health):toBeCloseTo(40, 1)
end)

test("targets are hit nearest first, and the instigator is credited", function(sim)
	local ana, bo, order = sim:addPlayer("Ana", at(50, 0, 0)), sim:addPlayer("Bo", at(0, 0, 4)), {}
	world.spawnResource("birch", at(6, 0, 0))
	world.spawnBarricade("crate", at(-2, 0.5, 0))
	for _, hook in ipairs({ "onResourceKilled", "onPlayerDied", "onBarricadeDestroyed" }) do
		hooks.on(hook, function()
			table.insert(order, hook)
		end)
	end
	blast({ player = ana, playerDamage = 500, resourceDamage = 5000, barricadeDamage = 5000 })
	expect(order):toEqual({ "onBarricadeDestroyed", "onPlayerDied", "onResourceKilled" })
	expect({ ana.xp, ana:stat("kills"), bo.dead }):toEqual({ 4, 1, true })
end)

test("armour halves a blast, and a proof barricade takes none", function()
	local locker, charge =
		world.spawnBarricade("metal_locker", at(0, 1, 0)), world.spawnBarricade("charge", at(0, 1, 0))
	blast()
	expect({ locker.health, charge.health }):toEqual({ 550, 10 })
end)

test("a mod edits a blast, protects one target, or cancels it", function(sim)
	local ana, birch = sim:addPlayer("Ana"), world.spawnResource("birch", at(10.5, 0, 0))
	hooks.on("onExplosionRequested", function(e)
		e.radius = 20
	end)
	h.cancel("onDamagePlayerRequested")
	blast()
	h.cancel("onExplosionRequested")
	expect({ h.code(blast()), ana.health, birch.health }):toEqual({ "cancelled", 100, 700 })
end)

test("an explosive meal is spent, fells a tree and kills its eater", function(sim)
	sim:configure({ drop_items_on_death = true })
	local ana, birch = sim:addPlayer("Ana"), world.spawnResource("birch", at(2, 0, 0))
	h.hold(ana, "blast_pepper"):consume()
	sim:advance(1.1)
	expect({ ana.dead, birch.dead, ana.xp, h.dropped("blast_pepper") }):toEqual({ true, true, 4, 0 })
end)

test("a meal whose blast spares players spares its eater", function(sim)
	sim:define({ items = { blast_pepper = { consumable = { explosion = { player_damage = 0 } } } } })
	local ana = h.hold(sim:addPlayer("Ana"), "blast_pepper")
	ana:consume()
	sim:advance(1.1)
	expect({ ana.health, table.find(h.events(sim), "explosion") ~= nil }):toEqual({ 100, true })
end)
