-- The cluster inside the save. tests/it/cluster has the same rules on PostgreSQL.

local heard

local function listen(name)
	cluster.on(name, function(data, result)
		table.insert(heard, { data, result })
	end)
end

beforeEach(function()
	heard = {}
end)

test("without a database the cluster is this one server", function(sim)
	sim:addPlayer("Ana")
	expect(cluster.servers()):toEqual({ { name = "local", players = 1, online = true } })
	listen("ping")
	cluster.send("*", "ping", 1)
	cluster.send(cluster.name, "ping", 2)
	expect(heard):toEqual({})
	sim:advance(0.1)
	expect(heard):toEqual({ { 2, { from = "local", ok = true } } })
	expect(sim:command("cluster")):toContain("It has no database")
	expect(sim:command("cluster upload bank")):toContain("no database")
end)

test("an addition is whole or not at all, and says why", function(sim)
	listen("done")
	cluster.set("word", "x")
	cluster.add("n", 5, { done = "done", data = 1 })
	cluster.add("n", -6, { min = 0, done = "done", data = 2 })
	cluster.add("n", -5, { min = 0, done = "done", data = 3 })
	cluster.add("word", 1, { done = "done", data = 4 })
	sim:advance(0.1)
	expect(heard):toEqual({
		{ 1, { from = "local", ok = true, value = 5 } },
		{ 2, { from = "local", ok = false, value = 5, error = "below_min" } },
		{ 3, { from = "local", ok = true, value = 0 } },
		{ 4, { from = "local", ok = false, value = "x", error = "not_a_number" } },
	})
end)

test("reads see earlier writes, and only the mod's own keys", function(sim)
	sim:clusterSet("other", "kills/zed", 99)
	for key, value in { ["kills/ana"] = 3, ["kills/bo"] = 7, ["kills/cy"] = 3, ["kills/x"] = "no", level = 50 } do
		cluster.set(key, value)
	end
	cluster.set("prize", { assets.item("log") })
	cluster.top("kills/", 2, function(rows)
		heard.rows = rows
	end)
	cluster.get("prize", function(value)
		heard.prize = value
	end)
	sim:advance(0.02)
	expect(heard.rows):toEqual({ { key = "kills/bo", value = 7 }, { key = "kills/ana", value = 3 } })
	expect(heard.prize):toEqual({ assets.item("log") })
end)

test("mail waits in order for a handler, through restarts, and holds up no other", function(sim)
	for number = 1, 1200 do
		sim:clusterSend("eu-2", "late", "count", number)
	end
	sim:clusterSend("eu-2", "late", "other")
	sim:loadMod("late", { source = [[cluster.on("other", function() print("other ran") end)]] })
	sim:advance(0.2)
	local log = table.concat(sim:logs(), "\n")
	expect(log):toContain('something has come for cluster.on("count")')
	expect(log):toContain("other ran")
	sim:restart()
	sim:loadMod("late", {
		source = [[
			cluster.on("count", function(number) assert(storage.add("n", 1) == number) end)
			mods.export("count", function() return storage.get("n") end)
		]],
	})
	sim:advance(0.02)
	sim:restart()
	sim:advance(0.2)
	expect(mods.call("late", "count")):toBe(1200)
	sim:verify()
end)

test("a handler that fails has had its turn, and one that writes to itself waits a tick", function(sim)
	sim:loadMod("loop", {
		source = [[
			cluster.on("bad", function() error("oops") end)
			cluster.on("again", function()
				cluster.add("turns", 1, { done = "again" })
			end)
			cluster.send(cluster.name, "bad")
			cluster.send(cluster.name, "again")
		]],
	})
	sim:advance(0.1)
	expect(#sim:faults()):toBe(1)
	expect(sim:clusterGet("loop", "turns")):toBe(5)
end)

test("a version that fails to load writes nothing", function(sim)
	expect((sim:loadMod("broken", { source = [[cluster.add("n", 1) error("no")]] }))):toBe(false)
	expect(sim:clusterGet("broken", "n")):toBe(nil)
end)

test("in an outage writes queue up to the cap, and reads get an error", function(sim)
	sim:cluster({ name = "eu-1", servers = { { name = "eu-2", players = 4 } }, queue = 2 })
	expect(cluster.servers()[2]):toEqual({ name = "eu-2", players = 4, online = true })
	sim:cluster({ away = true })
	cluster.send("EU-2", "hello", 1)
	cluster.send("*", "hello", 2)
	expect(function()
		cluster.add("n", 1)
	end):toThrow("`queue = 2` under [cluster]")
	cluster.get("n", function(_, problem)
		heard.problem = problem
	end)
	sim:advance(0.1)
	expect(heard.problem):toBe("the cluster's database is away")
	expect(sim:clusterSent()):toEqual({})
	sim:cluster({ away = false })
	local sent = sim:clusterSent()
	expect({ #sent, sent[1].data, sent[2].data }):toEqual({ 2, 1, 2 })
end)

test("values count towards the mod's storage", function(sim)
	sim:limits({ storage_mib = 1 })
	expect(function()
		for key = 1, 6 do
			cluster.set(tostring(key), ("x"):rep(200000))
		end
	end):toThrow("storage is full")
	cluster.set("1", nil)
	cluster.set("6", ("x"):rep(200000))
end)

test("mistakes are errors at the call", function(sim)
	listen("paid")
	local ana = sim:addPlayer("Ana")
	for _, case in
		{
			{ 'did you mean "paid"', cluster.add, "n", 1, { done = "payd" } },
			{ "name of a cluster.on handler", cluster.add, "n", 1, { done = print } },
			{ "smaller than 2^53", cluster.add, "n", 1e300 },
			{ "zero byte", cluster.set, "a\0b", 1 },
			{ "only this world knows", cluster.set, "who", { ana } },
			{ "too large", cluster.set, "big", ("x"):rep(300000) },
			{ "sim:cluster has not named", cluster.send, "eu-9", "paid" },
			{ "at most 1000", cluster.top, "", 1001, print },
		}
	do
		expect(function()
			case[2](table.unpack(case, 3))
		end):toThrow(case[1])
	end
end)
