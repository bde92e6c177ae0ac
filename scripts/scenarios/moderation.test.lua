-- Selene takes an escape of more than two hex digits for a mistake.
--# selene: allow(bad_string_escape)
local at = vector.create

local function ask(sim, player, text)
	sim:messages(player)
	player:say(text)
	return table.concat(sim:messages(player), "\n")
end

local function refusal(sim, name)
	local ok, why = pcall(sim.addPlayer, sim, name)
	return not ok and why or "joined"
end

describe("a name with a space", function()
	local big, bigBo

	beforeEach(function(sim)
		big, bigBo = sim:addPlayer("Big"), sim:addPlayer("Big Bo", at(5, 0, 0))
	end)

	for _, line in ipairs({ "ban Big Bo", "kick big bo", "ban Big Bo 1d spam", "banip Big Bo", "as Big Bo say" }) do
		test("makes `" .. line .. "` ask, and do nothing", function(sim)
			expect(sim:command(line):lower()):toContain('do you mean "big" or "big bo"?')
			expect({ big.exists, bigBo.exists, sim:command("bans") }):toEqual({ true, true, "Nobody is banned." })
		end)
	end

	test("spares the bystander when its owner is offline", function(sim)
		sim:removePlayer(bigBo)
		expect(sim:command("kick Big Bo")):toContain("Do you mean")
		expect(sim:command("give Big Bo log")):toContain("Big Bo is not online.")
		expect({ big.exists, big:count("log") }):toEqual({ true, 0 })
	end)

	test("is settled by straight or curly quotes, or by the id", function(sim)
		for _, written in ipairs({ '"Big Bo"', "“big bo”", bigBo.id }) do
			expect(sim:command("ban " .. written .. " spam")):toBe("Banned Big Bo.")
			expect(sim:command("unban Big Bo")):toBe("Big Bo may join again.")
		end
		expect(big.exists):toBe(true)
	end)

	test("needs no quotes where only one reading fits", function(sim)
		sim:command("give Big Bo rain barrel 2")
		sim:command("tp Big Bo 10 20")
		sim:command("tp Big Big Bo")
		sim:command("admin Big Bo")
		sim:command("perm grant Big Bo fly")
		expect({ bigBo:count("rain_barrel"), bigBo.position, bigBo.admin }):toEqual({ 2, at(10, 0, 20), true })
		expect({ big.position, big.admin, big:can("fly") }):toEqual({ at(10, 0, 20), false, false })
		expect(sim:command("perm check Big Bo fly")):toBe("Big Bo has fly.")
	end)

	test("is offered when only its start is written", function(sim)
		expect(sim:command("kick bi")):toContain("do you mean Big or Big Bo?")
	end)
end)

describe("a ban", function()
	test("of a part or a slip of a name asks, until it is quoted", function(sim)
		sim:removePlayer(sim:addPlayer("Griefer99"))
		sim:addPlayer("Mallory")
		expect(sim:command("ban Grief spam")):toContain('did you mean "Griefer99"?')
		expect(sim:command("ban Malory")):toContain('did you mean "Mallory"?')
		expect(sim:command("bans")):toBe("Nobody is banned.")
		expect(sim:command('ban "Grief" spam')):toBe("Nobody called Grief has joined. The name is now kept out.")
		expect(refusal(sim, "grief")):toContain("You are banned: spam")
	end)

	test("of an unknown id, or the lifting of none, is no success", function(sim)
		expect(sim:command("ban 12345678901234567")):toBe("Nobody has the id 12345678901234567.")
		expect(sim:command("unban Ana")):toBe("Ana is not banned.")
	end)

	test("for a time outlasts a restart, and ends in real time", function(sim)
		sim:addPlayer("Ana")
		local start = os.time()
		expect(sim:command("ban Ana 1d12h spam")):toBe("Banned Ana for 1d12h.")
		sim:restart()
		sim:setTime(start + 35 * 3600)
		expect(sim:command("bans")):toBe("Ana: spam (1h left)")
		expect(refusal(sim, "Ana")):toContain("spam (1h left)")
		sim:setTime(start + 36 * 3600)
		expect({ sim:command("bans"), refusal(sim, "Ana") }):toEqual({ "Nobody is banned.", "joined" })
	end)

	test("says what it replaces, and doubts a mistyped duration", function(sim)
		sim:addPlayer("Ana")
		expect(sim:command("ban Ana 2 days spam")):toBe("Banned Ana for 2d.")
		local answer = sim:command("ban Ana 1mo")
		expect(answer):toContain("for good")
		expect(answer):toContain("in place of the ban for: spam (2d left)")
	end)

	test("on an address takes ranges, and says when a wider one remains", function(sim)
		expect(sim:command("banip 203.0.113.9/24 bots")):toBe("Banned 203.0.113.0/24.")
		expect(sim:command("banip ::ffff:203.0.113.7 1h")):toBe("Banned 203.0.113.7 for 1h.")
		expect(sim:command("banip 2001:db8::1")):toBe("Banned 2001:db8::/64.")
		expect(sim:command("bans bots")):toBe("203.0.113.0/24: bots")
		expect(sim:command("unban 203.0.113.7")):toContain("203.0.113.0/24 still covers it")
		expect(sim:command("unban 203.0.113.8")):toContain("nothing changed")
		expect(sim:command("banip 203.0.113.0/33")):toContain("neither a player nor an address")
		expect(sim:command("ban 203.0.113.7")):toContain("write `banip`")
	end)

	test("on the address of a player who has none changes nothing", function(sim)
		local ana = sim:addPlayer("Ana")
		expect(sim:command("banip Ana")):toContain("nothing changed")
		expect(ana.exists):toBe(true)
	end)
end)

describe("a moderator", function()
	local owner, helper, guest

	beforeEach(function(sim)
		sim:permissions({
			groups = { staff = { permissions = { "admin.*" } } },
			players = { Helper = { groups = { "staff" } }, Root = { permissions = { "*" } } },
		})
		owner, helper, guest = sim:addPlayer("Owner"), sim:addPlayer("Helper"), sim:addPlayer("Guest")
		owner.admin = true
	end)

	local LINES = {
		"kick %s",
		"leave %s",
		"ban %s",
		"banip %s",
		"forget %s",
		"admin %s off",
		"tp %s 5 5",
		"as %s say /stop",
		"perm deny %s admin.ban",
	}
	for _, line in ipairs(LINES) do
		test("cannot `" .. line .. "` an admin, by name or id", function(sim)
			local root = sim:addPlayer("Root")
			for _, written in ipairs({ "owner", owner.id, "Root" }) do
				expect(ask(sim, helper, "/" .. line:format(written))):toContain("ranks above you")
			end
			expect({ owner.exists, owner.admin, root.exists }):toEqual({ true, true, true })
		end)
	end

	test("cannot ban an admin who is offline", function(sim)
		sim:removePlayer(owner)
		expect(ask(sim, helper, "/ban Owner")):toContain("ranks above you")
	end)

	test("is immune to a lesser one, and not to an admin", function(sim)
		sim:grant(guest, "admin.kick")
		expect(ask(sim, guest, "/kick Helper")):toContain("ranks above you")
		expect(ask(sim, owner, "/kick Helper")):toBe("Kicked Helper.")
	end)

	test("is named in the log for every action", function(sim)
		sim:logs()
		for _, line in ipairs({
			"give Guest log",
			"perm join Guest staff 1h",
			"kick Guest rude",
			"ban Guest 1h rude",
			"unban Guest",
			"forget Guest",
			"kick Owner",
		}) do
			helper:say("/" .. line)
		end
		sim:command("admin Owner off")
		expect(sim:logs()):toEqual({
			"moderation: Helper ran give Guest log",
			"moderation: Helper put Guest in staff for 1h",
			"moderation: Helper kicked Guest: rude",
			"moderation: Helper banned Guest for 1h: rude",
			"moderation: Helper unbanned Guest",
			"moderation: Helper freed the name Guest",
			"moderation: Helper was refused kick on Owner, who ranks higher",
			"moderation: the console made Owner no longer an admin",
		})
	end)

	test("shows no address to a mod", function()
		local seen
		hooks.on("onCommandRequested", function(e)
			seen = e.text
		end)
		helper:say("/banip 203.0.113.7")
		expect(seen):toBe("banip")
	end)
end)

test("admin works offline, and says when nothing changes", function(sim)
	local ana = sim:addPlayer("Ana")
	sim:removePlayer(ana)
	expect(sim:command("admin Ana off")):toContain("nothing changed")
	expect(sim:command("admin " .. ana.id)):toBe("Ana is an admin.")
	expect(sim:command("admin Ana on")):toContain("nothing changed")
	expect(sim:command("admin Zed on")):toContain('Nobody called "Zed" has played here')
	expect(sim:addPlayer("Ana").admin):toBe(true)
end)

describe("perm", function()
	local ana

	beforeEach(function(sim)
		sim:permissions({
			groups = { vip = { permissions = { "kits.*" } }, staff = { inherits = { "vip" } } },
			players = { Ana = { groups = { "staff" }, permissions = { "fly", "-kits.gold" } } },
		})
		ana = sim:addPlayer("Ana")
	end)

	for _, line in ipairs({
		"grant Ana FLY",
		"deny Ana kits.gold",
		"join Ana staff",
		"revoke Ana staff",
		"revoke Ana kits.iron",
		"leave Ana fly",
		"leave Ana vip",
		"grant group:vip kits.*",
		"grant Ana kits.gold 1h",
		"join Nobody vip 1h",
	}) do
		test(line .. " says that nothing changed", function(sim)
			local before = sim:command("perm show Ana")
			expect(sim:command("perm " .. line)):toContain("nothing changed")
			expect(sim:command("perm show Ana")):toBe(before)
		end)
	end

	test("says how they still have what it took", function(sim)
		sim:command("perm join Ana vip")
		expect(sim:command("perm leave Ana vip")):toBe("Done, but Ana is still in vip through staff.")
		expect(sim:command("perm revoke Ana kits.gold")):toBe("Done, but Ana has kits.gold through the group vip.")
	end)

	test("shows grants, inheritance and what is timed", function(sim)
		expect(sim:command("perm grant " .. ana.id .. " heal 90m")):toBe("Done; that ends in 1h30m.")
		expect(sim:command("perm show " .. ana.id):split("\n")):toEqual({
			"Ana is in: staff, vip, default",
			"Own rules: fly, -kits.gold",
			"Saved with the world: granted heal (1h30m left)",
			"From staff: none",
			"From vip, through staff: kits.*",
			"From default: none",
		})
		expect(sim:command("perm show group:staff")):toContain("From vip: kits.*")
		expect(sim:command("perm show group:staf")):toContain('did you mean "staff"?')
	end)

	test("takes away what a mod gave", function(sim)
		local bo = sim:addPlayer("Bo")
		permissions.join(bo, "vip", { seconds = 60 })
		permissions.grant(bo, "fly")
		expect({ sim:command("perm leave Bo vip"), sim:command("perm revoke Bo fly") }):toEqual({ "Done.", "Done." })
		expect({ bo:inGroup("vip"), bo:can("fly") }):toEqual({ false, false })
	end)

	test("knows an admin", function(sim)
		ana.admin = true
		expect(sim:command("perm check Ana anything")):toBe("Ana has anything, as an admin.")
	end)
end)

describe("an asset", function()
	test("goes by its display name, with or without quotes", function(sim)
		sim:define({ items = { gun_7 = { display_name = "Old Ölrig Rifle" } } })
		local ana = sim:addPlayer("Ana")
		sim:command("give Ana old ölrig rifle 2")
		expect(sim:command('as Ana equip "Old Ölrig Rifle"')):toBe("Done.")
		expect({ ana:count("gun_7"), ana.held.asset.name }):toEqual({ 2, "gun_7" })
		expect(sim:command("spawn Berry Bush 4 4")):toContain("(berry_bush)")
		expect(sim:command("as Ana goto Berry Bush")):toContain("(berry_bush)")
	end)

	test("that shares its display name is asked about, and a number after a name is a count", function(sim)
		sim:define({ items = { a = { display_name = "Hat" }, b = { display_name = "Hat" }, log_2 = {} } })
		local ana = sim:addPlayer("Ana")
		expect(sim:command("give Ana hat")):toContain("do you mean a or b?")
		sim:command("give Ana log 2")
		expect({ #ana:inventory(), ana:count("log") }):toEqual({ 1, 2 })
	end)
end)

describe("a new name", function()
	for _, name in ipairs({
		"नमस्ते",
		"น้ำใจ",
		"Nguyễn Văn",
		"Иван_pro",
		"山田たろう",
		"محمد",
		"김민수",
		"José 2",
	}) do
		test("may be " .. name, function(sim)
			expect(sim:addPlayer(name).name):toBe(name)
		end)
	end

	for label, name in pairs({
		["a filler"] = "Bill\u{3164}",
		["only a filler"] = "\u{ffa0}",
		["a joiner"] = "Bi\u{200d}ll",
		["a variation selector"] = "Bill\u{fe0f}",
		["one Cyrillic letter"] = "Bіll",
		["capital i for l"] = "BiII",
		["wide letters"] = "Ｂｉｌｌ",
		["only Cyrillic twins"] = "Сосо",
		["another spelling of an accent"] = "Jose\u{301}",
		["piled-up accents"] = "Za\u{301}\u{301}\u{301}",
		["an accent first"] = "\u{301}Zed",
	}) do
		test("is refused with " .. label, function(sim)
			for _, known in ipairs({ "Bill", "Coco", "José" }) do
				sim:removePlayer(sim:addPlayer(known))
			end
			sim:restart()
			expect(refusal(sim, name)):toContain("name")
		end)
	end

	test("is not held to the rules if permissions.toml has it, or once it has joined", function(sim)
		sim:addPlayer("Bill")
		sim:permissions({ players = { ["BiIIя"] = {}, BiII = {} } })
		local old = { sim:addPlayer("BiII"), sim:addPlayer("BiIIя") }
		sim:permissions({})
		sim:restart()
		expect({ old[1].exists, old[2].exists }):toEqual({ true, true })
	end)
end)

test("chat and commands cannot break a line or turn it round", function(sim)
	local ana = sim:addPlayer("Ana")
	commands.add("me", { args = { { name = "deed", type = "text" } } }, function(ctx)
		ctx:reply(ctx.args.deed)
	end)
	local text = "a\u{202e}b\u{2028}c\u{2029}d\u{2067}\u{200f}e 👩\u{200d}🚀"
	expect(ask(sim, ana, text)):toBe("Ana: ab c de 👩\u{200d}🚀")
	expect(ask(sim, ana, "/me " .. text)):toBe("ab c de 👩\u{200d}🚀")
	expect((ana:say("\u{202e}\u{2028}"))):toBe(false)
end)

test("a very long player argument is turned away, and not repeated", function(sim)
	sim:addPlayer("Ana")
	local answer = sim:command("kick " .. ("é"):rep(2000))
	expect(answer):toContain("Nobody is called")
	expect(#answer):toBeBetween(1, 300)
end)
