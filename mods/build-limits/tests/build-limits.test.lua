local at = vector.create
local ana

-- Tries to build on new ground, and returns the reason if a mod refuses.
local function build(sim, item, height)
	ana.position = at(ana.position.x + 10, height or 0, 0)
	ana:give(item)
	ana:equip(item)
	assert(ana:place(ana.position + at(2.5, 0, 0)))
	sim:advance(1.1)
	return sim:messages(ana)[1]
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
	local tiers = { { permission = "build.vip", count = 3 } }
	assert(sim:loadMod("build-limits", { config = { count = 2, items = { bed = 1 }, tiers = tiers } }))
end)

test("the count follows permissions, and a removed piece frees its place", function(sim)
	expect({ build(sim, "crate"), build(sim, "crate") }):toEqual({})
	expect(build(sim, "crate")):toBe("You may own only 2 barricades.")
	sim:grant(ana, "build.vip")
	expect(build(sim, "crate")):toBe(nil)
	expect(build(sim, "crate")):toContain("only 3")
	world.barricadesNear(ana.position, 100)[1]:remove()
	expect(build(sim, "crate")):toBe(nil)
	sim:grant(ana, "build.unlimited")
	expect(build(sim, "crate")):toBe(nil)
end)

test("an item has a limit of its own", function(sim)
	build(sim, "bed")
	expect(build(sim, "bed")):toBe("You may own only 1 of those.")
	expect({ ana:count("bed"), world.countBarricades(ana) }):toEqual({ 1, 1 })
end)

test("nothing is built high above the ground", function(sim)
	world.addSolid({ center = at(10, 15, 0), size = at(8, 30, 8) })
	expect(build(sim, "crate", 30)):toBe("You may build only 30 m above the ground.")
end)

test("the operator's limit wins in any letter case", function(sim)
	assert(sim:loadMod("build-limits", { config = { items = { BED = 4 } } }))
	for _ = 1, 4 do
		expect(build(sim, "bed")):toBe(nil)
	end
	expect(build(sim, "bed")):toContain("only 4")
end)

test("a tier without a count is refused on load", function(sim)
	local _, problem = sim:loadMod("build-limits", { config = { tiers = { { permission = "a" } } } })
	expect(problem):toContain("`tiers.1.count` is missing")
end)
