local h, at = require("./helpers"), vector.create
local ana, birch

local function load(sim, name, body, options)
	options = options or {}
	options.source = ('hooks.on("onDamageResourceRequested", function(e) %s end)'):format(body)
	return sim:loadMod(name, options)
end

beforeEach(function(sim)
	ana, birch = sim:addPlayer("Ana"), world.spawnResource("birch", at(2, 0, 0))
end)

test("mod order is dependencies first, then name, and a reload keeps it", function(sim)
	assert(load(sim, "c", "e.damage = e.damage * 10 + 3"))
	assert(load(sim, "a", "e.damage = e.damage * 10 + 1", { manifest = { depends = { c = "*" } } }))
	assert(load(sim, "b", "e.damage = e.damage * 10 + 2"))
	assert(load(sim, "b", "e.damage = e.damage * 10 + 4"))
	expect(birch:damage(0)):toBe(431)
end)

test("a cancel is final, and names its mod", function(sim)
	assert(load(sim, "guard", "e:cancel('No'); e.damage = 5"))
	local later, refusals = h.record("onDamageResourceRequested"), h.record("onActionRefused", "mod")
	expect({ h.hold(ana, "axe"):hit(birch) }):toEqual({ false, "cancelled", "No" })
	expect({ #later, refusals, birch.health }):toEqual({ 0, { "guard" }, 800 })
end)

test("return values mean nothing", function(sim)
	assert(load(sim, "a", "return false"))
	expect(birch:damage(10)):toBe(10)
end)

test("a fault keeps completed calls and an earlier cancel", function(sim)
	assert(load(sim, "a", "e.player:give('log'); e:cancel(); error('late')"))
	expect({ birch:damage(10, { player = ana }), ana:count("log"), #sim:faults() }):toEqual({ 0, 1, 1 })
end)

for body, message in pairs({
	["e.damge = 1"] = 'no field "damge"; did you mean "damage"?',
	["print(e.playr)"] = 'did you mean "player"?',
	["e.origin = 'x'"] = "e.origin is read-only",
	["e.damage = '5'"] = 'must be a finite number, not "5"',
	["e.damage = 0/0"] = "not NaN",
	["e.cancel = true"] = "write e:cancel(reason)",
	["hook.on('onTick', print)"] = "did you mean `hooks`?",
	["e.damage = config.rate * 2"] = "there is no config.rate",
	["timers.after(print, 1)"] = "`seconds` cannot be a function; write after(seconds, run)",
	["commands.add('x', print)"] = "write add(name, options, run)",
	["storage.set(e.resource, 1)"] = "use its `id`",
	["print(e.resource.position.magnitude)"] = "vector.magnitude(a - b)",
	["e.cancel('x')"] = "with a colon",
	["e.resource.helth = 1"] = 'did you mean "health"?',
	["e.resource.health = 1"] = "Resource.health is read-only",
	["world.spawnResource('brich', vector.zero)"] = 'did you mean "birch"?',
	["world:broadcast('x')"] = "with a dot",
}) do
	test(body .. " is an error that says what to do", function(sim)
		assert(load(sim, "a", body))
		expect(birch:damage(10)):toBe(10)
		local fault = sim:faults()[1].message
		expect(fault):toContain("mods/a/init.lua:1: ")
		expect(fault):toContain(message)
	end)
end

test("a bad reward is a fault of the handler that added it", function(sim)
	hooks.on("onRewardsRequested", function(e)
		table.insert(e.items, { item = "bandge", count = 1 })
	end)
	birch:damage(800)
	expect(sim:faults()[1].message):toContain('did you mean "bandage"?')
	expect(h.dropped()):toBeBetween(7, 10)
end)

test("a list in a read-only field cannot be edited in place", function(sim)
	hooks.on("onResourceKilled", function(e)
		e.items[1].count = 99
	end)
	birch:damage(800)
	expect(sim:faults()[1].message):toContain("read-only fields cannot be changed")
end)

test("hooks nest 16 deep", function(sim)
	local depth = 0
	hooks.on("onDamageResourceRequested", function(e)
		depth = depth + 1
		e.resource:damage(1)
	end)
	birch:damage(1)
	expect({ depth, birch.health }):toEqual({ 16, 784 })
	expect(sim:faults()[1].message):toContain("16 deep")
end)

test("a handler removed during a dispatch does not run, and one added waits for the next", function()
	local calls, second = {}, nil
	hooks.on("onDamageResourceRequested", function()
		second:remove()
		hooks.on("onDamageResourceRequested", function()
			table.insert(calls, "added")
		end)
	end)
	second = hooks.on("onDamageResourceRequested", function()
		table.insert(calls, "removed")
	end)
	birch:damage(1)
	birch:damage(1)
	expect(calls):toEqual({ "added" })
end)

test("an event can be read later, but not changed", function()
	local events = h.record("onDamageResourceRequested")
	birch:damage(1)
	birch:damage(2)
	expect({ events[1].damage, events[2].damage }):toEqual({ 1, 2 })
	expect(function()
		events[1].damage = 5
	end):toThrow("this event is over")
end)

test("filters pass only their assets and sources", function()
	local heard = {}
	hooks.on("onDamageResourceRequested", function(e)
		table.insert(heard, e.damage)
	end, { asset = { "pine", "oak" }, source = "melee" })
	local pine = world.spawnResource("pine", at(9, 0, 0))
	birch:damage(1, { origin = "melee" })
	pine:damage(2)
	pine:damage(3, { origin = "melee" })
	expect(heard):toEqual({ 3 })
	expect(function()
		hooks.on("onRewardsRequested", print, { source = "felled" })
	end):toThrow("one of fell")
end)

test("handles are equal, are table keys, and go stale", function()
	local drop = world.dropItem("log", 1, vector.zero)
	expect(({ [drop] = 1 })[world.dropsNear(vector.zero, 1)[1]]):toBe(1)
	drop:remove()
	expect({ drop.exists, drop.id }):toEqual({ false, 1 })
	expect(function()
		return drop.count
	end):toThrow("no longer exists")
end)

describe("a reload", function()
	local VERSION = [[
		log.info("top %d")
		hooks.on("onLoad", function(e) log.info("load %d", e.reload) end)
		hooks.on("onUnload", function(e) log.info("unload %d", e.reload) end)
		timers.every(1, function() log.info("timer %d") end)]]

	test("runs the new top level, the old onUnload and the new onLoad, and ends old timers", function(sim)
		assert(sim:loadMod("m", { source = VERSION:format(1, 1, 1, 1) }))
		assert(sim:loadMod("m", { source = VERSION:format(2, 2, 2, 2) }))
		sim:advance(1)
		sim:unloadMod("m")
		sim:advance(1)
		expect(table.concat(sim:logs(), ","):gsub("m: ", "")):toBe(
			"top 1,load 1 false,top 2,unload 1 true,load 2 true,timer 2,unload 2 false,unloaded"
		)
	end)

	test("that fails leaves nothing of the new version", function(sim)
		assert(sim:loadMod("m", { source = 'storage.set("k", 1); mods.export("get", storage.get)' }))
		local ok, problem =
			sim:loadMod("m", { source = 'storage.set("k", 2); commands.add("x", {}, print)\nworld.broadcast("hi")' })
		expect({ ok, mods.call("m", "get", "k") }):toEqual({ false, 1 })
		expect(problem):toContain("init.lua:2: broadcast: a file's top level cannot change the world")
		expect(sim:command("x")):toContain("Unknown command")
	end)

	test("does not double the scenery that onLoad adds", function(sim)
		local source =
			'hooks.on("onLoad", function() world.addVolume({ kind = "clip", center = vector.zero, size = vector.one }) end)'
		assert(sim:loadMod("m", { source = source }) and sim:loadMod("m", { source = source }))
		expect(#world.volumesAt(vector.zero)):toBe(1)
		sim:unloadMod("m")
		expect(#world.volumesAt(vector.zero)):toBe(0)
	end)
end)

test("require stays inside the mod, and runs a file once", function(sim)
	local files = { ["lib/Count.lua"] = 'return { require("../other") }', ["other.luau"] = "return 7" }
	assert(sim:loadMod("m", {
		source = 'assert(require("./lib/count") == require("./lib/count") and require("./lib/count")[1] == 7)',
		files = files,
	}))
	expect((select(2, sim:loadMod("n", { source = 'require("../m/other")' })))):toContain("outside the mod's folder")
end)
