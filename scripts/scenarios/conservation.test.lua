-- Random play under a mod that cancels, throws, kills and robs in the middle of hooks. The books must still balance.
local at = vector.create

local CONTENT = {
	items = { pill = { consumable = { experience = 1, aid = true, use_time = 0.2, aid_time = 0.2 } } },
	loot = { fiber = { entries = { { item = "fiber", min = 2, max = 2 } } } },
	nodes = { reeds = { harvests = 500, hold_time = 0.2, hits_per_harvest = 1, regrow_time = 0 } },
	resources = { berry_bush = { reset = 0, forage_xp = 0 } },
}
-- The items that the mod takes, and the water in them, go on its books.
local CHAOS = [[
	local taken, isNested = {}, false
	mods.export("taken", function() return taken end)
	local function water(player)
		local units = 0
		for _, item in player:inventory() do units += (item.waterType or "empty") ~= "empty" and 1 or 0 end
		return units
	end
	local function meddle(e, canCancel)
		local player, roll = e.player, math.random(16)
		if roll == 1 and canCancel then e:cancel()
		elseif roll == 2 then error("chaos")
		elseif roll == 3 then player.health = 0
		elseif roll == 4 and player.held then
			local name, before = player.held.asset.name, water(player)
			player:take(name)
			taken[name], taken.water = (taken[name] or 0) + 1, (taken.water or 0) + before - water(player)
		elseif roll == 5 and player.held then player:drop(player.held.slot)
		elseif roll == 6 and not isNested then
			isNested = true
			local other = world.players()[math.random(3)]
			for field, value in pairs(e) do
				local action = ({ drop = "pickUp", barricade = "salvage", resource = "forage", node = "hit" })[field]
				if action and value.exists then other[action](other, value) end
			end
			isNested = false
		end
	end
	for _, name in ("Consume Refill Drink Harvest Forage DeployBarricade SalvageBarricade PickUp"):split(" ") do
		hooks.on("on" .. name .. "Requested", function(e) meddle(e, true) end)
	end
	hooks.on("onPerformingAid", function(e) meddle(e, true) end)
	for _, name in ("onRewardsRequested onRefilled onConsumePerformed onHarvested onBarricadeSpawned"):split(" ") do
		hooks.on(name, function(e) if e.player then meddle(e) end end)
	end]]

local function pick(list)
	return list[math.random(math.max(#list, 1))]
end

local function books(sources)
	local total = mods.call("chaos", "taken")
	local function add(name, count, waterType)
		total[name] = (total[name] or 0) + count
		total.water = (total.water or 0) + ((waterType or "empty") ~= "empty" and 1 or 0)
	end
	for _, player in ipairs(world.players()) do
		add("pill", player.xp)
		for _, item in ipairs(player:inventory()) do
			add(item.asset.name, item.count, item.waterType)
		end
	end
	for _, drop in ipairs(world.dropsNear(vector.zero, 99)) do
		add(drop.asset.name, drop.count, drop.waterType)
	end
	for _, source in ipairs(sources) do
		add("water", source.amount)
	end
	add("crate", world.countBarricades(nil, "crate"))
	add("berries", #world.resourcesNear(vector.zero, 99))
	add("fiber", world.nodesNear(vector.zero, 99)[1].remaining * 2)
	return total
end

for seed = 1, 12 do
	test("no item or unit of water is made or lost, with seed " .. seed, function(sim)
		math.randomseed(seed)
		sim:define(CONTENT)
		sim:configure({ drop_items_on_death = true, drop_lifetime = 0 })
		assert(sim:loadMod("chaos", { source = ("math.randomseed(%d)"):format(seed) .. CHAOS }))
		local node, tank = world.spawnNode("reeds", at(0, 0, -2)), world.spawnBarricade("tank", at(-3, 0.75, 0))
		local sources, used, done = { tank, world.spawnWaterObject({ position = at(-3, 0, 2), amount = 5 }) }, 0, {}
		tank.amount = 10
		for place = 1, 60 do
			world.spawnResource("berry_bush", at(10, 0, place / 10))
		end
		for _, name in ipairs({ "Ana", "Bo", "Cy" }) do
			local player = sim:addPlayer(name)
			for _, item in ipairs({ "pill", "crate", "canteen" }) do
				player:give(item, item == "canteen" and 6 or 40)
			end
		end
		hooks.on("onDrinkPerformed", function()
			used = used + 1
		end)

		local before = books(sources)
		for _ = 1, 700 do
			local player = pick(world.players())
			local move = pick({
				{ "consume", "pill" },
				{ "aid", "pill", pick(world.players()) },
				{ "refill", "canteen", pick(sources) },
				{ "pour", "canteen", pick(sources) },
				{ "drink", "canteen" },
				{ "harvest", nil, node },
				{ "hit", nil, node },
				{ "forage", nil, pick(world.resourcesNear(vector.zero, 99)) or false },
				{ "place", "crate", at(2.5, 0, math.random(-2, 2)) },
				{ "salvage", nil, pick(world.barricadesNear(at(2.5, 0, 0), 4)) or false },
				{ "pickUp", nil, pick(world.dropsNear(vector.zero, 3)) or false },
				{ "pickUp", nil, pick(world.dropsNear(vector.zero, 3)) or false },
			})
			player:respawn()
			player:equip(move[2])
			local wasDirty = player.held and player.held.waterType == "dirty"
			if move[3] ~= false and player[move[1]](player, move[3]) then
				done[move[1]] = true
				-- By the rules, clean water replaces dirty water.
				used = used + (move[1] == "refill" and wasDirty and 1 or 0)
			end
			sim:advance(math.random() * 0.6)
		end

		before.water = before.water - used
		expect(books(sources)):toEqual(before)
		expect(done.consume and done.refill and done.harvest and done.place and done.pickUp):toBe(true)
		for _, fault in ipairs(sim:faults()) do
			expect(fault.message:match(": (.*)")):toBe("chaos")
		end
		sim:verify()
	end)
end
