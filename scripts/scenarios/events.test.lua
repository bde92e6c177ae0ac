-- A handler that only indexes its event is lent it, and any other gets a table. Both must behave alike.
local birch

beforeEach(function(sim)
	sim:limits({ time_ms = 20000 })
	birch = world.spawnResource("birch", vector.create(9, 0, 0))
end)

for form, use in pairs({ lent = "", kept = "kept = e" }) do
	local function load(sim, body, hook)
		local source = ('hooks.on("%s", function(e) %s\n%s\nend)'):format(
			hook or "onDamageResourceRequested",
			use,
			body
		)
		assert(sim:loadMod("m", { source = source }))
	end

	describe(form, function()
		test("a handler reads its own writes", function(sim)
			load(sim, "e.damage += 1.5 e['damage'] *= 2")
			expect(birch:damage(10)):toBe(23)
		end)

		test("a fault drops the writes", function(sim)
			load(sim, "e.damage = 500 error({})")
			expect(birch:damage(10)):toBe(10)
			expect(sim:faults()[1].message):toContain(".lua:2: table")
		end)

		test("an inner event leaves the outer one as it was", function(sim)
			load(
				sim,
				"e.damage += 1 if e.origin == 'script' then e.resource:damage(100, { origin = 'inner' }) end e.damage += 1"
			)
			expect({ birch:damage(10), birch.health }):toEqual({ 12, 800 - 102 - 12 })
		end)

		test("an inner cancel does not cancel the outer event", function(sim)
			load(sim, "if e.origin == 'inner' then e:cancel() else e.resource:damage(1, { origin = 'inner' }) end")
			expect({ birch:damage(10), birch.health }):toEqual({ 10, 790 })
		end)

		test("a text can be edited", function(sim)
			load(sim, "e.text = e.text:upper() .. ('!'):rep(300)", "onChatRequested")
			local ana = sim:addPlayer("Ana")
			ana:say("hi")
			expect(sim:messages(ana)[1]):toContain("HI!!")
		end)

		for body, message in pairs({
			["print(e.damge)"] = 'onDamageResourceRequested has no field "damge"; did you mean "damage"?',
			["print(e.health)"] = 'onDamageResourceRequested has no field "health"',
			["e.origin = 'x'"] = "e.origin is read-only",
			["e.damage = 'ten'"] = 'e.damage must be a finite number, not "ten"',
			["e.damage = 0 / 0"] = "e.damage must be a finite number",
			["e.cancel('no')"] = "write e:cancel(reason), with a colon",
			["e:cancel('no', { quiet = true })"] = 'e:cancel: `options` has no field "quiet"',
			["print(e.resource.helth)"] = 'Resource has no member "helth"',
			["e.resource:health()"] = "Resource.health is a property",
			["e.resource:revive({})"] = "revive takes no arguments, so the extra table would do nothing",
		}) do
			test(("%s is an error at its line"):format(body), function(sim)
				load(sim, body)
				expect(birch:damage(10)):toBe(10)
				expect(sim:faults()[1].message):toContain((".lua:2: %s"):format(message))
			end)
		end
	end)
end

test("a kept event is a table that stays as it was", function()
	local kept = {}
	hooks.on("onDamageResourceRequested", function(e)
		table.insert(kept, e)
	end)
	birch:damage(1)
	birch:damage(2)
	expect({ type(kept[1]), kept[1].damage, kept[2].damage, kept[1].resource }):toEqual({ "table", 1, 2, birch })
end)

test("handles and calls work inside coroutines, with errors at their line", function()
	local run = coroutine.wrap(function()
		coroutine.yield(birch.asset.name, birch:damage(5, { origin = "thread" }))
		birch:damage("five")
	end)
	expect({ run() }):toEqual({ "birch", 5 })
	expect(run):toThrow("events.test.lua:")
end)

test("an extra result that Lua passes on is no error", function(sim)
	local ana = sim:addPlayer("Ana")
	expect(ana:can(("a b"):gsub(" ", "."))):toBe(false)
end)

test("a reply that does not fit the mod's memory is a memory fault", function(sim)
	sim:limits({ memory_mib = 1 })
	local source = [[
		hooks.on("onLoad", function() storage.set("text", ("x"):rep(50000)) storage.set("list", table.create(3000, 1)) end)
		commands.add("hoard", {}, function()
			local all = {}
			for n = 1, 1000 do all[n] = storage.get("list") end
		end)
		commands.add("size", {}, function(ctx) ctx:reply(#storage.get("text")) end)]]
	assert(sim:loadMod("m", { source = source }))
	sim:command("hoard")
	expect(sim:faults()[1].kind):toBe("memory")
	expect(sim:command("size")):toBe("50000")
end)
