local h, at = require("./helpers"), vector.create
local ana

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
end)

test("vitals are clamped, and warmth has no cap", function()
	ana.food, ana.water, ana.vision, ana.warmth = 300, -4, 999, 100000
	expect({ ana.food, ana.water, ana.vision, ana.warmth }):toEqual({ 100, 0, 255, 100000 })
end)

test("hunger, thirst and bleeding drain at the configured rates", function(sim)
	sim:configure({ hunger_interval = 2, thirst_interval = 0.5, bleed_interval = 5 })
	ana.bleeding = true
	sim:advance(20)
	expect({ ana.food, ana.water, ana.health }):toEqual({ 90, 60, 96 })
end)

test("starving kills, and the dead come back after the delay", function(sim)
	sim:configure({ starve_interval = 1, respawn_delay = 5 })
	local deaths, returns = h.record("onPlayerDied", "origin"), h.record("onPlayerRespawned")
	world.addSpawnPoint(at(50, 0, 0))
	ana.food, ana.health = 0, 3
	sim:advance(3)
	expect({ ana.dead, deaths, h.code(ana:consume()) }):toEqual({ true, { "hunger" }, "dead" })
	sim:advance(5.1)
	expect({ ana.health, ana.food, ana.position, #returns }):toEqual({ 100, 100, at(50, 0, 0), 1 })
end)

test("a kill is credited, and the rules decide whether things drop", function(sim)
	local bo = sim:addPlayer("Bo")
	bo:give("log", 3)
	bo:damage(500, { player = ana })
	expect({ bo:count("log"), ana:stat("kills"), bo:stat("deaths") }):toEqual({ 3, 1, 1 })
	sim:configure({ drop_items_on_death = true })
	assert(bo:respawn())
	bo.health = 0
	expect({ bo:count("log"), h.dropped("log") }):toEqual({ 0, 3 })
end)

test("a kill volume kills", function(sim)
	world.addVolume({ kind = "kill", center = vector.zero, size = at(4, 4, 4) })
	sim:advance(1)
	expect(ana.dead):toBe(true)
end)

test("the inventory is bounded, and the rest lands at the player's feet", function()
	expect({ ana:give("log", 4050), ana:count("log"), h.dropped("log") }):toEqual({ 4000, 4000, 50 })
	expect({ ana:take("log", 4001), ana:take("log", 4000), ana:count("log") }):toEqual({ false, true, 0 })
end)

test("unlike qualities do not stack, and equipping needs the item", function()
	ana:give("apple", 2, { quality = 40 })
	ana:give("apple", 3)
	expect({ #ana:inventory(), ana:equip("axe"), ana.held }):toEqual({ 2, false })
end)

test("a pick-up takes what fits, within 4 m, unless a mod cancels", function()
	local far, near = world.dropItem("log", 1, at(0, 1.75, 4.1)), world.dropItem("log", 30, at(1, 0, 0))
	ana:give("log", 3990)
	expect({ h.code(ana:pickUp(far)), h.code(ana:pickUp(near)), near.count }):toEqual({ "too_far", "ok", 20 })
	expect(h.code(ana:pickUp(near))):toBe("inventory_full")
	ana:take("log", 100)
	local veto = h.cancel("onPickUpRequested")
	expect(h.code(ana:pickUp(near))):toBe("cancelled")
	veto:remove()
	expect({ h.code(ana:pickUp(near)), near.exists }):toEqual({ "ok", false })
end)

test("a drop despawns", function(sim)
	sim:configure({ drop_lifetime = 10 })
	local drop = world.dropItem("log", 1, vector.zero)
	sim:advance(10)
	expect(drop.exists):toBe(true)
	sim:advance(0.02)
	expect(drop.exists):toBe(false)
end)

test("walking is limited in speed and stopped by walls", function(sim)
	world.addSolid({ center = at(0, 1, 3), size = at(9, 2, 1) })
	expect({ h.code(ana:walk(at(0, 0, 5))), h.code(ana:walk(at(7.1, 0, 0))) }):toEqual({ "blocked", "too_fast" })
	expect({ h.code(ana:walk(at(7, 0, 0))), h.code(ana:walk(at(8, 0, 0))) }):toEqual({ "ok", "too_fast" })
	sim:advance(0.2)
	expect(h.code(ana:walk(at(8, 0, 0)))):toBe("ok")
end)

test("a player keeps their id and things while away, and their handle is stale", function(sim)
	local id, left = ana.id, h.record("onPlayerLeft")
	ana:give("log")
	sim:removePlayer(ana)
	expect({ ana.exists, #left, world.player(id), world.playerName(id) }):toEqual({ false, 1, nil, "Ana" })
	expect(function()
		return ana.name
	end):toThrow("has left")
	expect({ sim:addPlayer("ANA").id, ana:count("log"), #id }):toEqual({ id, 1, 17 })
end)

test("chat can be edited or cancelled, and stays one line", function(sim)
	hooks.on("onChatRequested", function(e)
		e.text = e.text:upper()
		if e.text == "SPAM" then
			e:cancel()
		end
	end)
	ana:say("hi\nBo: yo")
	ana:say("spam")
	expect(sim:messages(ana)):toEqual({ "Ana: HI BO: YO" })
end)

test("a refusal reaches mods, in the player's language", function(sim)
	sim:configure({ hints = { pt = { wrong_item = "Item errado." } } })
	local refusals = h.record("onActionRefused")
	ana.locale = "pt-BR"
	expect({ ana:consume() }):toEqual({ false, "wrong_item", "Item errado." })
	expect({ refusals[1].action, refusals[1].code, refusals[1].mod }):toEqual({ "consume", "wrong_item" })
end)

test("the day follows its length and the game clock", function(sim)
	sim:configure({ day_length = 240 })
	world.timeOfDay = 23
	sim:advance(20)
	expect(world.timeOfDay):toBeCloseTo(1)
	sim:command("clock pause")
	sim:advance(20)
	expect(world.timeOfDay):toBeCloseTo(1)
end)
