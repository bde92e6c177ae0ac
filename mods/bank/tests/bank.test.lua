local ana, id

local function money(sim)
	return { wallet = mods.call("economy", "balance", id), bank = sim:clusterGet("bank", id) }
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
	id = ana.id
end)

test("a deposit moves money to the bank", function(sim)
	ana:say("/deposit 30")
	ana:say("/bank")
	sim:advance(0.1)
	expect(money(sim)):toEqual({ wallet = 70, bank = 30 })
	local told = sim:messages(ana)
	expect(told):toContain("You deposited 30 coins, and have 30 in the bank.")
	expect(told):toContain("You have 30 coins in the bank.")
end)

test("what another server took in can be withdrawn here, but only once", function(sim)
	sim:clusterSet("bank", id, 50)
	ana:say("/withdraw 40")
	ana:say("/withdraw 40")
	sim:advance(0.1)
	expect(money(sim)):toEqual({ wallet = 140, bank = 10 })
	expect(sim:messages(ana)):toContain("You have only 10 coins in the bank.")
end)

test("a withdrawal is paid after an outage, a restart and the player's leaving", function(sim)
	sim:clusterSet("bank", id, 50)
	sim:cluster({ away = true })
	ana:say("/withdraw 50")
	sim:removePlayer(ana)
	sim:restart()
	sim:cluster({ away = false })
	sim:advance(0.1)
	expect(money(sim)):toEqual({ wallet = 150, bank = 0 })
end)

test("a full queue takes no money, and a balance cannot be read in an outage", function(sim)
	sim:cluster({ away = true, queue = 1 })
	for _, line in { "/deposit 10", "/deposit 20", "/bank" } do
		ana:say(line)
	end
	sim:advance(0.1)
	local closed = "The bank cannot be reached; try again later."
	expect(sim:messages(ana)):toEqual({ closed, closed })
	sim:cluster({ away = false })
	expect(money(sim)):toEqual({ wallet = 90, bank = 10 })
end)

test("a deposit that the account cannot hold comes back", function(sim)
	sim:clusterSet("bank", id, 2 ^ 53 - 1)
	ana:say("/deposit 5")
	sim:advance(0.1)
	expect(money(sim)):toEqual({ wallet = 100, bank = 2 ^ 53 - 1 })
end)

test("no amount makes or loses money", function(sim)
	for _, amount in { "101", "0", "-5", "2.5", "1e30", "nan" } do
		ana:say("/deposit " .. amount)
		ana:say("/withdraw " .. amount)
	end
	sim:advance(0.1)
	expect(money(sim)):toEqual({ wallet = 100 })
	expect(sim:command("deposit 5")):toBe("Only a player can do that.")
end)
