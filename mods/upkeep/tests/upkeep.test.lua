local CONFIG = { config = { interval = 60 } }
local ana

local function crateAt(x, options)
	return world.spawnBarricade("crate", vector.create(x, 0.5, 0), options or { owner = ana })
end

beforeEach(function(sim)
	assert(sim:loadMod("upkeep", CONFIG))
	ana = sim:addPlayer("Ana")
end)

test("storage nearby pays for each piece, until it is empty", function(sim)
	local store = crateAt(3)
	local other = crateAt(6)
	store.container:give("log", 3)

	sim:advance(61)
	expect({ store.container:count("log"), store.health, other.health }):toEqual({ 1, 200, 200 })
	sim:advance(60)
	expect({ store.container:count("log"), store.health, other.health }):toEqual({ 0, 200, 180 })
end)

test("a team's storage pays, but not a stranger's or a distant one", function(sim)
	local store = crateAt(3, { owner = ana, group = "red" })
	store.container:give("log", 10)
	local bo = sim:addPlayer("Bo")
	local friends = crateAt(5, { owner = bo, group = "red" })
	local strangers = crateAt(7, { owner = bo })
	local distant = crateAt(30)

	sim:advance(61)

	expect({ friends.health, strangers.health, distant.health }):toEqual({ 200, 180, 180 })
	expect(store.container:count("log")):toBe(8)
end)

test("an unpaid piece falls and drops its contents, and the owner is told once a round", function(sim)
	local store = crateAt(3)
	crateAt(6)
	store.container:give("stone", 4)

	sim:advance(61)
	expect(#sim:messages(ana)):toBe(1)
	sim:advance(9 * 60)

	expect(store.exists):toBe(false)
	expect(world.dropsNear(vector.create(3, 0, 0), 2)[1].count):toBe(4)
end)

test("crops and pieces without an owner are free", function(sim)
	local wild = crateAt(3, {})
	local crop = world.spawnBarricade("seedling", vector.create(6, 0, 0), { owner = ana })
	local health = crop.health
	sim:advance(61)
	expect({ wild.health, crop.health }):toEqual({ 200, health })
end)

test("a reload and a restart in the middle of a round charge each piece once", function(sim)
	for x = 1, 55 do
		crateAt(x * 2)
	end
	sim:advance(60.02)
	expect(world.barricades()[1].health):toBe(180)
	expect(world.barricades()[55].health):toBe(200)

	assert(sim:loadMod("upkeep", CONFIG))
	sim:advance(0.02)
	sim:restart()
	sim:advance(1)

	for _, piece in ipairs(world.barricades()) do
		expect(piece.health):toBe(180)
	end
end)

test("the command says whether a piece is paid for", function(sim)
	local store = crateAt(3)
	ana:look(store.position)
	ana:say("/upkeep")
	expect(sim:messages(ana)[2]):toContain("no storage nearby")
	store.container:give("log")
	ana:say("/upkeep")
	expect(sim:messages(ana)[2]):toContain(": storage nearby holds")
	expect(sim:command("upkeep")):toContain("next in 1 min")
end)

test("a misspelt build type is refused", function(sim)
	local loaded, problem = sim:loadMod("upkeep", { config = { free = { "fram" } } })
	expect(loaded):toBe(false)
	expect(problem):toContain("`free` takes build types")
end)
