local at = vector.create

local function blast(damage)
	world.explode({ position = at(0, 0.5, 0), radius = 20, barricadeDamage = damage })
end

test("a blast hits every member of a pile, and the pile shields what is behind it", function()
	local pile = {}
	for index = 1, 600 do
		pile[index] = world.spawnBarricade("crate", at(5.5, 0.5, 0))
	end
	local behind = world.spawnBarricade("crate", at(9, 0.5, 0))
	local aside = world.spawnBarricade("crate", at(0, 0.5, 10.5))
	blast(100)
	expect({ pile[1].health, pile[600].health, behind.health, aside.health }):toEqual({ 125, 125, 200, 150 })
end)

test("a shield works in every direction", function()
	local hidden = {}
	for degrees = 0, 345, 15 do
		local out = at(math.sin(math.rad(degrees)), 0, math.cos(math.rad(degrees)))
		world.addSolid({ center = out * 9 + at(0, 0.5, 0), size = at(1.4, 1.4, 1.4) })
		table.insert(hidden, world.spawnBarricade("crate", out * 12 + at(0, 0.5, 0)))
	end
	world.addSolid({ center = at(0, 4, 0), size = at(1, 1, 1) })
	table.insert(hidden, world.spawnBarricade("crate", at(0, 8, 0)))
	blast(100)
	for _, crate in hidden do
		expect(crate.health):toBe(200)
	end
end)

test("what a hook puts up during a blast shields the rest", function()
	world.spawnBarricade("glass", at(3, 0.5, 0))
	local behind = world.spawnBarricade("crate", at(9, 0.5, 0))
	hooks.on("onBarricadeDestroyed", function()
		world.addSolid({ center = at(6, 0.5, 0), size = at(1, 4, 4) })
	end)
	blast(200)
	expect({ world.countBarricades(), behind.health }):toEqual({ 1, 200 })
end)
