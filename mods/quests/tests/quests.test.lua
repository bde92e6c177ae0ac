local at = vector.create
local ana

local function fell(asset)
	world.spawnResource(asset, at(5, 0, 0)):damage(5000, { player = ana })
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
end)

test("progress shows, survives a restart, and ends in the rewards", function(sim)
	fell("birch")
	sim:restart()
	expect(sim:hud(ana)):toEqual({ "100 coins", "Quest: Fell two trees (1/2)" })
	fell("berry_bush")
	expect(ana.xp):toBe(4)
	fell("birch")
	expect({ ana.xp, mods.call("economy", "balance", ana) }):toEqual({ 18, 120 })
	expect(sim:hud(ana)):toEqual({ "120 coins", "Quest: Pick berries (0/5)" })
end)

test("only the quest's goal and asset count, and the chain ends", function(sim)
	local quests = {
		{ title = "Berries", goal = "forage", asset = "Berry_Bush", count = 1, item = "stew" },
		{ title = "Reeds", goal = "harvest", count = 1 },
	}
	assert(sim:loadMod("quests", { config = { quests = quests } }))
	for _, asset in ipairs({ "mushroom_patch", "berry_bush", "berry_bush" }) do
		expect(ana:count("stew")):toBe(ana:count("berries"))
		assert(ana:forage(world.spawnResource(asset, at(5, 0, 0))))
		sim:advance(0.2)
	end
	assert(ana:harvest(world.spawnNode("reeds", at(1.5, 0, 0))))
	sim:advance(1.1)
	expect({ ana:count("stew"), sim:hud(ana) }):toEqual({ 1, { "100 coins" } })
	expect(sim:messages(ana)):toEqual({ "Quest finished: Berries", "Your reward: Stew.", "Quest finished: Reeds" })
end)

test("a player is told what a quest pays, before and after", function(sim)
	ana:say("/quest")
	expect(sim:messages(ana)):toEqual({
		"Quest: Fell two trees (0/2)",
		'"Fell two trees" pays 10 experience, 20 coins.',
	})
	fell("birch")
	fell("birch")
	expect(sim:messages(ana)):toEqual({
		"Quest finished: Fell two trees",
		"Your reward: 10 experience, 20 coins.",
		'"Pick berries" pays 20 coins, Stew.',
	})
end)

test("a quest for something that the world lacks is logged", function(sim)
	world.spawnResource("birch", at(900, 0, 0))
	assert(ana:forage(world.spawnResource("berry_bush", at(3, 0, 0))))
	sim:logs()
	assert(sim:loadMod("quests"))
	local logs = table.concat(sim:logs(), "\n")
	expect(logs):toContain('"Quarry stone" cannot be finished: the world has no rock to harvest')
	expect(select(2, logs:gsub("cannot be finished", ""))):toBe(1)
end)

test("a reward with a fraction is refused on load", function(sim)
	local quests = { { title = "Wood", goal = "fell", count = 1, money = 2.5 } }
	expect(select(2, sim:loadMod("quests", { config = { quests = quests } }))):toContain(
		"`quests.1.money` must be a whole"
	)
end)
