local at = vector.create

describe("storage", function()
	test("adds to a number, and to nothing else", function()
		expect({ storage.add("n", 2), storage.add("n", -0.5), storage.get("n") }):toEqual({ 2, 1.5, 1.5 })
		storage.set("word", "x")
		storage.set("vast", 1e308)
		for key, part in pairs({ word = "must be a number", vast = "would be inf" }) do
			expect(function()
				storage.add(key, 1e308)
			end):toThrow(part)
		end
	end)

	test("gives keys a page at a time", function()
		for _, key in ipairs({ "a", "k/1", "k/2", "k/3", "z" }) do
			storage.set(key, true)
		end
		expect(storage.keys("k/", { limit = 2 })):toEqual({ "k/1", "k/2" })
		expect(storage.keys("k/", { after = "k/2", limit = 2 })):toEqual({ "k/3" })
		expect(storage.keys("k/", { after = "a" })):toEqual(storage.keys("k/"))
		expect(storage.keys("k/", { after = "l" })):toEqual({})
	end)

	test("ranks numbers or a field, with ties in key order and the rest left out", function()
		storage.set("p/b", 5)
		storage.set("p/a", 5)
		storage.set("p/c", { kills = 9 })
		storage.set("p/d", 0 / 0)
		storage.set("q", 99)
		expect(storage.top("p/", 10)):toEqual({ { key = "p/a", value = 5 }, { key = "p/b", value = 5 } })
		expect(storage.top("p/", 10, "kills")):toEqual({ { key = "p/c", value = 9 } })
		expect(storage.top("", 1)):toEqual({ { key = "q", value = 99 } })
	end)

	test("keeps a ranking equal to a sort, through writes, other rankings and restarts", function(sim)
		math.randomseed(1)
		for round = 1, 120 do
			for _ = 1, 5 do
				local key = "p/" .. math.random(30)
				storage.set(key, math.random(4) > 1 and math.random(-5, 5) or nil)
			end
			if round % 50 == 0 then
				sim:restart()
			elseif round % 20 == 0 then
				for other = 1, 40 do
					storage.top("p/" .. other, 1)
				end
			end
			local sorted = {}
			for _, key in ipairs(storage.keys("p/")) do
				table.insert(sorted, { key = key, value = storage.get(key) })
			end
			table.sort(sorted, function(a, b)
				return a.value > b.value or a.value == b.value and a.key < b.key
			end)
			expect(storage.top("p/", 30)):toEqual(sorted)
		end
	end)

	test("takes the writes of a failed reload out of a ranking", function(sim)
		local source = 'commands.add("best", {}, function(ctx) ctx:reply(storage.top("", 1)[1].key) end)'
		assert(sim:loadMod("m", { source = 'storage.set("old", 1) ' .. source }))
		sim:command("best")
		sim:loadMod("m", { source = 'storage.set("new", 2) error("no")' })
		expect(sim:command("best")):toBe("old")
	end)
end)

describe("world", function()
	test("finds barricades by owner, group, build and asset as they change", function(sim)
		local ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo")
		local crate = world.spawnBarricade("crate", at(5, 0, 0), { owner = ana, group = "red" })
		local bed = world.spawnBarricade("bed", at(9, 0, 0), { owner = ana })
		local other = world.spawnBarricade("crate", at(20, 0, 0), { owner = bo, group = "red" })
		expect(world.barricades()):toEqual({ crate, bed, other })
		expect(world.barricades({ owner = ana })):toEqual({ crate, bed })
		expect(world.barricades({ owner = ana.id, asset = "crate" })):toEqual({ crate })
		expect(world.barricades({ build = "bed" })):toEqual({ bed })
		expect(world.barricades({ build = "bed", group = "red" })):toEqual({})
		bed.owner, bed.group = bo, "red"
		other:damage(60000)
		sim:restart()
		expect(world.barricades({ owner = bo })):toEqual({ bed })
		expect(world.barricades({ group = "red" })):toEqual({ crate, bed })
		expect(function()
			world.barricades({ build = "storag" })
		end):toThrow('did you mean "storage"?')
	end)

	test("finds every kind of thing by its id", function()
		for kind, thing in pairs({
			solid = world.addSolid({ center = at(0, 0, 9), size = at(1, 1, 1) }),
			volume = world.addSpawnPoint(at(0, 0, 0)),
			drop = world.dropItem("log", 1, at(0, 0, 0)),
			waterObject = world.spawnWaterObject({ position = at(9, 0, 0) }),
		}) do
			expect({ world[kind](thing.id), world[kind](thing.id + 1) }):toEqual({ thing })
		end
	end)

	test("finds a solid by its nearest part", function()
		local small = world.addSolid({ center = at(5, 0, 0), size = at(1, 1, 1) })
		local wall = world.addSolid({ center = at(2, 0, 90), size = at(1, 4, 200) })
		expect(world.solidsNear(at(0, 0, 0), 6)):toEqual({ wall, small })
		expect(world.solidsNear(at(0, 0, 0), 1)):toEqual({})
	end)
end)

test("a loot table is rolled by weight, and may yield nothing", function(sim)
	local entries = { { item = "stone", weight = 3, min = 2, max = 2 }, { weight = 1 } }
	sim:define({ loot = { chest = { entries = entries } } })
	local found = 0
	for _ = 1, 1000 do
		local reward = assets.roll("chest")
		if reward then
			expect(reward):toEqual({ item = "stone", count = 2 })
			found = found + 1
		end
	end
	expect(found):toBeBetween(700, 800)
	expect(function()
		assets.roll("chesst")
	end):toThrow('did you mean "chest"?')
end)

test("os.date follows a zone's summer time", function()
	local springForward = 1774746000
	local format = "%Y-%m-%d %H:%M %z %Z %%z"
	expect(os.date(format, springForward - 60, "Europe/Berlin")):toBe("2026-03-29 01:59 +0100 CET %z")
	expect(os.date(format, springForward, "europe/berlin")):toBe("2026-03-29 03:00 +0200 CEST %z")
	local date = os.date("*t", springForward, "America/St_Johns")
	expect({ date.day, date.hour, date.min, date.wday, date.isdst }):toEqual({ 28, 22, 30, 7, true })
	expect(os.date("%H", nil, "Asia/Tokyo")):toBe("21")
	expect(function()
		os.date("%H", 0, "Europe/Berln")
	end):toThrow('did you mean "Europe/Berlin"?')
end)
