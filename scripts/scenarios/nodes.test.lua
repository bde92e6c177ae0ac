local h, at = require("./helpers"), vector.create
local ana, rock

local function harvest(sim)
	assert(ana:harvest(rock))
	sim:advance(2.02)
	return ana:count("stone")
end

beforeEach(function(sim)
	sim:define({ loot = { stone = { entries = { { item = "stone", min = 2, max = 2 } } } } })
	ana, rock = sim:addPlayer("Ana"), world.spawnNode("rock", at(2, 0, 0))
end)

test("holding takes a harvest, wears the tool and reports the tags", function(sim)
	local done = h.record("onHarvested")
	h.hold(ana, "pickaxe")
	expect({ harvest(sim), ana.held.quality, rock.remaining }):toEqual({ 2, 99, 2 })
	local e = done[1]
	expect({ e.method, e.tool.name, e.tags, e.remaining }):toEqual({ "hold", "pickaxe", { "resource.stone" }, 2 })
end)

test("every fourth hit is a harvest", function(sim)
	local methods, counts = h.record("onHarvested", "method"), {}
	h.hold(ana, "pickaxe")
	for hit = 1, 8 do
		assert(ana:hit(rock))
		counts[hit] = ana:count("stone")
		sim:advance(0.6)
	end
	expect({ counts, methods }):toEqual({ { 0, 0, 0, 2, 2, 2, 2, 4 }, { "hit", "hit" } })
end)

test("a node takes only the methods that it has", function()
	h.hold(ana, "steel_pickaxe")
	expect(h.code(ana:harvest(world.spawnNode("ore_vein", at(-2, 0, 0))))):toBe("wrong_target")
	expect(h.code(ana:hit(world.spawnNode("reeds", at(0, 0, 2))))):toBe("wrong_target")
end)

test("a node is reached from 3 m, also when the hold ends", function(sim)
	assert(h.hold(ana, "pickaxe"):harvest(rock))
	ana.position = at(-2, 0, 0)
	sim:advance(2.1)
	expect({ rock.remaining, h.code(ana:harvest(rock)) }):toEqual({ 3, "too_far" })
end)

test("the reason names the tool and tier", function(sim)
	sim:define({ nodes = { tree = { min_tier = 2 } } })
	local tree = world.spawnNode("tree", at(-2, 0, 0))
	expect({ h.hold(ana, "axe"):harvest(tree) }):toEqual({ false, "needs_tool", "Needs: Axe (tier 2)" })
	expect(h.code(h.hold(ana, "steel_axe"):harvest(tree))):toBe("ok")
end)

test("a tool counts in the hand, then in equipment, but never elsewhere in the hotbar", function(sim)
	ana:give("steel_pickaxe")
	expect(h.code(h.hold(ana, "apple"):harvest(rock))):toBe("needs_tool")
	ana:wear("steel_pickaxe")
	expect(harvest(sim)):toBe(3)
	h.hold(ana, "pickaxe")
	expect(harvest(sim)):toBe(3 + 2)
end)

test("what does not fit drops beside the node", function(sim)
	h.fill(h.hold(ana, "pickaxe"), "log")
	harvest(sim)
	local drop = world.dropsNear(rock.position, 5)[1]
	expect({ drop.asset.name, drop.count }):toEqual({ "stone", 2 })
	expect(vector.magnitude(drop.position - rock.position)):toBeCloseTo(1)
end)

test("a cancelled harvest neither takes nor wears", function(sim)
	h.cancel("onHarvestRequested")
	h.hold(ana, "pickaxe")
	expect({ harvest(sim), rock.remaining, ana.held.quality }):toEqual({ 0, 3, 100 })
end)

test("two players cannot share the last harvest", function(sim)
	local bo = sim:addPlayer("Bo", at(4, 0, 0))
	rock.remaining = 1
	assert(h.hold(ana, "pickaxe"):harvest(rock) and h.hold(bo, "pickaxe"):harvest(rock))
	sim:advance(2.1)
	expect({ ana:count("stone"), bo:count("stone"), bo.held.quality }):toEqual({ 2, 0, 100 })
end)

test("it passes three stages, and grows back one harvest at a time", function(sim)
	local stages = h.record("onStageChanged", "stage")
	h.hold(ana, "pickaxe")
	expect({ harvest(sim), harvest(sim), harvest(sim), h.code(ana:harvest(rock)) }):toEqual({ 2, 4, 6, "depleted" })
	expect(rock.regrowsIn):toBeCloseTo(45 - 4.04)
	sim:advance(45)
	expect(rock.remaining):toBe(1)
	sim:advance(90)
	expect({ stages, rock.regrowsIn }):toEqual({ { "partial", "exhausted", "partial", "full" } })
end)

test("regrowth follows the game clock, and catches up", function(sim)
	rock.remaining = 0
	sim:command("clock pause")
	sim:advance(100)
	expect(rock.regrowsIn):toBe(45)
	sim:command("clock 5000")
	sim:advance(0.02)
	expect({ rock.remaining, rock.regrowsIn }):toEqual({ 2, 35 })
end)

test("a save keeps the remaining wait", function(sim)
	rock.remaining = 1
	sim:advance(20)
	sim:restart()
	expect({ rock.remaining, rock.regrowsIn }):toEqual({ 1, 25 })
end)

test("the console spawns nodes and grants tools", function(sim)
	sim:command("spawn tree -2 0")
	sim:command("give Ana axe")
	sim:command("as Ana equip axe")
	expect(sim:command("as Ana harvest tree")):toBe("Begun.")
	sim:advance(1.6)
	expect(ana:count("wood")):toBeBetween(2, 4)
end)
