local ana

beforeEach(function(sim)
	sim:cluster({ name = "eu-1", servers = { "eu-2", "us-1" } })
	ana = sim:addPlayer("Ana")
end)

test("chat goes to every other server, and commands do not", function(sim)
	ana:say("hello")
	expect(sim:messages(ana)):toEqual({ "Ana: hello" })
	ana:say("/help")
	local sent = sim:clusterSent()
	expect(#sent):toBe(2)
	expect({ sent[1].server, sent[2].server, sent[2].data.text }):toEqual({ "eu-2", "us-1", "hello" })
end)

test("what another mod mutes or rewords stays so", function(sim)
	hooks.on("onChatRequested", function(e)
		if e.text == "spam" then
			e:cancel()
		end
		e.text = "***"
	end, { priority = -100 })
	ana:say("spam")
	expect(sim:clusterSent()):toEqual({})
	ana:say("drat")
	expect(sim:clusterSent()[1].data.text):toBe("***")
end)

test("another server's line is shown, unless it is stale", function(sim)
	sim:clusterSend("us-1", "global-chat", "said", { name = "Bo", text = "old", time = os.time() - 61 })
	sim:clusterSend("us-1", "global-chat", "said", { name = "Bo", text = "{name}", time = os.time() })
	sim:advance(0.1)
	expect(sim:messages(ana)):toEqual({ "[us-1] Bo: {name}" })
end)

test("local chat goes on while the queue is full", function(sim)
	sim:cluster({ away = true, queue = 1 })
	ana:say("one")
	ana:say("two")
	expect(sim:messages(ana)):toEqual({ "Ana: one", "Ana: two" })
end)
