local h, at = require("./helpers"), vector.create

local function drops()
	return world.dropsNear(vector.zero, 500)
end

local function clear()
	for _, drop in drops() do
		drop:remove()
	end
end

-- 21 points in one region, 5 m apart: 7.35 items at the usual chance.
local function scatter(sim, spacing)
	local spawns = {}
	for index = 1, 21 do
		spawns[index] = { position = { index * (spacing or 5), 9 }, table = "tins" }
	end
	sim:layout({ item_spawns = spawns })
end

beforeEach(function(sim)
	sim:define({
		items = { bread = { quality_min = 20, quality_max = 30 } },
		loot = { tins = { entries = { { item = "bread" } } } },
	})
	scatter(sim)
end)

local function start(sim, rules)
	sim:configure({ loot_chance = 0.35, loot_respawn_time = 10 })
	sim:configure(rules or {})
	sim:advance(0.1)
end

test("a scenario has no loot unless it asks, nor has an arena", function(sim)
	sim:advance(1)
	start(sim, { mode = "arena" })
	expect(#drops()):toBe(0)
end)

test("the first loot fills distinct points, rounded up, and only once", function(sim)
	start(sim)
	local places = {}
	for _, drop in drops() do
		assert(not places[drop.position.x])
		places[drop.position.x] = true
	end
	expect(#drops()):toBe(8)
	drops()[1]:remove()
	sim:restart()
	sim:advance(30)
	expect(#drops()):toBe(7)
end)

test("a region makes up what it lacks after its wait, rounded down", function(sim)
	start(sim)
	clear()
	sim:advance(9)
	expect(#drops()):toBe(0)
	sim:advance(2)
	expect(#drops()):toBeBetween(1, 7)
	sim:advance(120)
	expect(#drops()):toBe(7)
end)

test("dropped items count as present", function(sim)
	start(sim)
	clear()
	for _ = 1, 7 do
		world.dropItem("log", 1, at(50, 0, 50))
	end
	sim:advance(30)
	expect(h.dropped("bread")):toBe(0)
end)

test("nothing respawns within 2 m of an item", function(sim)
	scatter(sim, 0.05)
	start(sim)
	clear()
	sim:advance(60)
	expect(#drops()):toBe(1)
end)

test("loot has a lifetime of its own", function(sim)
	start(sim, { loot_lifetime = 5, drop_lifetime = 2 })
	sim:advance(4)
	expect(#drops()):toBe(8)
	sim:advance(2)
	expect(#drops()):toBe(0)
end)

test("quality is within the item's range, or else full", function(sim)
	local qualities = h.record("onLootSpawnRequested", "quality")
	start(sim, { loot_full_quality_chance = 0 })
	expect(#qualities):toBe(8)
	for _, quality in qualities do
		expect(quality):toBeBetween(20, 30)
	end
	sim:configure({ loot_full_quality_chance = 1 })
	clear()
	sim:advance(11)
	expect(qualities[9]):toBe(100)
end)

test("a mod changes or cancels each spawn", function(sim)
	local seen = 0
	hooks.on("onLootSpawnRequested", function(e)
		seen = seen + 1
		if seen > 1 then
			return e:cancel()
		end
		expect({ e.table, e.asset.name }):toEqual({ "tins", "bread" })
		e.asset, e.count, e.quality, e.position = "axe", 2, 7, at(1, 2, 3)
	end)
	start(sim)
	local drop = drops()[1]
	expect({ seen, #drops(), drop.asset.name, drop.count, drop.item.quality }):toEqual({ 8, 1, "axe", 2, 7 })
	expect(drop.position):toEqual(at(1, 2, 3))
end)

test("an unknown table is refused with a suggestion", function(sim)
	local _, message = pcall(sim.layout, sim, { item_spawns = { { position = { 0, 0 }, table = "tinz" } } })
	expect(tostring(message)):toContain('did you mean "tins"')
end)
