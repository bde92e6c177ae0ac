local ana, bo

local function lastMessage(sim, player)
	local messages = sim:messages(player)
	return messages[#messages]
end

local function recruit()
	ana:say("/clan invite Bo")
	bo:say("/clan join wolf")
end

local function mayBuild(player)
	return player:preview(player.position + vector.create(0, 0, 3), { item = "crate" }).ok
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
	bo = sim:addPlayer("Bo", vector.create(1.5, 0, 0))
	ana:say("/clan create Wolf")
end)

test("members have the tag, also after a reload and a restart", function(sim)
	recruit()
	assert(sim:loadMod("clans"))
	expect(sim:tags(bo)[1].text):toBe("WOLF")
	sim:restart()
	expect(sim:tags(bo)[1].text):toBe("WOLF")
	expect(mods.call("clans", "tagOf", bo.id)):toBe("WOLF")
	expect(sim:command("clan info wolf")):toBe("[WOLF], led by Ana: Ana, Bo")
end)

test("a claim from before the clan is shared, until its owner leaves", function()
	world.spawnBarricade("claim_flag", vector.create(-9, 1, 0), { owner = bo })
	expect(mayBuild(ana)):toBe(false)
	recruit()
	expect(mayBuild(ana)):toBe(true)
	bo:say("/clan leave")
	expect(mayBuild(ana)):toBe(false)
	expect(mayBuild(bo)):toBe(true)
end)

test("a member who is put out while offline shares nothing any more", function(sim)
	recruit()
	local anas = world.spawnBarricade("metal_locker", vector.create(0, 1, 4), { owner = ana })
	local bos = world.spawnBarricade("metal_locker", vector.create(0, 1, -4), { owner = bo })
	assert(bo:use(anas))
	assert(ana:use(bos))
	sim:removePlayer(bo)

	ana:say("/clan kick Bo")
	sim:advance(1)
	expect(ana.opened):toBe(nil)
	sim:restart()
	bo = sim:addPlayer("Bo")

	expect(select(2, bo:use(anas))):toBe("locked")
	expect(sim:tags(bo)):toEqual({})
end)

test("joining takes an invitation, which holds once and for a time", function(sim)
	bo:say("/clan join WOLF")
	expect(bo.group):toBe(nil)
	recruit()
	bo:say("/clan leave")
	bo:say("/clan join WOLF")
	expect(bo.group):toBe(nil)
	ana:say("/clan invite Bo")
	sim:setTime(os.time() + 301)
	bo:say("/clan join WOLF")
	expect(lastMessage(sim, bo)):toBe("You have no invitation from that clan.")
end)

test("invitations cannot overfill a clan", function(sim)
	assert(sim:loadMod("clans", { config = { max_members = 2 } }))
	local cy = sim:addPlayer("Cy")
	ana:say("/clan invite Cy")
	recruit()
	cy:say("/clan join WOLF")
	expect(lastMessage(sim, cy)):toBe("The clan is full.")
end)

test("only the leader manages, and the lead passes on", function(sim)
	recruit()
	bo:say("/clan kick Ana")
	expect(lastMessage(sim, bo)):toBe("Only the leader can do that.")
	ana:say("/clan leader Bo")
	expect(sim:command("clan info WOLF")):toContain("led by Bo")
	bo:say("/clan leave")
	expect(lastMessage(sim, ana)):toBe("Ana now leads [WOLF].")
end)

test("a tag is checked, and a disbanded clan leaves nothing to the next", function(sim)
	bo:say("/clan create <b>")
	expect(lastMessage(sim, bo)):toContain("A tag is 2 to 6")
	bo:say("/clan create wolf")
	expect(lastMessage(sim, bo)):toBe("That tag is taken.")

	local group = ana.group
	ana:say("/clan disband")
	bo:say("/clan create wolf")
	expect(ana.group):toBe(nil)
	expect(sim:tags(bo)[1].text):toBe("WOLF")
	expect(bo.group).never:toBe(group)
end)

test("members cannot hurt each other, unless the operator lets them", function(sim)
	expect(bo:damage(5, { player = ana })):toBe(5)
	recruit()
	expect(bo:damage(5, { player = ana })):toBe(0)
	assert(sim:loadMod("clans", { config = { friendly_fire = true } }))
	expect(bo:damage(5, { player = ana })):toBe(5)
end)
