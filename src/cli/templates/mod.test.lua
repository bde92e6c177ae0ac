test("a player's hit does double damage", function(sim)
	local birch = world.spawnResource("birch", vector.create(2, 0, 0))
	local ana = sim:addPlayer("Ana")
	ana:give("axe")
	ana:equip("axe")

	assert(ana:hit(birch))

	expect(birch.health):toBe(800 - 2 * 100)
end)
