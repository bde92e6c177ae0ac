local helpers = require("./helpers")
local at, code = vector.create, helpers.code

-- Ana, and a trap of Bo's 3 m ahead of her.
local function atTrap(sim, asset)
	local ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo", at(30, 0, 0))
	local trap = world.spawnBarricade(asset, at(0, 0.2, 3), { owner = bo })
	sim:advance(1)
	return ana, trap, bo
end

local function walk(sim, player, z)
	assert(player:walk(at(0, 0, z)))
	sim:advance(1)
end

test("a trap fires on entering or crossing, not on staying, and credits its owner", function(sim)
	local ana, spikes, bo = atTrap(sim, "spikes")
	local attackers = helpers.record("onDamagePlayerRequested", "attacker")
	walk(sim, ana, 3)
	walk(sim, ana, 3.2)
	walk(sim, ana, 6)
	expect({ ana.health, spikes.health, attackers }):toEqual({ 70, 35, { bo } })
	walk(sim, ana, 0)
	bo.position = at(0, 0, 3)
	sim:advance(0.02)
	expect({ ana.health, bo.health }):toEqual({ 40, 70 })
end)

test("a trap waits out its setup delay and cooldown, and may need power", function(sim)
	sim:define({ items = { spikes = { barricade = { setup_delay = 1.5, cooldown = 1.5 } } } })
	local ana = atTrap(sim, "spikes")
	local health = {}
	for index, z in ipairs({ 6, 0, 6, 0 }) do
		walk(sim, ana, z)
		health[index] = ana.health
	end
	expect(health):toEqual({ 100, 70, 70, 40 })
	sim:define({ items = { spikes = { barricade = { needs_power = true } } } })
	sim:advance(2)
	walk(sim, ana, 6)
	expect(ana.health):toBe(40)
end)

test("a snare breaks legs, unless a mod stops it or its damage", function(sim)
	local ana, snare = atTrap(sim, "snare")
	local handler = helpers.cancel("onTrapTriggerRequested")
	walk(sim, ana, 6)
	expect({ ana.health, ana.broken, snare.health }):toEqual({ 100, false, 5 })
	handler:remove()
	walk(sim, ana, 0)
	expect({ ana.health, ana.broken, snare.exists }):toEqual({ 85, true, false })
	world.spawnBarricade("snare", at(0, 0.2, 3))
	ana.broken = false
	helpers.cancel("onDamagePlayerRequested")
	sim:advance(1)
	walk(sim, ana, 6)
	expect(ana.broken):toBe(false)
end)

test("a mine explodes once, and sets off no other", function(sim)
	local ana, mine, bo = atTrap(sim, "landmine")
	local neighbour, blasts = world.spawnBarricade("landmine", at(2, 0.2, 3)), helpers.record("onExplosionRequested")
	walk(sim, ana, 3)
	expect({ #blasts, blasts[1].origin, blasts[1].player }):toEqual({ 1, "trap", bo })
	expect({ mine.exists, neighbour.exists, ana.health }):toEqual({ false, false, 10 })
end)

test("one step fires at most 8 of a pile of traps", function(sim)
	sim:define({ items = { landmine = { barricade = { player_damage = 0, proof_explosion = true } } } })
	for _ = 1, 50 do
		world.spawnBarricade("landmine", at(0, 0.2, 3))
	end
	local ana, blasts = atTrap(sim, "landmine"), helpers.record("onExplosionRequested")
	walk(sim, ana, 3)
	expect(#blasts):toBe(8)
end)

local function charges(count, owner)
	local list = {}
	for index = 1, count do
		list[index] = world.spawnBarricade("charge", at(20 + index, 0.05, 0), { owner = owner })
	end
	return list
end

test("charges go off in order, 0.16 s apart, and the detonator is kept", function(sim)
	local ana = helpers.hold(sim:addPlayer("Ana"), "detonator")
	local list, blasts = charges(2, ana), helpers.record("onExplosionRequested")
	assert(ana:detonate({ list[2], list[1] }))
	sim:advance(0.32)
	expect(#blasts):toBe(0)
	sim:advance(0.16)
	expect({ list[1].exists, list[2].exists }):toEqual({ true, false })
	sim:advance(0.02)
	expect({ #blasts, blasts[2].origin, blasts[2].player, ana:count("detonator") }):toEqual({ 2, "charge", ana, 1 })
end)

test("a refused detonation lights no fuse", function(sim)
	local ana, blasts = sim:addPlayer("Ana"), helpers.record("onExplosionRequested")
	local own = charges(17, ana)
	expect(code(ana:detonate({ own[1] }))):toBe("wrong_item")
	helpers.hold(ana, "detonator")
	local far = world.spawnBarricade("charge", at(65, 0, 0), { owner = ana })
	local crate = world.spawnBarricade("crate", at(5, 0, 0), { owner = ana })
	expect(code(ana:detonate(own))):toBe("invalid")
	expect(code(ana:detonate({}))):toBe("invalid")
	expect(code(ana:detonate({ own[1], own[1] }))):toBe("invalid")
	expect(code(ana:detonate({ own[1], charges(1)[1] }))):toBe("not_owner")
	expect(code(ana:detonate({ own[1], far }))):toBe("too_far")
	expect(code(ana:detonate({ own[1], crate }))):toBe("wrong_target")
	own[1]:damage(99)
	sim:advance(5)
	expect(#blasts):toBe(0)
end)

test("without a list, the nearest 16 of the group's go off, through a restart", function(sim)
	local ana = helpers.hold(sim:addPlayer("Ana"), "detonator")
	local list = charges(17)
	ana.group = "red"
	for _, charge in ipairs(list) do
		charge.group = "red"
	end
	assert(ana:detonate())
	sim:restart()
	sim:advance(4)
	expect(world.barricadesNear(vector.zero, 99)):toEqual({ list[17] })
end)

test("a charge opens a locked locker, and its contents can be picked up", function(sim)
	local ana = helpers.hold(sim:addPlayer("Ana"), "detonator")
	local locker = world.spawnBarricade("metal_locker", at(21, 1, 0.5))
	locker.container:give("ore", 7)
	assert(ana:detonate(charges(1, ana)))
	sim:advance(1.1)
	ana.position = at(21, 0, 0)
	assert(ana:pickUp(world.dropsNear(ana.position, 3)[1]))
	expect(ana:count("ore")):toBe(7)
end)

test("a charge whose blast is cancelled stays whole", function(sim)
	local ana = helpers.hold(sim:addPlayer("Ana"), "detonator")
	local list = charges(1, ana)
	helpers.cancel("onExplosionRequested")
	assert(ana:detonate(list))
	sim:advance(1.1)
	expect(list[1].health):toBe(10)
	assert(ana:detonate(list))
end)

test("a mine whose blast is cancelled stays whole", function(sim)
	local ana, mine = atTrap(sim, "landmine")
	local health = mine.health
	helpers.cancel("onExplosionRequested")
	walk(sim, ana, 6)
	expect({ ana.health, mine.health }):toEqual({ 100, health })
end)

test("a mod that protects barricades does not make explosives endless", function(sim)
	local ana, mine = atTrap(sim, "landmine")
	helpers.cancel("onDamageBarricadeRequested")
	helpers.cancel("onDamagePlayerRequested")
	walk(sim, ana, 6)
	local list = charges(1, helpers.hold(ana, "detonator"))
	assert(ana:detonate(list))
	sim:advance(1.1)
	expect({ mine.exists, list[1].exists }):toEqual({ false, false })
end)
