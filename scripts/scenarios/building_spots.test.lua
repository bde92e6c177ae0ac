local h, at = require("./helpers"), vector.create
local ana

local FLOOR, WALL, CEILING = at(0, 0, -2.5), at(3, 1.75, 0), at(0, 3, 2)

-- Returns the pose that a piece of a build type would get, or the refusal.
local function try(sim, build, point, rotation)
	local barricade = { build = build, health = 1, range = 6, radius = 0.2, offset = 0.25, size = { 0.4, 0.4, 0.4 } }
	sim:define({ items = { piece = { barricade = barricade } } })
	local preview = ana:preview(point, { item = "piece", rotation = rotation })
	return preview.code or preview
end

local function slot(kind, center, size, rotation)
	world.addSlot({ kind = kind, center = center, size = size or at(1.2, 2, 0.2), rotation = rotation })
	return center
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
	world.addSolid({ center = at(3.5, 3, 0), size = at(1, 6, 2) })
	world.addSolid({ center = at(0, 3.1, 2), size = at(2, 0.2, 2) })
	world.addVolume({ kind = "nav", center = vector.zero, size = at(50, 50, 50) })
end)

-- The build types, and what happens on the floor, on a wall and on a ceiling.
for builds, expected in pairs({
	["barricade tank library barrel_rain vehicle bed storage mannequin sentry generator spot campfire oven"] = "ok needs_floor needs_floor",
	["claim spike safezone oxygenator beacon sign stereo farm"] = "ok needs_floor needs_floor",
	["torch storage_wall sign_wall cage barricade_wall"] = "needs_wall ok needs_wall",
	["wire freeform sentry_freeform charge clock note"] = "ok ok ok",
	["fortification shutter glass door gate hatch"] = "needs_slot needs_slot needs_slot",
	oil = "needs_oil needs_floor needs_floor",
	ladder = "ok ok needs_wall",
}) do
	for _, build in ipairs(builds:split(" ")) do
		test(build .. " on floor, wall and ceiling: " .. expected, function(sim)
			local results = {}
			for place, point in ipairs({ FLOOR, WALL, CEILING }) do
				local result = try(sim, build, point)
				results[place] = type(result) == "string" and result or "ok"
			end
			expect(table.concat(results, " ")):toBe(expected)
		end)
	end
end

for build, kind in pairs({
	fortification = "window",
	shutter = "window",
	glass = "window",
	door = "door",
	gate = "gate",
	hatch = "hatch",
}) do
	test(build .. " goes only in a " .. kind .. " slot, and only once", function(sim)
		expect(try(sim, build, slot(kind == "door" and "gate" or "door", at(0, 1.5, -3)))):toBe("needs_slot")
		local center = slot(kind, at(-3, 1.5, 0), nil, at(0, 90, 0))
		local pose = try(sim, build, center)
		expect(pose.position):toBeCloseTo(center, kind == "window" and 0.26 or 0.001)
		world.spawnBarricade("piece", pose.position)
		expect(try(sim, build, center)):toBe("blocked")
	end)
end

test("a door faces away from its builder, and needs room to swing", function(sim)
	local center = slot("door", at(0, 1.5, -3))
	expect(math.abs(try(sim, "door", center).rotation.y)):toBeCloseTo(180, 0.01)
	world.spawnBarricade("crate", at(0.6, 1.5, -4.2))
	expect(try(sim, "door", center)):toBe("door_swing")
end)

test("a hatch opens towards its builder", function(sim)
	local center = slot("hatch", at(-3, 0.2, 0), at(1, 0.2, 1))
	expect(try(sim, "hatch", center).rotation.y):toBeCloseTo(90, 0.01)
	ana.position = at(-3, 0, -3)
	expect(math.abs(try(sim, "hatch", center).rotation.y)):toBeCloseTo(180, 0.01)
end)

test("a slot behind a wall is out of sight", function(sim)
	expect(try(sim, "door", slot("door", at(5, 1.75, 0)))):toBe("needs_slot")
end)

test("a ladder snaps to a climb slot, stands 2.125 m up, or needs room beside it on a wall", function(sim)
	expect(try(sim, "ladder", slot("climb", at(-3, 2, 0)) + at(0, 0.5, 0)).position):toBe(at(-3, 2, 0))
	expect(try(sim, "ladder", FLOOR).position):toBeCloseTo(at(0, 2.125, -2.5))
	world.addSolid({ center = at(2.7, 1.75, 0.65), size = at(0.5, 1, 0.2) })
	expect(try(sim, "ladder", WALL)):toBe("blocked")
end)

test("a floor piece is lifted along a gentle slope's normal, and straight up from a steep one", function(sim)
	for _, case in ipairs({ { 30, -3, at(0.125, 0.2165, 0) }, { 60, -5, at(0, 0.25, 0) } }) do
		local ramp =
			world.addSolid({ center = at(case[2], 1.75, 0), size = at(4, 0.001, 4), rotation = at(0, 0, -case[1]) })
		sim:define({
			items = { pin = { barricade = { build = "storage", range = 6, offset = 0.25, size = { 0.1, 0.1, 0.1 } } } },
		})
		expect(ana:preview(ramp.position, { item = "pin" }).position):toBeCloseTo(ramp.position + case[3], 0.01)
		ramp:remove()
	end
end)

test("a wall piece faces out of the wall", function(sim)
	local pose = try(sim, "torch", WALL)
	expect(pose.position):toBeCloseTo(at(2.75, 1.75, 0))
	expect(pose.rotation.y):toBeCloseTo(-90, 0.01)
end)

test("a freeform piece sinks and turns about three axes, and others only about y", function(sim)
	expect(try(sim, "freeform", FLOOR).position):toBeCloseTo(at(0, 0.125, -2.5))
	expect(try(sim, "freeform", FLOOR, at(10, 20, 30)).rotation):toBeCloseTo(at(10, 200, 30), 0.01)
	expect(try(sim, "storage", FLOOR, at(10, 20, 30)).rotation):toBeCloseTo(at(0, 200, 0), 0.01)
end)

test("a charge lies flat against a wall", function(sim)
	local rotation = try(sim, "charge", WALL).rotation
	expect(math.max(math.abs(rotation.x), math.abs(rotation.z))):toBeCloseTo(90, 0.1)
end)

test("a farm needs soil or a planter, unless it ignores soil", function(sim)
	sim:layout({ ground = "plain" })
	expect(try(sim, "farm", FLOOR)):toBe("needs_soil")
	world.addSolid({ center = at(-3, 0.25, 0), size = at(2, 0.5, 2), material = "soil" })
	expect(try(sim, "farm", at(-3, 0.5, 0)).ok):toBe(true)
	sim:define({ items = { piece = { barricade = { ignore_soil_restrictions = true } } } })
	expect(try(sim, "farm", FLOOR).ok):toBe(true)
end)

test("an oil pump needs oil in the terrain itself", function(sim)
	world.addVolume({ kind = "ground", material = "oil", center = vector.zero, size = at(20, 4, 20) })
	world.addSolid({ center = at(-3, 0.25, 0), size = at(2, 0.5, 2), material = "oil" })
	expect({ try(sim, "oil", FLOOR).ok, try(sim, "oil", at(-3, 0.5, 0)) }):toEqual({ true, "needs_oil" })
end)

test("a vehicle needs a clear sky, and becomes a vehicle", function(sim)
	local roof = world.addSolid({ center = at(-6, 0.45, 0), size = at(0.4, 0.05, 0.4) })
	expect(h.code(h.hold(ana, "cart"):place(at(-6, 0, 0)))):toBe("blocked")
	roof:remove()
	assert(ana:place(at(-6, 0, 0)))
	sim:advance(1.1)
	expect({ #world.vehiclesNear(vector.zero, 9), world.countBarricades(), ana:count("cart") }):toEqual({ 1, 0, 0 })
end)

test("the ray ends at the asset's range, and nothing goes beyond 16 m", function(sim)
	sim:define({ items = { pole = { barricade = { range = 100 } } } })
	expect({ try(sim, "storage", at(-7, 0, 0)), try(sim, "storage", at(-1, 4, 0)) }):toEqual({ "too_far", "no_surface" })
	expect({ ana:preview(at(-15, 0, 0), { item = "pole" }).ok, ana:preview(at(-16, 0, 0), { item = "pole" }).code }):toEqual({
		true,
		"too_far",
	})
end)
