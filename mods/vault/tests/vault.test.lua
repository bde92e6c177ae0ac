local ana

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
end)

test("keeps an exact item through a reload, a log-off and a restart", function(sim)
	ana:give("axe", 1, { quality = 37, label = "Old Faithful", data = { notches = 3 } })
	local axe = ana:inventory()[1]
	ana:say("/vault")
	assert(ana:moveItem("own", axe.slot, "opened"))
	expect(ana:count("axe")):toBe(0)

	assert(sim:loadMod("vault"))
	sim:removePlayer(ana)
	sim:restart()
	ana = sim:addPlayer("Ana")
	ana:say("/vault")

	assert(ana:moveItem("opened", 1, "own"))
	expect(ana:count(axe)):toBe(1)
	expect(ana.opened:items()):toEqual({})
end)

test("is private, except to an inspector", function(sim)
	ana:say("/vault")
	ana.opened:give("log", 3)
	sim:removePlayer(ana)
	local bo = sim:addPlayer("Bo")
	bo:say("/vault of Ana")
	expect(bo.opened):toBe(nil)
	bo:say("/vault")
	expect(bo.opened:count("log")):toBe(0)

	sim:grant(bo, "vault.inspect")
	bo:say("/vault of Ana")
	expect(bo.opened.title):toBe("Ana's vault")
	expect(bo.opened:count("log")):toBe(3)
end)

test("loses nothing when a rank ends", function()
	permissions.grant(ana, "vault.vip")
	ana:give("log", 3)
	ana:say("/vault")
	assert(ana:moveItem("own", 1, "opened", 3, 36))

	permissions.revoke(ana, "vault.vip")
	ana:say("/vault")

	expect(ana.opened.slots):toBe(12)
	assert(ana:moveItem("opened", 36, "own"))
	expect(ana:count("log")):toBe(3)
end)

test("refuses a forbidden item, also in exchange for another", function(sim)
	assert(sim:loadMod("vault", { config = { forbidden = { "charge" } } }))
	ana:give("charge")
	ana:say("/vault")
	ana.opened:give("log")

	assert(not ana:moveItem("own", 1, "opened"))
	expect(sim:messages(ana)[1]):toContain("cannot be kept in a vault")
	ana:moveItem("opened", 1, "own", 1, 1)

	expect(ana.opened:count("charge")):toBe(0)
end)

test("tells the dead and the console why it stays shut", function(sim)
	ana.health = 0
	ana:say("/vault")
	expect(ana.opened):toBe(nil)
	expect(sim:messages(ana)):toEqual({ "You are dead." })
	expect(sim:command("vault")):toBe("Only a player can do that.")
end)

test("another mod can keep it shut, and its reason is told once", function(sim)
	hooks.on("onOpenStorageRequested", function(e)
		e:cancel("Not in a fight.")
	end)
	ana:say("/vault")
	expect(ana.opened):toBe(nil)
	expect(sim:messages(ana)):toEqual({ "Not in a fight." })
end)
