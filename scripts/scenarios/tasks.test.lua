local function load(sim, source)
	assert(sim:loadMod("m", { source = source }))
end

local function notes(sim)
	return mods.call("m", "notes"), sim:faults()
end

local NOTES = [[
	local notes = {}
	local function note(text) table.insert(notes, text) end
	mods.export("notes", function() return notes end)
]]

test("spawn runs at once, and wait gives the time that passed", function(sim)
	load(sim, NOTES .. [[task.spawn(function(word) note(word) note(task.wait(1.5)) end, "go") note("after")]])
	expect((notes(sim))):toEqual({ "go", "after" })
	sim:advance(1.48)
	expect(#notes(sim)):toBe(2)
	sim:advance(0.02)
	expect((notes(sim))):toEqual({ "go", "after", 1.5 })
end)

test("defer comes before delay, and both pass their arguments", function(sim)
	load(sim, NOTES .. [[task.delay(0, note, "delayed") task.defer(note, "deferred") note("now")]])
	sim:advance(0.02)
	expect((notes(sim))):toEqual({ "now", "deferred", "delayed" })
end)

test("a command, a timer and a named timer may wait", function(sim)
	load(sim, NOTES .. [[
		commands.add("slow", {}, function(ctx) ctx:reply("wait") task.wait(2) ctx:reply("done") end)
		timers.after(0, function() task.wait(0.5) note("timer") end)
		timers.define("named", function(data) task.wait(1) note(data) end)
		timers.schedule("named", 0, "named")
	]])
	local ana = sim:addPlayer("Ana")
	ana:say("/slow")
	expect(sim:messages(ana)):toEqual({ "wait" })
	sim:advance(2)
	expect(sim:messages(ana)):toEqual({ "done" })
	expect((notes(sim))):toEqual({ "timer", "named" })
end)

test("a handler that waits is told to spawn, also under a thread of its mod", function(sim)
	load(
		sim,
		[[
		hooks.on("onDamageResourceRequested", function()
			task.wait(1)
		end)
		timers.after(0, function() world.spawnResource("birch", vector.zero):damage(1) end)
	]]
	)
	sim:advance(0.02)
	local faults = sim:faults()
	expect(#faults):toBe(1)
	expect(faults[1].message):toContain(".lua:2: task.wait")
	expect(faults[1].message):toContain("task.spawn")
end)

test("a thread that a handler spawns can still read the event", function(sim)
	load(sim, NOTES .. [[hooks.on("onDamageResourceRequested", function(e)
		task.spawn(function() task.wait(1) note(e.damage) end)
	end)]])
	world.spawnResource("birch", vector.zero):damage(7)
	sim:advance(1)
	expect((notes(sim))):toEqual({ 7 })
end)

test("cancel ends a thread, and may be repeated", function(sim)
	load(sim, NOTES .. [[
		local thread = task.spawn(function() task.wait(1) note("woke") end)
		task.cancel(thread)
		task.cancel(thread)
		task.cancel(task.delay(1, note, "delayed"))
		note(coroutine.status(thread))
	]])
	sim:advance(2)
	expect({ notes(sim) }):toEqual({ { "dead" }, {} })
end)

test("a thread that is resumed early does not wake again", function(sim)
	load(sim, NOTES .. [[
		local thread = task.spawn(function() note(task.wait(1)) note(coroutine.yield()) end)
		task.spawn(thread, "early")
	]])
	sim:advance(2)
	expect((notes(sim))):toEqual({ "early" })
end)

test("an error in a thread is a fault at its line, and spares the caller", function(sim)
	load(sim, 'task.spawn(function()\nerror("now")\nend)\ntask.delay(1, function()\nerror("later", 0)\nend)' .. NOTES)
	sim:advance(1)
	local _, faults = notes(sim)
	expect({ #faults, faults[1].hook, faults[2].kind }):toEqual({ 2, "task", "error" })
	expect(faults[1].message):toContain(".lua:2: now")
	expect(faults[2].message):toContain(".lua:5: later")
end)

test("a failing command still says so in a mod that uses threads", function(sim)
	load(sim, [[commands.add("bad", {}, function() task.defer(print) error("broken") end)]])
	expect(sim:command("bad")):toContain(".lua:1: broken")
	expect(#sim:faults()):toBe(1)
end)

for name, source in pairs({
	["loops after a wait"] = "task.delay(1, function() task.wait() while true do end end)",
	["defers for ever"] = "local function again() task.defer(again) end task.defer(again)",
	["spawns a loop"] = "timers.after(0, function() task.spawn(function() while true do end end) end)",
}) do
	test(("a thread that %s runs out of steps"):format(name), function(sim)
		sim:limits({ steps = 2000, time_ms = 20000 })
		load(sim, source)
		sim:advance(1.1)
		expect(sim:faults()[1].message):toContain("out of steps")
	end)
end

test("threads that spawn threads end in an error, not a crash", function(sim)
	sim:limits({ time_ms = 20000 })
	load(sim, "local function deeper() task.spawn(deeper) end timers.after(0, deeper)")
	sim:advance(0.02)
	expect(sim:faults()[1].message):toContain("stack overflow")
end)

test("waiting threads count as timers", function(sim)
	sim:limits({ timers = 10 })
	load(sim, "timers.after(0, function() for _ = 1, 11 do task.delay(9, print) end end)")
	sim:advance(0.02)
	expect(sim:faults()[1].message):toContain("too many timers")
end)

test("threads end with their version of the mod", function(sim)
	local ana = sim:addPlayer("Ana")
	local source = "task.spawn(function() while task.wait(1) do world.broadcast('%s') end end)"
	load(sim, source:format("old"))
	load(sim, source:format("new"))
	sim:advance(1)
	sim:unloadMod("m")
	sim:advance(5)
	expect(sim:messages(ana)):toEqual({ "new" })
end)

for _, source in ipairs({ "task = { name = 'mine' }", "task = task or {}\ntask.name = 'mine'" }) do
	test(("a mod's own global wins: %s"):format(source:split("\n")[1]), function(sim)
		load(sim, source .. "\nmods.export('name', function() return task.name end)")
		expect(mods.call("m", "name")):toBe("mine")
	end)
end
