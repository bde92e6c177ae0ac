local HOME = vector.create(100, 0, 0)
local AWAY = vector.create(0, 0, 0)
local ana

local function lastMessage(sim, player)
	local messages = sim:messages(player or ana)
	return messages[#messages]
end

local function goHome(sim)
	ana:say("/home")
	sim:advance(5.1)
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana", HOME)
	ana:say("/sethome")
	ana.position = AWAY
end)

describe("/home", function()
	test("teleports after the warm-up, and its cooldown outlasts a restart", function(sim)
		ana:say("/home")
		sim:advance(4.9)
		expect(ana.position):toBe(AWAY)
		sim:advance(0.2)
		expect(ana.position):toBe(HOME)

		ana.position = AWAY
		sim:restart()
		goHome(sim)
		expect(lastMessage(sim)):toContain("You can teleport again in")
		sim:advance(120)
		goHome(sim)
		expect(ana.position):toBe(HOME)
	end)

	local INTERRUPTIONS = {
		step = function()
			assert(ana:walk(vector.create(1, 0, 0)))
			assert(ana:walk(AWAY))
		end,
		blow = function()
			ana:damage(1)
		end,
		seat = function()
			assert(ana:sit(world.spawnVehicle({ position = vector.create(3, 0.5, 0) })))
		end,
		reload = function(sim)
			assert(sim:loadMod("homes"))
		end,
		["log-off"] = function(sim)
			sim:removePlayer(ana)
			ana = sim:addPlayer("Ana")
		end,
	}
	for name, interrupt in pairs(INTERRUPTIONS) do
		test("a " .. name .. " cancels the warm-up, and starts no cooldown", function(sim)
			ana:say("/home")
			sim:advance(2)
			interrupt(sim)
			sim:advance(4)
			expect(ana.position).never:toBe(HOME)

			ana.position = AWAY
			goHome(sim)
			expect(ana.position):toBe(HOME)
		end)
	end

	test("other mods can refuse it", function(sim)
		hooks.on("homes.teleport", function(e)
			e:cancel("Not now.")
		end)
		goHome(sim)
		expect({ ana.position, lastMessage(sim) }):toEqual({ AWAY, "Not now." })
	end)

	test("homes have names, and a limit that a permission raises", function(sim)
		ana:say("/sethome Mine")
		expect(lastMessage(sim)):toContain("You may have only 1")
		sim:grant(ana, "homes.vip")
		ana:say("/sethome Mine")
		ana:say("/homes")
		expect(lastMessage(sim)):toBe("Your homes: home, mine")
		ana:say("/delhome MINE")
		ana:say("/home mine")
		expect(lastMessage(sim)):toBe('You have no home called "mine".')
	end)
end)

describe("the landing", function()
	test("is on the ground once the floor has gone", function(sim)
		local floor = world.addSolid({ center = HOME + vector.create(0, 9.5, 0), size = vector.create(4, 1, 4) })
		ana.position = HOME + vector.create(0, 10, 0)
		ana:say("/sethome")
		sim:grant(ana, "homes.instant")
		ana.position = AWAY
		ana:say("/home")
		expect(ana.position):toBeCloseTo(HOME + vector.create(0, 10, 0))

		floor:remove()
		ana:say("/home")
		expect(ana.position):toBe(HOME)
	end)

	local SPOILERS = {
		crate = function()
			world.spawnBarricade("crate", HOME + vector.create(0, 0.5, 0))
		end,
		["low roof"] = function()
			world.addSolid({ center = HOME + vector.create(0, 1.5, 0), size = vector.create(4, 0.2, 4) })
		end,
		landmine = function()
			world.spawnBarricade("landmine", HOME)
		end,
		flood = function()
			world.seaLevel = 3
		end,
		["kill volume"] = function()
			world.addVolume({ kind = "kill", center = HOME, radius = 5 })
		end,
		["stranger's claim"] = function(sim)
			world.spawnBarricade("claim_flag", HOME + vector.create(9, 1, 0), { owner = sim:addPlayer("Bo") })
		end,
	}
	for name, spoil in pairs(SPOILERS) do
		test("is refused for a " .. name .. " that came during the warm-up", function(sim)
			ana:say("/home")
			expect(lastMessage(sim)):toContain("Teleporting")
			spoil(sim)
			sim:advance(5.1)
			expect(ana.position):toBe(AWAY)
			expect(#sim:messages(ana)):toBe(1)
		end)
	end
end)

describe("/tpa", function()
	local bo

	beforeEach(function(sim)
		bo = sim:addPlayer("Bo", vector.create(50, 0, 0))
		ana:say("/tpa Bo")
	end)

	test("takes the asker to where the host is then, once", function(sim)
		bo:say("/tpaccept")
		assert(bo:walk(vector.create(51, 0, 0)))
		sim:advance(5.1)
		expect(ana.position):toBe(bo.position)
		bo:say("/tpaccept")
		expect(lastMessage(sim, bo)):toBe("No such request is waiting.")
	end)

	test("can be denied, and lapses", function(sim)
		bo:say("/tpdeny")
		expect(lastMessage(sim)):toBe("Bo denied your request.")
		ana:say("/tpa Bo")
		sim:advance(61)
		bo:say("/tpaccept Ana")
		expect(lastMessage(sim, bo)):toBe("No such request is waiting.")
	end)

	test("needs a name when two have asked", function(sim)
		sim:addPlayer("Cy"):say("/tpa Bo")
		bo:say("/tpaccept")
		expect(lastMessage(sim, bo)):toBe("Several have asked, so name one: Ana, Cy")
	end)

	test("ends if the host leaves", function(sim)
		bo:say("/tpaccept")
		sim:removePlayer(bo)
		sim:advance(5.1)
		expect({ ana.position, lastMessage(sim) }):toEqual({ AWAY, "There is nowhere to go any more." })
	end)
end)
