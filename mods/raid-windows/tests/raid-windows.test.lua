local ana, bo, crate

-- 1 January 2026 is a Thursday.
local function canRaid(sim, day, hour, minute, raider)
	sim:setTime(os.time({ year = 2026, month = 1, day = day, hour = hour, min = minute }))
	return crate:damage(1, { player = raider or bo, origin = "melee" }) > 0
end

beforeEach(function(sim)
	ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo")
	ana.group = "red"
	crate = world.spawnBarricade("crate", vector.create(2, 0.5, 0), { owner = ana })
end)

test("a window opens and closes on the minute", function(sim)
	expect({ canRaid(sim, 1, 17, 59), canRaid(sim, 1, 18, 0) }):toEqual({ false, true })
	expect({ canRaid(sim, 1, 22, 59), canRaid(sim, 1, 23, 0) }):toEqual({ true, false })
	expect(sim:command("raid")):toContain("closed now.\n18:00 to 23:00 (UTC+0), every day")
end)

test("Sunday's window runs into Monday, and Friday has none", function(sim)
	expect({ canRaid(sim, 5, 1, 59), canRaid(sim, 5, 2, 0), canRaid(sim, 3, 1, 0) }):toEqual({ true, false, false })
end)

test("the owner and their group are not raiders", function(sim)
	expect(canRaid(sim, 1, 9, 0, ana)):toBe(true)
	bo.group = "red"
	expect(canRaid(sim, 1, 9, 0)):toBe(true)
end)

test("the offset moves the windows, and an absent owner can be protected", function(sim)
	assert(sim:loadMod("raid-windows", { config = { utc_offset = 2, protect_offline = true } }))
	expect(canRaid(sim, 1, 16, 0)):toBe(true)
	sim:advance(301)
	sim:removePlayer(ana)
	expect(canRaid(sim, 1, 16, 0)):toBe(false)
end)

describe("offline protection", function()
	beforeEach(function(sim)
		assert(sim:loadMod("raid-windows", { config = { protect_offline = true, raid_seconds = 10 } }))
	end)

	test("does not cover a base whose team is online", function(sim)
		sim:removePlayer(ana)
		expect(canRaid(sim, 1, 19, 0)):toBe(false)
		sim:addPlayer("Cy").group = "red"
		expect(canRaid(sim, 1, 19, 0)):toBe(true)
	end)

	test("counts the team that the owner joined after building", function(sim)
		ana.group, sim:addPlayer("Cy").group = "blue", "blue"
		sim:removePlayer(ana)
		expect(canRaid(sim, 1, 19, 0)):toBe(true)
	end)

	test("waits until a raid is over, across a restart too", function(sim)
		assert(canRaid(sim, 1, 19, 0))
		sim:removePlayer(ana)
		for _ = 1, 2 do
			sim:advance(9)
			sim:restart()
			expect(canRaid(sim, 1, 19, 0)):toBe(true)
		end
		sim:advance(11)
		expect(canRaid(sim, 1, 19, 0)):toBe(false)
	end)

	test("is not put off by a blow that was refused", function(sim)
		assert(not canRaid(sim, 1, 17, 59))
		sim:removePlayer(ana)
		expect(canRaid(sim, 1, 18, 0)):toBe(false)
	end)
end)

test("a time zone's windows follow its summer time", function(sim)
	assert(sim:loadMod("raid-windows", { config = { time_zone = "Europe/Berlin" } }))
	expect({ canRaid(sim, 1, 16, 59), canRaid(sim, 1, 17, 0) }):toEqual({ false, true })
	-- Day 182 is Wednesday, 1 July.
	expect({ canRaid(sim, 182, 15, 59), canRaid(sim, 182, 16, 0) }):toEqual({ false, true })
	expect({ canRaid(sim, 5, 0, 59), canRaid(sim, 5, 1, 0), canRaid(sim, 3, 0, 0) }):toEqual({ true, false, false })
	expect(sim:command("raid")):toContain("18:00 to 23:00 (Europe/Berlin)")
end)

test("an unknown time zone is refused on load", function(sim)
	local _, problem = sim:loadMod("raid-windows", { config = { time_zone = "Mars/Olympus" } })
	expect(problem):toContain("`time_zone` must be a zone")
end)

for _, item in ipairs({ "crate", "seedling", "door", "lamp", "bed" }) do
	test("a stranger uses a " .. item .. " only in a window", function(sim)
		local piece = world.spawnBarricade(item, vector.create(-3, 1, 0))
		piece.owner = ana.id
		if piece.locked then
			piece.locked = false
		elseif piece.growsIn then
			piece.growsIn = 0
		end
		expect({ bo:use(piece) }):toEqual({ false, "cancelled", "Raiding is closed now. See /raid." })
		assert(canRaid(sim, 1, 18, 0))
		sim:advance(1)
		assert(bo:use(piece))
	end)
end

test("nothing is taken from a crate that is still open when the window closes", function(sim)
	crate.container:give("log", 5)
	assert(canRaid(sim, 1, 22, 59))
	assert(bo:use(crate))
	assert(bo:moveItem("opened", 1, "own", 1))
	sim:advance(61)
	expect((select(2, bo:moveItem("opened", 1, "own")))):toBe("cancelled")
end)

test("fuel and signs are safe outside a window, unless protect_use is off", function(sim)
	local generator = world.spawnBarricade("generator", vector.create(-3, 0.5, 0), { owner = ana })
	local sign = world.spawnBarricade("sign", vector.create(0, 1, 3), { owner = ana })
	generator.fuel, sign.locked = 50, false
	sim:define({ items = { can = { fuel = { capacity = 100 } } } })
	bo:give("can")
	bo:equip("can")
	expect((select(2, bo:write(sign, "Bo was here")))):toBe("cancelled")
	expect((select(2, bo:siphon(generator)))):toBe("cancelled")
	assert(sim:loadMod("raid-windows", { config = { protect_use = false } }))
	assert(bo:siphon(generator))
end)

test("a charge does no harm outside a window", function(sim)
	local health = crate.health
	world.spawnBarricade("charge", vector.create(3, 0.5, 0), { owner = bo })
	bo.position = vector.create(30, 0, 0)
	bo:give("detonator")
	bo:equip("detonator")
	assert(bo:detonate())
	sim:advance(2)
	expect(crate.health):toBe(health)
end)
