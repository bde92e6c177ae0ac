local ana, bo

local function treat(sim, health)
	bo.health, ana.xp = health, 0
	ana:give("bandage")
	ana:equip("bandage")
	assert(ana:aid(bo))
	sim:advance(2.1)
	return ana.xp
end

beforeEach(function(sim)
	ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo", vector.create(2, 0, 0))
end)

test("the health really restored is paid, on top of the rules' experience", function(sim)
	expect(treat(sim, 90)):toBe(5 + 10)
	expect(mods.call("economy", "balance", ana)):toBe(110)
	expect(sim:messages(ana)):toContain("You earned 15 experience and 10 coins for treating Bo.")
end)

test("a patient pays once in five minutes", function(sim)
	treat(sim, 90)
	expect(treat(sim, 90)):toBe(5)
	sim:advance(300)
	expect(treat(sim, 90)):toBe(15)
end)

test("a healthy patient pays nothing, and the economy is optional", function(sim)
	sim:unloadMod("economy")
	expect(treat(sim, 100)):toBe(0)
	expect(treat(sim, 90)):toBe(15)
	expect(sim:messages(ana)):toContain("You earned 15 experience for treating Bo.")
end)

test("a mark from version 1.0 holds while its timer waits, and no longer", function(sim)
	local source = [[timers.define("forget", print) storage.set("ID", true) timers.schedule("forget", 60, "ID")]]
	assert(sim:loadMod("medic-rewards", { source = (source:gsub("ID", bo.id)) }))
	sim:unloadMod("medic-rewards")
	assert(sim:loadMod("medic-rewards"))
	expect(treat(sim, 90)):toBe(5)
	assert(sim:loadMod("medic-rewards", { source = "timers.cancel('forget')" }))
	sim:unloadMod("medic-rewards")
	assert(sim:loadMod("medic-rewards"))
	expect(treat(sim, 90)):toBe(15)
end)

test("a fraction of a coin is paid on average", function(sim)
	assert(sim:loadMod("medic-rewards", { config = { money_per_health = 0.05, patient_cooldown = 0 } }))
	for _ = 1, 100 do
		treat(sim, 90)
	end
	expect(mods.call("economy", "balance", ana)):toBeCloseTo(150, 20)
end)
