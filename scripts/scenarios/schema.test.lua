local MANIFEST = [[
[config]
price = 5
mode = "fair"
gift = "apple"
wait = "1m"
rates = { log = 1 }
warmup = { seconds = 3, metres = 1 }
trees = ["birch"]
kits = [{ name = "a" }]

[schema]
price = { type = "integer", min = 1, max = 100 }
mode = { choices = ["fair", "harsh"] }
gift = { type = "item", optional = true }
wait = { type = "duration", max = "1d" }
owner = { type = "player", optional = true }
"rates.*" = { min = 0 }
warmup.seconds = { min = 0 }
trees = { type = "resource" }
"kits.name" = { type = "string" }
"kits.*.cost" = { type = "number", optional = true }
]]
local SOURCE = 'mods.export("config", function() return config end)'

local function load(sim, config, manifest)
	return sim:loadMod("shop", { source = SOURCE, manifest = manifest or MANIFEST, config = config })
end

test("good settings arrive with durations in seconds and choices as the schema spells them", function(sim)
	assert(load(sim, ""))
	expect(mods.call("shop", "config").wait):toBe(60)
	assert(
		load(
			sim,
			'MODE = "Harsh"\nwait = 90\ngift = ""\nOwner = 76561198000000001\nrates.gem = 0\nkits = [{ name = "b", cost = 2 }]'
		)
	)
	local config = mods.call("shop", "config")
	expect({ config.mode, config.wait, config.gift, config.owner }):toEqual({ "harsh", 90, "", "76561198000000001" })
	expect({ config.rates, config.kits }):toEqual({ { log = 1, gem = 0 }, { { name = "b", cost = 2 } } })
end)

for line, cause in pairs({
	["Price = 0"] = "`price` must be from 1 to 100, not 0",
	["price = 1.5"] = "`price` must be a whole number, not 1.5",
	["price = [1]"] = "`price` must be a whole number, not [1]",
	['mode = "hash"'] = '`mode` must be one of "fair", "harsh", not "hash"; did you mean "harsh"?',
	['gift = "aple"'] = '`gift` is wrong: unknown item "aple"; did you mean "apple"?',
	['wait = "2d"'] = '`wait` must be at most 1d, not "2d"',
	["wait = -1"] = "`wait` must be seconds, or a length of time",
	['owner = "<b>"'] = "`owner` must be a player's name or id",
	['ownr = "Ana"'] = '`ownr` is not a setting of this mod; did you mean "owner"?',
	["rates.gem = -1"] = "`rates.gem` must be at least 0, not -1",
	["warmup.secnds = 1"] = '`warmup.secnds` is not a setting of this mod; did you mean "seconds"?',
	['trees = ["birch", "log"]'] = '`trees.2` is wrong: unknown resource "log"',
	['trees = "birch"'] = "`trees` must be a list",
	["kits = [{ cost = 1 }]"] = "`kits.1.name` is missing",
	['kits = [{ name = "b", cost = "1" }]'] = "`kits.1.cost` must be a number",
}) do
	test(line .. " is refused at its line", function(sim)
		local _, why = load(sim, "\n" .. line)
		expect(why):toContain("config/shop.toml:2: " .. cause)
	end)
end

for schema, cause in pairs({
	['n = { type = "intger" }'] = "mod.toml:4: `schema.n.type` must be one of",
	["n = { mn = 1 }"] = 'mod.toml:4: `schema.n.mn` is nothing that a setting can have; did you mean "min"?',
	["n = { min = 2, max = 1 }"] = "mod.toml:4: `schema.n.min` is above `max`",
	['n = { type = "string", max = 1 }'] = "mod.toml:4: `schema.n.max` is only for a number",
	['n = "number"'] = "mod.toml:4: `schema.n` must be a table",
	["n = { min = 5 }"] = "mod.toml:2: `n` must be at least 5, not 1",
	['key = { type = "string" }'] = "config/shop.toml: `key` is missing, and has no default",
}) do
	test("the schema " .. schema .. " is reported", function(sim)
		local _, why = load(sim, nil, "[config]\nn = 1\n[schema]\n" .. schema)
		expect(why):toContain(cause)
	end)
end

test("an item may come from the mod's own content", function(sim)
	local files = { ["content/a.toml"] = "[items.token]" }
	local manifest = '[config]\ncoin = "token"\n[schema.coin]\ntype = "item"'
	assert(sim:loadMod("shop", { source = SOURCE, manifest = manifest, files = files }))
end)

test("without a schema, a near miss in a nested table is a warning, and a new key is not", function(sim)
	local manifest = "[config.tools]\npickaxe = 1\ncooldown = 2"
	assert(load(sim, "[tools]\nsteel_pickaxe = 3\ncooldwn = 4", manifest))
	expect(sim:logs()):toEqual({
		'shop: config/shop.toml:3: `tools.cooldwn` is not among the mod\'s defaults; did you mean "cooldown"?',
	})
end)
