local function ask(sim, player, text)
	sim:messages(player)
	player:say(text)
	return table.concat(sim:messages(player), "\n")
end

local function echo(name, options)
	commands.add(name, options or {}, function(ctx)
		ctx:reply(name .. ":" .. tostring(ctx.args[1]))
	end)
end

describe("a subcommand", function()
	local ana

	beforeEach(function(sim)
		ana = sim:addPlayer("Ana")
		echo("clan invite", { description = "Asks somebody in", args = { "player" }, aliases = { "ci" } })
		echo("clan rank add", { cooldown = 10 })
		echo("clan disband", { permission = "clan.disband" })
	end)

	test("has its own arguments, permission, cooldown and help", function(sim)
		expect(ask(sim, ana, "/CLAN  Invite ana")):toBe("clan invite:Player Ana")
		expect(ask(sim, ana, "/ci")):toContain("Usage: clan invite <player>")
		expect(ask(sim, ana, "/clan disband")):toContain("permission clan.disband")
		expect(ask(sim, ana, "/clan rank add x")):toBe("clan rank add:x")
		expect(ask(sim, ana, "/clan rank add x")):toContain("cooldown")
		expect(ask(sim, ana, "/help clan invite")):toContain("Asks somebody in")
	end)

	test("is listed, if it is allowed, under words that are no command", function(sim)
		for _, line in ipairs({ "/clan", "/help clan", "/clan invit" }) do
			expect(ask(sim, ana, line)):toContain("clan invite <player>")
			expect(ask(sim, ana, line)).never:toContain("disband")
		end
		expect(ask(sim, ana, "/clan invit")):toContain('did you mean "invite"?')
		expect(ask(sim, ana, "/clam")):toContain('did you mean "clan"?')
	end)

	test("leaves other words to its parent, whose aliases lead to it too", function(sim)
		echo("clan", { aliases = { "c" } })
		expect(sim:command("clan rank")):toBe("clan:rank")
		expect(sim:command("c invite Ana")):toBe("clan invite:Player Ana")
		expect(sim:command("help clan")):toContain("clan disband")
	end)
end)

test("a mod's command wins over a newer built-in, which stays reachable", function(sim)
	assert(sim:loadMod("old", { source = 'commands.add("banip", {}, function(ctx) ctx:reply("mine") end)' }))
	expect(sim:command("banip 203.0.113.7")):toBe("mine")
	expect(sim:command("modgrove:banip 203.0.113.7")):toBe("Banned 203.0.113.7.")
end)

test("an account is the id of a player, online or not", function(sim)
	echo("who", { args = { { name = "who", type = "account" } } })
	local id = sim:addPlayer("Ida Mae").id
	sim:removePlayer(world.player(id))
	for _, written in ipairs({ "ida mae", '"Ida Mae"', id, "id" }) do
		expect(sim:command("who " .. written)):toBe("who:" .. id)
	end
	sim:addPlayer("Idris")
	expect(sim:command("who id")):toContain("do you mean Ida Mae or Idris?")
	expect(sim:command("who Zed")):toContain("Nobody called")
	expect({ world.playerId("IDA MAE"), world.playerId("Zed") }):toEqual({ id })
end)

test("a duration is seconds, and needs a unit", function(sim)
	echo("wait", { args = { { name = "time", type = "duration" } } })
	for written, seconds in pairs({ ["90s"] = 90, ["1d12h"] = 129600, ["1.5H"] = 5400, ["2 weeks"] = 1209600 }) do
		expect(sim:command("wait " .. written)):toBe("wait:" .. seconds)
	end
	for _, written in ipairs({ "10", "-5s", "soon", "1d2", "h", "1e9s", "99999999999w" }) do
		expect(sim:command("wait " .. written)):toContain("must be a length of time")
	end
end)

test("an argument that is only called duration or account is a word", function(sim)
	echo("old", { args = { "duration", "account" } })
	expect(sim:command("old soon mine")):toBe("old:soon")
end)

describe("onCommandRequested", function()
	test("sees a player's command under its own name, and can stop it for nothing", function(sim)
		local ana, seen, isBlocked = sim:addPlayer("Ana"), {}, true
		echo("home set", { aliases = { "sethome" }, cooldown = 60 })
		hooks.on("onCommandRequested", function(e)
			table.insert(seen, { e.player, e.command, e.text })
			if isBlocked then
				e:cancel("Not in combat.")
			end
		end)
		expect({ ana:say("/sethome hut") }):toEqual({ false, "cancelled", "Not in combat." })
		expect(sim:messages(ana)):toEqual({ "Not in combat." })
		expect(sim:command("sethome")):toBe("home set:nil")
		ana:say("/give Ana log")
		expect(seen):toEqual({ { ana, "home set", "sethome hut" } })
		isBlocked = false
		expect(ask(sim, ana, "/sethome hut")):toBe("home set:hut")
	end)

	test("that kicks the player ends the command", function(sim)
		local hasRun = false
		commands.add("go", {}, function()
			hasRun = true
		end)
		hooks.on("onCommandRequested", function(e)
			e.player:kick()
		end)
		sim:addPlayer("Ana"):say("/go")
		expect(hasRun):toBe(false)
	end)
end)

describe("onJoinRequested", function()
	test("can turn somebody away before anything of theirs exists", function(sim)
		local ana, seen = sim:addPlayer("Ana"), {}
		sim:removePlayer(ana)
		hooks.on("onJoinRequested", function(e)
			table.insert(seen, { e.name, e.first, e.id == ana.id })
			if e.first then
				e:cancel("Members only.")
			end
		end)
		expect(sim:command("join Bo")):toBe("Members only.")
		expect({ sim:addPlayer("ANA"), world.playerId("Bo") }):toEqual({ ana })
		expect(seen):toEqual({ { "Bo", true, false }, { "Ana", false, true } })
	end)

	test("that bans them keeps them out", function(sim)
		hooks.on("onJoinRequested", function(e)
			world.ban(e.id, "listed")
		end)
		expect(sim:command("join Bo")):toBe("You are banned: listed")
	end)
end)
