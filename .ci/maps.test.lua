-- Needs the Washington map as `--map`, and all of the game's assets as `--content`.
local at = vector.create

local function place(name)
	for _, location in ipairs(world.locations()) do
		if location.name == name then
			return location.position
		end
	end
	error(name .. " is not on the map")
end

local function withCanteen(sim, position)
	local ana = sim:addPlayer("Ana", position)
	ana:give("Canteen")
	assert(ana:equip("Canteen"))
	return ana
end

test("a canteen is filled from the sea", function(sim)
	local point = at(-950, 25, 0)
	while world.groundHeight(point.x, point.z) > 24 do
		point = point + at(10, 0, 0)
	end
	local ana = withCanteen(sim, point)
	assert(ana:refill(point))
	expect(ana:inventory()[1].waterType):toBe("salty")
end)

test("a canteen is filled from a well", function(sim)
	local well = world.waterObjectsNear(place("Seattle"), 3000)[1]
	local ana = withCanteen(sim, well.position + at(2, 0, 0))
	assert(ana:refill(well))
	expect({ ana:inventory()[1].waterType, well.amount }):toEqual({ "dirty", well.capacity - 1 })
end)

test("loot lies in Seattle", function(sim)
	local ana = sim:addPlayer("Ana")
	sim:configure({ loot_chance = 0.35 })
	sim:advance(1)
	expect(#world.dropsNear(vector.zero, 3000)):toBeBetween(950, 1007)
	sim:command("teleport Ana Seattle")
	expect(vector.magnitude(ana.position - at(-304.379, 38.331, -133.362))):toBeBetween(0, 0.5)
	for _, drop in ipairs(world.dropsNear(ana.position, 100)) do
		ana.position = at(drop.position.x, world.groundHeight(drop.position.x, drop.position.z), drop.position.z)
		ana:pickUp(drop)
	end
	expect(#ana:inventory()):toBeBetween(10, 42)
end)

test("an airdrop is opened", function(sim)
	assert(sim:loadMod("airdrops", { config = { countdown = 1 } }))
	local ana = sim:addPlayer("Ana")
	sim:command("airdrop")
	sim:advance(2)
	local crate = world.barricadesNear(sim:markers(ana)[1].position, 2)[1]
	ana.position = crate.position + at(3, 0, 0)
	assert(ana:use(crate))
	expect(#ana.opened:items()):toBeBetween(5, 49)
end)
