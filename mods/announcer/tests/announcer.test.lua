local WEBHOOK = "https://hooks.example/abc"

local function connect(sim, response)
	assert(sim:loadMod("announcer", { config = { webhook = WEBHOOK, chat = true } }))
	sim:http(WEBHOOK, response)
end

local function posts(sim)
	sim:advance(2.1)
	local contents = {}
	for _, request in ipairs(sim:requests()) do
		table.insert(contents, json.decode(request.body).content)
	end
	return contents
end

test("nothing is sent without a webhook", function(sim)
	sim:addPlayer("Ana")
	expect(posts(sim)):toEqual({})
end)

test("lines are posted together", function(sim)
	connect(sim, { status = 204 })
	local ana, bo = sim:addPlayer("Ana"), sim:addPlayer("Bo")
	bo:damage(100, { player = ana })
	sim:removePlayer(bo)
	expect(posts(sim)):toEqual({ "Ana joined\nBo joined\nBo was killed by Ana\nBo left" })
end)

test("chat stays plain text and pings nobody", function(sim)
	local ana = sim:addPlayer("Ana")
	connect(sim, { status = 204 })
	ana:say("@everyone **[x](y)**")
	expect(posts(sim)):toEqual({ [[Ana: @everyone \*\*\[x\](y)\*\*]] })
	expect(sim:requests()[1].body):toContain('"allowed_mentions":{"parse":[]}')
end)

test("a flood fits one post, and a failure is logged", function(sim)
	connect(sim, { status = 500 })
	for _ = 1, 100 do
		mods.call("announcer", "announce", ("x"):rep(99))
	end
	expect(posts(sim)[1]):toContain("and 81 more")
	expect(sim:logs()):toContain("announcer: the webhook failed: 500")
end)

test("links get no preview, and Discord is asked for version 10", function(sim)
	assert(sim:loadMod("announcer", { config = { webhook = "https://discord.com/api/webhooks/1/abc" } }))
	sim:http("https://discord.com/", { status = 204 })
	mods.call("announcer", "announce", "https://example.com")
	sim:advance(2.1)
	local request = sim:requests()[1]
	expect(request.url):toBe("https://discord.com/api/v10/webhooks/1/abc")
	expect(json.decode(request.body).flags):toBe(4)
end)

test("a line that is too long for a post is counted", function(sim)
	connect(sim, { status = 204 })
	mods.call("announcer", "announce", ("x"):rep(5000))
	expect(posts(sim)):toEqual({ "… and 1 more" })
end)

test("a webhook that is no URL is refused on load", function(sim)
	local _, problem = sim:loadMod("announcer", { config = { webhook = "discord.com/api" } })
	expect(problem):toContain("must be a URL")
end)
