local ana

local function chop()
	return world.spawnResource("birch", vector.create(9, 0, 0)):damage(100, { player = ana, origin = "melee" })
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
end)

test("tea speeds gathering for a minute, across a restart", function(sim)
	ana:give("tea")
	ana:equip("tea")
	ana:consume()
	sim:advance(60)
	sim:restart()
	expect({ chop(), sim:hud(ana) }):toEqual({ 150, { "Vigour" } })
	sim:advance(1.1)
	expect({ chop(), sim:hud(ana) }):toEqual({ 100, {} })
	expect(sim:messages(ana)):toContain("Vigour has worn off.")
end)

test("a buff starts again instead of stacking", function(sim)
	sim:command("buff Ana well fed")
	sim:advance(100)
	sim:command("buff Ana well fed")
	sim:advance(100)
	expect({ ana:damage(20), ana:damage(1), sim:hud(ana) }):toEqual({ 15, 1, { "Well fed" } })
	expect(sim:command("buff Ana speed")):toContain("no buff")
end)

test("a buff ends while its player is away", function(sim)
	sim:command("buff Ana vigour")
	sim:removePlayer(ana)
	sim:advance(61)
	sim:addPlayer("Ana")
	expect(chop()):toBe(100)
end)

test("small blows are softened by the buff's share too", function(sim)
	sim:command("buff Ana well fed")
	for _ = 1, 40 do
		ana:damage(1)
	end
	expect(ana.health):toBe(70)
end)

test("a buff ends although its timer is lost", function(sim)
	sim:command("buff Ana vigour")
	assert(sim:loadMod("buffs", { source = "timers.cancel('end')" }))
	sim:unloadMod("buffs")
	assert(sim:loadMod("buffs"))
	expect(chop()):toBe(150)
	sim:advance(61)
	expect(chop()):toBe(100)
end)

test("a negative factor is refused on load", function(sim)
	local _, problem = sim:loadMod("buffs", { config = { buffs = { { name = "Odd", seconds = 5, harm = -1 } } } })
	expect(problem):toContain("`buffs.1.harm` must be from 0")
end)

test("a buff that version 0.1 stored goes on, and ends on time", function(sim)
	local source = [[
		timers.define("end", function() end)
		hooks.on("onLoad", function()
			local id, at = world.player("Ana").id, world.time + 30
			storage.set(id, { Vigour = at })
			timers.schedule("end", 30, { id = id, name = "Vigour", at = at })
		end)
	]]
	assert(sim:loadMod("buffs", { source = source }))
	assert(sim:loadMod("buffs"))
	expect({ chop(), sim:hud(ana) }):toEqual({ 150, { "Vigour" } })
	sim:advance(30.1)
	expect({ chop(), sim:hud(ana) }):toEqual({ 100, {} })
end)

test("a buff is a modifier, which follows the settings and goes with the mod", function(sim)
	sim:command("buff Ana vigour")
	assert(sim:loadMod("buffs", { config = { buffs = { { name = "Vigour", seconds = "1m", speed = 2 } } } }))
	expect({ ana:modifier("speed"), ana:modifier("gathering") }):toEqual({ 2, 1 })
	sim:unloadMod("buffs")
	expect(ana:modifiers()):toEqual({})
end)
