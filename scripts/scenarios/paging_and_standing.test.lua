local at = vector.create

describe("world.barricades", function()
	test("gives pages in order across assets, even after a piece that has gone", function()
		local pieces = {}
		for index = 1, 7 do
			pieces[index] = world.spawnBarricade(index % 3 == 0 and "crate" or "sandbags", at(index * 3, 1, 0))
		end
		expect(world.barricades({ limit = 3 })):toEqual({ pieces[1], pieces[2], pieces[3] })
		pieces[3]:remove()
		expect(world.barricades({ after = pieces[3].id, limit = 3 })):toEqual({ pieces[4], pieces[5], pieces[6] })
		expect(world.barricades({ after = pieces[1].id, limit = 1, asset = "crate" })):toEqual({ pieces[6] })
		expect(world.barricades({ after = pieces[7].id })):toEqual({})
	end)
end)

describe("world.standingSpot", function()
	test("finds the ground from above and from below", function()
		expect(world.standingSpot(at(5, 40, 5))):toBe(at(5, 0, 5))
		expect(world.standingSpot(at(5, -3, 5))):toBe(at(5, 0, 5))
	end)

	test("finds the floor under a roof, the roof, and a step up", function()
		world.addSolid({ center = at(0, 2.75, 0), size = at(4, 0.5, 4) })
		world.addSolid({ center = at(10, 0.25, 0), size = at(4, 0.5, 4) })
		expect(world.standingSpot(at(0, 0, 0))):toBe(at(0, 0, 0))
		expect(world.standingSpot(at(0, 9, 0))):toBeCloseTo(at(0, 3, 0))
		expect(world.standingSpot(at(10, 0, 0))):toBeCloseTo(at(10, 0.5, 0))
	end)

	test("is nil inside a solid, piece or vehicle, and under a low roof", function()
		world.addSolid({ center = at(0, 0, 0), size = at(8, 40, 8) })
		world.spawnBarricade("crate", at(10, 0.5, 0))
		world.spawnVehicle({ position = at(20, 0.5, 0) })
		world.addSolid({ center = at(30, 1.5, 0), size = at(4, 0.2, 4) })
		for x = 0, 30, 10 do
			expect(world.standingSpot(at(x, 0, 0))):toBe(nil)
		end
	end)
end)
