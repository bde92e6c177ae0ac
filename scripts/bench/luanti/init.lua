-- Times `punch_node` with 1 and 10 callbacks that each read a field: the best of 15 rounds of 20,000, taking turns.
local PUNCHES, ORIGIN = 20000, { x = 0, y = 0, z = 0 }
local tally, callbacks = { calls = 0 }, {}

minetest.register_node("punch:tree", {})

-- Each is compiled apart, as ten mods would be, so that the JIT cannot merge them.
local SOURCE =
	"local tally = ... return function(_, node) if node.name == 'punch:tree' then tally.calls = tally.calls + 1 end end"
for number = 1, 10 do
	callbacks[number] = loadstring(SOURCE)(tally)
end

local function nanoseconds(count)
	-- This also drops the engine's own falling-node callback, which costs more than the dispatch.
	local registered = minetest.registered_on_punchnodes
	while table.remove(registered) do
		tally.calls = 0
	end
	for number = 1, count do
		minetest.register_on_punchnode(callbacks[number])
	end
	local began = minetest.get_us_time()
	for _ = 1, PUNCHES do
		minetest.punch_node(ORIGIN)
	end
	local took = minetest.get_us_time() - began
	assert(tally.calls == count * PUNCHES, "a callback was skipped")
	return took * 1000 / PUNCHES
end

local function measure()
	minetest.set_node(ORIGIN, { name = "punch:tree" })
	local one, ten = math.huge, math.huge
	for _ = 1, 15 do
		one, ten = math.min(one, nanoseconds(1)), math.min(ten, nanoseconds(10))
	end
	print(("nanoseconds %.0f %.0f"):format(one, ten))
	minetest.request_shutdown()
end

minetest.after(0, minetest.emerge_area, ORIGIN, ORIGIN, function()
	minetest.after(0, measure)
end)
