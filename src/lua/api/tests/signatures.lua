-- Compares one member's declared signature with what its body does: it must take a value of every declared type, refuse
-- one of any other, and give only what is declared.
local api = require("./api")

local at = vector.create

-- The parts of a type between separators that are not inside brackets.
local function split(text, separator)
	local parts, depth, start = {}, 0, 1
	for place = 1, #text + 1 do
		local char = text:sub(place, place)
		if char == "" or char == separator and depth == 0 then
			table.insert(parts, text:sub(start, place - 1):match("^%s*(.-)%s*$"))
			start = place + 1
		elseif char:find("[({<]") then
			depth = depth + 1
		elseif char:find("[)}>]") then
			depth = depth - 1
		end
	end
	return parts
end

-- The plain types that a type allows.
local function alternatives(ty, found)
	found = found or {}
	if ty:find("^fun%(") then
		table.insert(found, "function")
	elseif #split(ty, "|") > 1 then
		for _, part in ipairs(split(ty, "|")) do
			alternatives(part, found)
		end
	elseif ty:find("%?$") then
		table.insert(alternatives(ty:sub(1, -2), found), "nil")
	elseif ty:find("^%b()$") then
		alternatives(ty:sub(2, -2), found)
	elseif api.aliases[ty] then
		alternatives(api.aliases[ty], found)
	else
		table.insert(found, ty == "" and "nil" or ty)
	end
	return found
end

-- A parameter's or field's name and type, with the question mark moved to the type.
local function declared(entry)
	local name, mark = entry.name:match("^(.-)(%??)$")
	return name, mark == "?" and "(" .. entry.type .. ")?" or entry.type
end

local conforms

local function isRecord(value, fields)
	local known = {}
	for _, field in ipairs(fields) do
		local name, ty = declared(field)
		known[name] = true
		if not conforms(value[name], ty) then
			return false
		end
	end
	for key in pairs(value) do
		if not known[key] then
			return false
		end
	end
	return true
end

local function isPlain(value, ty)
	if ty == "any" or ty == typeof(value) or type(value) == "string" and ty == '"' .. value .. '"' then
		return true
	elseif type(value) == "number" then
		return ty == "integer" and value % 1 == 0
	elseif type(value) == "userdata" then
		return tostring(value):match("^%a+") == ty
	elseif type(value) ~= "table" then
		return false
	elseif ty:find("%[%]$") then
		for key, item in pairs(value) do
			if type(key) ~= "number" or not conforms(item, ty:sub(1, -3)) then
				return false
			end
		end
		return true
	end
	return ty:find("^table<") or ty:find("^{") or api.records[ty] and isRecord(value, api.records[ty])
end

function conforms(value, ty)
	for _, plain in ipairs(alternatives(ty)) do
		if isPlain(value, plain) then
			return true
		end
	end
	return false
end

local function player()
	local chosen = world.players()[1]
	chosen:respawn()
	chosen:give("axe")
	chosen:equip("axe")
	return chosen
end

-- stylua: ignore
local MAKERS = {
	["nil"] = function() return nil end,
	any = function() return 1 end,
	boolean = function() return true end,
	integer = function() return 1 end,
	number = function() return 1.5 end,
	string = function() return "crate" end,
	vector = function() return at(1, 1, 1) end,
	["function"] = function() return function() end end,
	thread = function() return coroutine.create(print) end,
	Asset = function() return assets.item("crate") end,
	Item = function() return player().held end,
	Player = player,
	Resource = function() return world.spawnResource("birch", at(90, 0, 0)) end,
	Node = function() return world.spawnNode("reeds", at(90, 0, 0)) end,
	Barricade = function() return world.spawnBarricade("crate", at(90, 0, 0)) end,
	Container = function() return world.spawnBarricade("crate", at(90, 0, 0)).container end,
	Drop = function() return world.dropItem("log", 1, at(90, 0, 0)) end,
	Vehicle = function() return world.spawnVehicle({ position = at(90, 0, 0) }) end,
	WaterObject = function() return world.spawnWaterObject({ position = at(90, 0, 0) }) end,
	Volume = function() return world.addVolume({ kind = "nav", center = at(90, 0, 0), size = at(1, 1, 1) }) end,
	Solid = function() return world.addSolid({ center = at(90, 0, 0), size = at(1, 1, 1) }) end,
}

-- A value of a plain type. A record has its required fields, and `extra`.
local function make(ty, extra)
	if MAKERS[ty] then
		return MAKERS[ty]()
	elseif ty:find('^"') then
		return ty:sub(2, -2)
	elseif ty:find("%[%]$") then
		return { make(alternatives(ty:sub(1, -3))[1]) }
	end
	local record = {}
	for _, field in ipairs(api.records[ty] or {}) do
		if field == extra or not field.name:find("%?$") then
			record[declared(field)] = make(alternatives(field.type)[1])
		end
	end
	return record
end

-- Calls with one argument as given, and a usual value for each other that is required.
local function try(member, use, params, place, value)
	local arguments = {}
	for index, param in ipairs(params) do
		if index == place then
			arguments[index] = value
		elseif not param.name:find("%?$") then
			arguments[index] = make(alternatives(param.type)[1])
		end
	end
	return table.pack(pcall(use, member.isHandle and make(member.class), table.unpack(arguments, 1, #params)))
end

local function checkResults(member, results, report)
	local types = split(member.type, ",")
	if member.type:find("%.%.%.$") then
		return
	end
	for place = 1, math.max(#types, results.n - 1) do
		if not conforms(results[place + 1], types[place] or "nil") then
			local shown = select(2, pcall(json.encode, results[place + 1]))
			report(("gives %s, not %s"):format(tostring(shown):sub(1, 200), types[place] or "nothing"))
		end
	end
end

-- A text, a list or an Asset may be of the right type, and still not one that the body can use.
local function isTypeError(message, name)
	local cause = (message:match("`" .. name .. "` (.*)") or ""):gsub("^field `%w+` ", "")
	local given = cause:match("^must be [^;]*, not ([^;]*)")
	local isContent = given and (given:find('^"') or given == "a list" or given == "this Asset")
	return cause:find("^has no field") or given and not isContent
end

-- A number will do for a text, a fraction for a whole number, and a Player for an owner's id. Lua may pass on a stray
-- result where options go.
local function isTolerated(value, ty, name)
	local isNumber = type(value) == "number" and (conforms("", ty) or conforms(1, ty))
	local isOwner = name == "owner" and isPlain(value, "Player")
	return isNumber or isOwner or name == "options" and type(value) ~= "table"
end

local function checkParam(member, use, params, place, report)
	local name, ty = declared(params[place])
	for _, plain in ipairs(alternatives(ty)) do
		local fields = not MAKERS[plain] and api.records[plain] or {}
		for extra = 0, #fields do
			-- A property may read as nil and not take one, and dropItem's position is its second or its third argument.
			local mayRefuse = fields[extra] and fields[extra].isRestricted
				or plain == "nil" and (use == member.write or member.name == "dropItem")
			local results = try(member, use, params, place, make(plain, fields[extra]))
			if results[1] and use == member.use then
				checkResults(member, results, report)
			elseif not results[1] and not mayRefuse and isTypeError(results[2], name) then
				report(("refuses a %s: %s"):format(plain, results[2]))
			end
		end
	end
	for _, other in ipairs({ "nil", "boolean", "number", "string", "vector", "function", "Resource", "Player" }) do
		local value = make(other)
		local isForeign = not conforms(value, ty) and not isTolerated(value, ty, name)
		local results = isForeign and try(member, use, params, place, value) or {}
		-- An action may refuse a missing thing, or the wrong kind, as it would a client's, with a code.
		local isRefused = (value == nil or type(value) == "userdata") and results[2] == false and results[3]
		if results[1] and not isRefused then
			report(("takes a %s as `%s`, which is declared as %s"):format(other, name, ty))
		end
	end
end

-- Returns the mismatches, a line each.
local function compare(member)
	local causes = {}
	local function report(cause)
		local line = ("%s.%s %s"):format(member.class, member.name, cause)
		if not table.find(causes, line) then
			table.insert(causes, line)
		end
	end
	local results = try(member, member.use, member.params or {})
	if results[1] then
		checkResults(member, results, report)
	end
	for place in ipairs(member.params or {}) do
		checkParam(member, member.use, member.params, place, report)
	end
	if member.write then
		checkParam(member, member.write, { { name = member.name, type = member.type } }, 1, report)
	end
	return table.concat(causes, "\n")
end

-- The members of `sim` can be used only in a test, and the others are tried from a mod.
if test then
	for _, member in ipairs(api.members) do
		test(member.name, function(sim)
			MAKERS.Sim = function()
				return sim
			end
			-- `removePlayer` takes one away at each try.
			for number = 1, 16 do
				sim:addPlayer("Player" .. number)
			end
			expect(compare(member)):toBe("")
		end)
	end
	return
end

commands.add("compare", { args = { "number:integer" } }, function(ctx)
	local member = api.members[ctx.args.number]
	local mismatches = member and compare(member) or "end"
	if mismatches ~= "" then
		ctx:reply(mismatches)
	end
end)
