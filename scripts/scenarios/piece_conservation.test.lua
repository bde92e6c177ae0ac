-- Random play with fuel and crops, under a mod that meddles in the middle of every hook.
local at = vector.create

local CONTENT = {
	items = {
		generator = { barricade = { burn = 0, capacity = 700 } },
		fuel_can = { fuel = { use_time = 0 } },
		fertilizer = { fertilizer = { use_time = 0.1 } },
		seedling = { barricade = { growth = 20 } },
	},
}
-- The crops that the mod removes go on its books, and so does the fuel in what it removes.
local CHAOS = [=[
	local taken, isNested = { fuel = 0, crops = 0 }, false
	mods.export("taken", function() return taken end)
	local function meddle(e, canCancel, thing)
		local player, roll = e.player, math.random(24)
		if roll == 1 and canCancel then e:cancel()
		elseif roll == 2 then error("chaos")
		elseif roll == 3 then player.health = 0
		elseif roll == 4 and player.held then player:drop(player.held.slot)
		elseif roll == 5 and thing and thing.exists and thing.type == "Barricade" and math.random(4) == 1 then
			taken.fuel += thing.fuel or 0
			taken.crops += thing.growsIn and 1 or 0
			thing:remove()
		elseif roll >= 6 and roll <= 10 and not isNested then
			isNested = true
			local other = world.players()[math.random(3)]
			local target = thing or world.barricadesNear(at, 1)[1]
			if target and target.exists then other[({ "use", "siphon" })[math.random(2)]](other, target) end
			isNested = false
		end
	end
	hooks.on("onUseRequested", function(e) meddle(e, true, e.target) end)
	hooks.on("onFuelTransferRequested", function(e) meddle(e, true, e.source) end)
	hooks.on("onFuelTransferRequested", function(e) e.amount = math.random(-50, 900) end)
	hooks.on("onFuelTransferred", function(e) meddle(e, false, e.source) end)
	hooks.on("onHarvestPlantRequested", function(e) meddle(e, true, e.barricade) end)
	hooks.on("onRewardsRequested", meddle)
	hooks.on("onDamageBarricadeRequested", meddle)]=]

local function pick(list)
	return list[math.random(math.max(#list, 1))]
end

local function books(pump)
	local total = mods.call("chaos", "taken")
	local function add(item)
		total.fuel = total.fuel + (item.fuel or 0) * item.count
		total.crops = total.crops + (item.asset.name == "wheat" and item.count or 0)
	end
	for _, player in ipairs(world.players()) do
		for _, item in ipairs(player:inventory()) do
			add(item)
		end
	end
	for _, drop in ipairs(world.dropsNear(vector.zero, 99)) do
		add(drop.item)
	end
	for _, piece in ipairs(world.barricadesNear(vector.zero, 99)) do
		total.fuel = total.fuel + (piece.fuel or 0)
		total.crops = total.crops + (piece.growsIn and 1 or 0)
	end
	total.fuel = total.fuel + pump.amount
	return total
end

for seed = 1, 8 do
	test("no fuel or crop is made or lost, with seed " .. seed, function(sim)
		math.randomseed(seed)
		sim:define(CONTENT)
		sim:configure({ drop_items_on_death = true, drop_lifetime = 0 })
		local prelude = ("math.randomseed(%d) local at = vector.create(0, 0, 3)"):format(seed)
		assert(sim:loadMod("chaos", { source = prelude .. CHAOS }))
		local pump = world.spawnWaterObject({ position = at(-3, 0, 0), capacity = 900, amount = 600, fuel = true })
		for index = 1, 40 do
			world.spawnBarricade(index % 2 == 0 and "generator" or "fuel_tank", at(3, 0.5, 0)).fuel = 400
			world.spawnBarricade("seedling", at(0, 0, 3))
		end
		for _, name in ipairs({ "Ana", "Bo", "Cy" }) do
			local player = sim:addPlayer(name)
			player:give("fuel_can", 4, { fuel = 120 })
			player:give("biofuel", 3)
			player:give("fertilizer", 9)
		end
		local transfers, picks = 0, 0
		hooks.on("onFuelTransferred", function()
			transfers = transfers + 1
		end)
		hooks.on("onRewardsRequested", function()
			picks = picks + 1
		end)

		local before = books(pump)
		for _ = 1, 500 do
			local player = pick(world.players())
			player:respawn()
			for _, drop in ipairs(world.dropsNear(player.position, 3)) do
				player:pickUp(drop)
			end
			player:equip(pick({ "fuel_can", "fuel_can", "biofuel", "fertilizer" }))
			local target = math.random(10) == 1 and pump or pick(world.barricadesNear(vector.zero, 9))
			player[pick({ "use", "use", "siphon" })](player, target)
			sim:advance(math.random() * 0.2)
		end

		expect(books(pump)):toEqual(before)
		assert(transfers > 30 and picks > 10)
		for _, fault in ipairs(sim:faults()) do
			expect(fault.message:match(": (.*)")):toBe("chaos")
		end
		sim:verify()
	end)
end
