local function listen(sim, name, body, options, manifest)
	local source = ('hooks.on("shop.purchase", function(e)\n%s\nend, %s)'):format(body, options or "{}")
	assert(sim:loadMod(name, { source = source, manifest = manifest }))
end

local function buy(player)
	return hooks.fire("shop.purchase", { player = player, price = 10, items = { "axe" }, note = false })
end

test("with nobody listening, the fields come back", function()
	expect(buy()):toEqual({ price = 10, items = { "axe" }, note = false })
	expect(hooks.fire("shop.open")):toEqual({})
end)

test("handlers edit in the order of their priority", function(sim)
	local ana = sim:addPlayer("Ana")
	listen(sim, "a", "e.price += 5 table.insert(e.items, 'log')")
	listen(sim, "b", "e.price *= 2 e.note = e.player.name", "{ priority = 1 }")
	expect(buy(ana)):toEqual({ player = ana, price = 25, items = { "axe", "log" }, note = "Ana" })
end)

test("a cancel is final, and gives its reason", function(sim)
	listen(sim, "a", "e:cancel('Closed.')")
	listen(sim, "b", "error('not reached')")
	expect({ buy() }):toEqual({ nil, "Closed." })
	listen(sim, "a", "e:cancel()")
	expect({ buy() }):toEqual({ nil, "That is not allowed." })
end)

test("a fault drops the handler's edits, and the others go on", function(sim)
	listen(sim, "a", "e.price = 1 e.items[1] = 'log' error('oops')")
	listen(sim, "b", "e.price += 1")
	expect(buy()):toEqual({ price = 11, items = { "axe" }, note = false })
	local fault = sim:faults()[1]
	expect({ fault.mod, fault.hook }):toEqual({ "a", "shop.purchase" })
end)

for body, message in pairs({
	["e.prise = 1"] = 'shop.purchase has no field "prise"; did you mean "price"?',
	["e.price = 'free'"] = "e.price must be a finite number",
	["e.price = 0 / 0"] = "e.price must be a finite number",
	["e.items = nil"] = "e.items must be a value",
}) do
	test(("%s is an error at its line"):format(body), function(sim)
		listen(sim, "a", body)
		expect(buy().price):toBe(10)
		expect(sim:faults()[1].message):toContain((".lua:2: %s"):format(message))
	end)
end

test("a fail_closed mod refuses when it fails, and while it is suspended", function(sim)
	sim:limits({ steps = 1000, strikes = 1, time_ms = 20000 })
	listen(sim, "guard", "while true do end", nil, { fail_closed = true })
	for _ = 1, 2 do
		expect(select(2, buy())):toContain("guard is out of order")
	end
	expect(#sim:faults()):toBe(1)
	expect(sim:command("mods")):toContain("suspended")
end)

test("the event can be walked, logged and kept, but not changed later", function()
	local kept, seen = nil, {}
	hooks.on("shop.purchase", function(e)
		kept = e
		for key, value in pairs(e) do
			seen[key] = value
		end
	end)
	expect(buy()):toEqual(seen)
	expect({ kept.price, kept.player, tostring(kept) }):toEqual({ 10, nil, "shop.purchase" })
	expect(function()
		kept.price = 0
	end):toThrow("this event is over")
end)

test("a handler that fires its own hook stops at the depth limit", function(sim)
	listen(sim, "a", "hooks.fire('shop.purchase', {})")
	buy()
	expect(sim:faults()[1].message):toContain("nested 16 deep")
end)

test("a reload does not double a handler, and remove stops one", function(sim)
	listen(sim, "a", "e.price += 1")
	listen(sim, "a", "e.price += 1")
	hooks
		.on("shop.purchase", function(e)
			e:cancel()
		end)
		:remove()
	expect(buy().price):toBe(11)
end)

test("a name needs a dot, so no mod can fire the rules' hooks", function()
	for _, name in ipairs({ "onTick", "shop.", "a b.c" }) do
		expect(function()
			hooks.fire(name, {})
		end):toThrow("words joined by a dot")
	end
end)
