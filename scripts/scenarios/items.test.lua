local helpers = require("./helpers")
local at, code = vector.create, helpers.code

local RELIC = { quality = 37, label = "<b>Ana's</b>", data = { kills = 3, from = { "Bo" } } }

local function expectRelic(item)
	expect({ item.asset.name, item.count, item.quality }):toEqual({ "axe", 1, 37 })
	expect({ item.label, item.data }):toEqual({ RELIC.label, RELIC.data })
end

test("a label and data follow an item through a drop, a crate, a death and a restart", function(sim)
	sim:configure({ drop_items_on_death = true })
	local ana, crate = sim:addPlayer("Ana"), world.spawnBarricade("crate", at(2, 0.5, 0))
	ana:give("axe", 1, RELIC)
	assert(ana:drop(1))
	expectRelic(world.dropsNear(ana.position, 1)[1].item)
	assert(ana:pickUp(world.dropsNear(ana.position, 1)[1]))
	assert(ana:use(crate))
	assert(ana:moveItem(ana.container, 1, crate.container))
	sim:restart()
	ana = world.player("Ana") or sim:addPlayer("Ana")
	expectRelic(crate.container:items()[1])
	ana:give(crate.container:takeSlot(1))
	ana.health = 0
	sim:restart()
	expectRelic(world.dropsNear(vector.zero, 5)[1].item)
end)

test("only equal items stack", function(sim)
	local ana = sim:addPlayer("Ana")
	for _ = 1, 2 do
		ana:give("log", 1)
		ana:give("log", 1, { label = "" })
		ana:give("log", 1, { label = "Yule" })
		ana:give("log", 1, { data = { a = 1, b = 2 } })
		ana:give("log", 1, { data = false })
	end
	local counts = {}
	for slot, item in ipairs(ana:inventory()) do
		counts[slot] = item.count
	end
	expect(counts):toEqual({ 4, 2, 2, 2 })
end)

test("takeSlot and take return exactly what went", function(sim)
	local ana = sim:addPlayer("Ana")
	ana:give("log", 5, { label = "Yule" })
	ana:give("log", 2)
	expect(ana:takeSlot(1, 2)):toEqual({
		asset = assets.item("log"),
		count = 2,
		quality = 100,
		label = "Yule",
		slot = 1,
	})
	expect({ ana:takeSlot(0), ana:takeSlot(3), ana:takeSlot(9999), ana:takeSlot(1, 0) }):toEqual({})
	expect({ ana:take("log", 6) }):toEqual({ false })
	local ok, taken = ana:take("log", 4)
	expect({ ok, taken[1].count, taken[2].count, taken[2].label }):toEqual({ true, 2, 2, "Yule" })
	expect(ana:count("log")):toBe(1)
end)

test("take and count go by options, or by an Item", function(sim)
	local ana = sim:addPlayer("Ana")
	ana:give("axe", 1, RELIC)
	ana:give("axe", 1, { quality = 5 })
	ana:give("axe")
	expect({ ana:count("axe", { quality = 5 }), ana:count("axe", { label = "" }) }):toEqual({ 1, 2 })
	expect(ana:take("axe", 2, { quality = 5 })):toBe(false)
	expectRelic(select(2, ana:take(ana:inventory()[1]))[1])
end)

test("give and dropItem take an Item, with or without a count", function(sim)
	local ana = sim:addPlayer("Ana")
	ana:give("canteen", 1, { waterType = "dirty", quality = 60 })
	local canteen = ana:takeSlot(1)
	expect(ana:give(canteen)):toBe(1)
	expect(ana:inventory()):toEqual({ canteen })
	expect(world.dropItem(canteen, at(1, 0, 0)).item.waterType):toBe("dirty")
	expect(world.dropItem(canteen, 3, at(1, 0, 0)).count):toBe(3)
end)

test("bad labels and data are errors that give nothing", function(sim)
	local ana = sim:addPlayer("Ana")
	for message, options in pairs({
		["at most 100 characters"] = { label = ("é"):rep(101) },
		["one line"] = { label = "a\nb" },
		["at most 1024"] = { data = ("x"):rep(1025) },
		["plain data"] = { data = { ana } },
		["NaN"] = { data = 0 / 0 },
	}) do
		expect(function()
			ana:give("log", 1, options)
		end):toThrow(message)
	end
	expect(ana:count("log")):toBe(0)
	expect(ana:give("log", 1, { label = ("é"):rep(100), data = ("x"):rep(1024) })):toBe(1)
end)

test("Items and Assets come back from storage as they went in", function(sim)
	local ana = sim:addPlayer("Ana")
	ana:give("axe", 1, RELIC)
	local value = { items = ana:inventory(), [assets.resource("birch")] = assets.node("rock") }
	storage.set("kept", value)
	sim:define({ items = { aardvark = {} } })
	sim:restart()
	expect(storage.get("kept")):toEqual(value)
end)

test("a stored Item outlasts its asset", function(sim)
	local gems = { source = "", files = { ["content/gems.toml"] = "[items.gem]" } }
	assert(sim:loadMod("gems", gems))
	local ana = sim:addPlayer("Ana")
	ana:give("gem", 3, { label = "Star" })
	storage.set("gem", ana:takeSlot(1))
	sim:unloadMod("gems")
	expect(storage.get("gem").asset.exists):toBe(false)
	ana:give(storage.get("gem"))
	assert(sim:loadMod("gems", gems))
	expect(ana:count("gem", { label = "Star" })):toBe(3)
end)

test("a cancelled drop keeps the items", function(sim)
	local ana = sim:addPlayer("Ana")
	ana:give("log", 5)
	local asked = helpers.record("onDropRequested", "item")
	helpers.cancel("onDropRequested")
	expect(code(ana:drop(1, 2))):toBe("cancelled")
	expect({ asked[1].count, ana:count("log"), helpers.dropped() }):toEqual({ 2, 5, 0 })
end)

test("a drop is refused if a handler has put something else in the slot", function(sim)
	local ana = sim:addPlayer("Ana")
	ana:give("log")
	hooks.on("onDropRequested", function()
		ana:take("log")
		ana:give("axe")
	end)
	expect({ code(ana:drop(1)), helpers.dropped() }):toEqual({ "wrong_item", 0 })
end)

test("every drop is announced once, with its cause", function(sim)
	sim:configure({ drop_items_on_death = true })
	local ana, causes = sim:addPlayer("Ana"), {}
	hooks.on("onDropSpawned", function(e)
		local key = e.cause .. (e.player == ana and " by Ana" or "")
		causes[key] = (causes[key] or 0) + 1
	end)
	world.dropItem("log", 1, at(1, 0, 0))
	ana:give("axe", 41)
	ana:drop(1)
	local crate = world.spawnBarricade("crate", at(9, 0.5, 0))
	crate.container:give("log", 150)
	crate:remove()
	ana.health = 0
	sim:define({ resources = { birch = { reward_min = 3, reward_max = 3 } } })
	world.spawnResource("birch", at(30, 0, 0)):damage(9999)
	expect(causes):toEqual({
		["script"] = 1,
		["overflow by Ana"] = 1,
		["drop by Ana"] = 1,
		["container"] = 2,
		["death by Ana"] = 39,
		["reward"] = 3,
	})
end)

test("a drop knows its age, and onPickedUp what fitted", function(sim)
	local ana, got = sim:addPlayer("Ana"), helpers.record("onPickedUp", "item")
	helpers.fill(ana, "log")
	ana:take("log", 7)
	sim:advance(5)
	local drop = world.dropItem("log", 10, at(1, 0, 0))
	sim:advance(2)
	expect(drop.age):toBeCloseTo(2)
	assert(ana:pickUp(drop))
	expect({ got[1].count, drop.count }):toEqual({ 7, 3 })
end)

test("onInventoryChanged fires once at the end of a tick with a change", function(sim)
	local ana, changed = sim:addPlayer("Ana"), helpers.record("onInventoryChanged", "player")
	ana:give("log", 2)
	ana:give("canteen")
	expect(#changed):toBe(0)
	sim:advance(1)
	expect(changed):toEqual({ ana })
	ana:take("stone")
	ana:equip("canteen")
	sim:advance(1)
	expect(#changed):toBe(1)
	assert(ana:refill(world.spawnWaterObject({ position = at(1, 0, 0) })))
	sim:advance(1)
	expect(#changed):toBe(2)
end)

test("a hook about an Item filters on its asset", function(sim)
	local ana = sim:addPlayer("Ana")
	ana:give("axe")
	ana:give("log")
	hooks.on("onDropRequested", function(e)
		e:cancel()
	end, { asset = "axe" })
	expect({ code(ana:drop(1)), code(ana:drop(2)) }):toEqual({ "cancelled", "ok" })
end)

test("count passes over a further argument that is not a table", function(sim)
	local ana = sim:addPlayer("Ana")
	ana:give("steel_axe")
	expect(ana:count(("steel axe"):gsub(" ", "_"))):toBe(1)
end)

test("a drop that came due without its asset goes once that is back", function(sim)
	local gems = { source = "", files = { ["content/gem.toml"] = "[items.gem]" } }
	sim:configure({ drop_lifetime = 5 })
	assert(sim:loadMod("gems", gems))
	local drop = world.dropItem("gem", 1, at(0, 0, 0))
	sim:unloadMod("gems")
	sim:advance(10)
	expect(drop.exists):toBe(true)
	assert(sim:loadMod("gems", gems))
	sim:advance(1)
	expect(drop.exists):toBe(false)
end)
