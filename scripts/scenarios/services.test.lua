local ana, bo

local function ask(sim, player, text)
	player:say(text)
	return table.concat(sim:messages(player), "\n")
end

local function problem(sim, name, options)
	options.source = options.source or ""
	return (select(2, sim:loadMod(name, options)))
end

beforeEach(function(sim)
	ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo Peep")
end)

describe("dependencies", function()
	test("that are missing, too old or circular are named, and the rest load", function(sim)
		expect(problem(sim, "shop", { manifest = { depends = { bank = "^2" } } })):toContain(
			"shop needs bank ^2, which is not installed"
		)
		assert(sim:loadMod("bank", { source = "", manifest = { version = "1.4" } }))
		expect(sim:command("mods")):toContain("shop needs bank ^2, but bank is 1.4.0")
		problem(sim, "x", { manifest = { depends = { y = "*" } } })
		expect(problem(sim, "y", { manifest = { depends = { x = "*" } } })):toContain("y -> x -> y")
		expect({ mods.has("bank"), mods.has("shop"), mods.has("x") }):toEqual({ true, false, false })
	end)

	test("are waited for, and recovered with", function(sim)
		problem(sim, "shop", { manifest = { depends = { bank = "*" } } })
		assert(sim:loadMod("bank", { source = "" }))
		expect(mods.has("shop")):toBe(true)
		sim:command("disable bank")
		sim:restart()
		expect({ mods.has("bank"), mods.has("shop") }):toEqual({ false, false })
		sim:command("enable bank")
		expect(mods.has("shop")):toBe(true)
	end)
end)

test("a bad config names key, value and type, and the last good one stays", function(sim)
	local options =
		{ source = 'mods.export("get", function() return config.price end)', manifest = { config = { price = 1 } } }
	options.config = { price = 5 }
	assert(sim:loadMod("shop", options))
	options.config = { price = "ten" }
	expect(problem(sim, "shop", options)):toContain('`price` must be a number, not "ten"')
	expect(mods.call("shop", "get")):toBe(5)
	expect(problem(sim, "m", { source = "config.x = 1" })):toContain("readonly")
end)

test("a mod's content comes and goes with it, and things made of it wait", function(sim)
	local options = { source = "", files = { ["content/gems.toml"] = "[items.gem]" } }
	assert(sim:loadMod("gems", options))
	ana:give("gem", 3)
	sim:unloadMod("gems")
	sim:restart()
	expect(assets.item("gem")):toBe(nil)
	assert(sim:loadMod("gems", options))
	expect(ana:count("gem")):toBe(3)
end)

describe("a command", function()
	local ARGS = {
		{ name = "to", type = "player" },
		{ name = "item", type = "item" },
		{ name = "count", type = "number" },
		{ name = "note", type = "text", optional = true },
	}

	test("gets typed arguments, or explains itself", function(sim)
		commands.add("send", { args = ARGS, description = "Posts a parcel", aliases = { "post" } }, function(ctx)
			ctx:reply(
				("%s %s %g %s"):format(ctx.args.to.name, ctx.args.item.name, ctx.args.count, ctx.args.note or "-")
			)
		end)
		expect(ask(sim, ana, '/POST "bo peep" Apple 2.5 with  love')):toBe("Bo Peep apple 2.5 with  love")
		expect(sim:command("send an log 1")):toBe("Ana log 1 -")
		expect(sim:command("send ana aple 1")):toContain('did you mean "apple"?')
		expect(sim:command("send ana log")):toBe("<count> is missing.\nUsage: send <to> <item> <count> [note…]")
		expect(sim:command("help send")):toContain("Posts a parcel")
	end)

	test("is denied by default, and hidden from help", function(sim)
		commands.add("fly", { permission = "fly.use" }, function(ctx)
			ctx:reply("up")
		end)
		expect(ask(sim, ana, "/fly")):toContain("permission fly.use")
		expect(ask(sim, ana, "/give ana log")):toContain("permission admin.give")
		expect(ask(sim, ana, "/help")).never:toContain("fly")
		sim:command("perm grant Ana fly.*")
		expect({ ask(sim, ana, "/fly"), bo:can("fly.use") }):toEqual({ "up", false })
	end)

	test("has a cooldown for each player, which a refusal does not start", function(sim)
		commands.add("heal", { cooldown = 10 }, function(ctx)
			ctx[ctx.args[1] and "refuse" or "reply"](ctx, "fine")
		end)
		expect({ ask(sim, ana, "/heal no"), ask(sim, ana, "/heal"), ask(sim, bo, "/heal") }):toEqual({
			"fine",
			"fine",
			"fine",
		})
		sim:advance(4)
		expect(ask(sim, ana, "/heal")):toContain("wait 6 s")
		sim:advance(6)
		expect(ask(sim, ana, "/heal")):toBe("fine")
	end)

	test("whose name is taken is reported, and stays reachable", function(sim)
		for _, name in ipairs({ "a", "b" }) do
			assert(sim:loadMod(name, { source = 'commands.add("who", {}, function(ctx) ctx:reply(mods.name) end)' }))
		end
		expect(sim:faults()[1].message):toContain("clashes with a's")
		expect({ sim:command("who"), sim:command("b:who") }):toEqual({ "a", "b" })
	end)
end)

test("permissions come from groups, by inheritance and wildcard, and a denial beats an admin", function(sim)
	local groups = { vip = { permissions = { "kits.*", "-kits.gold" } }, staff = { inherits = { "vip" } } }
	sim:permissions({ groups = groups, players = { ana = { groups = { "staff" } } } })
	ana.admin = true
	expect({ ana:can("kits.iron"), ana:can("kits.gold"), ana:can("other"), ana:inGroup("vip") }):toEqual({
		true,
		false,
		true,
		true,
	})
	sim:command('perm join "Bo Peep" vip')
	expect({ bo:can("kits.iron"), bo:can("other") }):toEqual({ true, false })
end)

test("a slip in a perm command does not look like success", function(sim)
	sim:permissions({ groups = { vip = {} } })
	expect(sim:command("perm grant vip kits.gold")):toBe("vip is a group, so write group:vip.")
	expect(sim:command("perm grant group:vipp kits.gold")):toBe("Done, in a new group vipp.")
	expect(sim:command("perm join Anna vip")):toContain("nobody called Anna has joined yet")
	expect(sim:command("perm revoke Ana kits.gold")):toContain("nothing changed")
	expect({ sim:command("perm deny Ana x"), sim:command("perm revoke Ana x") }):toEqual({ "Done.", "Done." })
end)

test("operators give, teleport, reset, kick and ban", function(sim)
	sim:command("give ana log 5")
	sim:command("tp ana 10 20")
	sim:command("spawn birch Ana")
	world.resourcesNear(ana.position, 2)[1]:damage(800)
	expect({ ana:count("log"), ana.position, sim:command("reset") }):toEqual({
		5,
		vector.create(10, 0, 20),
		"1 resources are back.",
	})
	sim:command("kick bo")
	sim:command("ban ana griefing")
	sim:restart()
	expect(world.players()):toEqual({})
	expect(function()
		sim:addPlayer("ANA")
	end):toThrow("banned: griefing")
	sim:command("unban Ana")
	expect(sim:addPlayer("Ana")):toBe(ana)
end)

test("a misspelt group or argument is warned of once, at its line", function(sim)
	sim:permissions({ groups = { vip = {} } })
	local source = [[
		commands.add("gift", { args = { { name = "count", optional = true } } }, function(ctx)
			local sound = ctx.player:inGroup("VIP") or ctx.args.count or ctx.args[2] or ctx.player:inGroup("default")
			ctx:reply(`{sound} {ctx.args.cuont} {ctx.player:inGroup("vips")} {json.encode(ctx.args)}`)
		end)]]
	assert(sim:loadMod("gifts", { source = source }))
	expect(ask(sim, ana, "/gift")):toContain("true nil false ")
	ask(sim, bo, "/gift")
	local place = "gifts: mods/gifts/init.lua:3: "
	expect(sim:logs()):toEqual({
		place .. 'ctx.args.cuont is not among the command\'s `args`, so it is always nil; did you mean "count"?',
		place .. '[groups.vips] is not in permissions.toml, so nobody is in it; did you mean "vip"?',
	})
end)

test("mods, profile and trace show who does what", function(sim)
	assert(sim:loadMod("double", { source = '\nhooks.on("onDamageResourceRequested", function(e) e.damage *= 2 end)' }))
	sim:command("trace on")
	world.spawnResource("birch", vector.zero):damage(100)
	expect(sim:logs()[1]):toContain("damage 100 → 200 by double (mods/double/init.lua:2)")
	expect(sim:command("mods"):match("double +%- +running +%d+ KiB +(%d+)")):toBe("1")
	expect(sim:command("profile")):toContain("onDamageResourceRequested  mods/double/init.lua:2")
end)

test("storage holds copies of plain data, in key order, across a restart", function(sim)
	local value = { list = { 1, "two", false }, at = vector.create(1, 2, 3), [7] = "\255\0" }
	storage.set("p/b", value)
	storage.set("p/a", 1)
	storage.set("q", 1)
	value.list[1] = 9
	storage.delete("q")
	sim:restart()
	value.list[1] = 1
	expect({ storage.get("p/b"), storage.keys("p/"), storage.keys() }):toEqual({
		value,
		{ "p/a", "p/b" },
		{ "p/a", "p/b" },
	})
	expect(function()
		storage.set("who", { ana })
	end):toThrow("store its id")
end)

test("timers run in order and can be cancelled, and named ones survive a restart", function(sim)
	local rung = {}
	timers.define("ring", function(data)
		table.insert(rung, data)
	end)
	timers.schedule("ring", 5, "late")
	timers.schedule("ring", 4, "never")
	timers.schedule("ring", 3, "early")
	timers.after(1, error):cancel()
	sim:advance(2)
	sim:restart()
	expect({ timers.remaining("ring"), timers.cancel("ring", "never") }):toEqual({ 1, 1 })
	sim:advance(3)
	expect(rung):toEqual({ "early", "late" })
end)

test("values between mods are copied, and handles pass through", function(sim)
	assert(
		sim:loadMod(
			"m",
			{ source = 'mods.export("f", function(t) t.n = 2; return t, t.who.name end); mods.on("e", error)' }
		)
	)
	local sent = { n = 1, who = ana }
	expect({ mods.call("m", "f", sent) }):toEqual({ { n = 2, who = ana }, "Ana" })
	mods.emit("e", "listener's own")
	expect({ sent.n, sim:faults()[1].mod }):toEqual({ 1, "m" })
end)

test("assets are found by name, id or GUID", function(sim)
	sim:define({ items = { Gem = { id = 77, guid = ("ab"):rep(16), tags = { "rare.blue" } } } })
	local gem = assets.item("gem")
	expect({ assets.item(77), assets.item(gem.guid), assets.items("rare"), assets.item("none") }):toEqual({
		gem,
		gem,
		{ gem },
	})
	expect(assets.resource("oak"):definition().log):toBe("log")
end)

test("JSON goes both ways", function()
	expect(json.encode({ b = { 1, 2.5 }, a = 'é"' })):toBe('{"a":"é\\"","b":[1,2.5]}')
	expect(json.decode('{"a": [true], "b": null}')):toEqual({ a = { true } })
end)

test("texts fall back by locale, and a value is never a placeholder", function(sim)
	local files = { ["lang/en.toml"] = 'hi = "Hi {a}{b}"\nbye = "Bye"', ["lang/pt.toml"] = 'hi = "Olá {a}{b}"' }
	assert(sim:loadMod("m", { source = 'mods.export("tell", lang.broadcast)', files = files }))
	ana.locale = "pt-BR"
	mods.call("m", "tell", "hi", { a = "{b}", b = bo })
	mods.call("m", "tell", "bye")
	expect({ sim:messages(ana), sim:messages(bo)[1] }):toEqual({ { "Olá {b}Bo Peep", "Bye" }, "Hi {b}Bo Peep" })
end)

test("a scenario controls real time", function(sim)
	sim:setTime(86400)
	sim:advance(61)
	expect({ os.time(), os.date("%Y-%m-%d %H:%M") }):toEqual({ 86461, "1970-01-02 00:01" })
end)

test("a stubbed web request answers on a later tick", function(sim)
	local replies = {}
	sim:http("https://a.example/", { status = 201, body = { id = 4 } })
	for _, url in ipairs({ "https://a.example/x", "https://b.example/" }) do
		http.post(url, { n = 1 }, function(response)
			table.insert(replies, response.ok and json.decode(response.body).id or response.status)
		end)
	end
	expect(replies):toEqual({})
	sim:advance(0.02)
	expect({ replies, sim:requests()[1].body }):toEqual({ { 4, 0 }, '{"n":1}' })
end)
