local helpers = require("./helpers")

local SHOP = {
	title = "Shop",
	fields = {
		{ id = "count", label = "Count", type = "integer", min = 1, max = 10 },
		{ id = "note", label = "Note", type = "text", max = 12 },
		{ id = "wrap", label = "Wrap", type = "toggle" },
		{ id = "size", label = "Size", type = "choice", choices = { "Small", "Large" }, default = "Large" },
	},
	options = {
		{ id = "axe", label = "Axe", detail = "5 coins", item = assets.item("axe") },
		{ id = "gold", label = "Gold", disabled = true },
	},
}

local ASKER = [[commands.add("ask", {}, function(ctx)
	ctx.player:menu({ title = "Ask", options = { { id = "a", label = "A" } } }, function(answer)
		answer.player:tell(answer.id or answer.reason)
	end)
end)]]

local ana, answers

local function open()
	return ana:menu(SHOP, function(answer)
		table.insert(answers, answer)
	end)
end

beforeEach(function(sim)
	ana = sim:addPlayer("Ana")
	answers = {}
	assert(open())
end)

test("a scenario sees the menu as the mod wrote it", function(sim)
	expect(sim:menu(ana)):toEqual(SHOP)
	expect(sim:messages(ana)):toEqual({})
end)

test("a choice arrives once, with a value for every field", function(sim)
	assert(ana:choose("axe", { note = "hello" }))
	expect(helpers.code(ana:choose("axe"))):toBe("invalid")
	local values = { count = 1, note = "hello", wrap = false, size = "Large" }
	expect(answers):toEqual({ { player = ana, id = "axe", values = values } })
	expect(sim:menu(ana)):toBe(nil)
end)

test("what was not offered is refused, and the menu stays", function(sim)
	expect(helpers.code(ana:choose("gold"))):toBe("invalid")
	expect(helpers.code(ana:choose("sword"))):toBe("invalid")
	expect(helpers.code(sim:addPlayer("Bo"):choose("axe"))):toBe("invalid")
	local wrong = {
		{ count = 0 },
		{ count = 11 },
		{ count = 1.5 },
		{ count = 0 / 0 },
		{ count = "2" },
		{ note = "thirteen long" },
		{ note = "a\nb" },
		{ wrap = 1 },
		{ size = "Huge" },
		{ price = 0 },
	}
	for _, values in ipairs(wrong) do
		expect(helpers.code(ana:choose("axe", values))):toBe("invalid")
	end
	expect(answers):toEqual({})
	expect(sim:menu(ana).title):toBe("Shop")
end)

test("the callback learns why nothing was chosen", function(sim)
	open()
	assert(ana:choose())
	open()
	ana:closeMenu()
	open()
	sim:removePlayer(ana)
	local reasons = {}
	for _, answer in ipairs(answers) do
		expect(answer.id):toBe(nil)
		table.insert(reasons, answer.reason)
	end
	expect(reasons):toEqual({ "replaced", "closed", "closed", "left" })
	expect(sim:menu(sim:addPlayer("Ana"))):toBe(nil)
end)

test("a callback may open the next menu", function(sim)
	ana:menu(SHOP, function()
		ana:menu({ title = "Sure?", options = {} })
	end)
	assert(ana:choose("axe"))
	expect(sim:menu(ana).title):toBe("Sure?")
end)

test("a callback may wait", function(sim)
	ana:menu(SHOP, function(answer)
		task.wait(1)
		ana:tell(answer.id)
	end)
	assert(ana:choose("axe"))
	expect(sim:messages(ana)):toEqual({})
	sim:advance(1.1)
	expect(sim:messages(ana)):toEqual({ "axe" })
end)

test("a reload closes the mod's menus, and no other's", function(sim)
	assert(sim:loadMod("asker", { source = ASKER }))
	local bo = sim:addPlayer("Bo")
	bo:say("/ask")
	assert(sim:loadMod("asker", { source = ASKER .. "\n" }))
	expect(sim:menu(bo)):toBe(nil)
	expect(sim:messages(bo)):toEqual({ "unloaded" })
	expect(sim:menu(ana).title):toBe("Shop")
end)

test("chat answers by number, with values", function()
	expect(helpers.code(ana:say("/choose 2"))):toBe("invalid")
	expect(helpers.code(ana:say("/choose 1 count"))):toBe("invalid")
	assert(ana:say('/Choose 1 count=3 note="two words" wrap=yes size=small'))
	expect(answers[1].values):toEqual({ count = 3, note = "two words", wrap = true, size = "Small" })
end)

test("chat closes a menu, and then leaves the word to mods", function(sim)
	commands.add("choose", {}, function(ctx)
		ctx:reply("mine")
	end)
	ana:say("/choose")
	ana:say("/choose")
	expect(answers[1].reason):toBe("closed")
	expect(sim:messages(ana)):toEqual({ "mine" })
end)

test("the console answers too, also for the dead", function(sim)
	ana.health = 0
	expect(sim:command("as Ana choose axe count=2")):toBe("Done.")
	expect(answers[1].values.count):toBe(2)
end)

test("a menu that is wrong says where", function()
	local option = { id = "a", label = "A" }
	local mistakes = {
		['"a" twice'] = { title = "T", options = { option, option } },
		["entry 1 field `label`"] = { title = "T", options = { { id = "a" } } },
		["may have 100"] = { title = "T", options = table.create(101, option) },
		["needs `choices`"] = { title = "T", options = {}, fields = { { id = "a", label = "A", type = "choice" } } },
		["field `min`"] = {
			title = "T",
			options = {},
			fields = { { id = "a", label = "A", type = "integer", min = 2, max = 1 } },
		},
	}
	for message, menu in pairs(mistakes) do
		expect(function()
			ana:menu(menu)
		end):toThrow(message)
	end
end)
