-- Times `punch_node` with 1 and 10 callbacks of each kind: the best of 15 rounds of 10,000, taking turns.
local PUNCHES, ORIGIN = 10000, { x = 0, y = 0, z = 0 }
local tally = { calls = 0 }

minetest.register_node("punch:tree", {})
minetest.register_entity("punch:player", {})

local ONE_FIELD = "node.name == 'punch:tree'"
local TYPICAL = ONE_FIELD .. " and tally.player:get_hp() > 0 and tally.player:get_pos().y < 100"
local SOURCE = "local tally = ... return function(_, node) if %s then tally.calls = tally.calls + 1 end end"

--- Each callback is compiled apart, as ten mods would be, so that the JIT cannot merge them.
---@param condition string
---@param count integer
---@return { callbacks: function[], best: number }
local function case(condition, count)
	local callbacks = {}
	for number = 1, count do
		callbacks[number] = loadstring(SOURCE:format(condition))(tally)
	end
	return { callbacks = callbacks, best = math.huge }
end

---@param callbacks function[]
---@return number
local function nanoseconds(callbacks)
	-- This also drops the engine's own falling-node callback, which costs more than the dispatch.
	local registered = minetest.registered_on_punchnodes
	while table.remove(registered) do
		tally.calls = 0
	end
	for _, callback in ipairs(callbacks) do
		minetest.register_on_punchnode(callback)
	end
	local began = minetest.get_us_time()
	for _ = 1, PUNCHES do
		minetest.punch_node(ORIGIN)
	end
	local took = minetest.get_us_time() - began
	assert(tally.calls == #callbacks * PUNCHES, "a callback was skipped")
	return took * 1000 / PUNCHES
end

local function measure()
	minetest.set_node(ORIGIN, { name = "punch:tree" })
	tally.player = minetest.add_entity(ORIGIN, "punch:player")
	local cases = { case(ONE_FIELD, 1), case(ONE_FIELD, 10), case(TYPICAL, 1), case(TYPICAL, 10) }
	for _ = 1, 15 do
		for _, one in ipairs(cases) do
			one.best = math.min(one.best, nanoseconds(one.callbacks))
		end
	end
	print(("nanoseconds %.0f %.0f %.0f %.0f"):format(cases[1].best, cases[2].best, cases[3].best, cases[4].best))
	minetest.request_shutdown()
end

minetest.after(0, minetest.emerge_area, ORIGIN, ORIGIN, function()
	minetest.after(0, measure)
end)
