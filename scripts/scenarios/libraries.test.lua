-- Lua that is written for other hosts: the habits of popular libraries, and settings and JSON from outside.

--- Loads `source` beside `files`, and returns what it gave to `done`.
local function run(sim, source, files, options)
	options = options or {}
	options.source = "local function done(value) mods.export('get', function() return value end) end\n" .. source
	options.files = files
	assert(sim:loadMod("m", options))
	return mods.call("m", "get")
end

local function loadError(sim, source, files)
	local ok, problem = sim:loadMod("m", { source = source, files = files })
	expect(ok):toBe(false)
	return problem
end

describe("require", function()
	local ROUND = "return 'circle'"
	for _, name in ipairs({ "lib.shapes", "lib/shapes", "./lib/shapes", "Lib.Shapes", "@self/lib/shapes" }) do
		test("lets a library that is loaded as " .. name .. " find its files from `...`", function(sim)
			local files =
				{ ["lib/shapes/init.lua"] = "return require(... .. '.round')", ["lib/shapes/round.lua"] = ROUND }
			expect(run(sim, ("done(require(%q))"):format(name), files)):toBe("circle")
		end)
	end

	test("lets a file find its neighbour by cutting its own name off", function(sim)
		local files = {
			["hump/camera.lua"] = [[local folder = (...):match("^(.*[%./])[^%.%/]+$") return require(folder .. "vector")]],
			["hump/vector.lua"] = ROUND,
		}
		expect(run(sim, "done(require('./hump/camera.lua'))", files)):toBe("circle")
	end)

	test("keeps slashes in the name when a folder has a dot in its own", function(sim)
		local files = { ["lume-2.3/lume.lua"] = "return ..." }
		expect(run(sim, "done(require('./lume-2.3/lume'))", files)):toBe("lume-2.3/lume")
	end)

	test("takes @self from the module's own folder", function(sim)
		local files = {
			["lib/a/init.luau"] = "return require('@self/b')",
			["lib/a/b.luau"] = "return require('@self/c')",
			["lib/a/b/c.luau"] = ROUND,
		}
		expect(run(sim, "done(require('./lib/a'))", files)):toBe("circle")
	end)

	test("looks beside an init file first, and then beside its folder", function(sim)
		local files = {
			["lib/a/init.luau"] = "return require('./b') .. require('./c')",
			["lib/a/b.luau"] = "return 'inside '",
			["lib/b.luau"] = "return 'beside '",
			["lib/c.luau"] = "return 'beside'",
		}
		expect(run(sim, "done(require('./lib/a'))", files)):toBe("inside beside")
	end)

	test("never leaves the mod", function(sim)
		for _, name in ipairs({ "../other", "@self/../other", "/etc/x" }) do
			expect(loadError(sim, ("require(%q)"):format(name))):toContain("outside the mod's folder")
		end
	end)

	test("gives the standard libraries, and fails softly for others", function(sim)
		local source = "done({ require('string') == string, (pcall(require, 'lpeg')) })"
		expect(run(sim, source)):toEqual({ true, false })
	end)
end)

describe("a replaced built-in is seen by every file", function()
	local MINE = "{ encode = function() return 'mine' end }"
	for name, setup in pairs({
		["by assignment"] = "json = " .. MINE,
		["through _G"] = "_G['js' .. 'on'] = " .. MINE,
		["by rawset"] = "rawset(_G, 'json', " .. MINE .. ")",
		["under a strict _G"] = "setmetatable(_G, { __index = function() return nil end }) json = " .. MINE,
	}) do
		test(name, function(sim)
			local source = "require('./setup') done(string.upper(json.encode(1)))"
			expect(run(sim, source, { ["setup.lua"] = setup })):toBe("MINE")
		end)
	end

	test("from then on, also where Luau would call it directly", function(sim)
		local files = { ["kind.lua"] = "return function(value) return type(value) end" }
		local source = [[local kind = require("./kind")
			local before = kind(1)
			type = function() return "mine" end
			done({ before, kind(1) })]]
		expect(run(sim, source, files)):toEqual({ "number", "mine" })
	end)

	test("but by no other mod", function(sim)
		run(sim, "require('./setup') done(1)", { ["setup.lua"] = "json = " .. MINE })
		assert(sim:loadMod("other", { source = "mods.export('get', function() return json.encode(1) end)" }))
		expect(mods.call("other", "get")):toBe("1")
	end)
end)

describe("what is absent", function()
	test("says so when it is used", function(sim)
		expect(loadError(sim, "\npackage.path = package.path .. ';?.lua'")):toContain(":2: package is not available")
		expect(loadError(sim, "local at = debug.getinfo(1, 'S')")):toContain("debug.getinfo is not available")
		expect(loadError(sim, "local getinfo = debug.getinfo\ngetinfo(1)")):toContain("debug.getinfo is not available")
	end)

	test("is not confused with a variable of the mod's", function(sim)
		expect(loadError(sim, "local package = package\nprint(package.path)")):toContain("not available")
		expect(loadError(sim, "local package = storage.get('a')\nprint(package.size)")):toContain("index nil")
	end)

	test("says so to pcall too", function(sim)
		local source = "done(select(2, pcall(function() return package.loaded end)))"
		expect(run(sim, source)):toContain("package is not available")
	end)

	test("is nil for a library that tests for it", function(sim)
		local source = "done((package and package.loaded or debug.getinfo and debug.getinfo(1)) == nil)"
		expect(run(sim, source)):toBe(true)
	end)
end)

describe("habits of libraries", function()
	test("classes with weak subclass lists and copied metamethods", function(sim)
		local source = [[
			local Base = { subclasses = setmetatable({}, { __mode = "k" }) }
			Base.__index = Base
			Base.__tostring = function(self) return "instance of " .. self.name end
			setmetatable(Base, { __call = function(class, name) return setmetatable({ name = name }, class) end })
			done(tostring(Base("Fruit")))]]
		expect(run(sim, source)):toBe("instance of Fruit")
	end)

	test("shims for several versions of Lua", function(sim)
		local source = [[
			local unpack = table.unpack or unpack
			local loadstring = loadstring or load
			local compat = (tonumber((_VERSION or ""):match("[%d.]*$")) or 0) < 5.3 and pcall(require, "compat53.module")
			done({ unpack({ 1, 2 }, 2), type(loadstring), compat, math.type == nil })]]
		expect(run(sim, source)):toEqual({ 2, "function", false, true })
	end)

	test("a serializer that lists the libraries", function(sim)
		local source = [[
			local names = {}
			for _, library in ipairs({ "coroutine", "debug", "io", "math", "string", "table", "os" }) do
				for key, value in pairs(type(_G[library]) == "table" and _G[library] or {}) do
					names[value] = library .. "." .. key
				end
			end
			done({ names[string.rep], math.isnan(math.nan) })]]
		expect(run(sim, source)):toEqual({ "string.rep", true })
	end)
end)

describe("a syntax error's hint", function()
	for source, hint in pairs({
		["goto done"] = "no goto",
		["::done::"] = "no goto",
		["local a = 1 | 2"] = "bitwise",
		["if a & 2 then end"] = "bitwise",
		["print(a >> 2)"] = "bitwise",
		["local a = 1 << 2"] = "bitwise",
		["local a = ~1"] = "bitwise",
		["local a = 1 ~ 2"] = "bitwise",
		["local a <const> = 1"] = "<const>",
		["if a != 1 then end"] = "~=",
	}) do
		test("is given for " .. source, function(sim)
			expect(loadError(sim, source)):toContain(hint)
		end)
	end

	for _, source in ipairs({
		"local a = (b :: number) +* 1",
		"local a = ((b :: any) :: number))",
		"local a: string | number = = 1",
		"local a: | | = 1",
		"type T = A & { x: List<List<number>> ]",
		"local a = `x | y && z` )",
	}) do
		test("is withheld for " .. source, function(sim)
			expect(loadError(sim, source):match("; .*")):toBe(nil)
		end)
	end
end)

describe("a long integer", function()
	test("in JSON becomes a string", function()
		local text =
			[[{"id": 76561198000000016, "list": [-9007199254740993, 123456789012345678901234567890123456789012],
			"quoted": "\" 76561190000000001 é", "small": 9007199254740992, "round": 1000000000000000000, "real": 1e30}]]
		expect(json.decode(text)):toEqual({
			id = "76561198000000016",
			list = { "-9007199254740993", "123456789012345678901234567890123456789012" },
			quoted = '" 76561190000000001 é',
			small = 2 ^ 53,
			round = 1e18,
			real = 1e30,
		})
		expect(json.decode(json.encode(2 ^ 63))):toBe(2 ^ 63)
	end)

	test("in a manifest is refused at its line", function(sim)
		local problem = loadError(sim, "", { ["mod.toml"] = "[config]\nowners = [\n76561190000000001]" })
		expect(problem):toContain("mod.toml:3: `config.owners.1` is too large")
	end)
end)

describe("settings", function()
	local function settings(sim, defaults, config, code)
		return run(sim, "done(config)" .. (code or ""), nil, { manifest = { config = defaults }, config = config })
	end

	test("take an operator's key in any letter case", function(sim)
		local defaults = { limit = 1, items = { claim_flag = 2, bed = 1 }, kits = { { name = "a" } } }
		local config = { Limit = 5, ITEMS = { Claim_Flag = 10 }, kits = { { Name = "b" } } }
		local merged = { limit = 5, items = { claim_flag = 10, bed = 1 }, kits = { { name = "b" } } }
		expect(settings(sim, defaults, config)):toEqual(merged)
	end)

	test("take an optional key of any type in a list's entry", function(sim)
		local defaults = { gifts = { { item = "apple" } }, kits = { { name = "a", wait = 1 } } }
		local config = { gifts = { { item = "axe", quality = 50 } }, kits = { { name = "b", hidden = true } } }
		expect(settings(sim, defaults, config, "-- quality, hidden")):toEqual(config)
	end)
end)
