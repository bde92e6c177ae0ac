local helpers = require("./helpers")
local at, code = vector.create, helpers.code

-- Ana, with 10 logs and her crate open.
local function atCrate(sim, asset)
	local ana = sim:addPlayer("Ana")
	local crate = world.spawnBarricade(asset or "crate", at(2, 0.5, 0), { owner = ana })
	ana:give("log", 10)
	assert(ana:use(crate))
	return ana, crate, crate.container
end

test("only storage has a container", function(sim)
	local ana, crate, box = atCrate(sim)
	expect({ box.slots, box.barricade, box.title, ana.opened }):toEqual({ 20, crate, "Crate", box })
	expect({ ana.container.player, ana.container.slots }):toEqual({ ana, 42 })
	local sandbags = world.spawnBarricade("sandbags", at(0, 0.5, 3))
	expect({ sandbags.container, sandbags.locked, box.player }):toEqual({})
end)

test("give adds only what fits", function()
	local box = world.container("box", { slots = 2 })
	expect({ box:give("log", 150), box:give("axe"), box:give("log", 99) }):toEqual({ 150, 0, 50 })
	expect({ box:count("log"), helpers.dropped() }):toEqual({ 200, 0 })
end)

test("items move in and out, whole, in part and to a slot", function(sim)
	local ana, _, box = atCrate(sim)
	local moves = helpers.record("onItemMoved")
	assert(ana:moveItem(ana.container, 1, box, 4))
	expect({ moves[1].from, moves[1].to, moves[1].item.count }):toEqual({ ana.container, box, 4 })
	assert(ana:moveItem("own", 1, "opened", nil, 7))
	assert(ana:moveItem(box, 7, box, 1, 1))
	assert(ana:moveItem(box, 1, ana.container))
	expect({ ana:count("log"), box:items()[1].slot, box:count("log") }):toEqual({ 5, 7, 5 })
end)

test("a refused move changes nothing and says why", function(sim)
	local ana, _, box = atCrate(sim)
	local own, other = ana.container, world.container("other")
	box:give("axe", 20)
	other:give("stone")
	expect(code(ana:moveItem(own, 1, box))):toBe("container_full")
	expect(code(ana:moveItem(own, 1, box, 1, 3))):toBe("container_full")
	expect(code(ana:moveItem(own, 1, box, 1, 21))):toBe("container_full")
	expect(code(ana:moveItem(own, 2, box))):toBe("gone")
	expect(code(ana:moveItem(own, 1, own))):toBe("invalid")
	expect(code(ana:moveItem(box, 1, own, 0))):toBe("invalid")
	expect(code(ana:moveItem(other, 1, own))):toBe("not_open")
	expect(code(ana:moveItem(sim:addPlayer("Bo").container, 1, own))):toBe("not_open")
	local handler = helpers.cancel("onItemMoveRequested")
	expect(code(ana:moveItem(box, 1, own))):toBe("cancelled")
	handler:remove()
	helpers.fill(ana, "log")
	expect(code(ana:moveItem(box, 1, own))):toBe("inventory_full")
	ana:close()
	expect(code(ana:moveItem(box, 1, own))):toBe("not_open")
	expect({ box:count("axe"), box:count("log"), ana:count("axe") }):toEqual({ 20, 0, 0 })
end)

test("a lock keeps out all but the owner and group, before any hook", function(sim)
	local _, locker = atCrate(sim, "metal_locker")
	local bo, asked = sim:addPlayer("Bo"), helpers.record("onOpenStorageRequested")
	expect({ locker.locked, code(bo:use(locker)), #asked }):toEqual({ true, "locked", 0 })
	locker.group, bo.group = "red", "red"
	assert(bo:use(locker))
	expect(asked[1].barricade):toBe(locker)
	bo.group = nil
	expect(bo.opened):toBe(nil)
	locker.locked = false
	assert(bo:use(locker))
end)

test("opening needs reach and a clear line", function(sim)
	local ana = sim:addPlayer("Ana")
	expect(code(ana:use(world.spawnBarricade("crate", at(21, 0, 0))))):toBe("too_far")
	world.addSolid({ center = at(0, 2, 3), size = at(6, 4, 0.2) })
	expect(code(ana:use(world.spawnBarricade("crate", at(0, 0.5, 5))))):toBe("blocked")
	expect(ana.opened):toBe(nil)
end)

test("onUseRequested fires for a thing without a use, and can stop one with", function(sim)
	local ana, used = sim:addPlayer("Ana"), helpers.record("onUseRequested", "target")
	local birch = world.spawnResource("birch", at(0, 0, 4))
	expect({ code(ana:use(birch)), used[1] }):toEqual({ "wrong_target", birch })
	helpers.cancel("onUseRequested")
	expect(code(ana:use(world.spawnBarricade("crate", at(2, 0.5, 0))))):toBe("cancelled")
end)

for way, leave in pairs({
	["closes it"] = function(_, ana)
		ana:close()
	end,
	["goes away"] = function(_, ana)
		ana.position = at(23, 0, 0)
	end,
	["dies"] = function(_, ana)
		ana.health = 0
	end,
	["leaves"] = function(sim, ana)
		sim:removePlayer(ana)
	end,
	["opens another"] = function(_, ana)
		assert(ana:open(world.container("other")))
	end,
	["loses the piece"] = function(_, _, crate)
		crate:remove()
	end,
}) do
	test("a container closes, once, when its user " .. way, function(sim)
		local ana, crate, box = atCrate(sim)
		local closed = helpers.record("onStorageClosed", "container")
		leave(sim, ana, crate)
		expect(ana.exists and ana.opened == box):toBe(false)
		sim:advance(0.1)
		expect(closed):toEqual({ box })
		sim:verify()
	end)
end

for way, remove in pairs({
	destroyed = function(_, crate)
		crate:damage(9999)
	end,
	salvaged = function(ana, crate)
		assert(ana:salvage(crate))
	end,
	removed = function(_, crate)
		crate:remove()
	end,
}) do
	test("a " .. way .. " crate drops what it held", function(sim)
		local ana, crate, box = atCrate(sim)
		box:give("stone", 130)
		local seen
		hooks.on("onBarricadeDestroyed", function(e)
			seen = e.barricade.container:count("stone")
		end)
		remove(ana, crate)
		expect({ seen, helpers.dropped("stone"), box.exists }):toEqual({ 130, 130, false })
	end)
end

test("content can seal a piece, or keep its contents from dropping", function(sim)
	sim:define({ items = { crate = { barricade = { can_be_opened = false, drops_contents = false } } } })
	local ana, crate = sim:addPlayer("Ana"), world.spawnBarricade("crate", at(2, 0.5, 0))
	crate.container:give("log")
	expect(code(ana:use(crate))):toBe("wrong_target")
	assert(ana:open(crate.container))
	crate:remove()
	expect(helpers.dropped()):toBe(0)
end)

test("a piece whose asset stops being storage loses nothing", function(sim)
	local _, crate, box = atCrate(sim)
	box:give("stone", 5)
	sim:define({ items = { crate = { barricade = { slots = 0 } } } })
	expect({ box:give("stone"), box:count("stone") }):toEqual({ 0, 5 })
	crate:remove()
	expect(helpers.dropped("stone")):toBe(5)
end)

test("a mod's container is saved, and shrinking it loses nothing", function(sim)
	world.container("vault", { slots = 5, title = "Vault" }):give("axe", 5)
	sim:restart()
	local vault = world.container("vault", { slots = 2 })
	expect({ vault.slots, vault.title, vault.key, #vault:items() }):toEqual({ 2, "Vault", "vault", 5 })
	local ana = sim:addPlayer("Ana")
	assert(ana:open(vault))
	assert(ana:moveItem(vault, 5, ana.container))
	expect(code(ana:moveItem(ana.container, 1, vault))):toBe("container_full")
	expect(function()
		vault:remove()
	end):toThrow("not empty")
	vault:take("axe", 4)
	vault:remove()
	expect({ vault.exists, ana.opened }):toEqual({ false })
end)

test("each mod has keys of its own", function(sim)
	world.container("box"):give("log")
	local source = [[mods.export("count", function() return world.container("box"):count("log") end)]]
	assert(sim:loadMod("other", { source = source }))
	expect(mods.call("other", "count")):toBe(0)
end)

test("a mod's containers have a cap", function(sim)
	sim:limits({ storage_mib = 1 })
	expect(function()
		for number = 1, 50 do
			world.container("box" .. number, { slots = 400 })
		end
	end):toThrow("storage_mib")
	expect(function()
		world.container("huge", { slots = 401 })
	end):toThrow("1 to 400")
end)

test("a mod opens a locked piece or an inventory from any distance", function(sim)
	local ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo", at(900, 0, 0))
	local locker = world.spawnBarricade("metal_locker", at(500, 1, 0), { owner = bo })
	locker.container:give("ore")
	assert(ana:open(locker.container))
	sim:advance(1)
	assert(ana:moveItem(locker.container, 1, ana.container))
	assert(ana:open(bo.container))
	assert(ana:moveItem(ana.container, 1, bo.container))
	expect({ bo:count("ore"), code(ana:open(ana.container)) }):toEqual({ 1, "invalid" })
	sim:removePlayer(bo)
	expect(ana.opened):toBe(nil)
end)

test("of two players who reach for one stack, one gets it", function(sim)
	local ana, crate, box = atCrate(sim)
	local bo = sim:addPlayer("Bo")
	box:give("ore", 9)
	assert(bo:use(crate))
	hooks.on("onItemMoveRequested", function(e)
		if e.player == ana then
			assert(bo:moveItem(box, 1, bo.container))
		end
	end)
	expect({ code(ana:moveItem(box, 1, ana.container)), bo:count("ore") }):toEqual({ "gone", 9 })
end)

test("no more moves than the hook was asked about", function(sim)
	local ana, _, box = atCrate(sim)
	hooks.on("onItemMoveRequested", function()
		ana:give("log", 50)
	end)
	assert(ana:moveItem(ana.container, 1, box))
	expect(box:count("log")):toBe(10)
end)

test("the console opens, fills, empties and closes", function(sim)
	local ana, _, box = atCrate(sim)
	expect(sim:command("as Ana use crate")):toContain("Crate is open, and holds: nothing")
	expect(sim:command("as Ana moveitem in log 4")):toContain("holds: 4 log")
	expect(sim:command("as Ana move_item out log 1")):toContain("holds: 3 log")
	expect(sim:command("as Ana moveitem out stone")):toContain("no stone")
	sim:command("as Ana close")
	expect({ box:count("log"), ana.opened }):toEqual({ 3 })
	expect(sim:command("as Ana moveitem in log")):toContain("not_open")
end)

test("a container that a closing handler opens is closed with its hook too", function(sim)
	local player = sim:addPlayer("Cy")
	local first, second = world.container("first", { slots = 1 }), world.container("second", { slots = 1 })
	local third, closed = world.container("third", { slots = 1 }), {}
	hooks.on("onStorageClosed", function(e)
		table.insert(closed, e.container)
		if e.container == first then
			player:open(third)
		end
	end)
	player:open(first)
	player:open(second)
	expect({ player.opened, closed }):toEqual({ second, { first, third } })
end)
