local ana, bo

local function balances()
	return { mods.call("economy", "balance", ana), mods.call("economy", "balance", bo.id) }
end

beforeEach(function(sim)
	ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo")
end)

test("a payment moves money, tells both, and survives a restart", function(sim)
	ana:say("/pay bo 30")
	expect(sim:messages(ana)):toEqual({ "You paid Bo 30 coins." })
	expect(sim:messages(bo)):toEqual({ "Ana paid you 30 coins." })
	sim:restart()
	expect(balances()):toEqual({ 70, 130 })
	expect(sim:command("bal Bo")):toBe("Bo has 130 coins.")
end)

test("no payment makes or loses money", function(sim)
	for _, words in ipairs({ "bo 101", "bo 0", "bo -5", "bo 2.5", "bo 1e30", "bo nan", "ana 40", "cy 1" }) do
		ana:say("/pay " .. words)
	end
	expect(sim:command("pay Ana 5")):toBe("Only a player can do that.")
	expect(balances()):toEqual({ 100, 100 })
end)

test("minting needs a permission", function(sim)
	ana:say("/mint ana 5")
	expect(balances()):toEqual({ 100, 100 })
	sim:grant(ana, "economy.mint")
	ana:say("/mint ana 5")
	ana:say("/mint ana -5")
	expect(balances()):toEqual({ 105, 100 })
end)

test("other mods withdraw all or nothing, and hear of changes", function()
	local heard = {}
	mods.on("economy.changed", function(change)
		table.insert(heard, change)
	end)
	expect(mods.call("economy", "withdraw", ana, 101)):toBe(false)
	expect(mods.call("economy", "withdraw", ana, 100)):toBe(true)
	expect(heard):toEqual({ { id = ana.id, balance = 0, change = -100 } })
	expect(function()
		mods.call("economy", "deposit", ana, -1)
	end):toThrow("whole number")
end)

test("paying yourself is refused", function(sim)
	ana:say("/pay ana 5")
	expect(sim:messages(ana)):toEqual({ "You cannot pay yourself." })
end)

test("a starting balance with a fraction is refused on load", function(sim)
	local _, problem = sim:loadMod("economy", { config = { starting_balance = 9.5 } })
	expect(problem):toContain("`starting_balance` must be a whole number")
end)

test("the balance is on the screen, after a rejoin or restart too, unless that is turned off", function(sim)
	ana:say("/pay bo 30")
	expect({ sim:hud(ana), sim:hud(bo) }):toEqual({ { "70 coins" }, { "130 coins" } })
	sim:removePlayer(ana)
	sim:addPlayer("Ana")
	expect(sim:hud(ana)):toEqual({ "70 coins" })
	sim:restart()
	expect(sim:hud(bo)):toEqual({ "130 coins" })
	assert(sim:loadMod("economy", { config = { show_balance = false } }))
	ana:say("/pay bo 30")
	expect(sim:hud(ana)):toEqual({})
end)

test("the screen is right soon after a flood of payments", function(sim)
	for _ = 1, 2000 do
		mods.call("economy", "deposit", ana, 1)
	end
	sim:advance(1)
	expect(sim:hud(ana)):toEqual({ "2100 coins" })
end)

test("top lists the ten richest players, online or not", function(sim)
	mods.call("economy", "deposit", "the treasury", 5000)
	sim:command("mint Bo 50")
	sim:removePlayer(bo)
	expect(sim:command("top")):toBe("1. Bo: 150 coins\n2. Ana: 100 coins")
	for number = 1, 12 do
		mods.call("economy", "deposit", sim:addPlayer("P" .. number), 100 + number)
	end
	local lines = sim:command("top"):split("\n")
	expect({ #lines, lines[1], lines[10] }):toEqual({ 10, "1. P12: 212 coins", "10. P3: 203 coins" })
end)

test("a balance that version 0.1 stored is shown and ranked", function(sim)
	assert(sim:loadMod("economy", { source = ('storage.set("%s", 777)'):format(bo.id) }))
	assert(sim:loadMod("economy"))
	expect(sim:hud(bo)):toEqual({ "777 coins" })
	expect(sim:command("top")):toContain("1. Bo: 777 coins")
end)
