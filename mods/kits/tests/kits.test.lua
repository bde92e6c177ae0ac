local ana

local function ask(sim, words)
	sim:messages(ana)
	ana:say("/kit " .. words)
	return sim:messages(ana)[1]
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
end)

test("a new player gets the starter kit once", function(sim)
	sim:removePlayer(ana)
	sim:addPlayer("Ana")
	expect(ask(sim, "starter")):toBe("You can have that kit again in 1800 s.")
	expect(ana:count("axe")):toBe(1)
end)

test("a kit costs its price, and its cooldown survives a restart", function(sim)
	expect(ask(sim, "Medic")):toBe("Here is the medic kit.")
	sim:advance(100)
	sim:restart()
	expect(ask(sim, "medic")):toContain("20 s")
	sim:advance(20)
	ask(sim, "medic")
	expect({ ana:count("medkit"), mods.call("economy", "balance", ana) }):toEqual({ 2, 20 })
end)

test("a player who cannot pay gets nothing and keeps their money", function(sim)
	ask(sim, "builder")
	expect(ask(sim, "builder")):toContain("costs 60")
	expect({ ana:count("bed"), mods.call("economy", "balance", ana) }):toEqual({ 1, 40 })
end)

test("a kit with a permission is hidden from the rest", function(sim)
	expect(ask(sim, "")):toBe("Kits, with their prices: starter (0), medic (40), builder (60)")
	expect(ask(sim, "vip")):toContain("no such kit")
	expect(sim:command("kit vip")):toContain("Only a player")
	sim:grant(ana, "kits.vip")
	ask(sim, "vip")
	expect(ana:count("steel_axe")):toBe(1)
end)

test("settings with an unknown item are refused", function(sim)
	local _, problem = sim:loadMod("kits", { config = { kits = { { name = "a", items = { { item = "axx" } } } } } })
	expect(problem):toContain("unknown item axx")
end)

test("a kit that could not be sold or given whole is refused on load", function(sim)
	local function problemWith(kit)
		kit.name = "a"
		return select(2, sim:loadMod("kits", { config = { kits = { kit } } }))
	end
	expect(problemWith({ price = 9.99, items = {} })):toContain("`kits.1.price` must be a whole number")
	expect(problemWith({ cooldown = -1, items = {} })):toContain("cooldown")
	expect(problemWith({ items = { { item = "apple", count = -1 } } })):toContain("`kits.1.items.1.count`")
	expect(problemWith({ items = { { item = "apple", quality = "good" } } })):toContain("`kits.1.items.1.quality`")
	expect(problemWith({})):toContain("`kits.1.items` is missing")
end)

test("an item may have a quality, and a first kit that is missing is logged", function(sim)
	local kits = { { name = "worn", items = { { item = "steel_axe", quality = 40 } } } }
	assert(sim:loadMod("kits", { config = { kits = kits } }))
	ask(sim, "worn")
	ana:equip("steel_axe")
	expect(ana.held.quality):toBe(40)
	expect(table.concat(sim:logs())):toContain("which is no kit")
end)

test("the menu sells a kit, and greys out those that cannot be had", function(sim)
	ana:say("/kit")
	local options = sim:menu(ana).options
	expect({ #options, options[1].detail, options[2].detail }):toEqual({ 3, "Ready in 1800 s", "40 coins" })
	assert(not ana:choose("starter"))
	assert(ana:choose("medic"))
	expect({ ana:count("medkit"), mods.call("economy", "balance", ana) }):toEqual({ 1, 60 })
end)

test("money that is spent while the menu is open buys nothing", function(sim)
	ana:say("/kit")
	mods.call("economy", "withdraw", ana, 90)
	assert(ana:choose("medic"))
	expect(ana:count("medkit")):toBe(0)
	expect(sim:messages(ana)):toContain("That kit costs 40, which you do not have.")
end)

test("a wait that version 0.1 stored still holds", function(sim)
	assert(sim:loadMod("kits", { source = ('storage.set("%s/medic", world.time + 50)'):format(ana.id) }))
	assert(sim:loadMod("kits"))
	expect(ask(sim, "medic")):toContain("50 s")
end)
