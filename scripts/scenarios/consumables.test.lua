local h, at = require("./helpers"), vector.create
local ana, bo

local function prepare(sim, consumable, quality)
	sim:define({ items = { thing = { consumable = consumable } } })
	h.hold(ana, "thing", { quality = quality })
end

local function set(player, values)
	for key, value in pairs(values or {}) do
		if key == "healing" or key == "immunity" then
			player:setSkill(key, value)
		else
			player[key] = value
		end
	end
end

local function check(player, values)
	for key, value in pairs(values) do
		expect({ [key] = player[key] }):toEqual({ [key] = value })
	end
end

beforeEach(function(sim)
	ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo", at(3, 0, 0))
end)

-- The name, the item, the player before and after, and the item's quality.
for _, case in ipairs({
	{ "healing rounds 22.5 down to even", { health = 15 }, { health = 10, healing = 7 }, { health = 32 } },
	{ "healing rounds 7.5 up to even", { health = 5 }, { health = 10, healing = 7 }, { health = 18 } },
	{ "food and water truncate", { food = 9, water = 19 }, { food = 0, water = 0 }, { food = 6, water = 14 }, 75 },
	{ "food limits water by default", { food = 30, water = 20 }, { food = 95, water = 0 }, { water = 5 } },
	{ "a drink is not limited", { food = 10, water = 20 }, { food = 100, water = 0 }, { water = 20 } },
	{
		"the limit can be lifted",
		{ food = 30, water = 20, food_constrains_water = false },
		{ water = 0 },
		{ water = 20 },
	},
	{ "immunity halves infection", { virus = 15 }, { immunity = 5 }, { virus = 93 } },
	{ "healing strengthens disinfectant", { disinfectant = 15 }, { virus = 10, healing = 7 }, { virus = 32 } },
	{ "spoiled food infects by its unscaled values", { food = 40, water = 20 }, { immunity = 5 }, { virus = 88 }, 10 },
	{ "quality 50 is not spoiled", { food = 40 }, {}, { virus = 100 }, 50 },
	{
		"energy and warmth add",
		{ energy = 30, warmth = 500 },
		{ stamina = 80, warmth = 1 },
		{ stamina = 100, warmth = 501 },
	},
	{ "oxygen is signed", { oxygen = -30 }, {}, { oxygen = 70 } },
	{ "vision keeps the higher value", { vision = 20 }, { vision = 30 }, { vision = 30 } },
	{ "immunity lessens vision", { vision = 25 }, { immunity = 1 }, { vision = 20 } },
	{ "experience is paid", { experience = 7 }, {}, { xp = 7 } },
	{ "experience never goes below 0", { experience = -7 }, { xp = 3 }, { xp = 0 } },
	{
		"wounds mend",
		{ bleeding = "heal", bones = "heal" },
		{ bleeding = true, broken = true },
		{ bleeding = false, broken = false },
	},
	{ "wounds open", { bleeding = "cut", bones = "break" }, {}, { bleeding = true, broken = true } },
}) do
	test(case[1], function(sim)
		prepare(sim, case[2], case[5])
		set(ana, case[3])
		assert(ana:consume())
		sim:advance(1.02)
		check(ana, case[4])
	end)
end

test("a use ends on the first tick strictly after its time", function(sim)
	prepare(sim, { use_time = 0.7 })
	ana:consume()
	sim:advance(0.7)
	expect({ ana.busy, ana:count("thing") }):toEqual({ true, 1 })
	sim:advance(0.02)
	expect({ ana.busy, ana:count("thing") }):toEqual({ false, 0 })
end)

test("an item may outlast its use, and give rewards", function(sim)
	prepare(sim, { delete_after_use = false, reward_table = "leftovers", reward_min = 2, reward_max = 2 })
	ana:consume()
	sim:advance(1.1)
	expect({ ana:count("thing"), ana:count("empty_can") }):toEqual({ 1, 2 })
end)

for name, interrupt in pairs({
	dying = function()
		ana.health = 0
	end,
	leaving = function(sim)
		sim:removePlayer(ana)
		sim:addPlayer("Ana")
	end,
	["changing the held item"] = function()
		h.hold(ana, "axe")
		ana:equip("thing")
	end,
}) do
	test(name .. " aborts a use with nothing spent", function(sim)
		prepare(sim, { experience = 5 })
		ana:consume()
		sim:advance(0.5)
		interrupt(sim)
		sim:advance(1)
		expect({ ana:count("thing"), ana.xp, ana.busy }):toEqual({ 1, 0, false })
	end)
end

test("a cancelled use applies nothing, keeps the item and unequips it", function(sim)
	prepare(sim, { energy = 9, vision = 9, oxygen = -9, warmth = 9 })
	ana.stamina = 0
	h.cancel("onConsumeRequested")
	ana:consume()
	sim:advance(1.1)
	check(ana, { stamina = 0, vision = 0, oxygen = 100, warmth = 0 })
	expect({ ana:count("thing"), ana.held }):toEqual({ 1 })
end)

test("a mod edits the effects before quality, and hears what really changed", function(sim)
	prepare(sim, { food = 10 }, 50)
	local performed = h.record("onConsumePerformed")
	hooks.on("onConsumeRequested", function(e)
		e.effects.food = e.effects.food * 6
	end)
	ana.food = 80
	ana:consume()
	sim:advance(1.1)
	expect({ performed[1].effects.food, performed[1].changes.food }):toEqual({ 60, 20 })
end)

describe("aid", function()
	local function aid(sim, consumable)
		consumable.aid = true
		prepare(sim, consumable)
		assert(ana:aid(bo))
		sim:advance(1.1)
	end

	test("needs an aid item and a living other player within 3 m", function(sim)
		expect(h.code(h.hold(ana, "apple"):aid(bo))):toBe("wrong_item")
		expect(h.code(h.hold(ana, "bandage"):aid(ana))):toBe("wrong_target")
		expect(h.code(ana:aid(sim:addPlayer("Cy", at(3.01, 0, 0))))):toBe("too_far")
		bo.health = 0
		expect(h.code(ana:aid(bo))):toBe("wrong_target")
	end)

	test("spends nothing if the patient walks away", function(sim)
		assert(h.hold(ana, "bandage"):aid(bo))
		bo.position = at(9, 0, 0)
		sim:advance(2.1)
		expect(ana:count("bandage")):toBe(1)
	end)

	test("heals by the giver's skill, and disinfects and infects by the patient's", function(sim)
		set(ana, { healing = 7, immunity = 0 })
		set(bo, { health = 10, virus = 50, immunity = 5 })
		aid(sim, { health = 10, disinfectant = 20, virus = 10 })
		check(bo, { health = 25, virus = 65 })
	end)

	test("rounds the halves of its experience separately, and pays for each mending", function(sim)
		set(bo, { health = 97, virus = 97, bleeding = true, broken = true })
		aid(sim, { health = 9, disinfectant = 9, bleeding = "heal", bones = "heal" })
		check(ana, { xp = 2 + 2 + 15 + 15, reputation = 4 })
	end)

	test("gives rewards to the patient, and neither oxygen nor a blast", function(sim)
		local blast = { radius = 5, player_damage = 200 }
		aid(sim, { oxygen = -50, explosion = blast, reward_table = "leftovers", reward_min = 1, reward_max = 1 })
		expect({ bo:count("empty_can"), ana:count("empty_can"), bo.oxygen, bo.health }):toEqual({ 1, 0, 100, 100 })
	end)
end)
