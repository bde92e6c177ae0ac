-- A mod that floods players or the log loses its own messages, and nobody else's.

local ana, bo

local function run(sim, name, body)
	local source = [[commands.add("%s", {}, function(ctx)
		local ana, bo = world.players()[1], world.players()[2]
		local long = string.rep("x", 896)
		%s
	end)]]
	assert(sim:loadMod(name, { source = source:format(name, body) }))
	sim:command(name)
end

beforeEach(function(sim)
	sim:limits({ time_ms = 60000, send_kib = 8 })
	ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo")
end)

-- Each message counts 1 KiB.
for name, send in pairs({
	broadcasts = "world.broadcast(long)",
	tells = "ana:tell(long)",
	["a player's chat"] = "ana:say(long:sub(1, 400) .. string.rep('é', 100))",
}) do
	test("a flood of " .. name .. " is cut off for that second", function(sim)
		run(sim, "loud", "for _ = 1, 500 do " .. send .. " end")
		run(sim, "quiet", "ana:tell('hello')")
		local got = sim:messages(ana)
		expect(#got >= 9 and #got <= 12):toBe(true)
		expect(got[#got]):toBe("hello")
		sim:advance(1)
		expect(table.concat(sim:logs(), "\n")):toContain("messages to players were dropped; see `send_kib`")
		sim:command("loud")
		expect(#sim:messages(ana)):toBe(#got - 1)
	end)
end

test("what one player is sent does not use up another's share", function(sim)
	run(sim, "loud", "for _ = 1, 500 do ana:tell(long) end bo:tell('hello') world.broadcast('all')")
	expect(sim:messages(bo)):toEqual({ "hello", "all" })
end)

test("replies to a command are capped", function(sim)
	run(sim, "loud", "for _ = 1, 500 do ctx:reply(long) end")
	ana:say("/loud")
	expect(#sim:messages(ana)):toBe(8)
end)

test("a broadcast counts once for each reader", function(sim)
	for number = 3, 128 do
		sim:addPlayer("P" .. number)
	end
	run(sim, "loud", "for _ = 1, 500 do world.broadcast(long) end")
	expect(#sim:messages(ana)):toBe(2)
end)

test("a loud listener does not use up its caller's share", function(sim)
	local source = 'mods.on("e", function(p) for _ = 1, 500 do p:tell(string.rep("x", 896)) end end)'
	assert(sim:loadMod("loud", { source = source }))
	run(sim, "quiet", "mods.emit('e', ana) ana:tell('hello')")
	expect(sim:messages(ana)[9]):toBe("hello")
end)

test("effects are capped", function(sim)
	world.spawnResource("birch", vector.create(9, 0, 0))
	run(sim, "loud", "for _ = 1, 500 do world.resources()[1]:damage(1) end")
	expect(#sim:events()):toBe(64)
end)

test("long log lines are capped by their size", function(sim)
	sim:limits({ time_ms = 60000, log_kib = 7 })
	run(sim, "loud", "for _ = 1, 50 do print(long) end")
	expect(#sim:logs()):toBe(8)
end)
