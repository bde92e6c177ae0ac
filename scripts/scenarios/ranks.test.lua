local WEEK = 7 * 24 * 3600
local ana

beforeEach(function(sim)
	sim:permissions({
		groups = {
			default = { permissions = { "chat.talk" } },
			vip = { permissions = { "kits.*" } },
			gold = { inherits = { "vip" } },
		},
		players = { Bo = { groups = { "gold" } } },
	})
	ana = sim:addPlayer("Ana")
end)

test("a rank bought for a week outlasts a restart, and then ends", function(sim)
	local start = os.time()
	expect(ana:can("kits.iron")):toBe(false)
	expect(permissions.join(ana.id, "Gold", { seconds = WEEK })):toBe(true)
	expect(ana:can("kits.iron")):toBe(true)
	sim:restart()
	sim:setTime(start + WEEK - 1)
	expect({ ana:can("kits.iron"), ana:inGroup("vip"), permissions.remaining(ana, "gold") }):toEqual({ true, true, 1 })
	sim:advance(1)
	expect({ ana:can("kits.iron"), ana:inGroup("vip"), permissions.remaining(ana, "gold") }):toEqual({ false, false })
end)

test("buying again adds the time, and never shortens what is for good", function()
	permissions.join(ana, "vip", { seconds = 60 })
	permissions.join(ana, "vip", { seconds = 30 })
	expect(permissions.remaining(ana, "vip")):toBe(90)
	permissions.join(ana, "vip")
	expect(permissions.join(ana, "vip", { seconds = 1 })):toBe(false)
	expect(permissions.remaining(ana, "vip")):toBe(math.huge)
end)

test("it all works offline, and leaves the file's entries alone", function(sim)
	local bo = sim:addPlayer("Bo").id
	sim:removePlayer(world.player(bo))
	permissions.grant(bo, "fly.*")
	expect({ permissions.check(bo, "fly.high"), permissions.check(bo, "kits.iron") }):toEqual({ true, true })
	expect({ permissions.revoke(bo, "fly.*"), permissions.leave(bo, "gold") }):toEqual({ true, false })
	expect({ permissions.check(bo, "fly.high"), permissions.groups(bo) }):toEqual({
		false,
		{ "gold", "vip", "default" },
	})
end)

test("taking something for a time beats whatever gives it, and gives it back", function(sim)
	permissions.join(ana, "gold")
	permissions.leave(ana, "vip", { seconds = 10 })
	permissions.revoke(ana, "chat.*", { seconds = 10 })
	expect({ ana:can("kits.iron"), ana:can("chat.talk") }):toEqual({ false, false })
	sim:advance(10)
	expect({ ana:can("kits.iron"), ana:can("chat.talk") }):toEqual({ true, true })
end)

test("a slip is an error that says what to write", function()
	for part, slip in pairs({
		['did you mean "vip"?'] = { permissions.join, ana, "vipp" },
		["is not a permission"] = { permissions.grant, ana, "kits gold" },
		["17 digits"] = { permissions.grant, "Nobody", "fly" },
		["must be above 0"] = { permissions.grant, ana, "fly", { seconds = 0 } },
		['did you mean "seconds"?'] = { permissions.join, ana, "vip", { second = 5 } },
	}) do
		expect(function()
			slip[1](table.unpack(slip, 2))
		end):toThrow(part)
	end
end)

test("a mod bans for a time, and lifts a ban", function(sim)
	world.ban(ana.id, "spam", 60)
	expect({ ana.exists, sim:command("join Ana") }):toEqual({ false, "You are banned: spam (1m left)" })
	sim:advance(60)
	expect({ sim:addPlayer("Ana"), world.unban(ana.id) }):toEqual({ ana, false })
	world.ban(ana)
	expect({ world.unban(ana.id), sim:addPlayer("Ana") }):toEqual({ true, ana })
end)

test("what a mod does to a player is logged under its name", function(sim)
	local source = [[
		commands.add("go", { args = { "player" } }, function(ctx)
			permissions.join(ctx.args.player, "vip", { seconds = 60 })
			ctx.args.player:kick("bye")
			world.ban(ctx.args.player.id, "spam")
		end)]]
	assert(sim:loadMod("guard", { source = source }))
	sim:command("go Ana")
	expect(sim:logs()):toEqual({ "guard: put Ana in vip for 1m", "guard: kicked Ana: bye", "guard: banned Ana: spam" })
end)

test("bans and ranks fill only their own mod's storage, which is freed when they end", function(sim)
	sim:limits({ storage_mib = 1, time_ms = 60000, steps = 10000000 })
	local source = [[
		local count = 0
		commands.add("flood", {}, function(ctx)
			ctx:reply(select(2, pcall(function()
				for _ = 1, 5000 do
					count += 1
					world.ban(("1%016d"):format(count), ("x"):rep(400), 5)
				end
			end)))
		end)
		commands.add("one", {}, function() storage.set("a", ("x"):rep(900000)) end)]]
	assert(sim:loadMod("flood", { source = source }))
	expect(sim:command("flood")):toContain("storage_mib")
	expect(permissions.join(ana, "vip")):toBe(true)
	sim:advance(30)
	expect(sim:command("one")):toBe("")
end)

describe("a mod's own global", function()
	for _, source in ipairs({
		"permissions = permissions or {} permissions.mine = 1",
		"if not permissions then permissions = {} end permissions.mine = 1",
		"_G.permissions = _G.permissions or {} permissions.mine = 1",
		"function permissions() end permissions()",
	}) do
		test("wins over ours in: " .. source, function(sim)
			assert(sim:loadMod("old", { source = source }))
		end)
	end

	test("is not a field or local of the same name", function(sim)
		local source = [[
			local function f(permissions) permissions = permissions or {} return { permissions = permissions } end
			assert(f().permissions and permissions.check)]]
		assert(sim:loadMod("new", { source = source }))
	end)
end)

test("no time is sold to one whom the file gives it for good", function(sim)
	local bo = sim:addPlayer("Bo")
	expect(permissions.join(bo, "vip", { seconds = WEEK })):toBe(false)
	expect(permissions.grant(bo, "kits.iron", { seconds = WEEK })):toBe(false)
	expect(permissions.remaining(bo, "vip")):toBe(nil)
end)
