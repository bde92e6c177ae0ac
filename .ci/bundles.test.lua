-- Needs the game's own assets, as `--content`.
local at = vector.create

test("chewing gum fells a tree and kills its eater", function(sim)
	local ana, pine = sim:addPlayer("Ana"), world.spawnResource("Pine_1", at(2, 0, 0))
	ana:give("Chewing_Gum")
	ana:equip("Chewing_Gum")
	assert(ana:consume())
	sim:advance(1.1)
	expect({ pine.dead, ana.dead, ana:count("Chewing_Gum") }):toEqual({ true, true, 0 })
end)

local SLOTS =
	{ fortification = "window", shutter = "window", glass = "window", door = "door", gate = "gate", hatch = "hatch" }
local ON_WALLS = { torch = true, storage_wall = true, sign_wall = true, cage = true, barricade_wall = true }

for _, item in ipairs(assets.items()) do
	if item.build then
		test(("%s (%s) can be placed"):format(item.name, item.build), function(sim)
			local ana, range = sim:addPlayer("Ana"), item:definition().barricade.range
			local point = at(math.sqrt(math.min(range, 12) ^ 2 - 1.75 ^ 2) - 0.1, 0, 0)
			world.addVolume({ kind = "nav", center = vector.zero, size = at(50, 50, 50) })
			sim:layout({ ground = item.build == "oil" and "oil" or "soil" })
			if SLOTS[item.build] then
				point = at(3, 1.5, 0)
				world.addSlot({
					kind = SLOTS[item.build],
					center = point,
					size = at(1.2, 2, 0.2),
					rotation = at(0, 90, 0),
				})
			elseif ON_WALLS[item.build] then
				point = at(3, 1.75, 0)
				world.addSolid({ center = at(3.5, 2, 0), size = at(1, 4, 4) })
			end
			ana:give(item)
			ana:equip(item)
			expect({ ana:place(point) }):toEqual({ true })
			sim:advance(1.1)
			expect({ ana:count(item), world.countBarricades() + #world.vehiclesNear(point, 9) }):toEqual({ 0, 1 })
		end)
	end
end
