local helpers = require("./helpers")
local at = vector.create

local function area(name, x, width)
	return world.addVolume({ kind = "area", name = name, center = at(x, 0, 0), size = at(width, 10, 10) })
end

-- A list that gains "+name" and "-name" as players enter and leave.
local function crossings()
	local seen = {}
	hooks.on("onVolumeEntered", function(e)
		table.insert(seen, "+" .. e.volume.name)
	end)
	hooks.on("onVolumeLeft", function(e)
		table.insert(seen, "-" .. e.volume.name)
	end)
	return seen
end

local ana
beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
end)

describe("a veto", function()
	test("stops every action but walking", function()
		local car = world.spawnVehicle({ position = at(0, 0.5, 3) })
		local drop = world.dropItem("log", 1, at(1, 0, 0))
		ana:give("axe")
		helpers.cancel("onActionRequested")
		local actions = {
			{ "select", 1 },
			{ "swap", 1, 2 },
			{ "drop", 1 },
			{ "pickUp", drop },
			{ "sit", car },
			{ "stand" },
			{ "respawn" },
			{ "say", "hi" },
			{ "look", vector.one },
		}
		for _, action in ipairs(actions) do
			expect(helpers.code(ana[action[1]](ana, table.unpack(action, 2)))):toBe("cancelled")
		end
		assert(ana:walk(at(-1, 0, 0)))
	end)

	test("filters on the action, and names the target", function()
		local tree = world.spawnResource("birch", at(1, 0, 0))
		local targets = {}
		hooks.on("onActionRequested", function(e)
			table.insert(targets, e.target or e.action)
		end, { source = "hit" })
		ana:say("hi")
		ana:hit(tree)
		expect(targets):toEqual({ tree })
	end)

	test("of a step leaves the player where they were, and says why only now and then", function(sim)
		local steps = helpers.record("onMoveRequested", "to")
		helpers.cancel("onMoveRequested", "Frozen.")
		for _ = 1, 5 do
			expect(helpers.code(ana:walk(at(2, 9, 0)))):toBe("cancelled")
		end
		expect({ ana.position, steps[1] }):toEqual({ vector.zero, at(2, 0, 0) })
		expect(sim:messages(ana)):toEqual({ "Frozen." })
	end)

	test("that teleports the walker is not undone by the step", function()
		hooks.on("onMoveRequested", function(e)
			e.player.position = at(50, 0, 0)
		end)
		ana:walk(at(1, 0, 0))
		expect(ana.position):toBe(at(50, 0, 0))
	end)

	test("keeps a weapon out of the hand, whichever way it is drawn", function(sim)
		ana:give("axe")
		ana:give("apple")
		hooks.on("onEquipRequested", function(e)
			if e.item and e.item.asset.isWeapon then
				e:cancel("No weapons.")
			end
		end)
		expect(helpers.code(ana:select(1))):toBe("cancelled")
		expect(helpers.code(ana:equip("axe"))):toBe("cancelled")
		expect(sim:command("as Ana equip axe")):toContain("No weapons.")
		assert(ana:select(2))
		assert(ana:swap(1, 2))
		expect(ana.held):toBe(nil)
	end)

	test("of a death leaves 1 health, whatever the cause", function()
		local lost = helpers.record("onPlayerDamaged", "damage")
		local deaths = helpers.record("onPlayerDied")
		helpers.cancel("onDeathRequested")
		expect(ana:damage(500)):toBe(99)
		ana.health = 0
		expect({ ana.health, lost, deaths, ana:stat("deaths") }):toEqual({ 1, { 99 }, {}, 0 })
	end)

	test("of a respawn starts the wait again, and an edit moves it", function(sim)
		sim:configure({ respawn_delay = 1 })
		hooks.on("onRespawnRequested", function(e)
			e.position = at(7, 0, 7)
		end)
		local veto = helpers.cancel("onRespawnRequested")
		ana.health = 0
		sim:advance(1.5)
		expect(ana.dead):toBe(true)
		veto:remove()
		sim:advance(1)
		expect({ ana.dead, ana.position }):toEqual({ false, at(7, 0, 7) })
	end)
end)

describe("a volume", function()
	test("cannot be stepped through, however thin", function()
		area("wall", 2, 0.001)
		helpers.cancel("onVolumeEnterRequested")
		expect(helpers.code(ana:walk(at(4, 0, 0)))):toBe("cancelled")
		assert(ana:walk(at(1.9, 0, 0)))
	end)

	test("cannot be entered by sitting down in it, and can be left", function()
		area("yard", 3, 3)
		local car = world.spawnVehicle({ position = at(3, 0.5, 0) })
		helpers.cancel("onVolumeEnterRequested")
		expect(helpers.code(ana:sit(car))):toBe("cancelled")
		ana.position = at(2, 0, 4)
		assert(ana:walk(at(0, 0, 4)))
	end)

	test("is entered and left by steps, teleports, leaving and joining", function(sim)
		area("thin", 1, 0.01)
		area("wide", 4, 2)
		local seen = crossings()
		ana:walk(at(4, 0, 0))
		ana:walk(at(4.5, 0, 0))
		expect(seen):toEqual({ "+thin", "-thin", "+wide" })

		table.clear(seen)
		sim:removePlayer(ana)
		ana = sim:addPlayer("Ana")
		ana.position = at(50, 0, 0)
		expect(seen):toEqual({ "-wide", "+wide", "-wide" })

		sim:command("tp Ana 4 0")
		sim:advance(0.02)
		expect(seen[4]):toBe("+wide")
	end)

	test("is entered when it appears around somebody, and left when it goes", function(sim)
		local seen = crossings()
		local dome = area("dome", 0, 4)
		sim:advance(0.02)
		dome:remove()
		sim:advance(0.02)
		expect(seen):toEqual({ "+dome", "-dome" })
	end)

	test("may send on those who enter", function()
		area("portal", 2, 2)
		area("exit", 100, 2)
		local seen = crossings()
		hooks.on("onVolumeEntered", function(e)
			e.player.position = at(100, 0, 0)
		end)
		ana:walk(at(2, 0, 0))
		expect(seen):toEqual({ "+portal", "-portal", "+exit" })
	end)
end)

describe("damage", function()
	test("is reported as dealt, with the weapon, before what it destroys", function(sim)
		local seen = {}
		for _, hook in ipairs({ "onPlayerDamaged", "onPlayerDied", "onBarricadeDamaged", "onResourceDamaged" }) do
			hooks.on(hook, function(e)
				table.insert(seen, ("%s %s %d"):format(hook, e.weapon.name, e.damage))
			end)
		end
		local bo = sim:addPlayer("Bo", at(1, 0, 0))
		bo.health = 10
		helpers.hold(ana, "axe")
		local crate = world.spawnBarricade("crate", at(0, 0.5, 1))
		for _, target in ipairs({ bo, crate, world.spawnResource("birch", at(-1, 0, 0)) }) do
			assert(ana:hit(target))
			sim:advance(1)
		end
		expect(seen):toEqual({
			"onPlayerDamaged axe 10",
			"onPlayerDied axe 30",
			"onBarricadeDamaged axe 20",
			"onResourceDamaged axe 100",
		})
	end)

	test("that ends a barricade is what it had left", function()
		local seen = {}
		hooks.on("onBarricadeDamaged", function(e)
			table.insert(seen, { e.damage, e.barricade.health })
		end)
		local crate = world.spawnBarricade("crate", at(0, 0.5, 1))
		crate:damage(150)
		crate:damage(150)
		expect(seen):toEqual({ { 150, 50 }, { 50, 0 } })
		expect(crate.exists):toBe(false)
	end)

	test("that a weapon cannot do reaches onHitRequested, and no other hook", function()
		local hits = helpers.record("onHitRequested", "target")
		local damages = helpers.record("onDamageBarricadeRequested")
		local near = world.spawnBarricade("sandbags", at(1, 0.4, 0))
		local far = world.spawnBarricade("sandbags", at(9, 0.4, 0))
		helpers.hold(ana, "axe")
		expect(helpers.code(ana:hit(near))):toBe("invulnerable")
		expect(helpers.code(ana:hit(far))):toBe("too_far")
		expect({ hits, damages }):toEqual({ { near }, {} })
	end)
end)

describe("aiming", function()
	test("follows steps, looks and targets", function()
		ana:walk(at(-1, 0, 0))
		expect(ana.facing):toBeCloseTo(at(-1, 0, 0))
		ana:look(ana.eye + at(0, 3, 4))
		expect(ana.facing):toBeCloseTo(at(0, 0.6, 0.8))
		local crate = world.spawnBarricade("crate", at(3, 0.5, 0))
		ana:hit(crate)
		expect(world.raycast(ana.eye, ana.facing, 10).entity):toBe(crate)
	end)

	test("finds a surface, the ground or nothing", function()
		area("air", 2, 1)
		world.spawnBarricade("crate", at(5, 0.5, 0))
		local hit = world.raycast(at(0, 0.5, 0), at(9, 0, 0), 10)
		expect(hit.position):toBeCloseTo(at(4.5, 0.5, 0))
		expect(hit.normal):toBeCloseTo(at(-1, 0, 0))
		expect(world.raycast(at(0, 0.5, 0), at(1, 0, 0), 4)):toBe(nil)
		expect(world.raycast(at(9, 5, 0), at(0, -1, 0), 10)):toEqual({ position = at(9, 0, 0), normal = at(0, 1, 0) })
		expect(function()
			world.raycast(vector.zero, vector.zero, 1)
		end):toThrow("cannot be zero")
	end)
end)
