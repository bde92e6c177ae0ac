local h, at = require("./helpers"), vector.create
local ana

local function plant(sim, asset, position)
	asset.health = asset.health or 100
	sim:define({ resources = { plant = asset } })
	return world.spawnResource("plant", position or at(10, 0, 0))
end

local function offsets(tree, name)
	local found = {}
	for _, drop in ipairs(world.dropsNear(tree.position, 500)) do
		if not name or drop.asset.name == name then
			table.insert(found, drop.position - tree.position)
		end
	end
	return found
end

beforeEach(function(sim)
	sim:define({ loot = { logs = { entries = { { item = "log" } } } } })
	ana = sim:addPlayer("Ana")
end)

describe("damage", function()
	test("is clamped to 0-65,535, and the hook fires even for 0", function(sim)
		local tree, seen = plant(sim, { health = 65535 }), h.record("onDamageResourceRequested", "damage")
		expect({ tree:damage(0), tree:damage(-5), tree:damage(0.9), tree:damage(1e9) }):toEqual({ 0, 0, 0, 65535 })
		expect(seen):toEqual({ 0, 0, 0, 65535 })
	end)

	test("does nothing to a stump, and fires no hook", function(sim)
		local tree = plant(sim, {})
		tree:damage(100)
		local seen = h.record("onDamageResourceRequested")
		expect({ tree:damage(5), #seen, #world.resourcesNear(tree.position, 1) }):toEqual({ 0, 0, 0 })
	end)

	test("that is cancelled leaves health unchanged and tells the player", function(sim)
		local tree = plant(sim, {})
		h.cancel("onDamageResourceRequested", "No")
		tree:damage(50, { player = ana })
		expect({ tree.health, sim:messages(ana) }):toEqual({ 100, { "No" } })
	end)

	test("that fells sends the effect, the debris and the death", function(sim)
		plant(sim, { effect = "leaves" }):damage(100, { direction = at(0, 5, 2) })
		local events = sim:events()
		expect({ events[1].event, events[2].name, events[3].debris }):toEqual({ "hit", "leaves", { 0, 0, 100 } })
	end)

	test("that destroys a bush gives nothing", function(sim)
		plant(sim, { forage = true, log = "berries", reward_xp = 9 }):damage(100, { player = ana })
		expect({ h.dropped(), ana.xp }):toEqual({ 0, 0 })
	end)

	test("counts a kill for living players within 300 m", function(sim)
		local near, far, dead =
			sim:addPlayer("Near", at(310, 0, 0)), sim:addPlayer("Far", at(311, 0, 0)), sim:addPlayer("Dead")
		dead.health = 0
		plant(sim, {}):damage(100, { player = ana })
		expect({ near:resourceKills("plant"), far:resourceKills("plant"), dead:resourceKills("plant") }):toEqual({
			1,
			0,
			0,
		})
		expect({ ana:stat("felled"), near:stat("felled") }):toEqual({ 1, 0 })
	end)
end)

describe("drops", function()
	test("of debris lie 2, 3, 4 m along the fall, away from the player", function(sim)
		local tree = plant(sim, { reward_table = "logs", reward_min = 3, reward_max = 3 }, at(0, 0, 10))
		tree:damage(100, { player = ana })
		expect(offsets(tree)):toEqual({ at(0, 2, 2), at(0, 2, 3), at(0, 2, 4) })
	end)

	test("without debris scatter within 2 m", function(sim)
		local tree = plant(sim, { reward_table = "logs", reward_min = 20, reward_max = 20, debris = false })
		tree:damage(100)
		expect(#offsets(tree)):toBe(20)
		for _, offset in ipairs(offsets(tree)) do
			expect(math.max(math.abs(offset.x), math.abs(offset.z))):toBeBetween(0, 2)
			expect(offset.y):toBe(2)
		end
	end)

	test("of the old kind are 3-6 logs in a line and 2-4 sticks in a circle", function(sim)
		local tree, logs, sticks = plant(sim, { log = "log", stick = "stick" }), {}, {}
		for _ = 1, 60 do
			tree:damage(100, { direction = at(1, 0, 0) })
			logs[h.dropped("log")], sticks[h.dropped("stick")] = true, true
			expect({ offsets(tree, "log")[1], offsets(tree, "log")[3] }):toEqual({ at(2, 1, 0), at(6, 1, 0) })
			expect(vector.magnitude(offsets(tree, "stick")[1] - at(0, 1, 0))):toBeCloseTo(3)
			for _, drop in ipairs(world.dropsNear(tree.position, 50)) do
				drop:remove()
			end
			tree:revive()
		end
		expect(logs):toEqual({ [3] = true, [4] = true, [5] = true, [6] = true })
		expect(sticks):toEqual({ [2] = true, [3] = true, [4] = true })
	end)

	test("are multiplied by the rule and the call, and capped at 100 before the hook", function(sim)
		sim:configure({ resource_drops_multiplier = 2 })
		local tree, seen =
			plant(sim, { reward_table = "logs", reward_min = 10, reward_max = 10 }),
			h.record("onRewardsRequested", "items")
		tree:damage(100, { drops = 1.5 })
		tree:revive()
		tree:damage(100, { drops = 50 })
		expect(seen):toEqual({ { { item = "log", count = 30 } }, { { item = "log", count = 100 } } })
	end)

	test("past 100 stack", function(sim)
		hooks.on("onRewardsRequested", function(e)
			e.items = { { item = "log", count = 1234 } }
		end)
		plant(sim, {}):damage(100)
		expect({ #world.dropsNear(vector.zero, 500), h.dropped("log") }):toEqual({ 100, 1234 })
	end)

	test("can be sent to the inventory, or cancelled while the tree still falls", function(sim)
		local tree = plant(sim, { reward_table = "logs", reward_min = 3, reward_max = 3, reward_xp = 5 })
		hooks.on("onRewardsRequested", function(e)
			e.destination = "inventory"
		end)
		tree:damage(100, { player = ana })
		tree:revive()
		h.cancel("onRewardsRequested")
		tree:damage(100, { player = ana })
		expect({ tree.dead, ana:count("log"), h.dropped(), ana.xp }):toEqual({ true, 3, 0, 5 })
	end)

	test("follow the weights of nested tables", function(sim)
		local rare = { entries = { { item = "apple" }, { item = "ore", weight = 0 } } }
		sim:define({
			loot = { rare = rare, mixed = { entries = { { item = "log", weight = 3 }, { table = "rare" } } } },
		})
		local tree = plant(sim, { reward_table = "mixed", reward_min = 100, reward_max = 100 })
		for _ = 1, 10 do
			tree:damage(100)
			tree:revive()
		end
		expect(h.dropped("apple")):toBeBetween(190, 310)
		expect({ h.dropped("ore"), h.dropped() }):toEqual({ 0, 1000 })
	end)
end)

describe("foraging", function()
	local BUSH = { forage = true, log = "berries" }

	test("is refused on a tree, a picked bush, and more than ten times a second", function(sim)
		local first, second = plant(sim, BUSH), plant(sim, BUSH)
		expect(h.code(ana:forage(world.spawnResource("birch", at(3, 0, 0))))):toBe("not_forageable")
		expect({ h.code(ana:forage(first)), h.code(ana:forage(second)) }):toEqual({ "ok", "rate_limited" })
		sim:advance(0.1)
		expect({ h.code(ana:forage(first)), h.code(ana:forage(second)) }):toEqual({ "depleted", "ok" })
	end)

	test("doubles with a chance equal to the mastery of agriculture", function(sim)
		local bush = plant(sim, BUSH)
		for level, range in pairs({ [0] = { 140, 140 }, [2] = { 160, 200 }, [7] = { 280, 280 } }) do
			ana:setSkill("agriculture", level)
			ana:take("berries", ana:count("berries"))
			for _ = 1, 140 do
				assert(ana:forage(bush))
				bush:revive()
				sim:advance(0.1)
			end
			expect(ana:count("berries")):toBeBetween(range[1], range[2])
		end
	end)

	test("that is cancelled leaves the bush", function(sim)
		local bush = plant(sim, BUSH)
		h.cancel("onForageRequested")
		expect({ h.code(ana:forage(bush)), bush.dead, ana.xp }):toEqual({ "cancelled", false, 0 })
	end)

	test("with a full inventory drops the find at the bush", function(sim)
		local bush, seen = plant(sim, BUSH), h.record("onForaged")
		h.fill(ana, "stone")
		assert(ana:forage(bush))
		expect({ offsets(bush), seen[1].items, seen[1].xp }):toEqual({
			{ vector.zero },
			{ { item = "berries", count = 1 } },
			1,
		})
	end)
end)

describe("respawning", function()
	test("never happens with a reset of 1 or less", function(sim)
		local tree = plant(sim, { reset = 1 })
		tree:damage(100)
		sim:advance(600)
		expect({ tree.dead, tree.respawnsIn }):toEqual({ true })
	end)

	test("waits for a player or barricade to leave the stump", function(sim)
		local tree = plant(sim, { reset = 5 })
		tree:damage(100)
		ana.position = tree.position
		sim:advance(10)
		local crate = world.spawnBarricade("crate", at(10, 1.5, 0))
		ana.position = vector.zero
		sim:advance(10)
		expect(tree.dead):toBe(true)
		crate:remove()
		sim:events()
		sim:advance(0.2)
		expect({ tree.health, h.events(sim) }):toEqual({ 100, { "revived" } })
	end)

	test("that is cancelled starts the wait again", function(sim)
		local tree, veto, back =
			plant(sim, { reset = 5 }), h.cancel("onResourceRespawnRequested"), h.record("onResourceRespawned")
		tree:damage(100)
		sim:advance(6)
		veto:remove()
		sim:advance(3.9)
		expect(#back):toBe(0)
		sim:advance(0.2)
		expect(#back):toBe(1)
	end)

	test("by reset covers one region or the world, outside the classic grid too", function(sim)
		local trees, resets =
			{ plant(sim, {}, at(0, 0, 0)), plant(sim, {}, at(-1, 0, 0)), plant(sim, {}, at(9000, 0, 0)) },
			h.record("onResourcesReset")
		for _, tree in ipairs(trees) do
			tree:damage(100)
		end
		expect({ world.region(trees[2].position), world.region(trees[3].position) }):toEqual({ { 31, 32 }, { 102, 32 } })
		expect({ world.resetResources({ 32, 32 }), trees[1].dead, trees[2].dead }):toEqual({ 1, false, true })
		expect({ world.resetResources(), #resets }):toEqual({ 2, 2 })
	end)
end)
