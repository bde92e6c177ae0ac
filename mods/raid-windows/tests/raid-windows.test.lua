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
