-- No table of options ignores a key that it does not know.

local at = vector.create

--- Each adds the options that its call needs, and makes it.
local CALLS = {
	["hooks.on"] = function(options)
		return hooks.on("onTick", print, options)
	end,
	["commands.add"] = function(options)
		return commands.add("a", options, print)
	end,
	["a command's argument"] = function(options)
		options.name = "a"
		return commands.add("a", { args = { options } }, print)
	end,
	["http.request"] = function(options)
		options.url = "https://a.example/"
		return http.request(options)
	end,
	["world.spawnBarricade"] = function(options)
		return world.spawnBarricade("crate", at(5, 0, 0), options)
	end,
	["world.dropItem"] = function(options)
		return world.dropItem("axe", 1, at(5, 0, 0), options)
	end,
	["world.explode"] = function(options)
		options.position, options.radius = at(5, 0, 0), 1
		return world.explode(options)
	end,
	["world.addVolume"] = function(options)
		options.center, options.size, options.kind = at(5, 0, 0), vector.one, "water"
		return world.addVolume(options)
	end,
	["world.addSolid"] = function(options)
		options.center, options.size = at(5, 0, 0), vector.one
		return world.addSolid(options)
	end,
	["world.addSlot"] = function(options)
		options.center, options.size, options.kind = at(5, 0, 0), vector.one, "door"
		return world.addSlot(options)
	end,
	["world.spawnWaterObject"] = function(options)
		options.position = at(5, 0, 0)
		return world.spawnWaterObject(options)
	end,
	["world.spawnVehicle"] = function(options)
		options.position = at(5, 0, 0)
		return world.spawnVehicle(options)
	end,
	["resource:damage"] = function(options)
		return world.spawnResource("birch", at(5, 0, 0)):damage(1, options)
	end,
	["barricade:damage"] = function(options)
		return world.spawnBarricade("crate", at(5, 0, 0)):damage(1, options)
	end,
	["player:damage"] = function(options, sim)
		return sim:addPlayer("Ana"):damage(1, options)
	end,
	["player:give"] = function(options, sim)
		return sim:addPlayer("Ana"):give("axe", 1, options)
	end,
	["player:place"] = function(options, sim)
		return sim:addPlayer("Ana"):place(at(2, 0, 0), options)
	end,
	["player:preview"] = function(options, sim)
		return sim:addPlayer("Ana"):preview(at(2, 0, 0), options)
	end,
	["sim:http"] = function(options, sim)
		return sim:http("https://a.example/", options)
	end,
	["sim:loadMod"] = function(options, sim)
		return sim:loadMod("a", options)
	end,
}
for _, name in ipairs({ "configure", "limits", "layout", "define", "permissions" }) do
	CALLS["sim:" .. name] = function(options, sim)
		return sim[name](sim, options)
	end
end

for name, call in pairs(CALLS) do
	test(name .. " names an option that it does not know", function(sim)
		expect(function()
			call({ bogus = 1 }, sim)
		end):toThrow("bogus")
	end)
end

test("a scenario's files are strings by path", function(sim)
	expect(function()
		sim:loadMod("a", { source = "", files = { "return 1" } })
	end):toThrow("`files` must be a table of strings by name")
end)
