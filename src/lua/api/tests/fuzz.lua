-- Uses the API's members at random with odd values, from a command and from inside hooks, and writes odd values to events.
local api = require("./api")

local at = vector.create
-- stylua: ignore
local ODD = {
	0, 1, -1, 2.5, 100, 2 ^ 32 - 1, 2 ^ 53, 1e38, -1e308, math.huge, math.huge - math.huge, true, false,
	"", "log", "birch", "rock", "tank", "canteen", "crate", "Ana", "healing", "water", "speed", "a.b", "\255", "/kick Bo",
	("long"):rep(100), at(0, 0, 0), at(2, 0, 0), at(1, 1, 1), at(65536, -65536, 65536), at(3e38, 3e38, 3e38), {}, print,
}
local KEYS, things = {}, {}
local account = { done = 0, refused = 0, events = 0, digest = 0, strangeErrors = {} }
-- Pokes cause hooks, which poke again, so each command has only so many.
local pokesLeft, isStarving = 0, false

for _, member in ipairs(api.members) do
	for _, param in ipairs(member.params or {}) do
		for _, field in ipairs(api.records[param.type] or {}) do
			table.insert(KEYS, (field.name:gsub("%?", "")))
		end
	end
end

local function pick(list)
	return list[math.random(#list)]
end

local function value()
	local roll = math.random(10)
	if roll == 10 then
		return nil
	elseif roll > 4 then
		return pick(ODD)
	elseif roll > 2 then
		return pick(things)
	end
	local options = pick({ {}, { position = pick(ODD), radius = pick(ODD) }, { center = pick(ODD), size = pick(ODD) } })
	for _ = 1, math.random(0, 2) do
		options[pick(KEYS)] = pick(math.random(3) == 1 and things or ODD)
	end
	return options
end

-- Every error must name the mod's line, in the API's words and not in mlua's.
local function note(ok, result)
	local text = ok and typeof(result) or tostring(result)
	if text:find("memory", 1, true) and isStarving then
		storage.set("starved", true)
	elseif not ok and (not text:find("^[^:]*%.lua:%d+: ") or text:find("convert") or text:find("traceback")) then
		table.insert(account.strangeErrors, text)
	end
	account[ok and "done" or "refused"] = account[ok and "done" or "refused"] + 1
	account.digest = (account.digest * 31 + #text) % 2 ^ 32
end

local function subjectFor(member)
	for _ = 1, 20 do
		local thing = pick(things)
		if tostring(thing):find(member.class, 1, true) == 1 then
			return thing
		end
	end
	return nil
end

local function poke()
	pokesLeft = pokesLeft - 1
	local member = pick(api.members)
	local subject = member.isHandle and subjectFor(member)
	for _ = 1, (subject or not member.isHandle) and 20 or 0 do
		if member.write and math.random(2) == 1 then
			note(pcall(member.write, subject, value()))
		else
			local arguments = { value(), value(), value(), value() }
			note(pcall(member.use, subject, table.unpack(arguments, 1, math.random(0, #(member.params or {})))))
		end
	end
end

local function write(e, field)
	e[field] = value()
end

for _, hook in ipairs(api.hooks) do
	-- This one is lent its event.
	hooks.on(hook, function(e)
		account.events = account.events + 1
		if hook:find("^onDamage") and pokesLeft > 0 then
			e.damage = value() and e.damage + 1 or value()
		end
	end)
	hooks.on(hook, function(e)
		if pokesLeft <= 0 then
			return
		end
		for field in pairs(e) do
			if math.random(4) == 1 then
				note(pcall(write, e, field))
			end
		end
		if math.random(8) == 1 then
			poke()
		end
	end)
end

local function furnish()
	local vehicle = world.spawnVehicle({ position = at(0, 1, -4) })
	things = {
		vehicle,
		assets.item("log"),
		world.spawnResource("birch", at(2, 0, 0)),
		world.spawnResource("berry_bush", at(0, 0, 2)),
		world.spawnNode("reeds", at(-2, 0, 0)),
		world.dropItem("log", 1, at(0, 0, 0)),
		world.spawnWaterObject({ position = at(3, 0, 3) }),
		world.spawnBarricade("tank", at(0, 2, -4), { vehicle = vehicle }),
		world.spawnBarricade("crate", at(-3, 0.5, 3)).container,
		world.addVolume({ kind = "water", center = at(9, 0, 9), size = at(2, 2, 2) }),
	}
	for _, player in ipairs(world.players()) do
		local item = pick({ "axe", "crate", "canteen", "bandage" })
		player.admin, player.position = true, at(0, 0, 0)
		player:respawn()
		player:give(item)
		player:equip(item)
		table.insert(things, player)
	end
end

commands.add("fuzz", {}, function()
	pokesLeft = 0
	furnish()
	pokesLeft = 100
	while pokesLeft > 0 do
		poke()
	end
	storage.set("account", account)
end)

-- Pokes with the VM's memory all but full, and frees a little more of it each time.
commands.add("starve", {}, function()
	pokesLeft, isStarving = 0, true
	furnish()
	local ballast = table.create(5000, false)
	pcall(function()
		for place = 1, #ballast do
			ballast[place] = buffer.create(1000)
		end
	end)
	for place = 1, 60 do
		ballast[place], pokesLeft = false, 3
		if not pcall(poke) then
			pcall(storage.set, "starved", true)
		end
	end
	pokesLeft = 0
end)
