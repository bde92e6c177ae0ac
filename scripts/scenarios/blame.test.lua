-- Whoever causes the trouble pays for it: a caller, a listener, or a player.

local SPIN = "while true do end"

local function load(sim, name, source)
	assert(sim:loadMod(name, { source = source }))
end

--- Runs `body` in a timer of the mod `name`, every second.
local function everySecond(sim, name, body)
	load(sim, name, ("timers.every(1, function() %s end)"):format(body))
end

--- The mods that have faulted, each once.
local function culprits(sim)
	local names = {}
	for _, fault in ipairs(sim:faults()) do
		if not table.find(names, fault.mod) then
			table.insert(names, fault.mod)
		end
	end
	return names
end

local function listener(steps)
	return ('mods.on("e", function() for _ = 1, %d do end end)'):format(steps)
end

beforeEach(function(sim)
	sim:limits({ time_ms = 60000, steps = 20000 })
end)

test("each call from another mod has a budget of its own", function(sim)
	load(sim, "slow", listener(15000) .. 'mods.export("f", function() for _ = 1, 15000 do end end)')
	everySecond(sim, "caller", 'for _ = 1, 10 do mods.emit("e") mods.call("slow", "f") end')
	sim:advance(3)
	expect(culprits(sim)):toEqual({})
end)

test("a listener that is too slow for a finite loop is suspended, not the loop", function(sim)
	load(sim, "slow", listener(15000))
	everySecond(sim, "caller", 'for _ = 1, 200 do mods.emit("e") end print("done")')
	sim:advance(3)
	expect({ culprits(sim), mods.has("slow"), mods.has("caller") }):toEqual({ { "slow" }, false, true })
end)

for _, steps in ipairs({ 1, 190, 15000 }) do
	test("an endless loop is suspended, not a listener of " .. steps .. " steps", function(sim)
		load(sim, "listener", listener(steps))
		everySecond(sim, "buggy", 'while true do mods.emit("e") end')
		sim:advance(3)
		expect({ culprits(sim), mods.has("buggy") }):toEqual({ { "buggy" }, false })
	end)
end

test("an endless loop is suspended, not the mods that it calls through", function(sim)
	load(sim, "inner", 'mods.export("f", function() for _ = 1, 15000 do end end)')
	load(sim, "outer", 'mods.export("f", function() mods.call("inner", "f") end)')
	everySecond(sim, "buggy", 'while true do mods.call("outer", "f") end')
	sim:advance(3)
	expect({ culprits(sim), mods.has("buggy") }):toEqual({ { "buggy" }, false })
end)

test("a listener that loops over its sender's export is the one to blame", function(sim)
	load(sim, "buggy", 'mods.on("e", function() while true do mods.call("sender", "f") end end)')
	load(
		sim,
		"sender",
		[[mods.export("f", function() for _ = 1, 15000 do end end)
		timers.every(1, function() mods.emit("e") end)]]
	)
	sim:advance(3)
	expect(culprits(sim)):toEqual({ "buggy" })
end)

test("two mods that call each other without end are stopped", function(sim)
	local source = [[local function f()
		for _ = 1, 5000 do end
		for _ = 1, 9 do pcall(mods.call, "%s", "f") end
	end
	mods.export("f", f) timers.every(1, f)]]
	load(sim, "ping", source:format("pong"))
	load(sim, "pong", source:format("ping"))
	sim:advance(3)
	expect(sim:faults()[1].message):toContain("in the calls that it causes")
	expect(mods.has("ping") and mods.has("pong")):toBe(false)
end)

test("a large event or argument does not use up its receiver", function(sim)
	load(
		sim,
		"reader",
		[[local function read(list) for _ in list do for _ = 1, 10 do end end end
		mods.on("e", read) mods.export("f", read)]]
	)
	everySecond(sim, "sender", 'local t = table.create(4000, 1) mods.emit("e", t) mods.call("reader", "f", t)')
	sim:advance(3)
	expect(culprits(sim)):toEqual({})
end)

test("copying an export's result does not use up the mod that gives it", function(sim)
	load(sim, "a_caller", 'hooks.on("onTick", function() for _ = 1, 30 do mods.call("bank", "all") end end)')
	load(
		sim,
		"bank",
		[[local text = string.rep("x", 100000)
		mods.export("all", function() return text end)
		hooks.on("onTick", function() end)]]
	)
	sim:advance(0.1)
	expect(culprits(sim)):toEqual({})
end)

test("a value that does not fit in its receiver is no strike", function(sim)
	sim:limits({ memory_mib = 2, steps = 1e6, time_ms = 60000 })
	load(sim, "small", listener(1))
	sim:limits({ memory_mib = 64, steps = 1e6, time_ms = 60000 })
	everySecond(sim, "sender", 'mods.emit("e", string.rep("x", 3e6))')
	sim:advance(4)
	expect(sim:faults()[4].message):toContain("another mod sent it 2929 KiB")
	expect(mods.has("small")):toBe(true)
end)

test("an event that an earlier handler has swollen is no strike", function(sim)
	local ana = sim:addPlayer("Ana")
	load(sim, "a", 'hooks.on("onChatRequested", function(e) e.text = string.rep("x", 1e5) end)')
	load(sim, "b", 'hooks.on("onChatRequested", function(e) for _ = 1, #e.text do end end)')
	everySecond(sim, "c", 'for _, p in world.players() do p:say("hi") end')
	sim:advance(4)
	expect({ #sim:faults(), mods.has("b"), ana.name }):toEqual({ 4, true, "Ana" })
end)

for name, body in pairs({
	["an endless spawn loop"] = 'while true do world.dropItem("apple", 1, vector.zero) end',
	["a caught one"] = 'pcall(function() while true do world.dropItem("apple", 1, vector.zero) end end)',
	["one through another mod"] = 'while true do mods.call("kits", "drop") end',
}) do
	test(name .. " is suspended", function(sim)
		sim:limits({ spawns = 50, time_ms = 60000 })
		load(sim, "kits", 'mods.export("drop", function() world.dropItem("apple", 1, vector.zero) end)')
		everySecond(sim, "buggy", body)
		sim:advance(5)
		local faults = sim:faults()
		expect({ #faults, faults[3].mod, mods.has("buggy") }):toEqual({ 3, "buggy", false })
		expect(faults[1].message):toContain("spawns = 50")
	end)
end

test("a fault on a player's text slows that player, and is no strike", function(sim)
	load(
		sim,
		"dice",
		[[commands.add("roll", {}, function(ctx) for _ = 1, tonumber(ctx.args[1]) do end ctx:reply("ok") end)
		hooks.on("onChatRequested", function(e) while e.text == "spin" do end end)]]
	)
	local ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo")
	for _, text in ipairs({ "/roll 1e9", "spin", "/roll 1e9", "spin" }) do
		expect((ana:say(text))):toBe(true)
		expect((select(2, ana:say(text)))):toBe("rate_limited")
		expect((bo:say("/roll 1"))):toBe(true)
		sim:advance(5)
	end
	expect({ #sim:faults(), mods.has("dice") }):toEqual({ 4, true })
	for _ = 1, 3 do
		sim:command("roll 1e9")
	end
	expect({ #sim:faults(), mods.has("dice") }):toEqual({ 3, false })
end)

test("strikes expire", function(sim)
	sim:limits({ strike_seconds = 10, steps = 20000, time_ms = 60000 })
	load(sim, "rare", 'commands.add("spin", {}, function() ' .. SPIN .. " end)")
	for _ = 1, 5 do
		sim:command("spin")
		sim:advance(6)
	end
	expect({ #sim:faults(), mods.has("rare") }):toEqual({ 5, true })
	sim:command("spin")
	sim:command("spin")
	expect({ #sim:faults(), mods.has("rare") }):toEqual({ 2, false })
end)
