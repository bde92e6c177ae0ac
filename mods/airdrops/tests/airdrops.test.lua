local at = vector.create
local NODE = at(50, 0, 0)
local ana

local function crates()
	return world.barricadesNear(NODE, 5)
end

local function marker(sim)
	local shown = sim:markers(world.player("Ana"))[1]
	return shown and shown.text
end

beforeEach(function(sim)
	sim:define({ loot = { rations = { entries = { { item = "bread" } } } } })
	sim:layout({
		airdrop_nodes = { { position = { 50, 0 }, table = "rations" } },
		locations = { { name = "Mill", position = { 60, 0 } } },
	})
	assert(
		sim:loadMod("airdrops", { config = { min_interval = 100, max_interval = 100, countdown = 10, lifetime = 30 } })
	)
	ana = sim:addPlayer("Ana")
end)

test("a marker counts down to a crate that anyone can open", function(sim)
	sim:command("airdrop")
	expect(sim:messages(ana)):toContain("An airdrop lands in 10 s near Mill.")
	sim:advance(3.1)
	expect({ marker(sim), #crates() }):toEqual({ "Airdrop in 7 s", 0 })
	sim:advance(7)
	expect(marker(sim)):toBe("Airdrop")
	ana.position = NODE + at(3, 0, 0)
	assert(ana:use(crates()[1]))
	expect(ana.opened:count("bread")):toBe(12)
end)

test("the landing kills whoever stands under it", function(sim)
	local bo = sim:addPlayer("Bo", NODE + at(1, 0, 0))
	sim:command("airdrop")
	sim:advance(10.1)
	expect({ bo.dead, ana.dead }):toEqual({ true, false })
end)

test("the crate goes with what is left in it, and the next one follows", function(sim)
	sim:command("airdrop")
	sim:advance(40.2)
	expect({ #crates(), #world.dropsNear(NODE, 9), marker(sim) }):toEqual({ 0, 0 })
	sim:advance(100)
	expect(marker(sim)):toBe("Airdrop in 10 s")
end)

test("a restart keeps the countdown, and starts no second airdrop", function(sim)
	sim:command("airdrop")
	sim:advance(4)
	sim:restart()
	expect(marker(sim)):toBe("Airdrop in 6 s")
	expect(sim:command("airdrop")):toContain("already")
	sim:advance(7)
	expect(#crates()):toBe(1)
end)

test("it waits for a player", function(sim)
	sim:removePlayer(ana)
	sim:advance(120)
	expect(#crates()):toBe(0)
	sim:addPlayer("Ana")
	sim:advance(51)
	expect(#crates()):toBe(1)
end)

test("a map without nodes says so", function(sim)
	sim:layout({})
	expect(sim:command("airdrop")):toContain("no airdrop node")
end)
