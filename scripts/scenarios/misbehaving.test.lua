-- Each mod misbehaves in a damage handler. The hit must still land, the next mod must still run, the server must
-- still tick, and the fault must name the culprit alone.
local birch

local SPIN = "while true do end"
local HOG = "local t = {} for i = 1, 1e9 do t[i] = string.rep('x', 1e6) .. i end"
local BIG = "local a, b = string.rep('a', 2e6), string.rep('a', 1e6) .. 'b' "

local function load(sim, name, body, manifest)
	local source = ('hooks.on("onDamageResourceRequested", function(e) %s end)'):format(body)
	assert(sim:loadMod(name, { source = source, manifest = manifest }))
end

local function culprits(sim)
	local names = {}
	for _, fault in ipairs(sim:faults()) do
		table.insert(names, fault.mod .. " " .. fault.kind)
	end
	return names
end

beforeEach(function(sim)
	-- Only the mods that are meant to run out of time may, however slow the machine is.
	sim:limits({ time_ms = 20000 })
	birch = world.spawnResource("birch", vector.create(9, 0, 0))
end)

-- The name, the code, the kind of fault and a part of its message.
for _, case in ipairs({
	{ "loops", SPIN, "budget", "out of steps" },
	{ "loops around pcall", "while true do pcall(function() " .. SPIN .. " end) end", "budget" },
	{ "catches its halt and returns", "pcall(function() " .. SPIN .. " end)", "budget" },
	{ "loops in an xpcall handler", "xpcall(error, function() " .. SPIN .. " end)", "budget" },
	{
		"loops in coroutines",
		"while true do coroutine.resume(coroutine.create(function() " .. SPIN .. " end)) end",
		"budget",
	},
	{ "loops in a metamethod", "return setmetatable({}, { __index = function() " .. SPIN .. " end }).x", "budget" },
	{
		"loops in an error's __tostring",
		"error(setmetatable({}, { __tostring = function() " .. SPIN .. " end }))",
		"budget",
	},
	{
		"loops in a logged value's __tostring",
		"print(setmetatable({}, { __tostring = function() " .. SPIN .. " end }))",
		"budget",
	},
	{ "loops in a comparator", "table.sort({ 1, 2, 3 }, function() " .. SPIN .. " end)", "budget" },
	{ "backtracks in a pattern", "string.find(string.rep('a', 200), string.rep('a*', 30) .. 'b')", "budget" },
	{
		"does slow work in few steps",
		"local s = string.rep('x', 2e6) while true do s = s:reverse() end",
		"budget",
		"out of time",
	},
	{ "loops over an API call", "while true do world.resourcesNear(vector.zero, 1e9) end", "budget", "out of steps" },
	{ "splits a megabyte by a megabyte", BIG .. "a:split(b)", "error", "search less at a time" },
	{ "matches a megabyte against a megabyte", BIG .. "a:gsub(b, '')", "error", "search less at a time" },
	{ "moves a billion elements", "table.move({}, 1, 1e9, 2)", "error", "at a time" },
	{ "recurses", "local function f() return f() + 1 end f()", "error", "stack overflow" },
	{ "recurses through a built-in", "local function f() ('x'):gsub('x', f) end f()", "error", "stack overflow" },
	{ "hoards memory", HOG, "memory", "memory_mib" },
	{ "asks for a huge string", "local _ = string.rep('x', 5e8)", "memory" },
	{ "asks for a huge buffer", "buffer.create(5e8)", "memory" },
	{ "yields", "coroutine.yield()", "error", "yield" },
	{ "throws nothing", "error()", "error" },
	{ "stores a cycle", "local t = {} t.t = t storage.set('k', t)", "error", "contains itself" },
	{
		"stores shared subtables",
		"local t = {} for _ = 1, 30 do t = { t, t } end storage.set('k', t)",
		"error",
		"too large",
	},
	{
		"encodes shared subtables",
		"local t = {} for _ = 1, 30 do t = { t, t } end json.encode(t)",
		"error",
		"too large",
	},
	{ "decodes deep JSON", "json.decode(string.rep('[', 1e5))", "error", "not valid JSON" },
	{ "stores a function", "storage.set('k', { print })", "error", "plain data" },
	{ "floods timers", "for _ = 1, 1e5 do timers.after(99, print) end", "error", "too many timers" },
	{ "floods commands", "for i = 1, 1e5 do mods.export('e' .. i, print) end", "error", "too many handlers" },
	{ "floods requests", "for _ = 1, 99 do http.get('https://a.example/') end", "error", "too many requests" },
	{ "opens a file", "io.open('x')", "error", "use `storage`" },
	{ "starts a process", "os.execute('x')", "error", "use `http`" },
	{ "loads code", "loadstring('return 1')", "error", "require" },
	{ "reaches for another's globals", "getfenv(2)", "error", "not available" },
	{ "rewrites the standard library", "string.format = nil", "error", "readonly" },
	{ "rewrites the API", "rawset(world, 'time', 0)", "error", "readonly" },
	{ "rewrites the handles' metatable", "getmetatable(e.resource).__index = nil", "error" },
	{
		"spawns outside the world",
		"world.spawnResource('birch', vector.create(1e30, 0, 0))",
		"error",
		"inside the world",
	},
}) do
	test("a mod that " .. case[1], function(sim)
		sim:limits(case[4] == "out of time" and { time_ms = 250 } or {})
		load(sim, "bad", "e.damage = 500 " .. case[2])
		load(sim, "good", "e.damage = e.damage + 1")
		expect(birch:damage(10)):toBe(11)
		sim:advance(1)
		local faults = sim:faults()
		expect({ #faults, faults[1].mod, faults[1].kind, world.time }):toEqual({ 1, "bad", case[3], 1 })
		expect(faults[1].message):toContain("mods/bad/init.lua:1")
		expect(faults[1].message):toContain(case[4] or "")
	end)
end

for code, remedy in pairs({
	["goto done"] = "use `continue`",
	["local x <const> = 1"] = "plain `local`",
	["local x = 1 & 2"] = "bit32.band",
	["local\194\160x"] = "no-break space",
	["if 1 != 2 then end"] = "~=",
	[SPIN] = "out of steps",
	[HOG] = "out of memory",
}) do
	test("a top level of " .. code .. " does not load", function(sim)
		expect((select(2, sim:loadMod("bad", { source = code })))):toContain(remedy)
	end)
end

test("a plain search of megabytes is quick", function(sim)
	load(sim, "big", BIG .. "e.damage = a:find(b, 1, true) or (a .. 'b'):find(b, 1, true) % 10")
	expect(birch:damage(10)):toBe(1)
end)

test("mods share no globals", function(sim)
	load(sim, "a", "_G.secret, leaked = 1, 1")
	load(sim, "b", "e.damage = secret or leaked or 7")
	expect(birch:damage(10)):toBe(7)
end)

test("a full storage refuses more, and can be emptied", function(sim)
	load(sim, "hoard", "storage.set(tostring(#storage.keys()), string.rep('x', 4e6))")
	for _ = 1, 17 do
		birch:damage(1)
	end
	expect(sim:faults()[1].message):toContain("storage_mib")
end)

test("a flood of log lines or errors is folded", function(sim)
	load(sim, "loud", "for i = 1, 1000 do print(i) end")
	birch:damage(1)
	sim:advance(1)
	local lines = sim:logs()
	expect({ #lines, lines[101]:match("%d+") }):toEqual({ 101, "900" })
	load(sim, "loud", "error('again')")
	for _ = 1, 50 do
		birch:damage(1)
	end
	sim:advance(11)
	expect({ #sim:logs(), #sim:faults(), mods.has("loud") }):toEqual({ 2, 50, true })
end)

test("three strikes suspend a mod until it is reloaded", function(sim)
	load(sim, "bad", SPIN)
	for _ = 1, 5 do
		birch:damage(1)
	end
	expect({ #sim:faults(), birch.health, mods.has("bad") }):toEqual({ 3, 795, false })
	expect(sim:command("mods")):toContain("suspended")
	sim:command("reload bad")
	expect(mods.has("bad")):toBe(true)
end)

test("what a suspended fail_closed mod guards stays refused", function(sim)
	load(sim, "guard", SPIN, { fail_closed = true })
	for _ = 1, 5 do
		birch:damage(1)
	end
	expect({ #sim:faults(), birch.health }):toEqual({ 3, 800 })
	sim:command("disable guard")
	expect(birch:damage(1)):toBe(1)
end)

test("nesting does not multiply the budget or the strikes", function(sim)
	load(sim, "bad", "for _ = 1, 1e5 do end e.resource:damage(0) e.resource:damage(0)")
	birch:damage(1)
	expect({ culprits(sim), mods.has("bad") }):toEqual({ { "bad budget" }, true })
end)

test("a mod that loops over an action is blamed, not those that listen", function(sim)
	assert(sim:loadMod("bad", {
		source = 'commands.add("go", {}, function() local r = world.resources()[1] while true do r:damage(0) end end)',
	}))
	load(sim, "good", "for _ = 1, 500 do end")
	sim:command("go")
	expect(culprits(sim)):toEqual({ "bad budget" })
end)

test("a looping export is its owner's fault, and an error for the caller", function(sim)
	assert(sim:loadMod("bad", { source = 'mods.export("f", function() ' .. SPIN .. " end)" }))
	load(sim, "good", "e.damage = pcall(mods.call, 'bad', 'f') and 1 or 2")
	expect({ birch:damage(10), culprits(sim) }):toEqual({ 2, { "bad budget" } })
end)

test("a timer that starts timers cannot hold up a tick", function(sim)
	assert(
		sim:loadMod(
			"bad",
			{ source = "local function f() timers.after(0, f) timers.after(0, f) end timers.after(0, f)" }
		)
	)
	sim:advance(0.3)
	expect(sim:faults()[1].message):toContain("too many timers")
end)

test("a mod that loops as it unloads is still replaced", function(sim)
	assert(sim:loadMod("bad", { source = 'hooks.on("onUnload", function() ' .. SPIN .. " end)" }))
	load(sim, "bad", "e.damage = 3")
	expect({ birch:damage(10), culprits(sim) }):toEqual({ 3, { "bad budget" } })
end)
