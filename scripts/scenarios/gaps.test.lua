-- A version of a mod that is empty or cut off destroys nothing.

local RINGER = [[timers.define("ring", function(n) storage.set("rang", (storage.get("rang") or "") .. n) end)
commands.add("set", {}, function() timers.schedule("ring", 1, "a") timers.schedule("ring", 2, "b") end)
commands.add("rang", {}, function(ctx) ctx:reply(storage.get("rang") or "no") end)]]
local GUARD = 'hooks.on("onDamageResourceRequested", function(e) e:cancel() end)'

test("a due timer waits for its definition, through a restart too", function(sim)
	assert(sim:loadMod("m", { source = RINGER }))
	sim:command("set")
	assert(sim:loadMod("m", { source = "" }))
	sim:advance(5)
	local lines = sim:logs()
	expect(#lines):toBe(1)
	expect(lines[1]):toContain("no timers.define")
	sim:restart()
	sim:advance(1)
	assert(sim:loadMod("m", { source = RINGER }))
	sim:advance(0.02)
	expect(sim:command("rang")):toBe("ab")
end)

test("a waiting timer holds up no other, and runs once it is defined late", function(sim)
	local source = [[timers.schedule("late", 1) timers.schedule("other", 2)
	timers.define("other", function() print("other") end)
	timers.after(3, function() timers.define("late", function() print("late") end) end)]]
	assert(sim:loadMod("m", { source = source }))
	sim:advance(4)
	local lines = sim:logs()
	expect({ #lines, lines[2]:match("%a+$"), lines[3]:match("%a+$") }):toEqual({ 3, "other", "late" })
end)

test("a guard is not replaced by a version that has no handlers", function(sim)
	local birch = world.spawnResource("birch", vector.create(9, 0, 0))
	assert(sim:loadMod("guard", { source = GUARD, manifest = { fail_closed = true } }))
	for _, cut in ipairs({
		{ source = "", manifest = { fail_closed = true } },
		{ source = "-- Protects trees.", manifest = { fail_closed = true } },
		{ source = "" },
	}) do
		expect((select(2, sim:loadMod("guard", cut)))):toContain("would guard nothing")
		birch:damage(10)
		expect(birch.health):toBe(800)
	end
	assert(sim:loadMod("guard", { source = "", manifest = { fail_closed = false } }))
	expect(birch:damage(10)):toBe(10)
end)
