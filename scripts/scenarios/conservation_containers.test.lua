-- Random storing and crafting under a mod that meddles in every hook. Each item must be somewhere, once.
local at = vector.create

-- Nothing here makes or destroys wood: a log is two sticks, and a crate two logs.
local CONTENT = {
	items = { crate = { barricade = { slots = 3 } }, log = { stack = 4 }, stick = { stack = 6 } },
	blueprints = {
		split = { inputs = { { item = "log" } }, outputs = { { item = "stick", count = 2 } } },
		join = { inputs = { { item = "stick", count = 2 } }, outputs = { { item = "log" } } },
		box = { inputs = { { item = "log", count = 2 } }, outputs = { { item = "crate" } } },
	},
}
local WORTH = { stick = 1, log = 2, crate = 4, axe = 0 }
local CHAOS = [[
	local depth = 0
	local function pick(list) return list[math.random(math.max(#list, 1))] end
	local function meddle(e, canCancel)
		local player, other, roll = e.player, pick(world.players()), math.random(24)
		if not (player and player.exists) then return end
		local box = player.opened
		local item = box and pick(box:items())
		local own = pick(player:inventory())
		if roll == 1 and canCancel then e:cancel()
		elseif roll == 2 then player.health = 0
		elseif roll == 3 and box and box.barricade then
			local piece = box.barricade
			if not storage.get("gone" .. piece.id) then piece:damage(9999) end
		elseif roll == 4 and item then other:give(box:takeSlot(item.slot))
		elseif roll == 5 and item and other:open(box) then other:moveItem("opened", item.slot, "own")
		elseif roll == 6 and own then world.dropItem(player:takeSlot(own.slot), player.position)
		elseif roll == 7 and own then player:moveItem("own", own.slot, "opened")
		elseif roll == 8 then player:open(world.container("shared", { slots = math.random(4) }))
		elseif roll == 9 then player:craft(pick({ "split", "join" }))
		elseif roll == 10 and box and box.barricade then player:salvage(box.barricade)
		elseif roll == 11 then player:close()
		elseif roll == 12 and math.random(4) == 1 then player:kick()
		end
	end
	local function listen(name, canCancel)
		hooks.on(name, function(e)
			if depth < 2 then
				depth += 1
				local ok, message = pcall(meddle, e, canCancel)
				depth -= 1
				-- An earlier step may have kicked a player, or removed a piece.
				assert(ok or message:find("check `.exists` first", 1, true), message)
			end
		end)
	end
	hooks.on("onBarricadeDestroyed", function(e)
		storage.set("gone" .. e.barricade.id, true)
		if e.cause == "damage" then storage.set("smashed", (storage.get("smashed") or 0) + 1) end
	end)
	for _, name in ("Use OpenStorage ItemMove Drop PickUp CraftBlueprint SalvageBarricade"):split(" ") do
		listen("on" .. name .. "Requested", true)
	end
	for _, name in ("StorageClosed ItemMoved DropSpawned PickedUp Crafted InventoryChanged BarricadeDestroyed"):split(" ") do
		listen("on" .. name)
	end
	mods.export("books", function() return storage.get("smashed") or 0, world.container("shared"):items() end)]]
local NAMES = { "Ana", "Bo", "Cy" }

local function pick(list)
	return list[math.random(math.max(#list, 1))]
end

local function bringAll(sim)
	for _, name in ipairs(NAMES) do
		local player = world.player(name) or sim:addPlayer(name)
		if player.dead then
			player:respawn()
		end
	end
end

-- The worth of all wood, and the marked axes in order.
local function books()
	local smashed, shared = mods.call("chaos", "books")
	local worth, axes = smashed * WORTH.crate, {}
	local function add(items)
		for _, item in ipairs(items) do
			worth = worth + WORTH[item.asset.name] * item.count
			if item.data then
				table.insert(axes, item.label .. item.data.serial .. "x" .. item.count)
			end
		end
	end
	add(shared)
	for _, player in ipairs(world.players()) do
		add(player:inventory())
	end
	for _, drop in ipairs(world.dropsNear(vector.zero, 99)) do
		add({ drop.item })
	end
	for _, crate in ipairs(world.barricadesNear(vector.zero, 99)) do
		worth = worth + WORTH.crate
		add(crate.container:items())
	end
	table.sort(axes)
	return { worth, axes }
end

local function act(player)
	local roll = math.random(12)
	local crate = pick(world.barricadesNear(vector.zero, 99))
	local drop = pick(world.dropsNear(player.position, 3))
	local own = pick(player:inventory())
	local stored = player.opened and pick(player.opened:items())
	if roll <= 2 and crate then
		return player:use(crate)
	elseif roll <= 5 and own and player.opened then
		return player:moveItem("own", own.slot, "opened", pick({ 1, 3, 99 }), pick({ 1, 2 }))
	elseif roll <= 7 and stored then
		return player:moveItem("opened", stored.slot, "own", pick({ 1, 99 }))
	elseif roll == 8 and own then
		return player:drop(own.slot, 2)
	elseif roll == 9 then
		return player:craft(pick({ "split", "join", "box" }), math.random(3))
	elseif roll == 10 and player:take("crate") then
		return world.spawnBarricade("crate", at(math.random(-2, 2), 0.5, 2), { owner = player })
	elseif drop then
		return player:pickUp(drop)
	end
	return false
end

for seed = 1, 8 do
	test("nothing is duplicated or lost, seed " .. seed, function(sim)
		math.randomseed(seed)
		sim:configure({ drop_items_on_death = seed % 2 == 0, drop_lifetime = 0 })
		sim:limits({ time_ms = 60000 })
		sim:define(CONTENT)
		assert(sim:loadMod("chaos", { source = "math.randomseed(" .. seed .. ")" .. CHAOS }))
		bringAll(sim)
		for serial, player in ipairs(world.players()) do
			player:give("log", 30)
			player:give("crate", 4)
			player:give("axe", 1, { label = player.name, data = { serial = serial } })
		end
		local before, moves = books(), 0
		hooks.on("onItemMoved", function()
			moves = moves + 1
		end)
		for step = 1, 400 do
			act(pick(world.players()))
			sim:advance(step % 3 * 0.02)
			if step % 150 == 0 then
				sim:restart()
			end
			bringAll(sim)
			expect(books()):toEqual(before)
		end
		expect(moves):toBeBetween(5, math.huge)
		sim:verify()
	end)
end
