local helpers = require("./helpers")
local at, code = vector.create, helpers.code

-- Ana, and her door 2 m ahead.
local function atDoor(sim)
	local ana = sim:addPlayer("Ana")
	return ana, world.spawnBarricade("door", at(0, 1.1, 2), { owner = ana })
end

test("a piece has only the properties of its type, and starts closed, off and empty", function()
	local function properties(asset)
		local it = world.spawnBarricade(asset, at(50, 0, 0))
		return { open = it.open, on = it.on, text = it.text, fuel = it.fuel, powered = it.powered, growsIn = it.growsIn }
	end
	expect(properties("sandbags")):toEqual({})
	expect(properties("tank")):toEqual({})
	expect(properties("shutter")):toEqual({ open = false })
	expect(properties("note")):toEqual({ text = "" })
	expect(properties("generator")):toEqual({ on = false, fuel = 0 })
	expect(properties("lamp")):toEqual({ on = false, powered = false })
	expect(properties("oil_pump")):toEqual({ fuel = 0, powered = false })
	expect(properties("seedling")):toEqual({ growsIn = 300 })
	local sandbags = world.spawnBarricade("sandbags", at(50, 0, 0))
	for name, value in pairs({ open = true, on = true, text = "a", fuel = 1, growsIn = 0 }) do
		expect(function()
			sandbags[name] = value
		end):toThrow("cannot be set")
	end
end)

test("a door swings at most every 0.75 s, and says so", function(sim)
	local ana, door = atDoor(sim)
	local changes = helpers.record("onDoorChanged")
	assert(ana:use(door))
	sim:advance(0.7)
	expect({ code(ana:use(door)), door.open }):toEqual({ "rate_limited", true })
	sim:advance(0.06)
	assert(ana:use(door))
	door.open = false
	door.open = true
	expect(#changes):toBe(3)
	expect({ changes[1].player, changes[1].open, changes[2].open }):toEqual({ ana, true, false })
	expect(changes[3].player):toBe(nil)
end)

test("a stranger passes only an open door, and swings only an unlocked one", function(sim)
	local ana, door = atDoor(sim)
	local bo = sim:addPlayer("Bo")
	sim:advance(1)
	expect({ code(bo:use(door)), code(bo:walk(at(0, 0, 3))) }):toEqual({ "locked", "blocked" })
	assert(ana:walk(at(0, 0, 3)))
	door.locked = false
	assert(bo:use(door))
	assert(bo:walk(at(0, 0, 3)))
end)

test("a door does not close on somebody", function(sim)
	local ana, door = atDoor(sim)
	door.open = true
	sim:addPlayer("Bo", at(0, 0, 2))
	expect({ code(ana:use(door)), door.open }):toEqual({ "blocked", true })
end)

test("an open door shields nothing, and still fills its slot", function(sim)
	local ana, door = atDoor(sim)
	local bo = sim:addPlayer("Bo", at(0, 0, 4))
	local blast = { position = at(0, 1, 1.5), radius = 6, playerDamage = 10 }
	world.explode(blast)
	expect(bo.health):toBe(100)
	door.open = true
	world.explode(blast)
	expect(bo.health):toBeBetween(1, 99)
	world.addSlot({ kind = "door", center = door.position, size = at(1.2, 2.2, 0.2) })
	expect(helpers.hold(ana, "door"):preview(door.position).code):toBe("blocked")
end)

local function bedAt(x, owner)
	return world.spawnBarricade("bed", at(x, 0.2, 3), { owner = owner })
end

test("building a bed claims it, and a lost bed falls back on the one before", function(sim)
	local ana = sim:addPlayer("Ana")
	local first, second = bedAt(3, ana), bedAt(6, ana)
	expect({ ana.bed, second.claimedBy, first.claimedBy }):toEqual({ second, ana.id })
	second:remove()
	ana.health = 0
	assert(ana:respawn())
	expect({ ana.bed, ana.position }):toEqual({ first, first.position })
end)

test("anybody claims a free bed, and only its claimant frees it", function(sim)
	local ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo")
	local first, second = bedAt(3, ana), bedAt(6)
	expect(code(bo:use(first))):toBe("not_owner")
	assert(ana:use(second))
	assert(bo:use(first))
	expect({ ana.bed, bo.bed }):toEqual({ second, first })
	assert(ana:use(second))
	expect({ ana.bed, second.claimedBy }):toEqual({})
	sim:verify()
end)

test("a bed without headroom, or out of bounds, is not woken in", function(sim)
	local ana = sim:addPlayer("Ana")
	local bed = bedAt(9, ana)
	local function wakesInBed()
		ana.health = 0
		assert(ana:respawn())
		return ana.position == bed.position
	end
	local ceiling = world.addSolid({ center = at(9, 2, 3), size = at(3, 0.2, 3) })
	expect(wakesInBed()):toBe(false)
	ceiling:remove()
	expect(wakesInBed()):toBe(true)
	world.addVolume({ kind = "clip", center = bed.position, size = at(4, 4, 4) })
	expect(wakesInBed()):toBe(false)
end)

test("a sign keeps up to 230 bytes of trimmed text, as written", function(sim)
	local ana, sign = sim:addPlayer("Ana"), world.spawnBarricade("sign", at(2, 0.75, 0))
	assert(ana:write(sign, ("é"):rep(115)))
	assert(ana:write(sign, "  <b>Shop</b>\r\n'; -- %s "))
	expect(code(ana:write(sign, ("é"):rep(115) .. "!"))):toBe("invalid")
	expect(code(ana:write(sign, "\27[2J"))):toBe("invalid")
	expect(code(ana:write(world.spawnBarricade("crate", at(4, 0, 0)), "a"))):toBe("wrong_target")
	expect(code(ana:write(world.spawnBarricade("sign", at(21, 0, 0)), "a"))):toBe("too_far")
	sign.locked = true
	expect(code(ana:write(sign, "a"))):toBe("locked")
	expect(sign.text):toBe("<b>Shop</b>\n'; -- %s")
end)

test("a mod edits or refuses what is written, or removes the sign meanwhile", function(sim)
	local ana, sign = sim:addPlayer("Ana"), world.spawnBarricade("sign", at(2, 0.75, 0))
	hooks.on("onModifySignRequested", function(e)
		if e.text == "no" then
			e:cancel()
		elseif e.text == "go" then
			e.barricade:remove()
		else
			e.text = e.text:rep(300)
		end
	end)
	assert(ana:write(sign, "a"))
	expect({ code(ana:write(sign, "no")), #sign.text }):toEqual({ "cancelled", 300 })
	expect(code(ana:write(sign, "go"))):toBe("gone")
end)

test("the console writes, and says what a use has done", function(sim)
	atDoor(sim)
	world.spawnBarricade("sign", at(5, 0.75, 0))
	expect(sim:command("as Ana write Keep out")):toBe('Sign: says "Keep out".')
	expect(sim:command("as Ana use door")):toBe("Door: open.")
end)

test("every piece is as it was after a restart", function(sim)
	local ana, door = atDoor(sim)
	local sign, crop = world.spawnBarricade("sign", at(4, 0, 0)), world.spawnBarricade("seedling", at(6, 0, 0))
	local generator, lamp = world.spawnBarricade("generator", at(8, 0, 0)), world.spawnBarricade("lamp", at(9, 0, 0))
	local bed, account = bedAt(3), ana.id
	assert(ana:use(bed))
	door.open, sign.text, generator.fuel, generator.on = true, "Hello", 2, true
	sim:advance(30)
	sim:restart()
	local changes = helpers.record("onPowerChanged")
	expect({ door.open, sign.text, crop.growsIn, bed.claimedBy }):toEqual({ true, "Hello", 270, account })
	expect({ generator.fuel, lamp.powered }):toEqual({ 1, true })
	sim:advance(10.1)
	expect({ generator.fuel, #changes, changes[1].powered }):toEqual({ 0, 1, false })
end)
